//! The heroes, and the difficulties that they can play at.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::{Id, Seconds, Sprite};

/// A hero to play as.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct HeroKind {
    /// The name that players see.
    pub name: String,
    /// A line on how they play.
    pub about: String,
    /// Hearts.
    #[default(6)]
    pub hp: u32,
    /// Their pace, in units a second.
    #[default(26.0)]
    pub speed: f32,
    /// Seconds for which nothing hurts them after a hit.
    #[default(Seconds(1.2))]
    pub mercy: Seconds,
    /// The ammunition that they can carry.
    #[default(12)]
    pub ammo: u32,
    /// The charms that they can wear at once.
    #[default(5)]
    pub charms: u32,
    /// Their dash.
    pub dash: Dash,
    /// What they begin with. The first fan and the first ranged weapon are in hand.
    pub items: Vec<Id>,
    /// Their picture.
    pub sprite: Sprite,
}

/// A hero's dash.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Dash {
    /// Its length, in units.
    #[default(10.0)]
    pub distance: f32,
    /// Seconds that it takes.
    #[default(Seconds(0.18))]
    pub time: Seconds,
    /// Seconds from its start for which nothing hurts.
    #[default(Seconds(0.25))]
    pub safe: Seconds,
    /// Seconds from its end until the next.
    #[default(Seconds(0.6))]
    pub cooldown: Seconds,
}

/// How a difficulty bends the numbers. The default bends nothing.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Odds {
    /// A line for the menu.
    pub about: String,
    /// Extra hearts.
    pub hearts: i32,
    /// Hearts that come back on reaching a new floor.
    pub rest: u32,
    /// Multiplies the time for which the hero is safe after a hit.
    #[default(1.0)]
    pub mercy: f32,
    /// Multiplies the chance that an enemy leaves an item.
    #[default(1.0)]
    pub luck: f32,
    /// Multiplies the health of enemies.
    #[default(1.0)]
    pub toughness: f32,
    /// Multiplies how often enemies attack. Warnings keep their length.
    #[default(1.0)]
    pub tempo: f32,
    /// Multiplies the speed of enemies and their shots.
    #[default(1.0)]
    pub pace: f32,
    /// Multiplies the score.
    #[default(1.0)]
    pub score: f32,
}
