//! Zones: patrols, provocation, the leash, refills and wards.

use glam::Vec2;
use ironfan::sim::{EnemyState, Event, Status};

use super::stage::*;

const CENTRE: Vec2 = Vec2::splat(100.0);
const GUARD: &str = "hp = 10\nweight = 1e6\nattack = { kind = 'sector', every = 2 }";

/// A zone at the centre of a large field, with the hero, who has darts, 19 units to its right.
fn zone(keys: &str, kind: &str) -> Stage {
    let mut stage = Stage::new(&format!(
        "size = [200, 200]
        hero = {{ at = [119, 100], items = ['it'] }}
        items.it.kind = 'weapon'
        [[zone]]
        enemy = 'foe'
        at = [100, 100]
        {keys}
        [enemies.foe]
        {kind}"
    ));
    stage.rules.unhurtable = true;
    stage
}

/// One guard that stands on the centre, and has just been hit from 19 units away.
fn provoked() -> Stage {
    let mut stage = zone("count = 1\nspawn_radius = 0", GUARD);
    stage
        .tap(aimed(FIRE, 180.0))
        .until(|stage| stage.foe().hp < 10.0);
    stage
}

/// Kills the first living dweller with a swing from where it stands.
fn kill_one(stage: &mut Stage) {
    let victim = stage
        .enemies
        .iter_mut()
        .find(|enemy| enemy.is_alive())
        .unwrap();
    victim.hp = 0.1;
    stage.hero.at = victim.at;
    stage.hero.fan = Default::default();
    stage.tap(SWING).hero.fan = Default::default();
}

#[test]
fn five_dwellers_appear_within_10_units_facing_any_way() {
    let stage = zone("", GUARD);
    assert_eq!(stage.enemies.len(), 5);
    assert!(
        stage
            .enemies
            .iter()
            .all(|enemy| enemy.at.distance(CENTRE) <= 10.0)
    );
    assert_ne!(stage.enemies[0].facing, stage.enemies[1].facing);
}

#[test]
fn dwellers_appear_evenly_over_the_disc() {
    let stage = zone("count = 1000", "");
    let inner = stage
        .enemies
        .iter()
        .filter(|enemy| enemy.at.distance(CENTRE) <= 5.0)
        .count();
    assert!(
        (200..300).contains(&inner),
        "{inner} of 1000 in a quarter of the area"
    );
}

#[test]
fn dwellers_keep_to_free_ground() {
    let level =
        "enemies.foe = {}\nzone = [{ enemy = 'foe', at = [38, 22], count = 20, rest = [0, 1] }]";
    let mut stage = Stage::new(&(divided('#', 40, 8..14) + level));
    for _ in 0..600 {
        stage.wait(1);
        assert!(stage.enemies.iter().all(|enemy| stage.tiles.fits(enemy.at)));
    }
}

#[test]
fn a_dweller_rests_10_to_30_seconds_and_roams_within_15_whatever_its_move() {
    let mut stage = zone("count = 1", "move.kind = 'rush'");
    let mut furthest = 0f32;
    for _ in 0..12 {
        let rested = stage.tick;
        let rest = stage.until_foe_is(EnemyState::Patrol) - rested;
        assert!((600..=1802).contains(&rest), "{rest}");
        stage.until_foe_is(EnemyState::Idle);
        furthest = furthest.max(stage.foe().at.distance(CENTRE));
    }
    assert!((10.0..=15.0).contains(&furthest), "{furthest}");
}

#[test]
fn dwellers_walk_round_one_another() {
    let mut stage = zone(
        "count = 2\nrest = [0, 1]\nroam_radius = 10\nspawn_radius = 10",
        "",
    );
    let mut nearest = f32::MAX;
    stage.until(|stage| stage.enemies[0].at.distance(stage.enemies[1].at) > 4.0);
    for _ in 0..6000 {
        nearest = nearest.min(stage.wait(1).enemies[0].at.distance(stage.enemies[1].at));
    }
    assert!((2.0..3.6).contains(&nearest), "{nearest}");
}

