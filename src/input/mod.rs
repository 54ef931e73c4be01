//! Terminal events in, one [`Command`](crate::sim::Command) a tick out: bindings, held keys, aim.
//!
//! Nothing here needs a terminal. [`Controls`] takes crossterm events with the time at which they
//! came, so a test or a bot can type as any terminal would.

mod bindings;
mod cadence;
mod control;
mod controls;
mod key;
mod keyboard;
mod layout;
mod pointer;
mod situation;
mod stride;
mod trigger;

pub use bindings::{Bindings, Preset};
pub use cadence::Cadence;
pub use control::Control;
pub use controls::{Controls, Handling, Scheme};
pub use key::{Key, Motion, Stroke, UnknownKey};
pub use keyboard::{Keyboard, Releases};
pub use layout::from_input_method;
pub use situation::Situation;
pub use trigger::Ranged;
