//! The outside world: the local terminal, and whatever else needs a clock, a file or a socket.

pub mod clock;
pub mod config;
pub mod environment;
pub(crate) mod file;
pub mod home;
#[cfg(feature = "serve")]
pub mod server;
pub mod sound;
pub mod store;
pub mod terminal;
mod worker;