#[test]
fn dwellers_are_peaceful_until_hit() {
    let mut stage = zone("spawn_radius = 2", "attack = { kind = 'orbit', every = 1 }");
    stage.hero.at = CENTRE;
    assert!(stage.wait(1200).log.is_empty());
}

#[test]
fn a_hit_provokes_that_dweller_alone_unless_the_zone_has_an_alarm() {
    for (alarm, hunters) in [(false, 1), (true, 5)] {
        let mut stage = zone(&format!("alarm = {alarm}\nspawn_radius = 1"), GUARD);
        stage.tap(aimed(FIRE, 180.0)).wait(30);
        assert_eq!(
            stage.living().filter(|enemy| enemy.is_hostile()).count(),
            hunters
        );
    }
}

#[test]
fn a_provoked_guard_flinches_chases_and_attacks_on_its_cooldown() {
    let mut stage = provoked();
    let hit = stage.tick;
    assert_eq!(stage.until_foe_is(EnemyState::Chase) - hit, 12);
    stage.until_foe_is(EnemyState::Attack);
    assert!(stage.foe().at.distance(stage.hero.at) <= 8.35);
    let slashes = stage
        .wait(300)
        .ticks_of(|event| matches!(event, Event::Slash(_)));
    assert_eq!(
        [slashes[1] - slashes[0], slashes[2] - slashes[1]],
        [120, 120]
    );
}

#[test]
fn a_guard_does_not_flinch_while_it_attacks() {
    let mut stage = provoked();
    let warned = stage.until_foe_is(EnemyState::Attack);
    stage.wait(10).tap(SWING).wait(40);
    assert_eq!(
        stage.ticks_of(|event| matches!(event, Event::Slash(_))),
        [warned + 42]
    );
}

#[test]
fn a_provoked_guard_walks_home_and_heals_when_the_hero_is_2_past_the_leash() {
    let mut stage = provoked();
    stage.wait(40).hero.at.x = 121.9;
    assert!(stage.wait(2).foe().is_hostile());
    stage.hero.at.x = 122.1;
    assert_eq!(
        (stage.wait(1).foe().state, stage.foe().hp),
        (EnemyState::Patrol, 9.0)
    );
    stage.until_foe_is(EnemyState::Idle);
    assert_at(stage.foe().at, [100.0, 100.0]);
    assert_eq!(stage.foe().hp, 10.0);
}

#[test]
fn a_guard_stays_provoked_and_attacks_at_once_when_the_hero_returns() {
    let mut stage = provoked();
    stage.hero.at.x = 150.0;
    stage.wait(200).hero.at.x = 121.0;
    assert!(!stage.wait(5).foe().is_hostile());
    stage.hero.at.x = 105.0;
    assert_eq!(stage.wait(1).foe().state, EnemyState::Attack);
}

#[test]
fn a_guard_does_not_hunt_a_dead_hero() {
    let mut stage = provoked();
    stage.wait(40).hero.hp = 0;
    assert_eq!(stage.wait(1).foe().state, EnemyState::Patrol);
}

#[test]
fn a_hero_outside_the_zone_cannot_hurt_or_provoke_and_the_ward_says_so() {
    let mut stage = zone("count = 1\nspawn_radius = 0", GUARD);
    stage.hero.at.x = 125.0;
    stage.tap(aimed(FIRE, 180.0)).wait(40);
    assert_eq!(stage.count(|event| *event == Event::Warded { zone: 0 }), 1);
    stage.hero.at.x = 110.0;
    assert_eq!(
        (stage.wait(5).foe().hp, stage.foe().is_hostile()),
        (10.0, false)
    );
}

