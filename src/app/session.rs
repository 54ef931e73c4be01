//! A game in play: its clock, who gives its commands, and the moments when time is held back.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{Journal, Mark, Settings, Ticker, curtain, ending};
use crate::bot::Bot;
use crate::content::Seconds;
use crate::input::{Controls, Situation};
use crate::run::{Course, Outcome, Run};
use crate::sim::{Action, Cause, Command, Event, World};
use crate::view::{Look, Surface, View};

const KILL_FREEZE: u32 = Seconds(0.05).ticks();
const HURT_FREEZE: u32 = Seconds(0.1).ticks();
/// Kills closer together than this share one freeze, or a formation would stutter.
const FREEZE_REST: u64 = Seconds(0.2).ticks() as u64;
/// A menu hides the shots in flight, so they wait this long after it closes.
const READY: u32 = Seconds(0.35).ticks();
/// How long a new floor takes to come into view.
const CURTAIN: u32 = Seconds(0.6).ticks();
/// How long the last moment stays before the verdict. It also outlasts the hands' last presses.
const AFTERMATH: u32 = Seconds(1.1).ticks();

/// How long the sun takes to rise on a mountain that has been climbed.
const DAWN: u32 = Seconds(10.0).ticks();

/// Who gives the commands, and why.
pub(super) enum Role {
    Player,
    /// The player, in the tutorial.
    Pupil,
    Bot(Box<Bot>),
}

/// What the next ticks of the clock are spent on. Those that hold the game back count down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Playing,
    Frozen(u32),
    Curtain(u32),
    Aftermath(u32),
    Dawn(u32),
    Over,
}

pub(super) struct Session {
    run: Run,
    role: Role,
    pub journal: Option<Journal>,
    pub view: View,
    /// The commands that watchers have yet to be sent, while there are any watchers.
    pub tap: Option<Vec<Command>>,
    /// None while time stands still, so that standing still is never caught up on.
    ticker: Option<Ticker>,
    phase: Phase,
    /// The first tick at which a kill may freeze the game again.
    next_freeze: u64,
    hits: BTreeMap<Cause, u32>,
}

