//! When enemies attack, and what each pattern does.

use ironfan::sim::{EnemyState, Event, Threat};

use super::stage::*;

const FAR: [f32; 2] = [10.0, 190.0];

fn attacker(attack: &str) -> Stage {
    Stage::duel(FAR, &format!("attack = {{ {attack} }}"))
}

fn bearings(stage: &Stage) -> Vec<f32> {
    stage
        .flying()
        .iter()
        .map(|shot| degrees(shot.velocity()))
        .collect()
}

#[track_caller]
fn assert_all_near(actual: &[f32], expected: &[f32]) {
    assert_eq!(actual.len(), expected.len(), "{actual:?}");
    actual
        .iter()
        .zip(expected)
        .for_each(|(a, b)| assert_near(*a, *b));
}

#[test]
fn the_remainder_of_an_interval_carries_over() {
    // 0.525 s is 31.5 ticks.
    let mut stage = attacker("kind = 'front', every = 0.525");
    let volleys = stage.wait(6300).volleys();
    assert_eq!(volleys[..4], [32, 63, 95, 126]);
    assert_eq!((volleys.len(), volleys[199]), (200, 6300));
}

#[test]
fn the_warning_is_the_last_part_of_the_interval() {
    for (kind, ticks) in [("front", 24), ("sector", 42), ("laser", 60)] {
        let mut stage = attacker(&format!("kind = '{kind}', every = 2"));
        assert_eq!(
            stage.until_foe_is(EnemyState::Attack),
            120 - ticks,
            "{kind}"
        );
        let warning = stage.telegraphs(stage.foe()).next().unwrap();
        assert_eq!(u64::from(warning.ticks), ticks);
    }
}

#[test]
fn a_fast_stream_warns_once() {
    let mut stage = attacker("kind = 'front', every = 0.1");
    let warned = stage.until_foe_is(EnemyState::Attack);
    let first = stage.until(|stage| !stage.flying().is_empty());
    assert_eq!(first - warned, 24);
    for _ in 0..60 {
        stage.wait(1);
        assert_eq!(stage.telegraphs(stage.foe()).count(), 0);
    }
    assert_eq!(stage.volleys().len(), 11);
}

#[test]
fn a_stream_faster_than_the_tick_keeps_its_rate() {
    let mut stage = attacker("kind = 'front', every = 0.005");
    stage.until(|stage| !stage.flying().is_empty());
    let before = stage.volleys().len();
    assert_eq!(stage.wait(60).volleys().len() - before, 200);
}

#[test]
fn movement_goes_on_during_a_ranged_attack() {
    let kind = "move = { kind = 'pass' }\nattack = { kind = 'front', every = 1 }";
    let mut stage = Stage::duel(FAR, kind);
    assert_at(stage.wait(120).foe().at, [120.0, 100.0]);
    assert_eq!(stage.volleys(), [60, 120]);
}

#[test]
fn a_shot_flies_straight_at_12_for_6_seconds() {
    let mut stage = attacker("kind = 'front', every = 10");
    stage.wait(600 + 359);
    let shot = stage.flying()[0];
    assert_at(shot.at, [100.0 + 12.0 * 359.0 / 60.0, 100.0]);
    assert_eq!((shot.radius, shot.damage), (0.4, 1.0));
    assert!(stage.wait(1).flying().is_empty());
}

#[test]
fn a_target_shot_goes_to_where_the_hero_is() {
    let mut stage = Stage::duel(
        [70.0, 140.0],
        "attack = { kind = 'target', every = 1, speed = 10 }",
    );
    assert_at(stage.wait(60).flying()[0].velocity(), [-6.0, 8.0]);
}

#[test]
fn a_target_shot_goes_along_the_facing_if_the_hero_is_exactly_on_it() {
    let mut stage = Stage::duel([100.0, 100.0], "attack = { kind = 'target', every = 1 }");
    assert_at(stage.wait(60).flying()[0].velocity(), [12.0, 0.0]);
}

#[test]
fn a_full_lead_hits_a_walking_hero_whom_no_lead_misses() {
    for (lead, hp) in [(0.0, 6), (1.0, 5)] {
        let kind = format!("attack = {{ kind = 'target', every = 2, speed = 40, lead = {lead} }}");
        let mut stage = Stage::duel([40.0, 130.0], &kind);
        assert_eq!(stage.play(walk(1.0, 0.0), 230).hero.hp, hp);
    }
}

