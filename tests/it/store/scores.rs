//! The tables, the history, and which replays are kept.

use std::fs;

use ironfan::app::{Entry, GameId, Mark, ScoreTable};
use ironfan::host::store::{Access, Fault, HISTORY, Keeper, Player, Store};
use ironfan::run::{Course, Difficulty, Run, Setup};
use serde_json::{Value, json};

use super::{Folder, Sitting};
use crate::replay::{SIEGE, game};

fn begin(keeper: &Keeper, course: Course, seed: u64) -> Sitting {
    Sitting::begin(keeper, Run::new(Setup::new(course, seed)).unwrap())
}

fn scores_of(entries: &[Entry]) -> Vec<u64> {
    entries.iter().map(|entry| entry.score).collect()
}

#[test]
fn each_mode_day_and_difficulty_has_a_table_which_bots_and_levels_do_not_enter() {
    let folder = Folder::new();
    let keeper = folder.keeper();
    begin(&keeper, Course::Arcade, 1).die_with(10);
    begin(&keeper, Course::Arcade, 2).die_with(30);
    let hard = Setup {
        difficulty: Difficulty::Hard,
        ..Setup::new(Course::Arcade, 3)
    };
    Sitting::begin(&keeper, Run::new(hard).unwrap()).die_with(5);
    begin(&keeper, Course::Daily, 20_270_101).die_with(1);
    begin(&keeper, Course::Daily, 20_270_102).die_with(2);
    Sitting::begin(&keeper, game(SIEGE, 4)).die_with(900);
    let mut bot = begin(&keeper, Course::Arcade, 5);
    bot.journal.mark(Mark::Bot);
    bot.die_with(800);
    begin(&keeper, Course::Arcade, 6).play(1).unwrap();

    let scores = folder.store().scores(&Player::local()).unwrap();
    let summary =
        |table: &ScoreTable| format!("{}: {:?}", table.title(), scores_of(&table.entries));
    let hero = scores.history[0].hero_name();
    assert_eq!(
        scores.tables.iter().map(summary).collect::<Vec<_>>(),
        [
            format!("Daily 2027-01-02, {hero}, normal: [2]"),
            format!("Daily 2027-01-01, {hero}, normal: [1]"),
            format!("Arcade, {hero}, normal: [30, 10]"),
            format!("Arcade, {hero}, hard: [5]"),
        ]
    );
    assert_eq!(scores_of(&scores.history), [800, 900, 2, 1, 5, 30, 10]);
    let ranks: Vec<_> = scores
        .history
        .iter()
        .map(|entry| entry.rank.unwrap_or(0))
        .collect();
    assert_eq!(ranks, [0, 0, 1, 1, 1, 1, 2]);
}

#[test]
fn players_share_the_tables_and_their_replays_but_not_their_histories() {
    let folder = Folder::new();
    let (keeper, crane) = (folder.keeper(), Player::new("crane"));
    Store::open(&folder.file(), Access::Write)
        .unwrap()
        .set_name(&crane, "Crane")
        .unwrap();
    begin(&keeper, Course::Arcade, 1).by("crane").die_with(7);
    begin(&keeper, Course::Arcade, 2).die_with(7);

    let scores = folder.store().scores(&Player::local()).unwrap();
    let entries = &scores.tables[0].entries;
    let who: Vec<_> = entries
        .iter()
        .map(|entry| (entry.rank, entry.player.as_deref(), entry.own))
        .collect();
    assert_eq!(
        who,
        [(Some(1), Some("Crane"), false), (Some(2), None, true)]
    );
    assert_eq!(scores.history, entries[1..]);
    assert_eq!(
        folder
            .store()
            .replay(&Player::local(), entries[0].id)
            .unwrap()
            .ticks(),
        0..=1
    );
}