impl Session {
    pub fn new(run: Run, role: Role, journal: Option<Journal>, look: Look) -> Self {
        let mut view = View::new(look);
        view.observe(run.world());
        Self {
            phase: if run.outcome() == Outcome::Playing {
                Phase::Playing
            } else {
                Phase::Over
            },
            run,
            role,
            journal,
            view,
            tap: None,
            ticker: None,
            next_freeze: 0,
            hits: BTreeMap::new(),
        }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn world(&self) -> &World {
        self.run.world()
    }

    pub fn is_tutorial(&self) -> bool {
        matches!(self.role, Role::Pupil)
    }

    /// Whether the game has ended, though its last moment may still be on show.
    pub fn has_ended(&self) -> bool {
        self.run.outcome() != Outcome::Playing
    }

    /// Whether there is nothing left to show but the verdict.
    pub fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    /// What has hit the hero and how often, the worst first.
    pub fn hits(&self) -> impl Iterator<Item = (String, u32)> {
        let mut hits: Vec<_> = self.hits.iter().collect();
        hits.sort_by_key(|&(_, count)| Reverse(count));
        hits.into_iter()
            .map(|(&cause, &count)| (self.world().blame(cause), count))
    }

    /// Cuts short what follows the end of a game.
    pub fn skip_to_verdict(&mut self) {
        self.phase = Phase::Over;
    }

    /// Stops the clock until the next [`advance`](Self::advance), and saves.
    pub fn pause(&mut self) {
        self.ticker = None;
        if let Some(journal) = &mut self.journal {
            journal.save(&self.run);
        }
    }

    /// Gives the player a moment to see any danger that a menu has been covering.
    pub fn resume(&mut self) {
        let world = self.run.world();
        let in_danger = world.shots.threats().any(|shot| world.in_sight(shot.at));
        if in_danger && matches!(self.phase, Phase::Playing | Phase::Frozen(_)) {
            self.phase = Phase::Frozen(READY);
        }
    }

    /// Runs the next tick as soon as may be, to answer a key.
    pub fn hurry(&mut self) {
        if let (Some(ticker), Phase::Playing) = (&mut self.ticker, self.phase) {
            ticker.hurry();
        }
    }

    pub fn wake_at(&self) -> Option<Duration> {
        let saving = self.journal.as_ref().and_then(Journal::wake_at);
        self.ticker
            .map(|ticker| ticker.due_at())
            .into_iter()
            .chain(saving)
            .min()
    }

    /// Runs the ticks that are due, and says whether there were any.
    pub fn advance(&mut self, controls: &mut Controls, settings: &Settings, now: Duration) -> bool {
        let mut ticked = false;
        loop {
            if self.is_over() || self.waits(controls, now) && !self.view.is_animating() {
                self.ticker = None;
                break;
            }
            let start = || Ticker::new(now).at_speed(f32::from(settings.speed) / 100.0);
            let ticker = self.ticker.get_or_insert_with(start);
            if !ticker.take(now) {
                break;
            }
            if let Phase::Frozen(_) = self.phase {
                controls.stall(ticker.step(), now);
            }
            self.mark(settings);
            self.tick(controls, now);
            ticked = true;
        }
        if let Some(journal) = &mut self.journal {
            journal.advance(&self.run, now);
        }
        ticked
    }

    /// Does a deed from a menu. It takes one tick, so that a replay holds it like any other.
    pub fn act(&mut self, action: Action) {
        self.step(Command {
            action: Some(action),
            ..Command::default()
        });
        self.view.observe(self.run.world());
        self.pause();
    }

    pub fn draw(&mut self, surface: &mut dyn Surface) {
        let (look, hero) = (self.view.look, &self.run.world().hero_kind.sprite);
        match self.phase {
            Phase::Dawn(left) => ending::draw(
                1.0 - left as f32 / DAWN as f32,
                hero,
                &look,
                surface.buffer(),
            ),
            Phase::Over if self.is_climbed() => ending::draw(1.0, hero, &look, surface.buffer()),
            _ => self.view.draw(self.run.world(), surface.area(), surface),
        }
        if let Phase::Curtain(left) = self.phase {
            curtain::draw(
                &self.run,
                left as f32 / CURTAIN as f32,
                &look,
                surface.buffer(),
            );
        }
    }

    /// Draws the world with no HUD.
    pub fn draw_scene(&mut self, area: Rect, buffer: &mut Buffer) {
        self.view.draw_scene(self.run.world(), area, buffer);
    }

    pub fn draw_map(&mut self, area: Rect, buffer: &mut Buffer) {
        self.view.draw_map(self.run.world(), area, buffer);
    }

    /// Marks the game with whatever makes it easier. This comes first, since any tick may be its last.
    fn mark(&mut self, settings: &Settings) {
        let aids = [
            (Mark::Stillness, settings.handling.stillness),
            (Mark::Slowed, settings.speed < 100),
        ];
        if let Some(journal) = &mut self.journal {
            for (mark, _) in aids.into_iter().filter(|&(_, is_on)| is_on) {
                journal.mark(mark);
            }
        }
    }

    /// Whether the world stands still for the player.
    fn waits(&self, controls: &Controls, now: Duration) -> bool {
        let played = !matches!(self.role, Role::Bot(_));
        played && self.phase == Phase::Playing && !controls.moves_time(now)
    }

    fn is_climbed(&self) -> bool {
        let course = &self.run.setup().course;
        self.run.outcome() == Outcome::Won && matches!(course, Course::Mountain | Course::Daily)
    }

    fn tick(&mut self, controls: &mut Controls, now: Duration) {
        let (climbed, waits) = (self.is_climbed(), self.waits(controls, now));
        match &mut self.phase {
            Phase::Playing if waits => {}
            Phase::Playing => {
                let world = self.run.world();
                let command = match &mut self.role {
                    Role::Bot(bot) => bot.command(world),
                    _ => {
                        let pointer = controls.pointer().map(|cell| self.view.world_at(cell));
                        controls.command(&Situation::of(world, pointer), now)
                    }
                };
                self.step(command);
            }
            Phase::Curtain(1) => {
                // What was pressed on the floor below was not meant for this one.
                controls.forget_presses();
                self.phase = Phase::Playing;
            }
            Phase::Frozen(1) => self.phase = Phase::Playing,
            Phase::Aftermath(1) if climbed => self.phase = Phase::Dawn(DAWN),
            Phase::Aftermath(1) | Phase::Dawn(1) | Phase::Over => self.phase = Phase::Over,
            Phase::Frozen(left)
            | Phase::Curtain(left)
            | Phase::Aftermath(left)
            | Phase::Dawn(left) => *left -= 1,
        }
        self.view.observe(self.run.world());
    }

    fn step(&mut self, command: Command) {
        let (floor, tick) = (self.run.floor(), self.run.ticks());
        let mut freeze = 0;
        for event in self.run.step(command) {
            match *event {
                Event::Hurt { cause, .. } => {
                    *self.hits.entry(cause).or_default() += 1;
                    freeze = HURT_FREEZE;
                }
                Event::Killed { .. } if tick >= self.next_freeze => {
                    self.next_freeze = tick + FREEZE_REST;
                    freeze = freeze.max(KILL_FREEZE);
                }
                _ => {}
            }
        }
        if let Some(journal) = &mut self.journal {
            journal.step(&self.run, command);
        }
        if let Some(tap) = &mut self.tap {
            tap.push(command);
        }
        if self.has_ended() {
            self.phase = Phase::Aftermath(AFTERMATH);
        } else if self.run.floor() != floor {
            self.hits.clear();
            self.phase = Phase::Curtain(CURTAIN);
        } else if freeze > 0 {
            self.phase = Phase::Frozen(freeze);
        }
    }
}
