//! One game, played to its end and noted down.

use clap::ValueEnum;
use glam::Vec2;
use ironfan::content::{Id, ItemClass, Seconds};
use ironfan::run::{Course, Outcome, Run, Setup, SetupError};
use ironfan::sim::{Command, Event, Place, World};

use crate::player::Player;

/// A bot is stuck once it has neither hurt nor found anything for this long, or once it has been
/// this long on one floor, whatever it does. A boss can take most of that without the fan.
const LONGEST_LULL: u64 = Seconds(120.0).ticks() as u64;
const LONGEST_FLOOR: u64 = Seconds(3600.0).ticks() as u64;
/// The arcade has no end. A bot that lasts this many stages has beaten it.
const LAST_STAGE: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Mortality {
    Mortal,
    Immortal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Won,
    Died,
    /// With where the hero stood.
    Stuck(Vec2),
}

/// What happened on one floor.
#[derive(Debug, Default)]
pub struct Floor {
    pub ticks: u64,
    /// Hearts on arriving.
    pub hearts: u32,
    /// Coins on arriving.
    pub coins: u32,
    /// What was at work on arriving.
    pub gear: Vec<(ItemClass, Id)>,
    /// The cause of each hit.
    pub hits: Vec<String>,
    /// The most hostile shots in the air at once.
    pub shots: usize,
}

pub struct Record {
    pub seed: u64,
    pub ending: Ending,
    pub floors: Vec<Floor>,
}

impl Floor {
    fn entered(world: &World) -> Self {
        let pieces = world.pack.pieces().iter();
        let at_work = pieces.filter(|piece| piece.place != Place::Loose);
        Self {
            hearts: world.hero.hp,
            coins: world.hero.coins,
            gear: at_work
                .map(|piece| (piece.item.class(), piece.id.clone()))
                .collect(),
            ..Self::default()
        }
    }

    /// Plays until the floor is over, and says so if the game is too.
    fn play(&mut self, run: &mut Run, pilot: &mut impl FnMut(&World) -> Command) -> Option<Ending> {
        let (number, mut deadline) = (run.floor(), LONGEST_LULL);
        while run.floor() == number {
            match run.outcome() {
                Outcome::Won => return Some(Ending::Won),
                Outcome::Died => return Some(Ending::Died),
                _ if self.ticks >= deadline => return Some(Ending::Stuck(run.world().hero.at)),
                Outcome::Playing => run.step(pilot(run.world())),
            };
            self.ticks += 1;
            self.shots = self.shots.max(run.world().shots.threats().count());
            for event in run.world().events() {
                match event {
                    Event::Hurt { cause, .. } => self.hits.push(run.world().blame(*cause)),
                    Event::Hit { .. } | Event::Found { .. } => {
                        deadline = LONGEST_FLOOR.min(self.ticks + LONGEST_LULL);
                    }
                    _ => {}
                }
            }
        }
        None
    }
}

impl Record {
    pub fn play(
        player: &Player,
        course: Course,
        seed: u64,
        mortality: Mortality,
    ) -> Result<Self, SetupError> {
        let mut run = Run::new(Setup {
            hero: player.hero.clone(),
            difficulty: player.difficulty,
            ..Setup::new(course, seed)
        })?;
        run.world_mut().rules.unhurtable = mortality == Mortality::Immortal;
        let mut pilot = player.pilot(seed);
        let mut floors = Vec::new();
        let ending = loop {
            let mut floor = Floor::entered(run.world());
            let ending = floor.play(&mut run, &mut pilot);
            floors.push(floor);
            if let Some(ending) = ending.or((floors.len() == LAST_STAGE).then_some(Ending::Won)) {
                break ending;
            }
        };
        Ok(Self {
            seed,
            ending,
            floors,
        })
    }

    pub fn won(&self) -> bool {
        self.ending == Ending::Won
    }

    /// Whether it got through the floor at an index.
    pub fn cleared(&self, floor: usize) -> bool {
        self.floors.len() + usize::from(self.won()) > floor + 1
    }

    pub fn ticks(&self) -> u64 {
        self.floors.iter().map(|floor| floor.ticks).sum()
    }
}
