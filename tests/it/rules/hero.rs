//! Walking, dashing, being hit, and the ground underfoot.

use ironfan::sim::{Event, Status};

use super::stage::*;

const FIELD: &str = "size = [200, 200]\nhero.at = [100, 100]";

#[test]
fn the_hero_walks_26_units_a_second_and_no_faster_on_diagonals() {
    assert_at(
        Stage::new(FIELD).play(walk(1.0, 0.0), 60).hero.at,
        [126.0, 100.0],
    );
    assert_at(
        Stage::new(FIELD).play(walk(-1.0, 1.0), 60).hero.at,
        [81.615, 118.385],
    );
}

#[test]
fn attacking_does_not_slow_walking() {
    assert_at(
        Stage::new(FIELD).play(walking(SWING, 1.0, 0.0), 60).hero.at,
        [126.0, 100.0],
    );
}

#[test]
fn walls_and_water_stop_a_walk_and_a_dash() {
    for symbol in ['#', '~'] {
        let mut stage = Stage::new(&(divided(symbol, 40, 0..22) + "hero.at = [30, 20]"));
        assert_at(
            stage.play(walking(DASH, 1.0, 0.0), 200).hero.at,
            [39.1, 20.0],
        );
    }
}

#[test]
fn a_dash_covers_10_units_in_11_ticks_and_then_cools_down_for_36() {
    let mut stage = Stage::new(FIELD);
    assert_at(
        stage.tap(walking(DASH, 1.0, 0.0)).wait(10).hero.at,
        [110.0, 100.0],
    );
    assert_at(stage.wait(5).hero.at, [110.0, 100.0]);
    assert_eq!(
        stage
            .play(DASH, 40)
            .ticks_of(|event| *event == Event::Dashed),
        [1, 48]
    );
}

#[test]
fn a_dash_is_safe_for_a_quarter_second() {
    for (before, hp) in [(14, 6), (15, 5)] {
        let mut stage = Stage::duel([140.0, 100.0], "attack = { kind = 'laser', every = 2 }");
        stage
            .wait(119 - before)
            .tap(walking(DASH, -1.0, 0.0))
            .wait(before);
        assert_eq!(stage.hero.hp, hp);
    }
}

#[test]
fn the_heros_hitbox_has_a_radius_of_0_point_35() {
    for (y, hp) in [(100.74, 5), (100.76, 6)] {
        let mut stage = Stage::duel([110.0, y], "attack = { kind = 'front', every = 2 }");
        assert_eq!(stage.wait(200).hero.hp, hp);
    }
}

#[test]
fn a_hit_gives_1_point_2_seconds_of_safety_and_six_hits_kill() {
    let mut stage = Stage::duel(
        [110.0, 100.0],
        "name = 'Eye'\nattack = { kind = 'laser', every = 0.01 }",
    );
    stage.until(|stage| stage.status() == Status::Died);
    let hits = stage.ticks_of(|event| matches!(event, Event::Hurt { hearts: 1, .. }));
    assert_eq!(
        hits.windows(2)
            .map(|pair| pair[1] - pair[0])
            .collect::<Vec<_>>(),
        [72; 5]
    );
    assert_eq!(stage.blame(stage.hero.last_hurt.unwrap()), "Eye's beam");
}

#[test]
fn a_life_gets_the_hero_up_again_once() {
    let mut stage = Stage::duel(
        [110.0, 100.0],
        "attack = { kind = 'laser', every = 3, damage = 9 }",
    );
    stage.hero.lives = 1;
    assert_eq!((stage.wait(180).hero.hp, stage.hero.lives), (6, 0));
    assert_eq!(stage.wait(180).status(), Status::Died);
}

#[test]
fn an_unhurtable_hero_only_counts_hits() {
    let mut stage = Stage::duel(
        [110.0, 100.0],
        "attack = { kind = 'laser', every = 2, damage = 9 }",
    );
    stage.rules.unhurtable = true;
    assert_eq!((stage.wait(360).hero.hp, stage.hero.tally.hits), (6, 3));
}

#[test]
fn every_fifth_kill_of_a_chain_raises_the_multiplier_and_a_pause_ends_it() {
    let mut stage = Stage::new(
        "hero.at = [40, 22]
        enemies.foe = { hp = 1, score = 10 }
        spawn = [{ enemy = 'foe', at = [44, 22], count = 7 }]",
    );
    assert_eq!(stage.tap(SWING).hero.tally.score, 5 * 10 + 2 * 20);
    assert_eq!(stage.wait(179).hero.tally.multiplier(), 2);
    assert_eq!(stage.wait(1).hero.tally.multiplier(), 1);
}

fn on_hazard(hazard: &str) -> Stage {
    let map = format!("{}\n", "^".repeat(100)).repeat(10);
    Stage::new(&format!(
        "map = '''{map}'''\nhero.at = [50, 10]\nhazard = {{ {hazard} }}"
    ))
}

#[test]
fn mire_slows_a_current_carries_and_ice_slides() {
    assert_at(
        on_hazard("kind = 'mire'").play(walk(1.0, 0.0), 60).hero.at,
        [63.0, 10.0],
    );
    assert_at(
        on_hazard("kind = 'current', flow = [-9, 3]")
            .wait(60)
            .hero
            .at,
        [41.0, 13.0],
    );
    // From 26 units a second, 1 less each tick: 25 + 24 + ... + 1 sixtieths.
    let mut ice = on_hazard("kind = 'ice', grip = 60");
    let released = ice.play(walk(1.0, 0.0), 40).hero.at.x;
    assert_near(ice.wait(60).hero.at.x - released, 325.0 / 60.0);
}

#[test]
fn vents_hurt_only_after_their_rest_and_their_warning() {
    let mut stage = on_hazard("kind = 'vents', rest = 2, warn = 1, erupt = 0.5");
    assert_eq!(
        stage
            .wait(400)
            .ticks_of(|event| matches!(event, Event::Hurt { .. })),
        [180, 390]
    );
}

#[test]
fn a_key_that_is_held_from_floor_to_floor_is_one_press() {
    let mut first = Stage::new("hero.bombs = 3");
    let mut second = Stage::entered("", 1, first.tap(GALE).traveller());
    assert_eq!(second.tap(GALE).hero.bombs, 2);
}
