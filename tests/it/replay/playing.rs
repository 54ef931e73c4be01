//! A replay gives back the game that was played, wherever it is entered.

use ironfan::bot::{Bot, Skill};
use ironfan::content::{Catalog, Level};
use ironfan::replay::{Error, Playback, Replay, Writer, snapshot};
use ironfan::run::{Course, Difficulty, Outcome, Run, Setup};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Recorded, SIEGE, game};

const MINUTE: u64 = 3600;

/// Has a bot play a game, beside a twin that is saved and loaded at random ticks, and records it.
fn play_beside_a_reloaded_twin(setup: Setup, most_ticks: u64, mean_gap: u32) -> (Run, Vec<u8>) {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(setup.seed);
    let mut bot = Bot::new(Skill::Expert, setup.seed);
    let mut run = Run::new(setup).unwrap();
    let mut twin = run.clone();
    let mut writer = Writer::new(Vec::new(), &run).unwrap();
    while run.outcome() == Outcome::Playing && run.ticks() < most_ticks {
        if dice.random_ratio(1, mean_gap) {
            twin = snapshot::unpack(&snapshot::pack(&twin).unwrap()).unwrap();
        }
        let command = bot.command(run.world());
        assert_eq!(run.step(command), twin.step(command));
        assert_eq!(run.checksum(), twin.checksum(), "{:?}", run.summary());
        writer.step(&run, command).unwrap();
    }
    assert!(snapshot::pack(&run).unwrap() == snapshot::pack(&twin).unwrap());
    let bytes = writer.finish(&run).unwrap();
    (run, bytes)
}

fn climb(seed: u64) -> Setup {
    let heroes = &Catalog::built_in().heroes;
    Setup {
        hero: heroes.keys().cycle().nth(seed as usize).unwrap().clone(),
        difficulty: Difficulty::Easy,
        ..Setup::new(Course::Mountain, seed)
    }
}

/// The bytes that a run of 25 minutes would take, or that this one did if it was longer.
fn size_of_a_whole_run(run: &Run, bytes: &[u8]) -> u64 {
    bytes.len() as u64 * run.ticks().max(25 * MINUTE) / run.ticks()
}

#[test]
fn saving_and_loading_through_a_whole_run_changes_nothing_and_its_replay_is_under_2_mb() {
    let (run, bytes) = play_beside_a_reloaded_twin(climb(0), 60 * MINUTE, 600);
    assert!(
        run.floor() > 3,
        "the bot met too little: {:?}",
        run.summary()
    );
    assert!(
        size_of_a_whole_run(&run, &bytes) < 2_000_000,
        "{}",
        bytes.len()
    );

    let mut playback = Playback::new(Replay::read(bytes).unwrap()).unwrap();
    let starts: Vec<_> = playback.replay().floors().collect();
    for (floor, start) in (1..).zip(starts) {
        playback.seek(start).unwrap();
        assert_eq!(
            (playback.run().floor(), playback.run().world().tick),
            (floor, 0)
        );
    }
    playback.seek(u64::MAX).unwrap();
    assert_eq!(playback.run().summary(), run.summary());
}

#[test]
fn saving_and_loading_in_the_arcade_changes_nothing() {
    let (run, _) = play_beside_a_reloaded_twin(Setup::new(Course::Arcade, 5), MINUTE / 2, 100);
    assert!(run.score() > 0);
}

#[test]
#[ignore = "takes minutes unless optimised"]
fn saving_and_loading_through_many_runs_changes_nothing_and_their_replays_verify() {
    for seed in 1..=6 {
        let (run, bytes) = play_beside_a_reloaded_twin(climb(seed), 60 * MINUTE, 60);
        let size = size_of_a_whole_run(&run, &bytes);
        println!(
            "{} {} ticks, {} bytes, {size} in 25 minutes",
            run.outcome(),
            run.ticks(),
            bytes.len()
        );
        assert!(size < 2_000_000);
        assert_eq!(
            Replay::read(bytes).unwrap().verify().unwrap().summary(),
            run.summary()
        );
    }
}

