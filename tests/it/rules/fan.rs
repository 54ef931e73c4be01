//! The hero's swing, the shots that it turns, and the gale that they charge.

use ironfan::sim::{EnemyState, Event, FanState, Flight, Refusal, Side};

use super::stage::*;

fn swings(stage: &Stage) -> Vec<u64> {
    stage.ticks_of(|event| *event == Event::Swung)
}

/// The hero 20 units in front of an enemy, just as its first volley is 4 units away.
fn under_fire(attack: &str) -> Stage {
    let mut stage = Stage::duel(
        [120.0, 100.0],
        &format!("hp = 50\nattack = {{ every = 9, {attack} }}"),
    );
    stage.until(|stage| stage.flying().iter().any(|shot| shot.at.x >= 116.0));
    stage
}

#[test]
fn a_swing_hits_a_body_that_is_partly_inside_and_only_once() {
    for (x, hp) in [(90.6, 2.0), (90.4, 4.0)] {
        let mut stage = Stage::duel([x, 100.0], "");
        assert_eq!(stage.tap(aimed(SWING, 0.0)).foe().hp, hp);
        assert_eq!(stage.wait(20).foe().hp, hp);
    }
}

#[test]
fn a_swing_misses_what_is_behind_but_hits_what_is_on_the_hero() {
    assert_eq!(
        Stage::duel([105.0, 100.0], "")
            .tap(aimed(SWING, 0.0))
            .foe()
            .hp,
        4.0
    );
    assert_eq!(
        Stage::duel([100.0, 100.0], "")
            .tap(aimed(SWING, 0.0))
            .foe()
            .hp,
        2.0
    );
    assert!(
        Stage::duel([100.0, 100.0], "move.kind = 'rush'")
            .play(SWING, 9)
            .foe()
            .at
            .is_finite()
    );
}

#[test]
fn a_swing_does_not_pass_a_wall_but_brings_down_a_cracked_one() {
    for (wall, hp) in [('#', 4.0), ('%', 2.0)] {
        let level =
            "hero.at = [38, 20]\nenemies.foe = {}\nspawn = [{ enemy = 'foe', at = [43, 20] }]";
        let mut stage = Stage::new(&(divided(wall, 40, 0..22) + level));
        assert_eq!(stage.tap(aimed(SWING, 0.0)).wait(10).foe().hp, hp);
        assert_eq!(
            stage.tiles.sees([5.0, 1.0].into(), [70.0, 1.0].into()),
            wall == '%'
        );
    }
}

#[test]
fn the_fan_recovers_in_a_quarter_second_or_far_longer_after_a_miss() {
    // It strikes for 7 ticks, and then waits 15, or 42.
    assert_eq!(
        swings(Stage::duel([95.0, 100.0], "hp = 99").play(SWING, 50)),
        [1, 23, 45]
    );
    assert_eq!(
        swings(Stage::duel([10.0, 10.0], "").play(SWING, 100)),
        [1, 50, 99]
    );
}

/// The damage of one swing at a foe, once the hero has swung at the air as `warm_up` does.
fn cut_after(warm_up: impl Fn(&mut Stage) -> &mut Stage) -> f32 {
    let mut stage = Stage::duel([105.0, 100.0], "hp = 10");
    warm_up(&mut stage);
    10.0 - stage.tap(aimed(SWING, 180.0)).wait(10).foe().hp
}

/// Holds the key through `count` misses, and lets go as the fan is about to be ready again.
fn miss(stage: &mut Stage, count: u64) -> &mut Stage {
    stage.play(aimed(SWING, 0.0), 49 * count)
}

#[test]
fn two_misses_in_a_row_halve_the_fans_damage_but_one_does_not() {
    assert_eq!(cut_after(|stage| miss(stage, 1)), 2.0);
    assert_eq!(cut_after(|stage| miss(stage, 2)), 1.0);
}

#[test]
fn a_rest_of_400_ms_cures_a_tired_arm_and_forgives_a_miss() {
    assert_eq!(cut_after(|stage| miss(stage, 2).wait(23)), 1.0);
    assert_eq!(cut_after(|stage| miss(stage, 2).wait(24)), 2.0);
    assert_eq!(cut_after(|stage| miss(miss(stage, 1).wait(24), 1)), 2.0);
}

#[test]
fn a_cut_between_two_misses_keeps_the_arm_fresh_but_no_cut_cures_it() {
    let mut stage = Stage::duel([105.0, 100.0], "hp = 99");
    miss(miss(&mut stage, 1).play(aimed(SWING, 180.0), 22), 1);
    assert!(!stage.hero.is_tired());
    miss(&mut stage, 1).play(aimed(SWING, 180.0), 200);
    assert!(stage.hero.is_tired());
    assert_eq!(stage.count(|event| *event == Event::Tired), 1);
}

#[test]
fn a_tired_arm_only_scatters_the_shots_that_it_meets() {
    let foe = "hp = 50\nattack = { kind = 'front', every = 0.2 }";
    let mut stage = Stage::duel([120.0, 100.0], foe);
    stage.play(SWING, 600);
    let turned = |back| {
        stage.count(|it| matches!(it, Event::Turned { sent_back, .. } if *sent_back == back))
    };
    assert!(turned(false) > 20);
    assert_eq!(
        (turned(true), stage.foe().hp, stage.hero.gale),
        (0, 50.0, 0.0)
    );
}

