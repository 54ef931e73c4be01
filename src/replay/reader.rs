//! Reading a replay: every block is checked at once, and a snapshot is unpacked when it is needed.

use std::ops::RangeInclusive;

use super::block::{Block, Kind};
use super::packer::LONGEST_CHAIN;
use super::recorder::{Ticks, check_value};
use super::{Error, FORMAT, MAGIC, payload, snapshot};
use crate::content::TICKS_PER_SECOND;
use crate::run::Run;
use crate::sim::Command;

/// The largest replay, in bytes.
pub const LARGEST_FILE: usize = 256 << 20;
/// The most ticks in a replay.
const LONGEST_GAME: usize = 12 * TICKS_PER_HOUR;

const TICKS_PER_HOUR: usize = 3600 * TICKS_PER_SECOND as usize;
/// The most that all the blocks of ticks may unpack to, in bytes.
const LARGEST_TICKS: usize = 64 << 20;
/// The most blocks. The longest game has 30,000, and two more for each pause.
const MOST_BLOCKS: usize = 500_000;

/// A recorded game.
#[derive(Debug)]
pub struct Replay {
    bytes: Vec<u8>,
    first_tick: u64,
    commands: Vec<Command>,
    checks: Vec<u16>,
    /// By rising tick. The first is at the first tick, and the last at the last.
    snapshots: Vec<(u64, Block)>,
    /// The tick at which each floor begins, and its number.
    floors: Vec<(u64, u32)>,
}

impl Replay {
    /// Reads the bytes of a replay file.
    pub fn read(bytes: Vec<u8>) -> Result<Self, Error> {
        let blocks = blocks(&bytes)?;
        let mut replay = Self {
            bytes,
            first_tick: 0,
            commands: Vec::new(),
            checks: Vec::new(),
            snapshots: Vec::new(),
            floors: Vec::new(),
        };
        let mut chain = 0;
        for block in blocks {
            match block.kind {
                Kind::Snapshot if replay.snapshots.is_empty() => replay.begin(block)?,
                _ if replay.snapshots.is_empty() => return Err(block.damaged()),
                Kind::Ticks => replay.extend(&block)?,
                Kind::Delta if chain == LONGEST_CHAIN => return Err(block.damaged()),
                Kind::Snapshot | Kind::Delta => {
                    chain = if block.kind == Kind::Delta {
                        chain + 1
                    } else {
                        0
                    };
                    replay.snapshots.push((replay.last_tick(), block));
                }
                Kind::End if replay.has_snapshot_at(replay.last_tick()) => {}
                Kind::End => return Err(block.damaged()),
            }
        }
        replay.snapshot_before(replay.last_tick())?;
        Ok(replay)
    }

    fn begin(&mut self, block: Block) -> Result<(), Error> {
        let run = snapshot::decode(&block.unpack(&self.bytes, &[])?)?;
        self.first_tick = run.ticks();
        self.floors.push((run.ticks(), run.floor()));
        self.snapshots.push((run.ticks(), block));
        Ok(())
    }

    fn extend(&mut self, block: &Block) -> Result<(), Error> {
        let ticks: Ticks = payload::weigh(&block.unpack(&self.bytes, &[])?)?.decode()?;
        if ticks.after != self.last_tick() || ticks.commands.len() != ticks.checks.len() {
            return Err(block.damaged());
        }
        check_length(self.commands.len() + ticks.commands.len())?;
        if self.floors.last().is_none_or(|last| last.1 != ticks.floor) {
            self.floors.push((ticks.after, ticks.floor));
        }
        self.commands.extend(ticks.commands);
        self.checks.extend(ticks.checks);
        Ok(())
    }

    /// The file that it was read from.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The ticks that it shows. They begin at 0 unless the game was recorded from a save.
    pub fn ticks(&self) -> RangeInclusive<u64> {
        self.first_tick..=self.last_tick()
    }

    /// The tick at which it ends.
    pub fn last_tick(&self) -> u64 {
        self.first_tick + self.commands.len() as u64
    }

    /// The tick at which each floor begins.
    pub fn floors(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.floors.iter().map(|&(tick, _)| tick)
    }

