//! A whole game as bytes that stand alone. A save is one of these.

use std::io;

use super::Error;
use super::block::{self, Block, Kind};
use crate::run::Run;

/// Packs a game as one block of the replay format.
pub fn pack(run: &Run) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    Block::write(Kind::Snapshot, &encode(run)?, &[], &mut bytes)?;
    Ok(bytes)
}

/// The game that [`pack`] was given.
pub fn unpack(bytes: &[u8]) -> Result<Run, Error> {
    block::decode(&Block::read(bytes, 0)?.unpack(bytes, &[])?)
}

/// Fields go by name, so that adding, dropping or reordering one leaves the others readable.
pub(super) fn encode(run: &Run) -> io::Result<Vec<u8>> {
    rmp_serde::to_vec_named(run).map_err(io::Error::other)
}
