//! Seconds, as files give them, and ticks, as the simulation counts them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How often the simulation steps.
pub const TICKS_PER_SECOND: u32 = 60;
/// The length of a tick in seconds.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// A length of time in seconds.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize, JsonSchema,
)]
#[serde(transparent)]
#[schemars(inline, extend("minimum" = 0))]
pub struct Seconds(pub f32);

impl Seconds {
    /// The nearest whole number of ticks.
    pub const fn ticks(self) -> u32 {
        (self.0 * TICKS_PER_SECOND as f32 + 0.5) as u32
    }
}