    /// Plays its commands with no help from its snapshots, and gives the game as it ends.
    ///
    /// A replay from tick 0 starts from its seed, so that other content shows as well as other
    /// rules. Each snapshot is compared too, by its whole checksum.
    pub fn verify(&self) -> Result<Run, Error> {
        let mut run = self.snapshot_before(self.first_tick)?;
        if self.first_tick == 0 {
            run = Run::new(run.setup().clone()).map_err(|_| Error::Differs(0))?;
        }
        let mut payload = Vec::new();
        for (tick, block) in &self.snapshots {
            for from in run.ticks()..*tick {
                if !self.play(from, &mut run) {
                    return Err(Error::Differs(from + 1));
                }
            }
            payload = self.unpack(block, &payload)?;
            if snapshot::decode(&payload)?.checksum() != run.checksum() {
                return Err(Error::Differs(*tick));
            }
        }
        Ok(run)
    }

    /// Steps a game by the command that follows a tick, and says whether it came out as recorded.
    pub(super) fn play(&self, from: u64, run: &mut Run) -> bool {
        let index = (from - self.first_tick) as usize;
        run.step(self.commands[index]);
        run.ticks() == from + 1 && check_value(run) == self.checks[index]
    }

    pub(super) fn has_snapshot_at(&self, tick: u64) -> bool {
        self.snapshot_tick(tick) == tick
    }

    /// The tick of the last snapshot at or before a tick.
    pub(super) fn snapshot_tick(&self, tick: u64) -> u64 {
        self.snapshots_to(tick)
            .last()
            .map_or(self.first_tick, |last| last.0)
    }

    /// The game at the last snapshot at or before a tick.
    pub(super) fn snapshot_before(&self, tick: u64) -> Result<Run, Error> {
        let earlier = self.snapshots_to(tick);
        let whole = earlier
            .iter()
            .rposition(|(_, block)| block.kind == Kind::Snapshot);
        let mut payload = Vec::new();
        for (_, block) in &earlier[whole.unwrap_or(0)..] {
            payload = self.unpack(block, &payload)?;
        }
        let run = snapshot::decode(&payload)?;
        match earlier.last() {
            Some((tick, block)) if *tick != run.ticks() => Err(block.damaged()),
            _ => Ok(run),
        }
    }

    fn snapshots_to(&self, tick: u64) -> &[(u64, Block)] {
        &self.snapshots[..self.snapshots.partition_point(|(at, _)| *at <= tick)]
    }

    fn unpack(&self, block: &Block, previous: &[u8]) -> Result<Vec<u8>, Error> {
        let base = if block.kind == Kind::Delta {
            previous
        } else {
            &[]
        };
        block.unpack(&self.bytes, base)
    }
}

pub(super) fn check_length(ticks: usize) -> Result<(), Error> {
    let hours = ticks.div_ceil(TICKS_PER_HOUR);
    Error::limit(hours, LONGEST_GAME / TICKS_PER_HOUR, "hours of play")
}

/// Every block of a file, each checked against its hash, and all of them against the limits.
fn blocks(bytes: &[u8]) -> Result<Vec<Block>, Error> {
    match bytes.strip_prefix(MAGIC) {
        Some([FORMAT, ..]) => {}
        Some(&[format, ..]) if format > FORMAT => return Err(Error::Newer(format)),
        _ if MAGIC.starts_with(bytes) => return Err(Error::Cut(bytes.len())),
        _ => return Err(Error::Foreign),
    }
    Error::limit_size(bytes.len(), LARGEST_FILE, "MiB for a file")?;

    let (mut blocks, mut start) = (Vec::<Block>::new(), MAGIC.len() + 1);
    while blocks.last().is_none_or(|block| block.kind != Kind::End) {
        let block = Block::read(bytes, start)?;
        start = block.span.end;
        blocks.push(block);
        Error::limit(blocks.len(), MOST_BLOCKS, "blocks")?;
    }
    if start < bytes.len() {
        return Err(Error::Damaged(start));
    }

    let ticks = blocks.iter().filter(|block| block.kind == Kind::Ticks);
    let size = ticks.map(|block| block.size).fold(0, usize::saturating_add);
    Error::limit_size(size, LARGEST_TICKS, "MiB of unpacked commands")?;
    Ok(blocks)
}
