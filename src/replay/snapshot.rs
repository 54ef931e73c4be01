//! A whole game as bytes that stand alone. A save is one of these.

use std::io;

use serde::Deserialize;

use super::block::{Block, Kind};
use super::{Error, payload};
use crate::check::Definitions;
use crate::content::{HeroKind, Level};
use crate::run::{Course, Run, Setup};
use crate::sim::{MOST_TICKS, Pack, Rules};

/// More floors than an arcade game could see in a lifetime.
const MOST_FLOORS: u32 = 1 << 30;

/// Packs a game as one block of the replay format.
pub fn pack(run: &Run) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    Block::write(Kind::Snapshot, &encode(run)?, &[], &mut bytes)?;
    Ok(bytes)
}

/// The game that [`pack`] was given.
pub fn unpack(bytes: &[u8]) -> Result<Run, Error> {
    decode(&Block::read(bytes, 0)?.unpack(bytes, &[])?)
}

/// Fields go by name, so that adding, dropping or reordering one leaves the others readable.
pub(super) fn encode(run: &Run) -> io::Result<Vec<u8>> {
    rmp_serde::to_vec_named(run).map_err(io::Error::other)
}

/// Reads a game, unless it is one that no level and no play could give.
pub(super) fn decode(payload: &[u8]) -> Result<Run, Error> {
    let payload = payload::weigh(payload)?;
    payload.decode::<Outline>()?.check()?;
    payload.decode()
}

/// The parts of a [`Run`] that decide what it costs. They are read and checked first, since to
/// read a world is also to build its map and its pools.
#[derive(Deserialize)]
struct Outline {
    setup: Setup,
    floor: u32,
    ticks: u64,
    world: WorldOutline,
}

#[derive(Deserialize)]
struct WorldOutline {
    level: Level,
    rules: Rules,
    hero_kind: HeroKind,
    pack: Pack,
    enemies: Vec<Member>,
    arrivals: Vec<Member>,
}

#[derive(Deserialize)]
struct Member {
    #[serde(default)]
    kind: usize,
}

impl Outline {
    fn check(&self) -> Result<(), Error> {
        if !(1..=MOST_FLOORS).contains(&self.floor) || self.ticks > MOST_TICKS {
            return Err(Error::Impossible(
                "its floor or its tick is out of range".into(),
            ));
        }
        let written = match &self.setup.course {
            Course::Levels(levels) => levels,
            Course::Drill(level) => std::slice::from_ref(&**level),
            Course::Mountain | Course::Daily | Course::Arcade => &[],
        };
        let world = &self.world;
        let crowd = world.enemies.iter().chain(&world.arrivals);
        let definitions = Definitions {
            level: &world.level,
            crowd: &crowd.map(|member| member.kind).collect::<Vec<_>>(),
            odds: &world.rules.odds,
            hero: &world.hero_kind,
            pack: &world.pack,
        };
        let mistake = definitions.mistake(written);
        mistake.map_or(Ok(()), |it| Err(Error::Impossible(it.to_string())))
    }
}
