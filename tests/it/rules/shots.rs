//! Projectiles and their pools.

use ironfan::sim::{Action, Command, Event, Flight, Refusal, Status};

use super::stage::*;

const BOW: &str = "kind = 'weapon'\ndraw = 0.5\ndamage = 8";

fn flights(stage: &Stage) -> Vec<Flight> {
    stage.shots.iter().map(|shot| shot.flight).collect()
}

fn pool_is_empty(stage: &Stage) -> bool {
    let pool = &stage.shots.hero;
    pool.in_use() == 0 && pool.free() == pool.size() && pool.size() > 0
}

/// The hero with a weapon, and a row of enemies two units apart to their right.
fn row(count: u32, weapon: &str) -> Stage {
    Stage::new(&format!(
        "size = [200, 40]
        hero = {{ at = [10, 20], items = ['it'] }}
        items.it = {{ kind = 'weapon', {weapon} }}
        enemies.foe.hp = 9
        spawn = [{{ enemy = 'foe', at = [20, 20], count = {count}, spacing = [2, 0] }}]"
    ))
}

fn healths(stage: &Stage) -> Vec<f32> {
    stage.enemies.iter().map(|enemy| enemy.hp).collect()
}

#[test]
fn a_plain_shot_ends_on_the_first_body_at_any_speed() {
    for speed in [30, 5000] {
        assert_eq!(
            healths(row(3, &format!("speed = {speed}")).tap(FIRE).wait(60)),
            [8.0, 9.0, 9.0]
        );
    }
}

#[test]
fn a_piercing_shot_hits_each_body_once_at_any_speed() {
    for speed in [15, 5000] {
        let mut stage = row(30, &format!("speed = {speed}, pierce = true, lifetime = 6"));
        assert_eq!(healths(stage.tap(FIRE).wait(360)), [8.0; 30]);
    }
}

#[test]
fn each_piercing_shot_has_a_hit_list_of_its_own() {
    let mut stage = row(3, "pierce = true, every = 0.05");
    assert_eq!(healths(stage.play(FIRE, 4).wait(60)), [7.0; 3]);
}

#[test]
fn a_very_fast_shot_meets_the_hero_but_not_through_a_thin_wall() {
    let level = "hero.at = [70, 20]
        enemies.foe.attack = { kind = 'front', speed = 5000 }
        spawn = [{ enemy = 'foe', at = [5, 20], facing = 0 }]";
    assert_eq!(Stage::new(level).wait(125).hero.hp, 5);
    let mut walled = Stage::new(&(divided('#', 40, 0..22) + level));
    assert_eq!(
        (walled.wait(125).hero.hp, flights(&walled)),
        (6, vec![Flight::Spent])
    );
    assert_at(walled.shots.iter().next().unwrap().at, [40.0, 20.0]);
}

#[test]
fn shots_fly_over_water() {
    let level = "hero.at = [50, 20]
        enemies.foe.attack.kind = 'front'
        spawn = [{ enemy = 'foe', at = [35, 20], facing = 0 }]";
    assert_eq!(
        Stage::new(&(divided('~', 40, 0..22) + level))
            .wait(230)
            .hero
            .hp,
        5
    );
}

#[test]
fn a_spent_shot_lingers_harmlessly_for_half_a_second() {
    let mut stage = Stage::duel(
        [115.0, 100.0],
        "attack = { kind = 'front', every = 9, lifetime = 1 }",
    );
    assert_eq!(flights(stage.wait(600)), [Flight::Spent]);
    assert_eq!(flights(stage.play(walk(-1.0, 0.0), 29)), [Flight::Spent]);
    assert_eq!((flights(stage.wait(1)), stage.hero.hp), (vec![], 6));
}

#[test]
fn a_bouncing_shot_rebounds_at_the_same_angle() {
    let mut stage = row(1, "bounces = 1, lifetime = 3");
    assert_near(
        degrees(stage.tap(aimed(FIRE, 60.0)).wait(30).flying()[0].velocity()),
        300.0,
    );
    assert!(stage.wait(45).flying().is_empty());
}

