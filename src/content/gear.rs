//! What the hero holds: fans, ranged weapons, and the shots that they fire.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::bounds::{FAR, MANY, TINY, WIDE};
use super::{Seconds, Swing};

/// The keys of a fan.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Fan {
    /// The shape of its swing.
    #[serde(flatten)]
    pub swing: Swing,
    /// Health that a swing takes from each enemy.
    #[default(2.0)]
    #[schemars(range(min = 0))]
    pub damage: f32,
    /// Seconds for which a swing cuts and turns.
    #[default(Seconds(0.12))]
    pub strike: Seconds,
    /// Seconds after that until the next swing.
    #[default(Seconds(0.25))]
    pub recover: Seconds,
    /// The same, after a swing that met nothing.
    #[default(Seconds(0.7))]
    pub miss: Seconds,
    /// Units by which a swing pushes an enemy.
    #[default(2.0)]
    #[schemars(range(min = -FAR, max = FAR))]
    pub push: f32,
    /// The gems that it can hold.
    #[default(1)]
    #[schemars(range(max = MANY))]
    pub sockets: u32,
}

/// The keys of a ranged weapon.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Weapon {
    /// Seconds from one use to the next.
    #[default(Seconds(0.3))]
    #[schemars(range(min = TINY))]
    pub every: Seconds,
    /// Seconds to a full draw; a shot loosed sooner is weaker. Without it, it fires at once.
    #[schemars(range(min = TINY))]
    pub draw: Option<Seconds>,
    /// Ammunition spent by one use.
    #[default(1.0)]
    #[schemars(range(min = 0))]
    pub ammo: f32,
    /// What one use fires.
    #[serde(flatten)]
    pub volley: Volley,
    /// The gems that it can hold.
    #[default(1)]
    #[schemars(range(max = MANY))]
    pub sockets: u32,
}

/// Shots that the hero fires together.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Volley {
    /// How many.
    #[default(1)]
    #[schemars(range(min = 1, max = MANY))]
    pub count: u32,
    /// Degrees from the first to the last. At 360 they form a ring.
    #[schemars(range(min = 0))]
    pub arc: f32,
    /// Health that each takes from an enemy.
    #[default(1.0)]
    #[schemars(range(min = 0))]
    pub damage: f32,
    /// Their speed, in units a second.
    #[default(60.0)]
    #[schemars(range(min = 0))]
    pub speed: f32,
    /// Their radius, in units.
    #[default(0.5)]
    #[schemars(range(min = 0, max = WIDE))]
    pub shot_radius: f32,
    /// Seconds for which each flies.
    #[default(Seconds(0.8))]
    #[schemars(range(min = TINY))]
    pub lifetime: Seconds,
    /// Seconds for which a spent one stays in view.
    #[default(Seconds(0.5))]
    pub linger: Seconds,
    /// Whether they fly on through enemies, hitting each once.
    pub pierce: bool,
    /// How many times each rebounds from walls.
    pub bounces: u32,
    /// Degrees a second by which they bend towards an enemy.
    pub homing: f32,
    /// Units a second that they gain each second. Below zero they slow, stop and come back.
    pub acceleration: f32,
    /// The radius of the burst where each hits, in units. It does the same damage again.
    #[schemars(range(min = 0, max = WIDE))]
    pub blast: f32,
    /// Units by which a hit pushes an enemy.
    #[default(0.5)]
    #[schemars(range(min = -FAR, max = FAR))]
    pub push: f32,
}
