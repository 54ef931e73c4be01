//! Follows one game for the store: its replay, its saves, and the enemies that it meets.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::{Bestiary, Errand, Mark, Marks, Request, Saved, Slot};
use crate::content::{Elite, Seconds};
use crate::replay::{Recorder, Replay, Stretch, Writer};
use crate::run::{Mode, Outcome, Run};
use crate::sim::{Command, Event, World};

/// The longest that a played tick waits to be saved.
const SAVE_EVERY: Duration = Duration::from_secs(3);
/// How much of a game the death screen can show.
const LAST_MOMENTS: usize = Seconds(10.0).ticks() as usize;
/// Ticks between two looks for a kind of enemy that is new.
const LOOK_EVERY: u64 = 15;

/// What a game has come to since the update before.
#[derive(Debug)]
pub struct Update {
    /// The same for each update of one sitting, and for no other.
    pub sitting: Sitting,
    /// The ticks, and the game as they left it.
    pub stretch: Stretch,
    /// Every mark so far.
    pub marks: Marks,
    /// What there is to add to the bestiary.
    pub encounters: Bestiary,
}

/// One go at a game, from its start or from a save, for as long as its [`Journal`] lives.
#[derive(Clone, Debug)]
pub struct Sitting(Arc<Option<Slot>>);

impl Sitting {
    /// The save that it began from.
    pub fn origin(&self) -> Option<Slot> {
        *self.0
    }

    /// Whether this is all that is left of it, so that no update can follow.
    pub fn is_over(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }
}

impl PartialEq for Sitting {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Follows one game, and asks the host to keep it. Packing and writing are left to the host.
#[derive(Debug)]
pub struct Journal {
    sitting: Sitting,
    recorder: Recorder,
    marks: Marks,
    encounters: Bestiary,
    save_at: Option<Duration>,
    updates: VecDeque<Update>,
    /// The game at one or two earlier ticks, each with the commands that followed it.
    recent: VecDeque<(Run, Vec<Command>)>,
}

impl Journal {
    /// Follows a new game. A drill is only practice, so nothing of it is kept.
    pub fn begin(run: &Run) -> Self {
        let mut journal = Self::new(run, None, Marks::new());
        journal.cut(run);
        journal
    }

    /// Follows a saved game from where it was left.
    pub fn resume(saved: &Saved) -> Self {
        Self::new(&saved.run, Some(saved.slot), saved.marks.clone())
    }

    fn new(run: &Run, origin: Option<Slot>, marks: Marks) -> Self {
        Self {
            sitting: Sitting(Arc::new(origin)),
            recorder: Recorder::new(run),
            marks,
            encounters: Bestiary::new(),
            save_at: None,
            updates: VecDeque::new(),
            recent: [(run.clone(), Vec::new())].into(),
        }
    }

    /// Marks the game for good.
    pub fn mark(&mut self, mark: Mark) {
        self.marks.insert(mark);
    }

    /// Notes the command that the game has just stepped by. A new floor, or the end, is saved.
    pub fn step(&mut self, run: &Run, command: Command) {
        if !self.recorder.step(run, command) {
            return;
        }
        self.remember(run, command);
        if !self.marks.contains(&Mark::Bot) {
            self.meet(run.world());
        }
        if run.outcome() != Outcome::Playing || self.recorder.has_climbed(run) {
            self.cut(run);
        }
    }

    /// Saves if that is due. It goes by the clock, since in Stillness few ticks may pass.
    pub fn advance(&mut self, run: &Run, now: Duration) {
        if self.has_news() && now >= *self.save_at.get_or_insert(now + SAVE_EVERY) {
            self.cut(run);
        }
    }

    /// When [`advance`](Self::advance) next has work.
    pub fn wake_at(&self) -> Option<Duration> {
        self.save_at
    }

    /// Saves now, if a tick has been played since the last save.
    pub fn save(&mut self, run: &Run) {
        if self.has_news() {
            self.cut(run);
        }
    }

    /// The oldest request that has not yet been passed to the host.
    pub fn request(&mut self) -> Option<Request> {
        let update = self.updates.pop_front()?;
        Some(Request::Store(Errand::Keep(Box::new(update))))
    }

    /// The last ten seconds of this sitting. They need nothing from the store.
    pub fn last_moments(&self) -> Option<Replay> {
        let mut run = self.recent.front()?.0.clone();
        let commands: Vec<_> = self.recent.iter().flat_map(|(_, after)| after).collect();
        let (skipped, shown) = commands.split_at(commands.len().saturating_sub(LAST_MOMENTS));
        for &&command in skipped {
            run.step(command);
        }
        let mut writer = Writer::new(Vec::new(), &run).ok()?;
        for &&command in shown {
            run.step(command);
            writer.step(&run, command).ok()?;
        }
        Replay::read(writer.finish(&run).ok()?).ok()
    }

    fn has_news(&self) -> bool {
        !self.recorder.commands().is_empty()
    }

    fn cut(&mut self, run: &Run) {
        self.save_at = None;
        let update = Update {
            sitting: self.sitting.clone(),
            stretch: self.recorder.cut(run),
            marks: self.marks.clone(),
            encounters: std::mem::take(&mut self.encounters),
        };
        if run.setup().course.mode() != Mode::Drill {
            self.updates.push_back(update);
        }
    }

    fn remember(&mut self, run: &Run, command: Command) {
        let Some((_, commands)) = self.recent.back_mut() else {
            return;
        };
        commands.push(command);
        if commands.len() == LAST_MOMENTS {
            self.recent.drain(..self.recent.len() - 1);
            self.recent.push_back((run.clone(), Vec::new()));
        }
    }

    fn meet(&mut self, world: &World) {
        let mut count = |kind: usize, kills: u32, deaths: u32| {
            if let Some((id, _)) = world.level.enemies.get_index(kind) {
                let plain = Elite::base_of(id).map_or_else(|| id.clone(), Into::into);
                let encounters = self.encounters.entry(plain).or_default();
                encounters.kills += kills;
                encounters.deaths += deaths;
            }
        };
        if world.tick.is_multiple_of(LOOK_EVERY) {
            let screen = world.on_screen();
            let seen = world.living().filter(|enemy| screen.contains(enemy.at));
            seen.for_each(|enemy| count(enemy.kind, 0, 0));
        }
        let killer = world.hero.last_hurt.and_then(|cause| cause.kind);
        for event in world.events() {
            match (*event, killer) {
                (Event::Killed { kind, .. }, _) => count(kind, 1, 0),
                (Event::Died, Some(kind)) => count(kind, 0, 1),
                _ => {}
            }
        }
    }
}
