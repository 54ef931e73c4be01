//! From stretches of a game to the bytes of a replay, and the choice of when to take a snapshot.

use std::io;

use super::block::{Block, Kind};
use super::{FORMAT, MAGIC, Stretch, snapshot};
use crate::content::Seconds;
use crate::run::{Outcome, Run};

/// A stretch ends with a snapshot if the last one is at least this old.
const SNAPSHOT_EVERY: u64 = Seconds(5.0).ticks() as u64;
/// The most snapshots in a row that lean on the one before, so that a seek unpacks few.
pub(super) const LONGEST_CHAIN: usize = 31;

/// Packs one game's stretches, in order. A new one may carry on where another left off.
#[derive(Debug, Default)]
pub struct Packer {
    last: Option<Base>,
}

/// The last snapshot, which the next is compressed against.
#[derive(Debug)]
struct Base {
    bytes: Vec<u8>,
    tick: u64,
    floor: u32,
    chain: usize,
}

impl Packer {
    /// What a replay begins with.
    pub fn opening() -> Vec<u8> {
        [MAGIC, &[FORMAT]].concat()
    }

    /// Appends what a replay ends with. The block before must be a snapshot.
    pub fn close(out: &mut Vec<u8>) -> io::Result<()> {
        Block::write(Kind::End, &[], &[], out)
    }

    /// Appends a stretch, with a snapshot if one is due. One always is at the end of the game.
    pub fn pack(&mut self, stretch: &Stretch, out: &mut Vec<u8>) -> io::Result<()> {
        let Stretch { ticks, run } = stretch;
        if !ticks.commands.is_empty() {
            let payload = rmp_serde::to_vec(ticks).map_err(io::Error::other)?;
            Block::write(Kind::Ticks, &payload, &[], out)?;
        }
        let is_recent =
            |last: &Base| last.floor == run.floor() && run.ticks() < last.tick + SNAPSHOT_EVERY;
        if run.outcome() == Outcome::Playing && self.last.as_ref().is_some_and(is_recent) {
            return Ok(());
        }
        self.snapshot(run, out)
    }

    /// Appends a snapshot, unless the last block is one of the same tick.
    pub fn snapshot(&mut self, run: &Run, out: &mut Vec<u8>) -> io::Result<()> {
        let (kind, base, chain) = match &self.last {
            Some(last) if last.tick == run.ticks() => return Ok(()),
            Some(last) if last.chain < LONGEST_CHAIN => (Kind::Delta, &*last.bytes, last.chain + 1),
            _ => (Kind::Snapshot, &[][..], 0),
        };
        let mut bytes = snapshot::encode(run)?;
        Block::write(kind, &bytes, base, out)?;
        bytes.shrink_to_fit();
        self.last = Some(Base {
            bytes,
            tick: run.ticks(),
            floor: run.floor(),
            chain,
        });
        Ok(())
    }
}
