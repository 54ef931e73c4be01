//! The unit of the format: a kind, two lengths, a hash, and a compressed payload.

use std::io;
use std::ops::Range;

use xxhash_rust::xxh3::Xxh3Default;
use zstd::bulk::{Compressor, Decompressor};

use super::Error;
use super::payload::weigh;

/// The most that one block may unpack to, in bytes.
pub const LARGEST_BLOCK: usize = 32 << 20;

const COMPRESSION_LEVEL: i32 = 3;
/// The kind and the two lengths, which the hash follows.
const LABEL: usize = 9;
const HEADER: usize = LABEL + 8;

/// What a block holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
pub(super) enum Kind {
    /// Commands and check values.
    Ticks = b'T',
    /// A snapshot that stands alone.
    Snapshot = b'S',
    /// A snapshot compressed against the one before it.
    Delta = b'D',
    /// Nothing: the replay is whole.
    End = b'E',
}

/// Where an intact block lies in some bytes.
#[derive(Clone, Debug)]
pub(super) struct Block {
    pub kind: Kind,
    /// The length of its payload once unpacked.
    pub size: usize,
    pub span: Range<usize>,
}

impl Block {
    /// Appends a block, compressed against `base`, unless it could not be read back.
    pub fn write(kind: Kind, payload: &[u8], base: &[u8], out: &mut Vec<u8>) -> io::Result<()> {
        check_size(payload.len()).map_err(io::Error::other)?;
        if kind != Kind::End {
            weigh(payload).map_err(io::Error::other)?;
        }
        let packed = Compressor::new(COMPRESSION_LEVEL)?.compress_with_prefix(payload, base)?;
        let start = out.len();
        out.push(kind as u8);
        out.extend((packed.len() as u32).to_le_bytes());
        out.extend((payload.len() as u32).to_le_bytes());
        out.extend(hash(&out[start..], &packed));
        out.extend(packed);
        Ok(())
    }

    /// Finds the block that begins at `start`, and checks it without unpacking it.
    pub fn read(bytes: &[u8], start: usize) -> Result<Self, Error> {
        let cut = || Error::Cut(bytes.len());
        let (header, rest) = bytes[start..]
            .split_first_chunk::<HEADER>()
            .ok_or_else(cut)?;
        let length =
            |at: usize| u32::from_le_bytes(std::array::from_fn(|i| header[at + i])) as usize;
        let kind = Kind::from_repr(header[0]).ok_or(Error::Damaged(start))?;
        let packed = rest.get(..length(1)).ok_or_else(cut)?;
        if hash(&header[..LABEL], packed) != header[LABEL..] {
            return Err(Error::Damaged(start));
        }
        let size = length(5);
        check_size(size)?;
        let span = start..start + HEADER + packed.len();
        Ok(Self { kind, size, span })
    }

    /// Its payload. No more memory is taken than its header declared.
    pub fn unpack(&self, bytes: &[u8], base: &[u8]) -> Result<Vec<u8>, Error> {
        let packed = &bytes[self.span.start + HEADER..self.span.end];
        Decompressor::with_dictionary(base)
            .and_then(|mut decompressor| decompressor.decompress(packed, self.size))
            .map_err(|_| self.damaged())
    }

    pub fn damaged(&self) -> Error {
        Error::Damaged(self.span.start)
    }
}

fn check_size(size: usize) -> Result<(), Error> {
    Error::limit_size(size, LARGEST_BLOCK, "MiB for an unpacked block")
}

fn hash(label: &[u8], packed: &[u8]) -> [u8; 8] {
    let mut hasher = Xxh3Default::new();
    hasher.update(label);
    hasher.update(packed);
    hasher.digest().to_le_bytes()
}
