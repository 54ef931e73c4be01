//! Waypoint paths, the other movements, and facings.

use glam::Vec2;
use ironfan::sim::{EnemyState, Event};

use super::stage::*;

const FAR: [f32; 2] = [10.0, 190.0];

fn mover(movement: &str) -> Stage {
    Stage::duel(FAR, &format!("move = {{ {movement} }}"))
}

/// The first waypoints of the enemy, until it has had `most` or has left.
fn waypoints(stage: &mut Stage, most: usize) -> Vec<[f32; 2]> {
    let mut points = Vec::new();
    while points.len() < most && !stage.wait(1).enemies.is_empty() {
        let point = stage.foe().waypoint().map(|point| point.to_array());
        points.extend(point.filter(|point| points.last() != Some(point)));
        assert!(stage.tick < 6000, "only {points:?}");
    }
    points
}

#[test]
fn chasers_that_have_arrived_stand_apart() {
    let mut stage = Stage::new(
        "hero.at = [40, 30]
        enemies.foe = { radius = 2, move = { kind = 'rush', distance = 15 } }
        spawn = [{ enemy = 'foe', at = [40, 18], count = 4 }]",
    );
    let places: Vec<_> = stage.wait(240).living().map(|enemy| enemy.at).collect();
    for (index, at) in places.iter().enumerate() {
        assert!(
            places[..index]
                .iter()
                .all(|other| other.distance(*at) >= 4.0)
        );
    }
}

#[test]
fn distance_left_at_a_corner_is_spent_on_the_next_leg() {
    let mut stage =
        mover("kind = 'path', points = [[103.05, 100], [103.05, 100.01], [103.05, 150]]");
    assert_at(stage.wait(60).foe().at, [103.05, 106.95]);
    assert_eq!(stage.foe().state, EnemyState::Patrol);
}

#[test]
fn at_the_last_point_an_enemy_stays_loops_or_leaves_with_no_score() {
    let path = |end| {
        mover(&format!(
            "kind = 'path', points = [[110, 100], [110, 110]], end = '{end}'"
        ))
    };
    let mut stays = path("stay");
    assert_at(stays.wait(150).foe().at, [110.0, 110.0]);
    assert_eq!(stays.foe().state, EnemyState::Idle);
    assert_at(path("loop").wait(150).foe().at, [110.0, 105.0]);
    let mut leaves = path("leave");
    assert!((120..=121).contains(&leaves.until(|stage| stage.enemies.is_empty())));
    assert_eq!(leaves.hero.tally.score, 0);
    assert!(leaves.log.is_empty());
}

#[test]
fn a_path_of_no_length_does_not_hang() {
    let mut stage = mover("kind = 'path', points = [[100, 100], [100, 100]], end = 'loop'");
    assert_at(stage.wait(5).foe().at, [100.0, 100.0]);
}

#[test]
fn a_spawn_can_replace_and_mirror_the_movement_of_its_kind() {
    let mut stage = Stage::new(
        "enemies.foe.move.kind = 'rush'
        [[spawn]]
        enemy = 'foe'
        at = [70, 5]
        mirror = true
        move = { kind = 'path', points = [[10, 10], [30, 20]] }",
    );
    assert_eq!(waypoints(&mut stage, 2), [[70.0, 10.0], [50.0, 20.0]]);
}

#[test]
fn a_zigzag_starts_to_either_side_drops_8_24_and_48_and_leaves() {
    let level = "size = [200, 200]
        enemies.foe.move.kind = 'zigzag'
        spawn = [{ enemy = 'foe', at = [50, 10] }]";
    let mut sides = std::collections::BTreeSet::new();
    for seed in 0..8 {
        let points = waypoints(&mut Stage::seeded(level, seed), 9);
        let side = points[0][0];
        assert_eq!(points, [[side, 18.0], [50.0, 34.0], [side, 58.0]]);
        sides.insert(side as i32);
    }
    assert_eq!(Vec::from_iter(sides), [42, 58]);
}