#[test]
fn a_spread_turns_ten_degrees_with_each_shot() {
    let mut stage = attacker("kind = 'spread', every = 0.5");
    assert_all_near(&bearings(stage.wait(120)), &[0.0, 10.0, 20.0, 30.0]);
}

#[test]
fn a_spread_and_a_wave_wait_until_the_enemy_stands_still() {
    for pattern in ["spread", "wave"] {
        let kind = format!(
            "move = {{ kind = 'path', points = [[130, 100]] }}
            attack = {{ kind = '{pattern}', every = 0.5 }}"
        );
        // It arrives after 3 s, and then warns for 0.4 s.
        let first = Stage::duel(FAR, &kind).wait(300).volleys()[0];
        assert!((204..=206).contains(&first), "{pattern}: {first}");
    }
}

#[test]
fn each_enemy_has_a_phase_of_its_own() {
    let mut stage = Stage::new(
        "size = [200, 200]
        hero.at = [10, 190]
        enemies.foe.attack = { kind = 'spread', every = 1 }
        spawn = [{ enemy = 'foe', at = [50, 50], facing = 0, count = 2, spacing = [50, 0] }]",
    );
    assert_all_near(&bearings(stage.wait(120)), &[0.0, 0.0, 10.0, 10.0]);
}

#[test]
fn an_orbit_is_60_shots_that_start_3_out() {
    let mut stage = attacker("kind = 'orbit', every = 1");
    let expected: Vec<f32> = (0..60).map(|index| index as f32 * 6.0).collect();
    assert_all_near(&bearings(stage.wait(60)), &expected);
    assert_at(stage.flying()[0].at, [103.0, 100.0]);
    assert_at(stage.flying()[15].at, [100.0, 103.0]);
}

#[test]
fn a_ring_of_seven_closes() {
    let mut stage = attacker("kind = 'orbit', every = 1, count = 7");
    assert_near(bearings(stage.wait(60))[6], 308.571);
}

#[test]
fn an_angle_is_centred_on_the_facing_with_a_shot_on_each_edge() {
    let mut stage = Stage::duel(FAR, "face = 'back'\nattack = { kind = 'angle', every = 1 }");
    assert_all_near(
        &bearings(stage.wait(60)),
        &[115.0, 147.5, 180.0, 212.5, 245.0],
    );
    assert_at(stage.flying()[2].at, [98.0, 100.0]);
    assert_at(stage.flying()[0].at, [100.0 - 0.845, 100.0 + 1.813]);
}

#[test]
fn an_angle_of_one_goes_straight_ahead() {
    let mut stage = attacker("kind = 'angle', every = 1, count = 1");
    assert_all_near(&bearings(stage.wait(60)), &[0.0]);
}

#[test]
fn a_wave_is_a_corridor_that_winds_by_five_degrees_a_pair() {
    let mut stage = attacker("kind = 'wave', every = 0.5");
    let sides: Vec<f32> = stage
        .wait(210)
        .flying()
        .iter()
        .map(|shot| shot.at.y - 100.0)
        .collect();
    // 5 sin 5° is 0.436, and 5 sin 30° is 2.5.
    assert_all_near(&sides[..4], &[-4.0, 4.0, -3.564, 4.436]);
    assert_all_near(&sides[12..], &[-1.5, 6.5]);
    assert_all_near(&bearings(&stage), &[0.0; 14]);
}

#[test]
fn a_laser_hurts_once_and_stops_at_the_hero() {
    let mut stage = Stage::duel([130.0, 100.0], "attack = { kind = 'laser', every = 3 }");
    assert_eq!(stage.wait(179).hero.hp, 6);
    assert_eq!(stage.wait(1).hero.hp, 5);
    let Some(Event::Beam { to, .. }) = stage.events().last() else {
        panic!("no beam")
    };
    assert_at(*to, [130.0 - 0.95, 100.0]);
    assert_eq!(stage.wait(170).hero.hp, 5);
}

#[test]
fn a_laser_is_45_long_and_1_point_2_wide() {
    for (hero, hp) in [
        ([144.0, 100.9], 5),
        ([144.0, 101.0], 6),
        ([146.5, 100.0], 6),
    ] {
        let mut stage = Stage::duel(hero, "attack = { kind = 'laser', every = 2 }");
        assert_eq!(stage.wait(120).hero.hp, hp, "{hero:?}");
    }
}

