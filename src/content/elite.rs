//! Elites: changes that turn any kind of enemy into a rarer one, to be fought in another way.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::bounds::TINY;
use super::{Attacks, EnemyKind, Facing, Guard, Id, Movement, Role};

/// A variant that a spawn's `elite` key lays over its kind.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Elite {
    /// A word that goes before the kind's name.
    pub name: String,
    /// A line on how to fight it.
    pub about: String,
    /// The colour that it is outlined in, from the 256-colour palette.
    #[default(231)]
    pub outline: u8,
    /// The roles of the enemies that the mountain gives it to.
    pub suits: Vec<Role>,
    /// Multiplies the kind's health.
    #[default(1.5)]
    #[schemars(range(min = TINY))]
    pub toughness: f32,
    /// Multiplies the kind's speed.
    #[default(1.0)]
    #[schemars(range(min = 0, max = 100))]
    pub pace: f32,
    /// Multiplies the kind's score, coins and chance of leaving an item.
    #[default(3.0)]
    #[schemars(range(min = 0, max = 100))]
    pub bounty: f32,
    /// A movement in place of the kind's.
    #[serde(rename = "move")]
    pub movement: Option<Movement>,
    /// A facing in place of the kind's.
    pub face: Option<Facing>,
    /// The fastest that it can turn, in degrees a second, in place of the kind's.
    #[schemars(range(min = 0))]
    pub turn: Option<f32>,
    /// A guard in place of the kind's.
    pub guard: Option<Guard>,
    /// Attacks besides the kind's.
    pub attack: Attacks,
    /// Attacks besides the kind's that it makes once, when it is killed.
    pub on_death: Attacks,
}

impl Elite {
    /// The id of the kind that a `variant` makes of a `base` kind.
    pub(super) fn id_of(base: &str, variant: &str) -> Id {
        format!("{base}+{variant}").into()
    }

    /// The id of the kind that an elite was made from, if `id` is an elite's.
    pub fn base_of(id: &str) -> Option<&str> {
        id.split_once('+').map(|(base, _)| base)
    }

    /// The kind that it makes of `kind`, whose id is `id`.
    pub fn promote(&self, id: &Id, kind: &EnemyKind) -> EnemyKind {
        let name = format!("{} {}", self.name, kind.name.as_deref().unwrap_or(id));
        let mut kind = EnemyKind {
            name: Some(name.trim_start().into()),
            about: self.about.clone(),
            outline: Some(self.outline),
            hp: kind.hp * self.toughness,
            speed: kind.speed * self.pace,
            turn: self.turn.or(kind.turn),
            score: (kind.score as f32 * self.bounty) as u32,
            coins: kind.coins * self.bounty,
            drop_chance: (kind.drop_chance * self.bounty).min(1.0),
            ..kind.clone()
        };
        let routine = &mut kind.routine;
        routine.movement = self.movement.clone().or(routine.movement.take());
        routine.face = self.face.unwrap_or(routine.face);
        routine.guard = self.guard.clone().or(routine.guard.take());
        routine.attack.0.extend_from_slice(&self.attack.0);
        kind.on_death.0.extend_from_slice(&self.on_death.0);
        kind
    }
}
