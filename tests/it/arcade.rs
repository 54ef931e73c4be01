//! The arcade: its stages, its laps and its pickups.

use std::collections::BTreeSet;
use std::sync::Arc;

use ironfan::content::{Catalog, Form, Level, Movement, TICKS_PER_SECOND, built_in_files};
use ironfan::floor::arcade;
use ironfan::run::{Course, Outcome, Run, Setup};
use ironfan::sim::Command;

fn stage_count() -> u32 {
    built_in_files("arcade").count() as u32
}

fn stage(seed: u64, number: u32) -> Level {
    let mut level = arcade(seed, number).expect("the arcade has no last stage");
    level.bind(Catalog::built_in());
    level
}

/// Plays a level with a hero who does nothing and cannot be hurt, for up to `seconds`.
fn sit_out(level: Level, seconds: u32) -> Run {
    let mut run = Run::new(Setup::new(Course::Drill(Arc::new(level)), 1)).unwrap();
    for _ in 0..seconds * TICKS_PER_SECOND {
        run.step(Command::default());
    }
    run
}

#[test]
fn there_are_eight_stages_or_more_on_one_screen_and_some_have_bosses() {
    assert!(stage_count() >= 8);
    let mut bosses = 0;
    for number in 1..=stage_count() {
        let level = stage(0, number);
        assert_eq!(level.extent(), [76.0, 40.0].into(), "{}", level.name);
        bosses += level.enemies.values().filter(|kind| kind.is_boss()).count();
    }
    assert!(bosses >= 3);
}

#[test]
fn every_stage_ends_by_itself_on_the_first_lap_and_a_late_one() {
    for lap in [0, 7] {
        for number in 1..=stage_count() {
            let level = stage(lap.into(), lap * stage_count() + number);
            let name = level.name.clone();
            assert_eq!(sit_out(level, 140).outcome(), Outcome::Won, "{name}");
        }
    }
}

#[test]
fn a_boss_that_outlasts_its_time_leaves_and_gives_no_score() {
    let text = r#"
        goal = { kind = "clear" }
        spawn = [{ enemy = "moth-queen", at = [40, 10], until = 2 }]
    "#;
    let run = sit_out(Level::parse(text).unwrap(), 3);
    assert_eq!(run.outcome(), Outcome::Won);
    assert_eq!((run.ticks(), run.score()), (120, 0));
}

#[test]
fn each_lap_is_faster_and_tougher_than_the_last() {
    let laps = [0, 1, 2].map(|lap| stage(0, lap * stage_count() + 1));
    for pair in laps.windows(2) {
        let (before, after) = (&pair[0], &pair[1]);
        assert!(after.tempo > before.tempo && after.pace > before.pace);
        assert!(after.toughness > before.toughness);
        assert!(after.spawn[1].after.0 < before.spawn[1].after.0);
    }
    assert_eq!(laps[2].name, "First flight, lap 3");
    assert!(stage(0, u32::MAX).pace < 2.0);
    assert_eq!(arcade(0, 0), None);
}

#[test]
fn lives_and_bombs_are_given_once() {
    let first = stage(0, 1).hero;
    assert_eq!((first.lives, first.bombs), (Some(2), Some(2)));
    for number in 2..=stage_count() + 1 {
        let start = stage(0, number).hero;
        assert_eq!((start.lives, start.bombs, start.hp), (None, None, None));
        assert!(start.items.is_empty());
    }
}

#[test]
fn the_seed_decides_the_side_that_a_stage_opens_from() {
    let opening = |seed| {
        let run = sit_out(stage(seed, 1), 3);
        run.world().enemies[0].at.x.round() as i32
    };
    let places: BTreeSet<i32> = (0..8).map(opening).collect();
    assert_eq!(places.len(), 2);
    assert_eq!(places.iter().sum::<i32>(), 76);
}

#[test]
fn formations_fly_paths_and_carriers_drop_pickups_that_cycle() {
    let level = stage(0, 1);
    let crane = &level.enemies["crane"];
    assert!(crane.flies && matches!(crane.routine.movement(), Movement::Path(_)));

    let items = &Catalog::built_in().items;
    let bag = level.enemies["gourd"].drop.as_ref().unwrap();
    let Form::Pickup(pickup) = &items[bag].form else {
        panic!("{bag} is no pickup");
    };
    assert!(pickup.cycle.len() >= 3);
    assert!(pickup.cycle.iter().all(|id| items[id].frequency == 0.0));
}
