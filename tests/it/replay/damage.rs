//! A replay that is not whole gets a clear error. Blocks are forged here from `docs/formats.md`.

use ironfan::replay::{Error, FORMAT, LARGEST_BLOCK, Packer, Replay, snapshot};
use serde_json::{Value, json};

use super::{Recorded, SIEGE, game};

const HEADER: usize = 17;

fn file() -> Vec<u8> {
    Recorded::of(game(SIEGE, 1), 800).bytes
}

fn refusal(bytes: &[u8]) -> Error {
    Replay::read(bytes.to_vec()).map(drop).unwrap_err()
}

fn block(kind: u8, payload: &[u8], declared: usize) -> Vec<u8> {
    let packed = zstd::bulk::compress(payload, 1).unwrap();
    let lengths = [packed.len(), declared].map(|length| (length as u32).to_le_bytes());
    let label = [&[kind][..], &lengths.concat()].concat();
    let hash = xxhash_rust::xxh3::xxh3_64(&[&label[..], &packed].concat());
    [&label[..], &hash.to_le_bytes(), &packed].concat()
}

fn blocks(file: &[u8]) -> Vec<&[u8]> {
    let mut rest = &file[Packer::opening().len()..];
    std::iter::from_fn(|| {
        let length = u32::from_le_bytes(rest.get(1..5)?.try_into().unwrap());
        rest.split_off(..HEADER + length as usize)
    })
    .collect()
}

fn forge(blocks: &[&[u8]]) -> Vec<u8> {
    [Packer::opening(), blocks.concat(), block(b'E', &[], 0)].concat()
}

/// A save of the siege, as another version of the game, or an editor, might have written it.
fn edited_save(edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let save = snapshot::pack(&Recorded::of(game(SIEGE, 1), 200).end).unwrap();
    let payload = zstd::bulk::decompress(&save[HEADER..], LARGEST_BLOCK).unwrap();
    let mut value = rmp_serde::from_slice(&payload).unwrap();
    edit(&mut value);
    let payload = rmp_serde::to_vec(&value).unwrap();
    block(b'S', &payload, payload.len())
}

#[test]
fn a_replay_cut_at_any_length_says_so() {
    let file = file();
    for length in 0..file.len() {
        assert!(
            matches!(refusal(&file[..length]), Error::Cut(at) if at == length),
            "{length}"
        );
    }
}

#[test]
fn a_zeroed_stretch_of_any_place_or_size_is_refused() {
    let file = file();
    for size in [1, 64, 4096] {
        for start in (0..file.len()).step_by(size.min(7)) {
            let mut zeroed = file.clone();
            zeroed[start..file.len().min(start + size)].fill(0);
            if zeroed != file {
                let error = refusal(&zeroed);
                assert!(
                    matches!(error, Error::Damaged(_) | Error::Foreign),
                    "{start}: {error}"
                );
            }
        }
    }
}

#[test]
fn a_replay_that_has_lost_a_block_of_ticks_or_its_last_snapshot_is_refused() {
    let file = file();
    let kinds: Vec<u8> = blocks(&file).iter().map(|block| block[0]).collect();
    assert_eq!(kinds, b"STDTDTDE");
    for lost in [0, 1, 3, 5, 6] {
        let mut blocks = blocks(&file)[..7].to_vec();
        blocks.remove(lost);
        assert!(
            matches!(refusal(&forge(&blocks)), Error::Damaged(_)),
            "{lost}"
        );
    }
}

#[test]
fn bytes_after_the_end_are_refused() {
    let file = file();
    assert!(matches!(refusal(&file.repeat(2)), Error::Damaged(at) if at == file.len()));
}

#[test]
fn a_block_that_unpacks_past_the_limit_is_refused_whatever_size_it_declares() {
    let bomb = vec![0; LARGEST_BLOCK + 1];
    assert_eq!(
        refusal(&forge(&[&block(b'S', &bomb, bomb.len())])).to_string(),
        "it is past the limit of 32 MiB for an unpacked block"
    );
    assert!(matches!(
        refusal(&forge(&[&block(b'S', &bomb, 1000)])),
        Error::Damaged(16)
    ));
}

#[test]
fn many_blocks_that_together_unpack_past_the_limit_are_refused() {
    let large = block(b'T', &vec![0; 1 << 20], 1 << 20);
    assert_eq!(
        refusal(&forge(&[blocks(&file())[0], &large.repeat(65)])).to_string(),
        "it is past the limit of 64 MiB of unpacked commands"
    );
}

#[test]
fn a_newer_format_and_another_kind_of_file_are_told_apart() {
    let mut file = file();
    file[Packer::opening().len() - 1] = FORMAT + 1;
    assert!(refusal(&file).to_string().contains("newer version"));
    assert!(matches!(refusal(SIEGE.as_bytes()), Error::Foreign));
}

#[test]
fn a_value_nested_without_end_is_refused() {
    let payload = [&b"\x81\xa1x"[..], &[0x91; 100_000]].concat();
    let error = refusal(&forge(&[&block(b'S', &payload, payload.len())]));
    assert!(matches!(error, Error::Unreadable(_)));
}

#[test]
fn a_snapshot_of_a_game_that_cannot_be_is_refused() {
    let edits = [
        ("/world/level/size", json!([1e9, 1e9])),
        ("/world/level/size", json!([-5.0, 10.0])),
        ("/world/enemies/0/kind", json!(4000)),
        ("/world/explored/size", json!([0, 0])),
    ];
    for (place, value) in edits {
        let save = edited_save(|game| *game.pointer_mut(place).unwrap() = value);
        assert!(
            matches!(refusal(&forge(&[&save])), Error::Unreadable(_)),
            "{place}"
        );
    }
}

#[test]
fn a_save_opens_after_fields_have_been_added_and_dropped() {
    let unedited = snapshot::unpack(&edited_save(|_| {})).unwrap();
    let save = edited_save(|game| {
        for (place, added_since) in [("/world/hero", "bombs"), ("/world/enemies/0", "flinch")] {
            let fields = game.pointer_mut(place).unwrap().as_object_mut().unwrap();
            assert_eq!(fields.remove(added_since), Some(json!(0)));
            fields.insert("dropped_since".into(), json!([1, "two"]));
        }
    });
    assert_eq!(
        snapshot::unpack(&save).unwrap().checksum(),
        unedited.checksum()
    );
}
