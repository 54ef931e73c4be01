//! A level's ground: its drawn map, and what its hazard does.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::bounds::TINY;
use super::{Point, Seconds, drawn_rows};
use crate::geom::{Tile, TileMap};

/// The most units that a map can have each way.
pub const SIDE_LIMIT: usize = 4_096;

/// The size of a drawn map in units, found without building it.
pub fn drawn_size(map: &str) -> Vec2 {
    let widest = drawn_rows(map).map(|row| row.chars().count()).max();
    Vec2::new(
        widest.unwrap_or(0) as f32,
        drawn_rows(map).count() as f32 * 2.0,
    )
}

/// The tiles of a drawn map. A character is a terminal cell: one unit wide and two high.
///
/// Short rows end in ground, and so does a character that stands for no tile.
pub fn drawn_tiles(map: &str) -> TileMap {
    let size = drawn_size(map).as_ivec2();
    let mut tiles = Vec::with_capacity(size.element_product() as usize);
    for row in drawn_rows(map) {
        let start = tiles.len();
        tiles.extend(
            row.chars()
                .map(|symbol| Tile::from_symbol(symbol).unwrap_or(Tile::Ground)),
        );
        tiles.resize(start + size.x as usize, Tile::Ground);
        tiles.extend_from_within(start..);
    }
    TileMap::from_rows(size, tiles)
}

/// What the `^` ground of a level does to the hero. A dash clears it.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Hazard {
    /// Slows.
    #[default]
    Mire(Mire),
    /// Lets the hero slide on.
    Ice(Ice),
    /// Carries the hero along.
    Current(Current),
    /// Erupts at intervals, after a warning.
    Vents(Vents),
}

/// The keys of a `mire`.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Mire {
    /// The share of the hero's speed that is left.
    #[default(0.5)]
    #[schemars(range(min = 0.01, max = 100))]
    pub pace: f32,
}

/// The keys of `ice`.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Ice {
    /// The most that the hero's velocity can change in a second, in units a second.
    #[default(70.0)]
    #[schemars(range(min = TINY))]
    pub grip: f32,
}

/// The keys of a `current`.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Current {
    /// The flow along x and y, in units a second.
    #[default(Vec2::new(12.0, 0.0))]
    #[schemars(with = "Point")]
    pub flow: Vec2,
}

/// The keys of `vents`.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Vents {
    /// Seconds for which they are quiet.
    #[default(Seconds(2.5))]
    pub rest: Seconds,
    /// Seconds of warning that follow.
    #[default(Seconds(1.0))]
    pub warn: Seconds,
    /// Seconds for which they then erupt.
    #[default(Seconds(0.6))]
    pub erupt: Seconds,
    /// Hearts that an eruption takes.
    #[default(1)]
    pub damage: u32,
}

/// What the vents of a level are doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VentStage {
    /// Safe.
    Quiet,
    /// Safe, but not for long.
    Warning,
    /// Hurting.
    Erupting,
}

impl Vents {
    /// What they are doing at a tick of the floor.
    pub fn stage(&self, tick: u64) -> VentStage {
        let [rest, warn, erupt] =
            [self.rest, self.warn, self.erupt].map(|time| u64::from(time.ticks()));
        match tick % (rest + warn + erupt).max(1) {
            age if age < rest => VentStage::Quiet,
            age if age < rest + warn => VentStage::Warning,
            _ => VentStage::Erupting,
        }
    }
}
