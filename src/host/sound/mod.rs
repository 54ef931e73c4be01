//! Sound effects. They are made in code, and played only by a build with the `sound` feature.

#[cfg(feature = "sound")]
mod speaker;
mod synth;

#[cfg(feature = "sound")]
pub use speaker::Sounded;
pub use synth::{SAMPLE_RATE, render};