#[test]
fn a_zigzag_is_clamped_to_the_room() {
    let mut stage =
        Stage::new("enemies.foe.move.kind = 'zigzag'\nspawn = [{ enemy = 'foe', at = [40, 10] }]");
    assert_eq!(waypoints(&mut stage, 9)[2][1], 44.0 - 1.5);
}

#[test]
fn infinity_flies_its_figure_of_eight_again_and_again() {
    let lap = [
        [88.0, 108.0],
        [76.0, 100.0],
        [88.0, 92.0],
        [112.0, 108.0],
        [124.0, 100.0],
        [112.0, 92.0],
        [100.0, 100.0],
    ];
    assert_eq!(
        waypoints(&mut mover("kind = 'infinity', scale = 2"), 14),
        [lap, lap].concat()
    );
}

#[test]
fn a_patrol_goes_back_and_forth() {
    let (west, east) = ([90.0, 100.0], [120.0, 105.0]);
    let mut stage = mover("kind = 'patrol', points = [[90, 100], [120, 105]]");
    assert_eq!(waypoints(&mut stage, 4), [west, east, west, east]);
}

#[test]
fn a_sweep_goes_from_side_to_side_twice() {
    let sides: Vec<f32> = waypoints(&mut mover("kind = 'sweep', width = 10"), 5)
        .iter()
        .map(|at| at[0])
        .collect();
    assert_eq!(sides, [90.0, 110.0, 90.0, 110.0, 100.0]);
}

#[test]
fn a_pass_crosses_the_room_and_leaves() {
    let mut stage = mover("kind = 'pass'");
    assert_at(stage.wait(590).foe().at, [198.33, 100.0]);
    assert!(stage.wait(20).enemies.is_empty());
}

#[test]
fn a_visitor_comes_in_stays_and_goes_out() {
    let mut stage = mover("kind = 'visit', distance = 10, stay = 2");
    assert_at(stage.wait(62).foe().at, [110.0, 100.0]);
    assert_at(stage.wait(116).foe().at, [110.0, 100.0]);
    assert!((239..=242).contains(&stage.until(|stage| stage.enemies.is_empty())));
}

#[test]
fn a_wanderer_keeps_to_its_area() {
    let points = waypoints(&mut mover("kind = 'wander', radius = 9, pause = 0"), 20);
    let distances = points
        .iter()
        .map(|point| Vec2::from(*point).distance(Vec2::splat(100.0)));
    assert!((6.0..=9.0).contains(&distances.fold(0.0, f32::max)));
}

#[test]
fn a_lunge_is_three_warned_dashes_and_then_a_rest() {
    let mut stage = Stage::duel(
        [115.0, 100.0],
        "move = { kind = 'lunge', pause = 5 }\nattack.kind = 'ram'",
    );
    let (mut dashes, mut stood) = (0, 0);
    for _ in 0..400 {
        let moving = stage.wait(1).foe().velocity != Vec2::ZERO;
        if moving && stood > 0 {
            assert!(stood >= 42, "warned for {stood} ticks");
            dashes += 1;
        }
        stood = if moving { 0 } else { stood + 1 };
    }
    assert_eq!((dashes, stage.hero.hp), (3, 3));
}

#[test]
fn a_strafer_circles_at_its_distance() {
    let mut stage = Stage::duel([114.0, 100.0], "move.kind = 'strafe'");
    // Half of a circle of radius 14 is 44 units, which takes 4.4 s.
    assert!(stage.wait(264).foe().at.distance([128.0, 100.0].into()) < 1.0);
}

#[test]
fn a_blinker_marks_its_spot_for_a_second_and_then_is_there() {
    let mut stage = Stage::duel(
        [110.0, 100.0],
        "move = { kind = 'blink', pause = 1, distance = 6 }",
    );
    let marked = stage.until(|stage| stage.telegraphs(stage.foe()).count() == 1);
    let landed = stage.until(|stage| stage.foe().at != Vec2::splat(100.0));
    assert!((59..=60).contains(&(landed - marked)));
    assert_near(stage.foe().at.distance(stage.hero.at), 6.0);
}

