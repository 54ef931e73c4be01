//! The ends of the ranges that keys take. A number with no range of its own is within ±10⁹.

use schemars::JsonSchema;

/// The least of anything that must be above zero.
pub(super) const TINY: f64 = 0.001;
/// The most that a length or a coordinate can be, in units. Past it an `f32` loses whole steps.
pub(super) const FAR: f64 = 1_000_000.0;
/// The most that the radius of a body, a shot or a burst can be, in units.
pub(super) const WIDE: f64 = 1_000.0;
/// The most of anything that one deed makes, such as gems in sockets or leaps of lightning.
pub(super) const MANY: u32 = 1_000;

/// How the schema describes a [`glam::Vec2`].
pub(super) type Point = [Coordinate; 2];

/// Units along one axis.
#[derive(JsonSchema)]
#[schemars(inline, extend("minimum" = -FAR, "maximum" = FAR))]
#[expect(dead_code, reason = "only its schema is used")]
pub(super) struct Coordinate(f32);
