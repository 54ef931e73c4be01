//! The store: one SQLite file with every player's saves, scores, bestiary and recent replays.
//!
//! A [`Store`] reads and writes on the caller's thread. A [`Keeper`] gives one a thread of its
//! own, which any number of games share, each by wrapping its program in a [`Stored`].

mod client;
mod database;
mod draft;
mod error;
mod games;
mod keeper;
mod players;
mod quota;
mod scores;
mod tape;

pub use client::{Seat, Stored};
pub use database::{Access, SCHEMA, Store};
pub use error::{Error, Fault};
pub use keeper::Keeper;
pub use players::Player;
pub use quota::Quota;
pub use scores::HISTORY;
pub use tape::Tape;