#[test]
fn a_rusher_and_a_path_walker_find_their_way_round_a_wall() {
    for movement in ["kind = 'rush'", "kind = 'path', points = [[50, 5]]"] {
        let level = format!(
            "hero.at = [50, 5]
            enemies.foe.move = {{ {movement} }}
            spawn = [{{ enemy = 'foe', at = [30, 5] }}]"
        );
        let mut stage = Stage::new(&(divided('#', 40, 0..20) + &level));
        let arrived = stage.until(|stage| {
            assert!(stage.tiles.fits(stage.foe().at));
            stage.foe().at.distance(stage.hero.at) < 2.0
        });
        // The shortest way, by the end of the wall at y = 41, is 74 units: 444 ticks.
        assert!((430..490).contains(&arrived), "{movement}: {arrived}");
    }
}

#[test]
fn rushers_spread_out_rather_than_stack() {
    let mut stage = Stage::new(
        "hero.at = [70, 22]
        enemies.foe.move.kind = 'rush'
        spawn = [{ enemy = 'foe', at = [5, 22], count = 2 }]",
    );
    assert!(stage.wait(120).enemies[0].at.distance(stage.enemies[1].at) > 2.5);
}

#[test]
fn each_facing_points_where_it_says() {
    let facings = [
        ("front", 0.0),
        ("back", 180.0),
        ("hero", 135.0),
        ("travel", 90.0),
        ("centre", 270.0),
        ("hero-until-still", 135.0),
    ];
    for (face, expected) in facings {
        let kind = format!("face = '{face}'\nmove = {{ kind = 'path', points = [[100, 120]] }}");
        assert_near(
            degrees(Stage::duel([90.0, 120.0], &kind).wait(60).foe().facing),
            expected,
        );
    }
}

#[test]
fn hero_until_still_keeps_its_facing_once_it_stands() {
    let kind = "face = 'hero-until-still'\nmove = { kind = 'path', points = [[100, 110]] }";
    let mut stage = Stage::duel([90.0, 110.0], kind);
    assert_at(
        stage.wait(70).play(walk(0.0, 1.0), 60).foe().facing,
        [-1.0, 0.0],
    );
    assert_eq!(stage.count(|event| matches!(event, Event::Hurt { .. })), 0);
}

#[test]
fn a_limit_on_turning_lets_the_hero_get_behind() {
    let mut stage = Stage::duel([110.0, 100.0], "face = 'hero'\nturn = 90");
    stage.hero.at = [90.0, 101.0].into();
    assert_near(degrees(stage.wait(30).foe().facing), 45.0);
}

#[test]
fn a_point_with_no_way_to_it_is_given_up_at_the_wall_and_at_walking_pace() {
    let level = "enemies.foe.move = { kind = 'path', points = [[60, 5], [10, 5]] }
        spawn = [{ enemy = 'foe', at = [30, 5] }]";
    let mut stage = Stage::new(&(divided('#', 40, 0..22) + level));
    assert_at(stage.wait(30).foe().at, [35.0, 5.0]);
    assert_at(stage.wait(300).foe().at, [10.0, 5.0]);
}

#[test]
fn in_a_sealed_room_facings_and_zigzags_go_by_the_room_and_not_the_map() {
    let mut stage = Stage::new(
        "size = [200, 200]
        hero.at = [50, 30]
        enemies.foe = { face = 'centre', move.kind = 'zigzag' }
        room = [{ at = [50, 30], wave = [{ spawn = [{ enemy = 'foe', at = [70, 30] }] }] }]",
    );
    stage.until(|stage| stage.living().count() == 1);
    assert_at(stage.foe().facing, [-1.0, 0.0]);
    let depths: Vec<f32> = stage.itinerary(stage.foe()).map(|point| point.y).collect();
    assert_eq!(depths, [38.0, 48.5, 48.5]);
}
