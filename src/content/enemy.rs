//! Enemy kinds: a movement, a facing and attacks, freely combined, and the phases of a boss.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use smart_default::SmartDefault;

use super::bounds::{FAR, MANY, TINY, WIDE};
use super::{Attack, Facing, Id, Movement, Pattern, Rush, Seconds, Sprite};

/// A kind of enemy.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct EnemyKind {
    /// A kind to start from. This one then gives only what differs.
    pub like: Option<Id>,
    /// The name that players see. Without it, the kind's id.
    pub name: Option<String>,
    /// A line for the bestiary.
    pub about: String,
    /// Health. A swing of the first fan takes 2.
    #[default(4.0)]
    #[schemars(range(min = TINY))]
    pub hp: f32,
    /// The radius of its body, in units.
    #[default(1.5)]
    #[schemars(range(min = 0, max = WIDE))]
    pub radius: f32,
    /// Its pace, in units a second.
    #[default(10.0)]
    #[schemars(range(min = 0, max = FAR))]
    pub speed: f32,
    /// The fastest that it can turn, in degrees a second. Without it, at once.
    #[schemars(range(min = 0))]
    pub turn: Option<f32>,
    /// Whether it passes over walls and water, and may come from beyond the map.
    pub flies: bool,
    /// Pushes move it this many times less far.
    #[default(1.0)]
    #[schemars(range(min = TINY))]
    pub weight: f32,
    /// What it does, unless it has phases.
    #[serde(flatten)]
    pub routine: Routine,
    /// The phases of a boss, in order.
    pub phases: Vec<Phase>,
    /// Attacks that it makes once, when it is killed. A summons makes it a splitter.
    pub on_death: Attacks,
    /// Points for killing it.
    #[default(100)]
    pub score: u32,
    /// The average number of coins that it leaves.
    #[schemars(range(min = 0, max = MANY))]
    pub coins: f32,
    /// The chance, from 0 to 1, that it leaves an item.
    #[schemars(range(min = 0, max = 1))]
    pub drop_chance: f32,
    /// The item that it may leave. Without it, a random one.
    pub drop: Option<Id>,
    /// Its picture.
    pub sprite: Sprite,
    /// A colour from the 256-colour palette that its picture is outlined in, as an elite's is.
    pub outline: Option<u8>,
}

impl EnemyKind {
    /// Whether it is a boss: one that has phases.
    pub fn is_boss(&self) -> bool {
        !self.phases.is_empty()
    }

    /// The `pattern`-th routine of the `phase`-th phase, or the kind's own if there is none.
    pub fn routine(&self, phase: usize, pattern: usize) -> &Routine {
        let turn = self
            .phases
            .get(phase)
            .and_then(|phase| phase.patterns.get(pattern));
        turn.map_or(&self.routine, |turn| &turn.routine)
    }

    /// Every attack that it can make, in any phase or in dying.
    pub fn attacks(&self) -> impl Iterator<Item = &Attack> {
        let turns = self.phases.iter().flat_map(|phase| &phase.patterns);
        let routines = turns.map(|turn| &turn.routine).chain([&self.routine]);
        routines
            .flat_map(|routine| &routine.attack.0)
            .chain(&self.on_death.0)
    }

    /// The kinds that it can summon.
    pub fn summons(&self) -> impl Iterator<Item = &Id> {
        self.attacks().filter_map(|attack| match &attack.pattern {
            Pattern::Summon(summon) => Some(&summon.enemy),
            _ => None,
        })
    }

    /// The most shots that one of this kind can have in use at once, at `tempo` times its rate.
    pub fn shots_in_use(&self, tempo: f32) -> f64 {
        self.attacks()
            .map(|attack| attack.shots_in_use(tempo))
            .sum()
    }
}

/// A movement, a facing and the attacks that go with them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Routine {
    /// How it moves. Without it, a `suicide` rushes and anything else stands.
    #[serde(rename = "move")]
    pub movement: Option<Movement>,
    /// Which way it faces.
    pub face: Facing,
    /// One attack or a list of them. With none it is harmless, even to touch.
    pub attack: Attacks,
    /// What protects it. A boss's pattern without one has its kind's.
    pub guard: Option<Guard>,
}

impl Routine {
    /// How it moves, with the default filled in.
    pub fn movement(&self) -> &Movement {
        match &self.movement {
            Some(movement) => movement,
            None if self.suicide().is_some() => &Movement::Rush(Rush { distance: 0.0 }),
            None => &Movement::Fixed,
        }
    }

    /// Its suicide attack, if it has one.
    pub fn suicide(&self) -> Option<(&Attack, &super::Suicide)> {
        self.attack
            .0
            .iter()
            .find_map(|attack| match &attack.pattern {
                Pattern::Suicide(suicide) => Some((attack, suicide)),
                _ => None,
            })
    }
}

/// What protects an enemy.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Guard {
    /// Degrees of shield, centred on its facing, that stop swings and shots.
    #[schemars(range(min = 0, max = 360))]
    pub shield: f32,
    /// Whether the shield sends the hero's shots back.
    pub reflects: bool,
    /// Whether the shield is lowered while it attacks.
    pub opens: bool,
    /// The share of a swing's damage that it takes.
    #[default(1.0)]
    #[schemars(range(min = 0))]
    pub fan: f32,
    /// The share of a ranged weapon's damage that it takes.
    #[default(1.0)]
    #[schemars(range(min = 0))]
    pub ranged: f32,
    /// The share of a turned shot's damage that it takes.
    #[default(1.0)]
    #[schemars(range(min = 0))]
    pub turned: f32,
    /// The share of all damage that it takes while anything that it summoned lives.
    #[default(1.0)]
    #[schemars(range(min = 0))]
    pub escorted: f32,
}

/// One phase of a boss.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Phase {
    /// A title, shown when the phase begins.
    pub name: String,
    /// The share of its health, from 1 down to 0, at which the phase begins.
    #[default(1.0)]
    #[schemars(range(min = 0, max = 1))]
    pub at: f32,
    /// What it does, in turn, over and over.
    pub patterns: Vec<Turn>,
}

/// One of the patterns that a boss cycles through.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Turn {
    /// What it does.
    #[serde(flatten)]
    pub routine: Routine,
    /// Seconds until the next pattern. Without it: when the movement ends, or 6 if it never does.
    #[schemars(range(min = TINY))]
    pub seconds: Option<Seconds>,
    /// Its pace in this pattern, in units a second. Without it, the kind's.
    #[schemars(range(min = 0, max = FAR))]
    pub speed: Option<f32>,
}

/// One attack, or a list of attacks that each keep their own time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[serde(transparent)]
pub struct Attacks(#[schemars(with = "OneOrMany")] pub Vec<Attack>);

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum OneOrMany {
    Many(Vec<Attack>),
    One(Attack),
}

impl<'de> Deserialize<'de> for Attacks {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(match OneOrMany::deserialize(deserializer)? {
            OneOrMany::Many(attacks) => attacks,
            OneOrMany::One(attack) => vec![attack],
        }))
    }
}
