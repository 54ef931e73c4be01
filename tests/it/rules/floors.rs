//! Sealed rooms, goals, and going from floor to floor.

use ironfan::content::Level;
use ironfan::run::{Course, Outcome, Run, Setup};
use ironfan::sim::{Action, Event, RoomState, Status};

use super::stage::*;

/// A room from x = 40 to 76 with two waves, and the hero to the left of it.
const ROOM: &str = "hero.at = [30, 22]
    enemies.foe.hp = 2
    [[room]]
    at = [58, 22]
    size = [36, 40]
    rewards = [{ coins = 9 }, { coins = 20 }]
    wave = [{ spawn = [{ enemy = 'foe', at = [50, 22] }] }, { spawn = [{ enemy = 'foe', at = [50, 22], count = 2 }] }]";

#[test]
fn a_room_shuts_when_the_hero_is_well_inside() {
    let mut stage = Stage::new(ROOM);
    assert_eq!(stage.play(walk(1.0, 0.0), 34).rooms, [RoomState::Waiting]);
    assert_eq!(stage.play(walk(1.0, 0.0), 1).sealed_room(), Some(0));
    assert_at(
        stage.play(walking(DASH, -1.0, 0.0), 60).hero.at,
        [40.9, 22.0],
    );
    assert!(stage.in_sight([76.0, 42.0].into()) && !stage.in_sight([39.0, 22.0].into()));
}

#[test]
fn a_room_sends_its_waves_in_turn_and_opens_with_a_choice_of_rewards() {
    let mut stage = Stage::new(ROOM);
    stage.play(walk(1.0, 0.0), 35);
    assert_eq!(stage.wait(59).living().count(), 0);
    assert_eq!(stage.wait(1).living().count(), 1);
    assert_eq!(stage.wait(200).tap(SWING).wait(70).living().count(), 2);
    assert_eq!(stage.tap(SWING).wait(1).rooms, [RoomState::Cleared]);
    assert_eq!(stage.loot.len(), 2);

    stage.play(walk(1.0, 0.0), 44).tap(act(Action::Use));
    assert_eq!((stage.hero.coins, stage.loot.len()), (20, 0));
    assert!(stage.play(walk(-1.0, 0.0), 120).hero.at.x < 20.0);
    assert_eq!(
        stage.count(|event| matches!(event, Event::Sealed { .. })),
        1
    );
}

#[test]
fn clearing_waits_for_enemies_that_are_yet_to_come() {
    let mut stage = Stage::new(
        "goal.kind = 'clear'
        hero.at = [40, 22]
        enemies.foe.hp = 2
        spawn = [{ enemy = 'foe', at = [45, 22] }, { enemy = 'foe', at = [45, 22], after = 2 }]",
    );
    assert_eq!(stage.tap(SWING).wait(130).status(), Status::Playing);
    assert_eq!(stage.tap(SWING).status(), Status::Cleared);
}

#[test]
fn surviving_wins_on_time_and_no_goal_never_does() {
    let mut stage = Stage::new("goal = { kind = 'survive', seconds = 2.5 }");
    assert_eq!(stage.until(|stage| stage.status() == Status::Cleared), 150);
    assert_eq!(Stage::new("").wait(600).status(), Status::Playing);
}

#[test]
fn an_exit_is_shut_until_the_goal_is_met() {
    let mut stage = Stage::new("goal = { kind = 'survive', seconds = 1 }\nexit = [40, 22]");
    assert_eq!(stage.until(|stage| stage.status() == Status::Cleared), 60);
}

#[test]
fn a_run_carries_the_hero_up_its_floors_and_stops_at_the_end() {
    let floor = |keys| {
        Level::parse(&format!(
            "goal = {{ kind = 'survive', seconds = 1 }}\n{keys}"
        ))
        .unwrap()
    };
    let floors = [
        floor("prize = [{ at = [40, 22], coins = 7 }]"),
        floor("hero.at = [9, 9]"),
    ];
    let mut run = Run::new(Setup::new(Course::Levels(floors.into()), 1)).unwrap();
    (0..60).for_each(|_| _ = run.step(Default::default()));
    assert_eq!((run.floor(), run.world().hero.coins), (2, 7));
    assert_at(run.world().hero.at, [9.0, 9.0]);
    (0..100).for_each(|_| _ = run.step(Default::default()));
    assert_eq!(
        (run.outcome(), run.floor(), run.ticks()),
        (Outcome::Won, 2, 120)
    );
}

#[test]
fn the_map_remembers_what_has_been_in_sight() {
    let mut stage = Stage::new("size = [300, 44]\nhero.at = [10, 22]");
    let (start, later) = ([5.0, 22.0].into(), [90.0, 22.0].into());
    assert!(stage.explored.contains(start) && !stage.explored.contains(later));
    stage.play(walk(1.0, 0.0), 240);
    assert!(stage.explored.contains(start) && stage.explored.contains(later));
}
