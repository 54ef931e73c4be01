//! Slots: what makes a save, what ends one, and what never touches one.

use std::time::Duration;
use std::{fs, thread};

use ironfan::app::{Encounters, Errand, Journal, Mark, Request};
use ironfan::bot::{Bot, Skill};
use ironfan::content::Level;
use ironfan::host::store::{Access, Fault, Player, Store};
use ironfan::replay::Packer;
use ironfan::run::{Course, Run, Setup};
use ironfan::sim::Command;

use super::{Folder, Sitting};
use crate::replay::{SIEGE, ambush, game};

impl Folder {
    /// The seed and the ticks of each save, newest first.
    pub(super) fn saves(&self) -> Vec<(u64, u64)> {
        let saves = self.store().profile(&Player::local()).unwrap().saves;
        saves.iter().map(|save| (save.seed, save.ticks)).collect()
    }

    /// Checks that the replay of each save plays from tick 0 to the save.
    pub(super) fn assert_replays_lead_to_saves(&self) {
        let (store, player) = (self.store(), Player::local());
        for save in store.profile(&player).unwrap().saves {
            let replay = store.replay(&player, save.id).unwrap();
            assert_eq!(replay.ticks(), 0..=save.ticks);
            let saved = store.load(&player, Some(save.id)).unwrap();
            assert_eq!(replay.verify().unwrap().checksum(), saved.run.checksum());
        }
    }
}

#[test]
fn watching_a_bot_does_not_change_which_game_is_continued() {
    let folder = Folder::new();
    folder.save_a_siege(1, 10);
    let mut watched = Sitting::begin(&folder.keeper(), game(SIEGE, 2));
    watched.journal.mark(Mark::Bot);
    watched.play(20).unwrap();
    assert_eq!(folder.saves(), [(1, 10), (2, 20)]);
    assert_eq!(folder.newest_save().run.setup().seed, 1);
}

#[test]
fn sim_resumes_the_exact_game_and_changes_nothing() {
    let folder = Folder::new();
    let mut run = folder.save_a_siege(u64::MAX, 130);
    assert!(run.world().shots.threats().count() > 0);
    let before = fs::read(folder.file()).unwrap();

    for _ in 0..50 {
        run.step(Command::default());
    }
    let printed = folder.output(&["sim", "--resume", "--ticks", "50"]);
    assert_eq!(
        printed.trim(),
        serde_json::to_string(&run.summary()).unwrap()
    );
    assert!(fs::read(folder.file()).unwrap() == before);
    assert_eq!(fs::read_dir(folder.home()).unwrap().count(), 1);
}

#[test]
fn with_nothing_stored_reading_says_so_and_makes_no_file() {
    let folder = Folder::new();
    assert!(
        folder
            .complaint(&["sim", "--resume"])
            .contains("no saved run")
    );
    assert_eq!(
        folder.output(&["scores", "--json"]),
        "{\"tables\":[],\"history\":[]}\n"
    );
    assert!(!folder.home().exists());
}

#[test]
fn a_played_tick_is_saved_three_seconds_later_however_few_follow_it() {
    let mut run = game(SIEGE, 1);
    let mut journal = Journal::begin(&run);
    assert!(journal.request().is_some(), "a game is saved as it begins");
    journal.advance(&run, Duration::from_secs(5));
    assert_eq!(journal.wake_at(), None);

    run.step(Command::default());
    journal.step(&run, Command::default());
    journal.advance(&run, Duration::from_secs(10));
    assert_eq!(journal.wake_at(), Some(Duration::from_secs(13)));
    journal.advance(&run, Duration::from_millis(12_999));
    assert!(journal.request().is_none());
    journal.advance(&run, Duration::from_secs(13));
    assert!(journal.request().is_some() && journal.wake_at().is_none());
}

#[test]
fn each_game_has_a_slot_and_the_last_one_played_is_the_newest() {
    let folder = Folder::new();
    folder.save_a_siege(1, 10);
    let first = folder.newest_save();
    let keeper = folder.keeper();
    Sitting::begin(&keeper, Run::new(Setup::new(Course::Arcade, 2)).unwrap())
        .play(20)
        .unwrap();
    let drill = Course::Drill(Level::parse(SIEGE).unwrap().into());
    Sitting::begin(&keeper, Run::new(Setup::new(drill, 3)).unwrap())
        .play(30)
        .unwrap();
    assert_eq!(folder.saves(), [(2, 20), (1, 10)]);

    Sitting::resume(&keeper, first).play(5).unwrap();
    assert_eq!(folder.saves(), [(1, 15), (2, 20)]);
    folder.assert_replays_lead_to_saves();
}

#[test]
fn death_ends_its_own_save_and_no_other() {
    let folder = Folder::new();
    folder.save_a_siege(1, 10);
    let mut doomed = Sitting::begin(&folder.keeper(), game(&ambush(), 2));
    doomed.play(1).unwrap();
    assert_eq!(folder.saves(), [(2, 1), (1, 10)]);
    doomed.stand_until_dead();
    assert_eq!(folder.saves(), [(1, 10)]);

    let profile = folder.store().profile(&Player::local()).unwrap();
    assert_eq!(profile.latest.unwrap().fate(), "killed by Ringer");
    assert_eq!(
        profile.bestiary["ringer"],
        Encounters {
            kills: 0,
            deaths: 1
        }
    );
}