#[test]
fn a_dash_cuts_recovery_short() {
    let mut stage = Stage::new("");
    assert!(matches!(
        stage.tap(SWING).wait(10).hero.fan,
        FanState::Recovering { missed: true, .. }
    ));
    assert_eq!(swings(stage.tap(DASH).tap(SWING)), [1, 13]);
}

#[test]
fn a_press_is_remembered_for_120_ms() {
    assert_eq!(
        swings(Stage::new("").tap(SWING).wait(41).tap(SWING).wait(30)),
        [1, 50]
    );
    assert_eq!(
        swings(Stage::new("").tap(SWING).wait(40).tap(SWING).wait(30)),
        [1]
    );
}

#[test]
fn a_turned_shot_flies_back_at_whoever_fired_it_with_a_fresh_lifetime() {
    let mut stage = under_fire("kind = 'front', lifetime = 1.4");
    stage.enemies[0].at = [86.0, 140.0].into();
    let turned = stage.tap(SWING).flying()[0];
    assert!(!turned.is_threat());
    assert!((degrees(turned.velocity()) - 126.87).abs() < 0.5);
    // It had a few ticks left, and has 48 units to go.
    assert_eq!(
        (stage.wait(83).foe().hp, stage.hero.hp, stage.hero.gale),
        (49.0, 6, 1.0)
    );
}

#[test]
fn a_heavy_shot_is_only_broken() {
    let mut stage = under_fire("kind = 'front', heavy = true");
    stage.tap(aimed(SWING, 180.0));
    assert_eq!(
        stage
            .shots
            .iter()
            .map(|shot| shot.flight)
            .collect::<Vec<_>>(),
        [Flight::Spent]
    );
    assert_eq!(
        (stage.wait(120).foe().hp, stage.hero.hp, stage.hero.gale),
        (50.0, 6, 0.0)
    );
}

#[test]
fn a_laser_ignores_the_fan() {
    let mut stage = Stage::duel([120.0, 100.0], "attack = { kind = 'laser', every = 2 }");
    assert_eq!(stage.wait(117).tap(SWING).wait(2).hero.hp, 5);
}

#[test]
fn five_of_the_shots_that_one_swing_turns_do_damage_and_charge_the_gale() {
    let mut stage = under_fire("kind = 'angle', count = 9, arc = 8");
    stage.tap(SWING);
    assert_eq!(
        stage
            .flying()
            .iter()
            .filter(|shot| shot.side == Side::Scattered)
            .count(),
        4
    );
    assert_eq!(
        (stage.wait(120).foe().hp, stage.hero.hp, stage.hero.gale),
        (45.0, 6, 5.0)
    );
}

#[test]
fn with_no_aim_the_fan_goes_for_the_soonest_shot_then_the_nearest_enemy_then_ahead() {
    let mut stage = Stage::new(
        "hero.at = [40, 22]
        enemies.slow.attack = { kind = 'front', every = 3, speed = 6 }
        enemies.fast.attack = { kind = 'front', every = 3, speed = 30 }
        spawn = [{ enemy = 'slow', at = [40, 13] }, { enemy = 'fast', at = [10, 22], facing = 0 }]",
    );
    assert_at(stage.fan_aim(), [0.0, -1.0]);
    // The slow shot is 4.3 units and 0.7 s away; the fast one 6.5 units and 0.2 s.
    assert_at(stage.wait(180 + 47).fan_aim(), [-1.0, 0.0]);
    assert_at(Stage::new("").tap(walk(1.0, 0.0)).fan_aim(), [1.0, 0.0]);
}

#[test]
fn a_corpse_cannot_be_hit_and_is_soon_gone() {
    let mut stage = Stage::duel([95.0, 100.0], "hp = 2\nscore = 70");
    assert_eq!(stage.tap(SWING).foe().state, EnemyState::Dead);
    stage.wait(21).tap(aimed(SWING, 0.0)).wait(10);
    assert_eq!(stage.count(|event| matches!(event, Event::Hit { .. })), 1);
    assert_eq!((stage.enemies.len(), stage.hero.tally.score), (0, 70));
}

#[test]
fn a_shield_stops_blows_from_the_front_only() {
    for (x, hp) in [(105.0, 4.0), (95.0, 2.0)] {
        assert_eq!(
            Stage::duel([x, 100.0], "guard.shield = 120")
                .tap(SWING)
                .foe()
                .hp,
            hp
        );
    }
}

#[test]
fn at_40_charges_the_gale_clears_the_shots_in_sight_and_throws_enemies_back() {
    let mut stage = Stage::new(
        "size = [200, 200]
        hero = { at = [100, 100], gale = 39 }
        enemies.foe = { move.kind = 'rush', speed = 0, attack = { kind = 'front', every = 1 } }
        spawn = [{ enemy = 'foe', at = [110, 100], count = 2, spacing = [40, 0] }]",
    );
    stage.wait(61).tap(GALE);
    assert_eq!(
        (stage.flying().len(), stage.events()),
        (2, &[Event::Refused(Refusal::NoCharge)][..])
    );
    stage.hero.gale = 40.0;
    stage.wait(1).tap(GALE).wait(30);
    assert_eq!(
        stage
            .flying()
            .iter()
            .map(|shot| shot.at.x)
            .collect::<Vec<_>>(),
        [150.0]
    );
    assert_at(stage.foe().at, [122.0, 100.0]);
    assert_eq!(stage.hero.gale, 0.0);
}

#[test]
fn a_held_gale_key_spends_one_bomb() {
    assert_eq!(Stage::new("hero.bombs = 3").play(GALE, 60).hero.bombs, 2);
}