#[test]
fn a_laser_keeps_the_facing_that_it_had_when_the_warning_began() {
    let mut stage = Stage::duel(
        [100.0, 130.0],
        "face = 'hero'\nattack = { kind = 'laser', every = 2 }",
    );
    stage.wait(60).play(walk(1.0, 0.0), 30);
    let warning = stage.telegraphs(stage.foe()).next().unwrap();
    assert_eq!(
        warning.threat,
        Threat::Beam {
            to: [100.0, 145.0].into(),
            width: 1.2
        }
    );
    assert_eq!(stage.wait(30).hero.hp, 6);
}

#[test]
fn walls_stop_lasers_swings_and_shots_even_those_that_start_past_them() {
    for pattern in ["laser", "sector", "front", "orbit"] {
        let level = format!(
            "hero.at = [44, 20]
            enemies.foe.attack = {{ kind = '{pattern}', every = 2 }}
            spawn = [{{ enemy = 'foe', at = [38.5, 20], facing = 0 }}]"
        );
        assert_eq!(Stage::new(&level).wait(200).hero.hp, 5, "{pattern}");
        assert_eq!(
            Stage::new(&(divided('#', 40, 0..22) + &level))
                .wait(200)
                .hero
                .hp,
            6,
            "{pattern}"
        );
    }
}

#[test]
fn a_suicide_stops_at_12_flashes_for_half_a_second_and_dies_on_the_hero() {
    let mut stage = Stage::duel([130.0, 100.0], "attack = { kind = 'suicide', damage = 2 }");
    assert_eq!(stage.wait(1).foe().state, EnemyState::Chase);
    stage.until_foe_is(EnemyState::Attack);
    let stop = stage.foe().at;
    assert!((118.0..118.2).contains(&stop.x), "{stop}");
    assert_eq!(stage.wait(29).foe().at, stop);
    assert!(stage.wait(1).foe().at.x > stop.x);
    stage.until_foe_is(EnemyState::Dead);
    assert_eq!(
        (stage.hero.hp, stage.hero.tally.score, stage.volleys().len()),
        (4, 0, 0)
    );
}

#[test]
fn a_suicide_charges_straight_so_a_sidestep_works() {
    let mut stage = Stage::duel([111.0, 100.0], "attack = { kind = 'suicide' }");
    stage.wait(28).play(walk(0.0, 1.0), 35);
    assert_eq!((stage.hero.hp, stage.foe().at.y), (6, 100.0));
    assert!(stage.foe().at.x > 111.0);
}

#[test]
fn a_kind_with_no_attack_is_harmless_even_to_touch() {
    for movement in ["rush", "lunge"] {
        let mut stage = Stage::duel([110.0, 100.0], &format!("move.kind = '{movement}'"));
        stage.until(|stage| stage.foe().at.distance(stage.hero.at) < 1.9);
        assert_eq!(stage.wait(300).hero.hp, 6);
    }
}

#[test]
fn an_enemy_swing_hits_what_its_warning_showed() {
    // The edge at 60° passes through (4, 6.93) from the enemy.
    for (hero, hp) in [
        ([104.0, 106.5], 5),
        ([102.0, 106.5], 6),
        ([108.3, 100.0], 5),
        ([108.4, 100.0], 6),
    ] {
        let mut stage = Stage::duel(hero, "attack = { kind = 'sector', every = 1 }");
        stage.wait(30);
        let warning = stage.telegraphs(stage.foe()).next().unwrap();
        let Threat::Swing(shown) = warning.threat else {
            panic!("no sector")
        };
        assert_eq!(stage.wait(30).hero.hp, hp, "{hero:?}");
        assert!(stage.events().contains(&Event::Slash(shown)));
    }
}

#[test]
fn a_chaser_swings_only_once_the_hero_is_in_reach() {
    let kind = "move.kind = 'rush'\nface = 'hero'\nattack = { kind = 'sector', every = 1 }";
    let mut stage = Stage::duel([150.0, 100.0], kind);
    stage.until_foe_is(EnemyState::Attack);
    assert!((141.6..141.9).contains(&stage.foe().at.x));
    assert_eq!(stage.wait(41).hero.hp, 6);
    assert_eq!(stage.wait(1).hero.hp, 5);
}

