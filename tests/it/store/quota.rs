//! A server's limits turn new games away, and lose nothing that is stored.

use std::fs;

use ironfan::app::GameId;
use ironfan::host::store::{Access, Fault, Keeper, Player, Quota, Store};

use super::{Folder, Sitting};
use crate::replay::{SIEGE, game};

fn keeper(folder: &Folder, mebibytes: u32, saves: u32) -> Keeper {
    Keeper::within(folder.file(), Quota { mebibytes, saves }).unwrap()
}

#[test]
fn a_game_past_the_limit_of_saves_is_kept_whole_once_another_is_given_up() {
    let folder = Folder::new();
    let keeper = keeper(&folder, 100, 2);
    let [mut first, mut second, mut third] =
        [1, 2, 3].map(|seed| Sitting::begin(&keeper, game(SIEGE, seed)));
    first.play(1).unwrap();
    second.play(2).unwrap();
    let refusal = third.play(3).unwrap_err();
    assert!(matches!(refusal.fault, Fault::TooManySaves(2)));

    second.play(2).unwrap();
    let mut neighbour = Sitting::begin(&keeper, game(SIEGE, 4)).by("heron");
    neighbour.play(1).unwrap();
    assert_eq!(folder.saves(), [(2, 4), (1, 1)]);

    let mut store = Store::open(&folder.file(), Access::Write).unwrap();
    store.abandon(&Player::local(), GameId(1)).unwrap();
    third.play(3).unwrap();
    assert_eq!(folder.saves(), [(3, 6), (2, 4)]);
    folder.assert_replays_lead_to_saves();
}

#[test]
fn a_score_needs_no_free_save() {
    let folder = Folder::new();
    folder.save_a_siege(1, 1);
    Sitting::begin(&keeper(&folder, 100, 1), game(SIEGE, 2)).die_with(70);
    let scores = folder.store().scores(&Player::local()).unwrap();
    assert_eq!(scores.history[0].score, 70);
}

#[test]
fn a_store_near_its_size_saves_only_the_games_that_it_has_and_never_passes_it() {
    let folder = Folder::new();
    let keeper = keeper(&folder, 1, 100);
    let mut regular = Sitting::begin(&keeper, game(SIEGE, 1));
    regular.play(1).unwrap();
    let newcomer = |number: u32| {
        let mut sitting = Sitting::begin(&keeper, game(SIEGE, 2)).by(&number.to_string());
        sitting.save().err()
    };
    let refusal = (0..100).find_map(newcomer).unwrap();
    assert!(matches!(refusal.fault, Fault::NoRoom), "{refusal}");
    regular.play(1).unwrap();

    // Each sitting begins with a whole snapshot, which soon uses up the last tenth.
    let resume = |_| Sitting::resume(&keeper, folder.newest_save()).play(1).err();
    let failure = (0..100).find_map(resume).unwrap();
    assert!(matches!(failure.fault, Fault::Full), "{failure}");
    assert!(fs::metadata(folder.file()).unwrap().len() <= 1 << 20);
    folder.assert_replays_lead_to_saves();
}
