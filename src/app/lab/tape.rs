//! A game that can be wound back: all that was done in it, and copies of it along the way.

use std::collections::VecDeque;

use crate::run::{Outcome, Run};
use crate::sim::{Command, Enemy, Shot, World};

/// Entries from one copy to the next.
const COPY_EVERY: usize = 120;
/// The most copies that are kept, and about the most bytes that they may take in all.
const MOST_COPIES: usize = 60;
const COPIES_BYTES: usize = 256 << 20;
/// The bytes that the map and the router take for a square unit.
const UNIT_BYTES: usize = 3;

/// Something that was done to the game.
#[derive(Clone, Copy, Debug)]
pub(super) enum Entry {
    Tick(Command),
    Unhurtable(bool),
    /// Every boss loses the health that is left of its phase.
    NextPhase,
}

pub(super) struct Tape {
    start: Run,
    run: Run,
    entries: Vec<Entry>,
    /// The game as it was after some number of entries, oldest first.
    copies: VecDeque<(usize, Run)>,
}

impl Tape {
    pub fn new(run: Run) -> Self {
        Self {
            start: run.clone(),
            run,
            entries: Vec::new(),
            copies: VecDeque::new(),
        }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn has_ended(&self) -> bool {
        self.run.outcome() != Outcome::Playing
    }

    /// Does something to the game, unless it is over.
    pub fn play(&mut self, entry: Entry) {
        if self.has_ended() {
            return;
        }
        match entry {
            Entry::Tick(command) => _ = self.run.step(command),
            Entry::Unhurtable(on) => self.run.world_mut().rules.unhurtable = on,
            Entry::NextPhase => wound_bosses(self.run.world_mut()),
        }
        self.entries.push(entry);
        if self.entries.len().is_multiple_of(COPY_EVERY) {
            let room = (COPIES_BYTES / bytes_of(self.run.world())).clamp(1, MOST_COPIES);
            self.copies
                .drain(..self.copies.len().saturating_sub(room - 1));
            self.copies
                .push_back((self.entries.len(), self.run.clone()));
        }
    }

    /// Takes back the last ticks, and whatever was done after them.
    pub fn rewind(&mut self, ticks: usize) {
        let is_tick = |&index: &usize| matches!(self.entries[index], Entry::Tick(_));
        let undone = (0..self.entries.len()).rev().filter(is_tick).take(ticks);
        let Some(kept) = undone.last() else { return };
        self.entries.truncate(kept);
        self.copies.retain(|&(after, _)| after <= kept);
        let (after, copy) = self
            .copies
            .back()
            .map_or((0, &self.start), |(n, run)| (*n, run));
        self.run = copy.clone();
        for entry in self.entries.split_off(after) {
            self.play(entry);
        }
    }
}

fn wound_bosses(world: &mut World) {
    for enemy in world.enemies.iter_mut().filter(|enemy| enemy.is_alive()) {
        let phases = &world.level.enemies[enemy.kind].phases;
        if let Some(next) = enemy.phase().and_then(|phase| phases.get(phase + 1)) {
            // A little under the mark, which rounding could otherwise miss.
            enemy.hp = enemy
                .hp
                .min(enemy.max_hp * next.at * 0.999)
                .max(f32::MIN_POSITIVE);
        }
    }
}

/// About how much memory a copy takes.
fn bytes_of(world: &World) -> usize {
    world.tiles.size().element_product() as usize * UNIT_BYTES
        + world.enemies.len() * size_of::<Enemy>()
        + (world.shots.enemy.size() + world.shots.hero.size()) * size_of::<Shot>()
        + size_of::<Run>()
}
