//! Recordings of games: a command and a check value for every tick, and a snapshot every few
//! seconds. `docs/formats.md` describes the bytes.
//!
//! A [`Recorder`] gathers [`Stretch`]es beside the game, a [`Packer`] turns them into bytes on any
//! thread, and a [`Playback`] plays a [`Replay`] read from those bytes.

mod block;
mod error;
mod packer;
mod payload;
mod playback;
mod reader;
mod recorder;
pub mod snapshot;
mod writer;

pub use block::LARGEST_BLOCK;
pub use error::Error;
pub use packer::Packer;
pub use playback::Playback;
pub use reader::{LARGEST_FILE, Replay};
pub use recorder::{Recorder, Stretch};
pub use writer::Writer;

/// The version of the format that this build writes, and the newest that it reads.
pub const FORMAT: u8 = 1;

/// What a replay begins with, before the byte of its format.
pub(crate) const MAGIC: &[u8] = b"ironfan replay\n";
