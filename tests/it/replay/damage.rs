//! A replay that is not whole gets a clear error.

use ironfan::replay::{Error, FORMAT, LARGEST_BLOCK, Packer, Replay};

use super::forgery::{block, blocks, forge};
use super::{Recorded, SIEGE, game};

fn file() -> Vec<u8> {
    Recorded::of(game(SIEGE, 1), 800).bytes
}

fn refusal(bytes: &[u8]) -> Error {
    Replay::read(bytes.to_vec()).map(drop).unwrap_err()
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
fn a_file_of_countless_empty_blocks_is_refused() {
    let empty = block(b'T', &[], 0).repeat(500_000);
    let error = refusal(&forge(&[blocks(&file())[0], &empty]));
    assert_eq!(error.to_string(), "it is past the limit of 500000 blocks");
}