#[test]
fn an_enemys_blows_pass_through_its_own_side() {
    let mut stage = Stage::new(
        "hero.at = [5, 40]
        enemies.foe.attack = [{ kind = 'sector' }, { kind = 'front' }, { kind = 'laser' }]
        spawn = [{ enemy = 'foe', at = [30, 10], facing = 0, count = 2, spacing = [5, 0] }]",
    );
    assert!(stage.wait(300).enemies.iter().all(|enemy| enemy.hp == 4.0));
}

#[test]
fn where_attacks_come_from_sight_none_starts_outside_it() {
    for (x, y, attacks) in [(134, 116, true), (135, 100, false), (100, 117, false)] {
        let mut stage = Stage::new(&format!(
            "size = [200, 200]
            attacks_from = 'sight'
            hero.at = [100, 100]
            enemies.foe.attack.kind = 'front'
            spawn = [{{ enemy = 'foe', at = [{x}, {y}] }}]"
        ));
        assert_eq!(!stage.wait(200).volleys().is_empty(), attacks, "{x}, {y}");
    }
}

#[test]
fn a_burst_follows_one_warning_and_spins() {
    let mut stage =
        attacker("kind = 'front', every = 1, burst = 3, burst_gap = 0.1, offset = 20, spin = 5");
    assert_eq!(stage.wait(120).volleys(), [60, 66, 72, 120]);
    assert_all_near(&bearings(&stage), &[20.0, 25.0, 30.0, 35.0]);
}

#[test]
fn a_mortar_bursts_where_the_hero_stood() {
    for (step, hp) in [(0.0, 5), (1.0, 6)] {
        let mut stage = attacker("kind = 'mortar', every = 3, fuse = 1");
        assert_at(stage.wait(180).shells[0].at, FAR);
        assert_eq!(stage.play(walk(step, 0.0), 59).hero.hp, 6);
        assert_eq!(stage.wait(1).hero.hp, hp);
    }
}

#[test]
fn a_healer_mends_others_but_not_itself() {
    let mut stage = Stage::new(
        "enemies.foe = { hp = 9, attack = { kind = 'heal', every = 1, amount = 2 } }
        enemies.friend.hp = 9
        spawn = [{ enemy = 'foe', at = [10, 10] }, { enemy = 'friend', at = [20, 10] }]",
    );
    stage.enemies.iter_mut().for_each(|enemy| enemy.hp = 4.0);
    assert_eq!(stage.wait(60).enemies[1].hp, 6.0);
    assert_eq!((stage.wait(120).enemies[1].hp, stage.foe().hp), (9.0, 4.0));
}

#[test]
fn an_enemy_aims_anew_even_when_its_attacks_leave_no_time_between_them() {
    for attack in ["kind = 'laser', every = 1", "kind = 'sector', every = 0.8"] {
        let kind = format!("face = 'hero'\nattack = {{ {attack} }}");
        let mut stage = Stage::duel([105.0, 100.0], &kind);
        stage.wait(30).hero.at.x = 95.0;
        assert_eq!(stage.wait(35).hero.tally.hits, 0, "{attack}");
        assert_eq!(stage.wait(60).hero.tally.hits, 1, "{attack}");
    }
}

#[test]
fn attacks_that_were_held_up_together_keep_their_delay() {
    let chaser = "move.kind = 'rush'
        attack = [{ kind = 'sector', every = 2 }, { kind = 'sector', every = 2, delay = 0.5 }]";
    let mut stage = Stage::duel([160.0, 100.0], chaser);
    let slashes = stage
        .wait(600)
        .ticks_of(|event| matches!(event, Event::Slash(_)));
    let since_first: Vec<u64> = slashes[..4].iter().map(|tick| tick - slashes[0]).collect();
    assert_eq!(since_first, [0, 30, 120, 150]);
}

#[test]
fn behind_a_chaser_whose_swings_are_a_stream_is_no_safe_place() {
    let chaser = "face = 'hero'\nmove.kind = 'rush'\nattack = { kind = 'sector', every = 0.3 }";
    let mut stage = Stage::duel([105.0, 100.0], chaser);
    stage.wait(30).hero.at.x = 95.0;
    // A warning of 42 ticks begins at tick 1. After the miss it breaks off, and then warns anew.
    assert_eq!(
        stage.until(|stage| stage.hero.tally.hits == 1),
        1 + 42 + 2 + 42
    );
}
