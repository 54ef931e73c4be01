//! A store and a replay of each format version still open whole, whatever the rules have become.
//!
//! `cargo test --test it make_the_fixtures -- --ignored` makes those of the present versions.

use std::fs;
use std::path::{Path, PathBuf};

use ironfan::app::Mark;
use ironfan::bot::{Bot, Skill};
use ironfan::host::store::{Access, Player, SCHEMA, Store};
use ironfan::replay::{FORMAT, Playback, Replay};
use ironfan::run::{Course, Outcome, Run, Setup};
use ironfan::sim::Command;

use super::{Folder, Sitting};
use crate::replay::{Recorded, SIEGE, ambush, game};

const SEED: u64 = u64::MAX - 1;
pub const HINT: &str = "a saved type has changed: see \"Changing a format\" in docs/formats.md";

pub fn fixture(name: String) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures")
        .join(name)
}

fn climb() -> Run {
    Run::new(Setup::new(Course::Mountain, SEED)).unwrap()
}

/// Loads every snapshot, plays every tick, and gives the game as it ends.
fn play_whole(replay: Replay) -> Run {
    let mut playback = Playback::new(replay).expect(HINT);
    for tick in playback.replay().ticks().rev().step_by(300).chain([0]) {
        playback.seek(tick).expect(HINT);
    }
    while !playback.is_over() {
        playback.step().expect(HINT);
    }
    playback.run().clone()
}

#[test]
fn a_replay_of_each_format_plays_to_its_true_end() {
    for format in 1..=FORMAT {
        let bytes = fs::read(fixture(format!("format-{format}.replay"))).unwrap();
        let end = play_whole(Replay::read(bytes).expect(HINT));
        let mut result = serde_json::to_value(end.summary()).unwrap();
        // What a checksum covers is one of the rules.
        result["checksum"].take();
        let recorded = fs::read(fixture(format!("format-{format}.json"))).unwrap();
        assert_eq!(
            result,
            serde_json::from_slice::<serde_json::Value>(&recorded).unwrap()
        );
    }
}

#[test]
fn a_store_of_each_schema_has_all_that_was_put_in_it_and_takes_more() {
    for schema in 1..=SCHEMA {
        let bytes = fs::read(fixture(format!("schema-{schema}.db"))).unwrap();
        let (folder, player) = (Folder::with_store(&bytes), Player::local());

        let store = folder.store();
        let (profile, scores) = (
            store.profile(&player).unwrap(),
            store.scores(&player).unwrap(),
        );
        assert_eq!(
            (profile.name.as_deref(), profile.tutorial_seen),
            (Some("Crane"), true)
        );
        assert_eq!(profile.bestiary["ringer"].deaths, 1);
        assert_eq!(store.settings(&player).unwrap(), "speed = 50");
        let best = &scores.tables[0].entries[0];
        assert_eq!(
            (best.score, best.seed, &best.marks),
            (4200, 7, &[Mark::Stillness].into())
        );
        assert_eq!((scores.history.len(), profile.saves.len()), (2, 2));
        for entry in scores.history.iter().chain(&profile.saves) {
            let end = play_whole(store.replay(&player, entry.id).expect(HINT));
            assert_eq!(
                (end.ticks(), end.score(), end.outcome()),
                (entry.ticks, entry.score, entry.outcome)
            );
        }

        let saved = store.load(&player, None).expect(HINT);
        assert_eq!((saved.run.setup().seed, saved.run.ticks()), (SEED, 600));
        Sitting::resume(&folder.keeper(), saved).play(1).unwrap();
        assert_eq!(folder.newest_save().run.ticks(), 601);
    }
}

#[test]
#[ignore = "rewrites files under tests/fixtures"]
fn make_the_fixtures() {
    let recorded = Recorded::of(climb(), 1800);
    let mut result = serde_json::to_value(recorded.end.summary()).unwrap();
    result["checksum"].take();
    fs::write(fixture(format!("format-{FORMAT}.replay")), recorded.bytes).unwrap();
    fs::write(
        fixture(format!("format-{FORMAT}.json")),
        format!("{result}\n"),
    )
    .unwrap();

    let (folder, player) = (Folder::new(), Player::local());
    let mut store = Store::open(&folder.file(), Access::Write).unwrap();
    store.set_name(&player, "Crane").unwrap();
    store.set_settings(&player, "speed = 50").unwrap();
    store.set_tutorial_seen(&player).unwrap();

    let keeper = folder.keeper();
    Sitting::begin(&keeper, game(&ambush(), 1)).stand_until_dead();
    let mut arcade = Sitting::begin(&keeper, Run::new(Setup::new(Course::Arcade, 7)).unwrap());
    arcade.journal.mark(Mark::Stillness);
    arcade.step(Command::default());
    arcade.die_with(4200);
    Sitting::begin(&keeper, game(SIEGE, 2)).play(200).unwrap();
    let (mut climber, mut bot) = (Sitting::begin(&keeper, climb()), Bot::new(Skill::Expert, 0));
    for _ in 0..600 {
        climber.step(bot.command(climber.run.world()));
    }
    assert_eq!(climber.run.outcome(), Outcome::Playing);
    climber.save().unwrap();
    fs::copy(folder.file(), fixture(format!("schema-{SCHEMA}.db"))).unwrap();
}
