//! A whole game: floor after floor, with what the hero carries between them.

mod mode;
mod report;
mod setup;

use serde::{Deserialize, Serialize};

pub use mode::{Mode, daily_date, daily_seed};
pub use report::{Summary, Trace};
pub use setup::{Course, Difficulty, Setup};

use crate::content::{Catalog, Id, Level};
use crate::sim::{Command, Event, Rules, Status, Traveller, World};

/// How a game stands.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    /// It goes on.
    Playing,
    /// The last floor is cleared.
    Won,
    /// The hero is dead.
    Died,
}

/// Why a game cannot begin.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    /// No built-in hero has the id.
    #[error("there is no hero called {0:?}")]
    NoSuchHero(Id),
    /// The course is empty.
    #[error("the game has no floor")]
    NoFloor,
}

/// A game in progress. It serialises whole.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    setup: Setup,
    floor: u32,
    ticks: u64,
    world: World,
}

impl Run {
    /// Begins a game on its first floor.
    pub fn new(setup: Setup) -> Result<Self, SetupError> {
        let hero = Catalog::built_in().heroes.get(&setup.hero);
        let hero = hero.ok_or_else(|| SetupError::NoSuchHero(setup.hero.clone()))?;
        let unhurtable = matches!(setup.course, Course::Drill(_));
        let rules = Rules {
            odds: setup.difficulty.odds().clone(),
            unhurtable,
        };
        let traveller = Traveller::new(hero.clone(), &rules.odds);
        let level = setup.floor(1).ok_or(SetupError::NoFloor)?;
        let world = World::new(level, floor_seed(setup.seed, 1), traveller, rules);
        Ok(Self {
            setup,
            floor: 1,
            ticks: 0,
            world,
        })
    }

    /// Plays one tick, and returns what happened in it. A game that is over stays as it is.
    ///
    /// In the tick that clears a floor the next one begins, and the events are those of its start.
    pub fn step(&mut self, command: Command) -> &[Event] {
        if self.outcome() != Outcome::Playing {
            return &[];
        }
        self.ticks += 1;
        self.world.step(command);
        if self.world.status() == Status::Cleared
            && let Some(level) = self.setup.floor(self.floor + 1)
        {
            self.climb(level);
        }
        self.world.events()
    }

    fn climb(&mut self, level: Level) {
        self.floor += 1;
        let seed = floor_seed(self.setup.seed, self.floor);
        self.world = World::new(
            level,
            seed,
            self.world.traveller(),
            self.world.rules.clone(),
        );
    }

    /// What it was begun from.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The floor in play.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The floor in play, to change by hand. A game that is so changed no longer replays.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The number of the floor in play, from 1.
    pub fn floor(&self) -> u32 {
        self.floor
    }

    /// Ticks played on all floors.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Points so far.
    pub fn score(&self) -> u64 {
        self.world.hero.tally.score
    }

    /// How it stands.
    pub fn outcome(&self) -> Outcome {
        match self.world.status() {
            Status::Playing => Outcome::Playing,
            Status::Cleared => Outcome::Won,
            Status::Died => Outcome::Died,
        }
    }

    /// A hash of its state. The same setup and commands give the same one everywhere.
    pub fn checksum(&self) -> u64 {
        self.world.checksum() ^ u64::from(self.floor).rotate_right(16) ^ self.ticks
    }
}

/// Each floor has dice of its own, so what happens on one cannot change what the next one holds.
fn floor_seed(seed: u64, floor: u32) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(&floor.to_le_bytes(), seed)
}