#[test]
fn a_loaded_shot_moves_with_the_bow_and_a_launched_one_does_not() {
    let mut stage = Stage::duel_with([20.0, 20.0], "", BOW);
    stage.play(walking(aimed(FIRE, 0.0), 0.0, 1.0), 60);
    let arrow = stage.shots.iter().next().unwrap().clone();
    assert_eq!(arrow.flight, Flight::Loaded);
    assert_at(arrow.at, [21.5, 46.0]);
    stage
        .tap(aimed(Command::default(), 0.0))
        .play(walk(0.0, 1.0), 9);
    assert_at(stage.flying()[0].at, [30.0, 46.0]);
    assert_eq!(stage.flying()[0].id, arrow.id);
}

#[test]
fn a_full_draw_does_four_times_the_damage_of_none() {
    for (held, hp) in [(1, 48.0), (16, 45.0), (31, 42.0), (200, 42.0)] {
        let mut stage = Stage::duel_with([90.0, 100.0], "hp = 50", BOW);
        assert_near(stage.play(FIRE, held).wait(60).foe().hp, hp);
    }
}

#[test]
fn dying_or_changing_weapons_while_loaded_leaves_the_pool_whole() {
    let laser = "attack = { kind = 'laser', every = 1, damage = 9 }";
    let mut stage = Stage::duel_with([120.0, 100.0], laser, BOW);
    assert!(pool_is_empty(stage.play(FIRE, 10).tap(act(Action::Swap))));
    assert_eq!(flights(stage.play(FIRE, 10)), [Flight::Loaded]);
    assert_eq!(stage.play(FIRE, 60).status(), Status::Died);
    assert!(pool_is_empty(&stage));
}

#[test]
fn pools_are_sized_at_the_start_for_all_that_feeds_them() {
    let barrage = "hp = 1e6\nattack = { kind = 'orbit', every = 0.2, count = 200 }";
    let mut stage = Stage::duel_with(
        [110.0, 100.0],
        barrage,
        "kind = 'weapon'\nevery = 0.05\nammo = 0",
    );
    stage.rules.unhurtable = true;
    let sizes = |stage: &Stage| (stage.shots.enemy.size(), stage.shots.hero.size());
    let at_start = sizes(&stage);
    stage.play(aimed(FIRE, 0.0), 600);
    assert_eq!(sizes(&stage), at_start);
    // One dart each 3 ticks. Of the 30 rings in flight, the hero's body has taken a few shots each.
    assert_eq!(stage.count(|event| *event == Event::Fired), 200);
    assert!((30 * 190..=30 * 200).contains(&stage.shots.threats().count()));
}

#[test]
fn a_summons_grows_the_pool_before_its_servants_fire() {
    let mut stage = Stage::new(
        "size = [200, 200]
        enemies.master.attack = { kind = 'summon', enemy = 'foe', every = 1, count = 3, limit = 3 }
        enemies.foe.attack = { kind = 'orbit', every = 1 }
        spawn = [{ enemy = 'master', at = [20, 20] }]",
    );
    assert_eq!(stage.shots.enemy.size(), 0);
    let size = stage.wait(60).shots.enemy.size();
    assert!(size >= 3 * 60 * 7, "{size}");
}

#[test]
fn firing_flying_turning_and_expiring_allocate_nothing() {
    let barrage =
        "hp = 1e6\nmove.kind = 'strafe'\nattack = { kind = 'orbit', every = 0.5, lifetime = 2 }";
    let mut stage = Stage::duel_with([112.0, 100.0], barrage, "kind = 'weapon'\npierce = true");
    stage.rules.unhurtable = true;
    let mut both = SWING;
    both.buttons.fire = true;
    stage.wait(1);
    let counted = allocation_counter::measure(|| (0..900).for_each(|_| _ = stage.step(both)));
    assert_eq!(counted.count_total, 0);
    assert!(stage.hero.tally.turned > 20);
}

#[test]
fn ammunition_runs_out_and_the_fan_wins_it_back() {
    let mut stage = Stage::duel_with([95.0, 100.0], "hp = 99", "kind = 'weapon'\nevery = 0.05");
    assert_eq!(
        stage.play(FIRE, 60).count(|event| *event == Event::Fired),
        12
    );
    assert!(
        stage
            .wait(1)
            .tap(FIRE)
            .events()
            .contains(&Event::Refused(Refusal::NoAmmo))
    );
    assert_eq!(stage.wait(3600).hero.ammo, 1.0);
    assert_eq!(stage.play(SWING, 50).hero.ammo, 4.0);
}

