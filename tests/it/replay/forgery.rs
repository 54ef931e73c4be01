//! Blocks and snapshots, made from `docs/formats.md` alone, with whatever a test wants in them.

use ironfan::replay::{LARGEST_BLOCK, Packer, snapshot};
use ironfan::run::Run;
use serde_json::Value;

const HEADER: usize = 17;

/// A block with a true hash, which declares any length.
pub fn block(kind: u8, payload: &[u8], declared: usize) -> Vec<u8> {
    let packed = zstd::bulk::compress(payload, 1).unwrap();
    let lengths = [packed.len(), declared].map(|length| (length as u32).to_le_bytes());
    let label = [&[kind][..], &lengths.concat()].concat();
    let hash = xxhash_rust::xxh3::xxh3_64(&[&label[..], &packed].concat());
    [&label[..], &hash.to_le_bytes(), &packed].concat()
}

/// The blocks of a replay file.
pub fn blocks(file: &[u8]) -> Vec<&[u8]> {
    let mut rest = &file[Packer::opening().len()..];
    std::iter::from_fn(|| {
        let length = u32::from_le_bytes(rest.get(1..5)?.try_into().unwrap());
        rest.split_off(..HEADER + length as usize)
    })
    .collect()
}

/// A replay file of some blocks.
pub fn forge(blocks: &[&[u8]]) -> Vec<u8> {
    [Packer::opening(), blocks.concat(), block(b'E', &[], 0)].concat()
}

/// What the save of a game holds.
pub fn value_of(run: &Run) -> Value {
    let save = snapshot::pack(run).unwrap();
    let payload = zstd::bulk::decompress(&save[HEADER..], LARGEST_BLOCK).unwrap();
    rmp_serde::from_slice(&payload).unwrap()
}

/// A save that holds a value.
pub fn save_of(game: &Value) -> Vec<u8> {
    let payload = rmp_serde::to_vec(game).unwrap();
    block(b'S', &payload, payload.len())
}
