//! Shapes, the tile map and routes across it. Nothing here knows the rules of the game.
//!
//! One unit is one terminal column and half a row, so circles are round. x runs right and y
//! down. Angles are degrees: 0 is right and 90 is down.

mod angle;

pub use angle::{bearing, heading, turn_between, turned};