#[test]
fn with_no_aim_a_weapon_fires_at_the_nearest_hostile_enemy_in_sight() {
    let mut stage = Stage::new(
        "size = [200, 200]
        hero = { at = [100, 100], items = ['it'] }
        items.it.kind = 'weapon'
        enemies.foe = {}
        spawn = [{ enemy = 'foe', at = [130, 100] }, { enemy = 'foe', at = [100, 120] }]
        zone = [{ enemy = 'foe', at = [90, 100], spawn_radius = 2 }]",
    );
    assert_at(stage.tap(FIRE).flying()[0].velocity(), [60.0, 0.0]);
}

#[test]
fn a_reflecting_shield_sends_a_shot_back() {
    let mut stage = Stage::duel_with(
        [120.0, 100.0],
        "guard = { shield = 90, reflects = true }",
        "kind = 'weapon'",
    );
    assert_eq!(
        (
            stage.tap(FIRE).wait(47).foe().hp,
            stage.shots.threats().count()
        ),
        (4.0, 1)
    );
    assert_eq!(stage.wait(30).hero.hp, 5);
}

#[test]
fn a_shot_that_is_reflected_at_arms_length_leaves_time_to_react() {
    let mut stage = Stage::duel_with(
        [107.0, 100.0],
        "guard = { shield = 90, reflects = true }",
        "kind = 'weapon'",
    );
    let reflected = stage
        .tap(FIRE)
        .until(|stage| stage.shots.threats().count() == 1);
    assert!(stage.until(|stage| stage.hero.hp == 5) - reflected >= 30);
}

#[test]
fn cutting_piercing_and_splitting_through_a_crowd_allocate_nothing() {
    let mut stage = Stage::new(
        "size = [200, 40]
        hero = { at = [30, 20], items = ['it', 'charm'] }
        items.it = { kind = 'weapon', pierce = true, ammo = 0, every = 0.1, lifetime = 2 }
        enemies.foe.hp = 1e6
        enemies.archer = { hp = 1e6, face = 'hero', attack = { kind = 'angle', count = 20, arc = 9, every = 0.5 } }
        spawn = [
            { enemy = 'foe', at = [32, 20], count = 300, spacing = [0.1, 0] },
            { enemy = 'archer', at = [42, 20] },
        ]
        [items.charm]
        kind = 'charm'
        perks = [{ on = 'attack', hand = 'fan', do = { kind = 'lightning', jumps = 40, damage = 1 } }]
        boosts = [
            { stat = 'turn-limit', by = 9 },
            { stat = 'extra-shots', by = 1, hand = 'fan' },
            { stat = 'haste', by = 1, hand = 'ranged', when = 'still' },
        ]",
    );
    stage.rules.unhurtable = true;
    let mut both = aimed(SWING, 0.0);
    both.buttons.fire = true;
    stage.wait(1);
    let counted = allocation_counter::measure(|| (0..240).for_each(|_| _ = stage.step(both)));
    assert_eq!(counted.count_total, 0);
    assert!(stage.hero.tally.turned > 40 && stage.enemies[299].hp < 1e6 - 20.0);
}

#[test]
fn a_long_hit_list_starts_empty_for_the_next_shot() {
    let mut stage = row(30, "pierce = true, speed = 200");
    for _ in 0..3 {
        stage.tap(aimed(FIRE, 0.0)).wait(120);
    }
    assert_eq!(healths(&stage), [6.0; 30]);
}

#[test]
fn a_weapon_that_is_picked_up_grows_the_pool_before_it_fires() {
    let mut stage = Stage::new(
        "size = [200, 200]
        items.it = { kind = 'weapon', ammo = 0, every = 0.05, lifetime = 1 }
        prize = [{ at = [100, 100], item = 'it' }]",
    );
    assert_eq!(stage.shots.hero.size(), 0);
    // 20 shots a second, each in use for a second and a half.
    let size = stage.wait(1).shots.hero.size();
    assert!((30..=33).contains(&size), "{size}");
    assert_eq!(stage.play(FIRE, 300).shots.hero.size(), size);
}
