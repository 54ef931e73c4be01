//! The colours of a level's ground and walls.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

/// A level's colours, each from the 256-colour palette. Keep the ground dark and the rest muted:
/// whatever a shot can fly over is darkened until the shot stands out from it.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Palette {
    /// Open ground.
    #[default(233)]
    pub ground: u8,
    /// Paving, and the specks on open ground.
    #[default(235)]
    pub paving: u8,
    /// Grass and trees.
    #[default(22)]
    pub plant: u8,
    /// The lit side of grass and trees.
    #[default(65)]
    pub leaf: u8,
    /// The body of a wall.
    #[default(238)]
    pub wall: u8,
    /// The lit edge of a wall.
    #[default(241)]
    pub ledge: u8,
    /// Water.
    #[default(17)]
    pub water: u8,
    /// Hazardous ground.
    #[default(58)]
    pub hazard: u8,
    /// What the `T` of its map looks like, in the `plant` and `leaf` colours.
    pub trees: Trees,
}

/// What the `T` of a map looks like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Trees {
    /// Jointed stalks.
    #[default]
    Bamboo,
    /// Fluted columns, in the colours of the walls, with moss on them.
    Pillars,
    /// Broken rock.
    Crags,
    /// Tiers of boughs.
    Pines,
}