#[test]
fn every_5_seconds_a_zone_counts_and_then_refills_one_a_second() {
    let mut stage = zone("", GUARD);
    (0..3).for_each(|_| kill_one(&mut stage));
    let appearances = stage
        .wait(900)
        .ticks_of(|event| matches!(event, Event::Appeared { .. }));
    // The count is at tick 300, and each is marked for a second first.
    assert_eq!(
        (appearances, stage.living().count()),
        (vec![360, 420, 480], 5)
    );
}

#[test]
fn after_an_alarm_refills_come_promptly_and_provoked() {
    let mut stage = zone("alarm = true\ncount = 1", GUARD);
    kill_one(&mut stage);
    assert_eq!(stage.until(|stage| stage.living().count() == 1), 120);
    assert!(stage.wait(1).foe().is_hostile());
}

#[test]
fn a_zones_rewards_run_out() {
    let mut stage = zone(
        "count = 1\nalarm = true",
        "coins = 3\ndrop_chance = 1\ndrop = 'it'",
    );
    for _ in 0..6 {
        kill_one(&mut stage);
        stage.until(|stage| stage.living().count() == 1);
    }
    assert_eq!(
        (
            stage.hero.coins,
            stage.hero.tally.score,
            stage.pack.pieces().len()
        ),
        (6, 200, 3)
    );
    assert!(!stage.zones[0].broken);
}

#[test]
fn enough_kills_break_a_ward_which_ends_refills_unlocks_the_prize_and_meets_the_goal() {
    let mut stage = Stage::new(
        "goal = { kind = 'wards', count = 1 }
        hero.at = [40, 22]
        exit = [75, 22]
        enemies.foe = {}
        zone = [{ enemy = 'foe', at = [40, 22], count = 3, ward = 2, prize.coins = 50 }]",
    );
    kill_one(&mut stage);
    stage.hero.at = [40.0, 22.0].into();
    assert_eq!((stage.wait(5).hero.coins, stage.exit_open()), (0, false));
    kill_one(&mut stage);
    stage.hero.at = [40.0, 22.0].into();
    assert_eq!(
        (
            stage.wait(900).hero.coins,
            stage.exit_open(),
            stage.living().count()
        ),
        (50, true, 1)
    );
    assert_eq!(stage.status(), Status::Playing);
    assert_eq!(stage.play(walk(1.0, 0.0), 80).status(), Status::Cleared);
}

#[test]
fn a_provoked_dweller_that_rams_lunges() {
    let mut stage = zone(
        "count = 1\nspawn_radius = 0",
        "move.kind = 'lunge'\nattack.kind = 'ram'",
    );
    assert_eq!(stage.wait(300).hero.tally.hits, 0);
    assert_eq!(stage.tap(aimed(FIRE, 180.0)).wait(120).hero.tally.hits, 1);
}

#[test]
fn a_dweller_comes_near_enough_for_a_short_attack_to_reach() {
    for attack in [
        "kind = 'laser', length = 8",
        "kind = 'target', speed = 12, lifetime = 0.5",
    ] {
        let mut stage = zone(
            "count = 1\nspawn_radius = 0",
            &format!("attack = {{ {attack} }}"),
        );
        assert!(
            stage.tap(aimed(FIRE, 180.0)).wait(240).hero.tally.hits > 0,
            "{attack}"
        );
    }
}

#[test]
fn a_guard_hunts_and_walks_home_round_a_wall() {
    let level = format!(
        "hero.at = [36, 22]
        zone = [{{ enemy = 'foe', at = [36, 22], count = 1, spawn_radius = 0 }}]
        [enemies.foe]
        {GUARD}"
    );
    let mut stage = Stage::new(&(divided('#', 40, 8..14) + &level));
    stage.tap(SWING).hero.at.x = 44.0;
    stage.until(|stage| stage.hero.tally.hits == 1);
    assert!(stage.foe().at.x > 40.0);
    stage.hero.at.x = 70.0;
    stage.until(|stage| stage.foe().hp == 10.0);
    assert_at(stage.foe().at, [36.0, 22.0]);
}