#[test]
fn the_bestiary_adds_up_kills_across_saves_and_games() {
    let folder = Folder::new();
    let pair = SIEGE.replace("hp = 99999", "hp = 1").replace(
        "[40, 10] }",
        "[40, 33] }, { enemy = \"ringer\", at = [40, 33], after = 2 }",
    );
    for seed in [1, 2] {
        let mut sitting = Sitting::begin(&folder.keeper(), game(&pair, seed));
        let mut command = Command::default();
        command.buttons.swing = true;
        for _ in 0..4 {
            (0..80).for_each(|_| sitting.step(command));
            sitting.save().unwrap();
        }
    }
    let bestiary = folder.store().profile(&Player::local()).unwrap().bestiary;
    assert_eq!(
        bestiary["ringer"],
        Encounters {
            kills: 4,
            deaths: 0
        }
    );
}

#[test]
fn two_copies_that_continue_one_save_each_keep_their_own_game() {
    let folder = Folder::new();
    folder.save_a_siege(1, 100);
    let [mut one, mut other] =
        [(); 2].map(|()| Sitting::resume(&folder.keeper(), folder.newest_save()));
    for _ in 0..2 {
        one.play(10).unwrap();
        other.step(Command::default());
        other.play(20).unwrap();
    }
    assert_eq!(folder.saves(), [(1, 142), (1, 120)]);
    folder.assert_replays_lead_to_saves();
}

#[test]
fn a_game_that_another_copy_abandons_goes_on_in_a_new_slot() {
    let folder = Folder::new();
    folder.save_a_siege(1, 100);
    let saved = folder.newest_save();
    let mut store = Store::open(&folder.file(), Access::Write).unwrap();
    store.abandon(&Player::local(), saved.slot.game).unwrap();
    assert_eq!(folder.saves(), []);

    Sitting::resume(&folder.keeper(), saved).play(10).unwrap();
    assert_eq!(folder.newest_save().run.ticks(), 110);
}

#[test]
fn copies_that_start_at_once_on_a_new_store_lose_nothing() {
    let folder = &Folder::new();
    thread::scope(|scope| {
        for seed in 0..4 {
            scope.spawn(move || {
                let mut sitting = Sitting::begin(&folder.keeper(), game(SIEGE, seed));
                (0..3).for_each(|_| sitting.play(10).unwrap());
            });
        }
    });
    let mut saves = folder.saves();
    saves.sort_unstable();
    assert_eq!(saves, [(0, 30), (1, 30), (2, 30), (3, 30)]);
}

#[test]
fn following_a_run_holds_little_memory_however_long_it_goes() {
    let mut run = Run::new(Setup::new(Course::Mountain, 1)).unwrap();
    let (mut packer, mut bot) = (Packer::default(), Bot::new(Skill::Expert, 1));
    let mut journal = Journal::begin(&run);
    while run.ticks() < 2000 {
        let command = bot.command(run.world());
        run.step(command);
        journal.step(&run, command);
        journal.advance(&run, Duration::from_secs(run.ticks()) / 60);
        while let Some(Request::Store(Errand::Keep(update))) = journal.request() {
            packer.pack(&update.stretch, &mut Vec::new()).unwrap();
        }
    }
    // With the game gone first, a level that they share counts as theirs.
    drop(run);
    let held = -allocation_counter::measure(|| drop((journal, packer))).bytes_current;
    println!("{held} bytes");
    assert!((1..500_000).contains(&held), "{held} bytes");
}

#[test]
fn a_mark_outlasts_a_save() {
    let folder = Folder::new();
    let mut sitting = Sitting::begin(&folder.keeper(), game(SIEGE, 1));
    sitting.journal.mark(Mark::Bot);
    sitting.play(1).unwrap();
    Sitting::resume(&folder.keeper(), folder.newest_save())
        .play(1)
        .unwrap();
    assert_eq!(folder.newest_save().marks, [Mark::Bot].into());
}

#[test]
fn a_player_can_neither_see_nor_end_the_save_of_another() {
    let folder = Folder::new();
    folder.save_a_siege(1, 10);
    let (game, other) = (folder.newest_save().slot.game, Player::new("' OR 1 --"));
    let mut store = Store::open(&folder.file(), Access::Write).unwrap();
    assert_eq!(store.profile(&other).unwrap(), Default::default());
    assert!(matches!(
        store.load(&other, Some(game)).unwrap_err().fault,
        Fault::NoSave
    ));
    assert!(matches!(
        store.replay(&other, game).unwrap_err().fault,
        Fault::NoReplay(_)
    ));
    store.abandon(&other, game).unwrap();
    assert_eq!(folder.saves(), [(1, 10)]);
}

#[test]
fn each_player_has_their_own_settings_and_a_name_that_no_other_has() {
    let folder = Folder::new();
    let mut store = Store::open(&folder.file(), Access::Write).unwrap();
    let (one, other) = (Player::new("one"), Player::new("other"));
    store.set_name(&one, "Crane").unwrap();
    store.set_settings(&one, "speed = 50").unwrap();
    store.set_tutorial_seen(&one).unwrap();
    assert!(matches!(
        store.set_name(&other, "CRANE").unwrap_err().fault,
        Fault::NameTaken
    ));

    let profile = store.profile(&one).unwrap();
    assert_eq!(
        (profile.name.as_deref(), profile.tutorial_seen),
        (Some("Crane"), true)
    );
    assert_eq!(
        [&one, &other].map(|player| store.settings(player).unwrap()),
        ["speed = 50", ""]
    );
}
