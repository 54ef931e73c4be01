//! Shapes, dice, the tile map and routes across it. Nothing here knows the rules of the game.
//!
//! One unit is one terminal column and half a row, so circles are round. x runs right and y
//! down. Angles are degrees: 0 is right and 90 is down.

mod angle;
mod area;
mod cell;
mod clearings;
mod dice;
mod grid;
mod nearest;
mod router;
mod sector;
mod sweep;
mod tile;
mod tile_map;

pub use angle::{bearing, heading, turn_between, turn_towards, turned};
pub use area::Area;
pub use cell::cell_of;
pub use dice::Dice;
pub use grid::{Body, Grid};
pub use nearest::least;
pub use router::Router;
pub use sector::Sector;
pub use sweep::{distance_to_segment, first_touch};
pub use tile::Tile;
pub use tile_map::{FOOTPRINT, Impact, SIDES, TileMap};

/// The settings of every property test here: a fixed seed, and nothing written to disk.
#[cfg(test)]
pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