#[test]
fn a_seek_in_either_direction_lands_on_the_game_as_it_was() {
    // Long enough for a second chain of snapshots.
    let recorded = Recorded::of(game(&SIEGE.replace("count = 12", "count = 2"), 1), 12_000);
    let mut playback = Playback::new(recorded.replay()).unwrap();
    for tick in [
        12_000, 0, 1, 359, 361, 360, 11_519, 11_520, 11_900, 5000, 4999,
    ] {
        playback.seek(tick).unwrap();
        assert_eq!(
            playback.run().checksum(),
            recorded.checksums[tick as usize],
            "{tick}"
        );
    }
    assert_eq!(playback.first_drift(), None);
}

#[test]
fn a_recording_begun_in_the_middle_of_a_game_verifies() {
    let recorded = Recorded::of(Recorded::of(game(SIEGE, 1), 200).end, 300);
    assert_eq!(recorded.replay().ticks(), 200..=500);
    assert_eq!(
        recorded.replay().verify().unwrap().summary(),
        recorded.end.summary()
    );
}

#[test]
fn a_game_of_no_ticks_is_a_replay_too() {
    let replay = Recorded::of(game(SIEGE, 1), 0).replay();
    assert_eq!(replay.verify().unwrap().ticks(), 0);
    assert!(Playback::new(replay).unwrap().is_over());
}

#[test]
fn verifying_names_the_first_tick_that_differs() {
    let outcome = Recorded::under_other_rules().replay().verify();
    assert!(matches!(outcome, Err(Error::Differs(100))));
}

#[test]
fn a_game_that_does_not_begin_as_its_seed_says_differs_at_tick_0() {
    let mut run = game(SIEGE, 1);
    run.world_mut().hero.coins = 500;
    assert!(matches!(
        Recorded::of(run, 10).replay().verify(),
        Err(Error::Differs(0))
    ));
}

#[test]
fn a_replay_made_under_other_rules_is_put_right_at_each_snapshot_and_ends_as_it_did() {
    let recorded = Recorded::under_other_rules();
    let mut playback = Playback::new(recorded.replay()).unwrap();
    let mut wrong = Vec::new();
    while !playback.is_over() {
        playback.step().unwrap();
        let tick = playback.tick();
        wrong.extend(
            (playback.run().checksum() != recorded.checksums[tick as usize]).then_some(tick),
        );
    }
    assert_eq!(wrong, Vec::from_iter(100..360));
    assert_eq!(playback.first_drift(), Some(100));
    assert_eq!(
        (playback.run().outcome(), playback.tick()),
        (Outcome::Won, 1200)
    );
}

#[test]
fn a_hero_whom_the_present_rules_kill_too_soon_gets_up_at_the_next_snapshot() {
    let frail = game(&super::ambush(), 1);
    let recorded = Recorded::under_rules(frail, 1000, |run| {
        // Under these rules the hero lies under the gun, and nothing hurts.
        let hero = &mut run.world_mut().hero;
        (hero.mercy, hero.at) = (2, glam::Vec2::new(40.0, 14.0));
        hero.fan = Default::default();
    });
    let mut playback = Playback::new(recorded.replay()).unwrap();
    let mut died = false;
    while !playback.is_over() {
        playback.step().unwrap();
        died |= playback.run().outcome() == Outcome::Died;
    }
    assert!(died, "the rules differ too little to show anything");
    assert_eq!(playback.run().summary(), recorded.end.summary());
}

#[test]
fn a_save_keeps_the_content_that_it_was_played_with() {
    let mut level = Level::parse(SIEGE).unwrap();
    let (id, kind) = Catalog::built_in().enemies.first().unwrap();
    let mut earlier = (**kind).clone();
    earlier.name = Some("As it once was".into());
    level.enemies.insert(id.clone(), earlier.clone().into());
    let run = Run::new(Setup::of_level(level, 0)).unwrap();

    let loaded = snapshot::unpack(&snapshot::pack(&run).unwrap()).unwrap();
    assert_eq!(*loaded.world().level.enemies[id], earlier);
}
