//! A game as JSON: the line of one tick, and the line of its result. Users rely on these names.

use serde::{Serialize, Serializer};

use super::{Outcome, Run};
use crate::sim::{EnemyState, Flight};

/// The result of a game, so far.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Summary {
    /// How it stands.
    pub outcome: Outcome,
    /// Its seed. JSON has it as a string, since many readers round large numbers.
    #[serde(serialize_with = "decimal")]
    pub seed: u64,
    /// Ticks played.
    pub ticks: u64,
    /// The floor reached, from 1.
    pub floor: u32,
    /// Points.
    pub score: u64,
    /// The checksum of its last tick. JSON has it as 16 hexadecimal digits.
    #[serde(serialize_with = "hexadecimal")]
    pub checksum: u64,
}

fn decimal<S: Serializer>(value: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

fn hexadecimal<S: Serializer>(value: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{value:016x}"))
}

/// The hero, the enemies and the shots in flight at one tick.
#[derive(Debug, Serialize)]
pub struct Trace<'r> {
    tick: u64,
    player: PlayerTrace,
    enemies: Vec<EnemyTrace<'r>>,
    shots: Vec<ShotTrace>,
}

#[derive(Debug, Serialize)]
struct PlayerTrace {
    x: f32,
    y: f32,
    hp: u32,
}

#[derive(Debug, Serialize)]
struct EnemyTrace<'r> {
    id: u32,
    kind: &'r str,
    state: EnemyState,
    x: f32,
    y: f32,
    /// Rounded up, so that only the dead have none.
    hp: u64,
}

#[derive(Debug, Serialize)]
struct ShotTrace {
    id: u32,
    x: f32,
    y: f32,
    vx: f32,
    vy: f32,
    hostile: bool,
}

impl Run {
    /// Its result so far.
    pub fn summary(&self) -> Summary {
        Summary {
            outcome: self.outcome(),
            seed: self.setup.seed,
            ticks: self.ticks,
            floor: self.floor,
            score: self.score(),
            checksum: self.checksum(),
        }
    }

    /// Its present tick.
    pub fn trace(&self) -> Trace<'_> {
        let world = &self.world;
        let enemies = world.enemies.iter().map(|enemy| EnemyTrace {
            id: enemy.id,
            kind: world.kind_id(enemy),
            state: enemy.state,
            x: enemy.at.x,
            y: enemy.at.y,
            hp: enemy.hp.ceil() as u64,
        });
        let flying = world
            .shots
            .iter()
            .filter(|shot| shot.flight == Flight::Flying);
        let shots = flying.map(|shot| {
            // Adding zero turns -0.0 into 0.0.
            let velocity = shot.velocity() + 0.0;
            ShotTrace {
                id: shot.id,
                x: shot.at.x,
                y: shot.at.y,
                vx: velocity.x,
                vy: velocity.y,
                hostile: shot.is_threat(),
            }
        });
        Trace {
            tick: self.ticks,
            player: PlayerTrace {
                x: world.hero.at.x,
                y: world.hero.at.y,
                hp: world.hero.hp,
            },
            enemies: enemies.collect(),
            shots: shots.collect(),
        }
    }
}