#[test]
fn a_replay_is_kept_for_as_long_as_a_table_or_the_history_shows_its_game() {
    let folder = Folder::new();
    let (keeper, player) = (folder.keeper(), Player::local());
    folder.save_a_siege(0, 1);
    for score in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11] {
        begin(&keeper, Course::Arcade, 0).die_with(score);
    }
    let other = game(SIEGE, 0);
    (0..HISTORY).for_each(|_| Sitting::begin(&keeper, other.clone()).die_with(0));

    let store = folder.store();
    let scores = store.scores(&player).unwrap();
    assert_eq!(
        scores_of(&scores.tables[0].entries),
        [11, 10, 9, 8, 7, 6, 5, 4, 3, 2]
    );
    let oldest_in_history = scores.history[49].id;
    for game in [GameId(1), scores.tables[0].entries[9].id, oldest_in_history] {
        store.replay(&player, game).unwrap();
    }
    assert!(matches!(
        store.replay(&player, GameId(2)).unwrap_err().fault,
        Fault::NoReplay(_)
    ));
}

#[test]
fn the_command_prints_every_seed_whole_and_marks_stillness() {
    let folder = Folder::new();
    let mut sitting = begin(&folder.keeper(), Course::Arcade, u64::MAX);
    sitting.journal.mark(Mark::Stillness);
    sitting.die_with(4200);

    let printed: Value = serde_json::from_str(&folder.output(&["scores", "--json"])).unwrap();
    let entry = &printed["tables"][0]["entries"][0];
    assert_eq!(entry, &printed["history"][0]);
    let keys = [
        "rank",
        "mode",
        "hero",
        "difficulty",
        "seed",
        "outcome",
        "score",
        "marks",
    ];
    assert_eq!(
        json!(keys.map(|key| &entry[key])),
        json!([
            1,
            "arcade",
            "pilgrim",
            "normal",
            "18446744073709551615",
            "died",
            4200,
            ["stillness"]
        ])
    );
    let text = folder.output(&["scores"]);
    let shown = |line: &str| {
        ["4200", "18446744073709551615", "stillness"]
            .iter()
            .all(|part| line.contains(part))
    };
    assert_eq!(text.lines().filter(|line| shown(line)).count(), 2, "{text}");
}

#[test]
fn a_name_from_a_level_cannot_steer_the_terminal() {
    let folder = Folder::new();
    let mut level = ironfan::content::Level::parse(SIEGE).unwrap();
    level.name = "\x1b]0;gone\x07".into();
    Sitting::begin(
        &folder.keeper(),
        Run::new(Setup::of_level(level, 0)).unwrap(),
    )
    .die_with(1);
    assert!(
        folder
            .output(&["scores"])
            .contains("\u{fffd}]0;gone\u{fffd}")
    );
}

#[test]
fn an_exported_replay_verifies_and_cannot_replace_the_store() {
    let folder = Folder::new();
    let mut sitting = Sitting::begin(&folder.keeper(), game(&crate::replay::ambush(), 9));
    sitting.stand_until_dead();
    folder.output(&["scores", "--replay", "1", "--export", "out.replay"]);
    let verified = folder.output(&["replay", "out.replay", "--verify"]);
    assert_eq!(
        verified.trim(),
        serde_json::to_string(&sitting.run.summary()).unwrap()
    );

    let before = fs::read(folder.file()).unwrap();
    folder.complaint(&["scores", "--replay", "1", "--export", "home/ironfan.db"]);
    folder.complaint(&["sim", "--ticks", "1", "--record", "home/ironfan.db"]);
    assert!(fs::read(folder.file()).unwrap() == before);
    assert!(
        folder
            .complaint(&["scores", "--replay", "2"])
            .contains("no replay of game 2")
    );
}

#[test]
fn the_daily_seed_is_the_utc_date_in_any_time_zone() {
    let folder = Folder::new();
    let today = || jiff::Timestamp::now().to_string()[..10].replace('-', "");
    for zone in ["EAST-14", "WEST+12"] {
        let before = today();
        let mut sim = folder.ironfan(&["sim", "--mode", "daily", "--ticks", "0"]);
        let result: Value = serde_json::from_slice(&sim.env("TZ", zone).unwrap().stdout).unwrap();
        assert!(
            result["seed"] == before || result["seed"] == today(),
            "{result}"
        );
    }
    folder
        .ironfan(&["sim", "--mode", "daily", "--seed", "1"])
        .assert()
        .code(2);
}
