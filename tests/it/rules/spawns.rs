//! When enemies appear, and when they wake.

use ironfan::sim::{EnemyState, Event};

use super::stage::*;

fn appearances(stage: &Stage) -> Vec<u64> {
    stage.ticks_of(|event| matches!(event, Event::Appeared { .. }))
}

fn is_marked(stage: &Stage) -> bool {
    stage
        .arrivals
        .iter()
        .any(|arrival| arrival.mark().is_some())
}

fn spawning(spawns: &str) -> Stage {
    Stage::new(&format!(
        "hero.at = [40, 22]\nenemies.foe.hp = 2\nspawn = [{spawns}]"
    ))
}

#[test]
fn a_spawn_is_there_at_tick_0_or_is_marked_for_the_second_before_it_appears() {
    let mut stage =
        spawning("{ enemy = 'foe', at = [9, 9] }, { enemy = 'foe', at = [20, 9], after = 3 }");
    assert_eq!(stage.enemies.len(), 1);
    assert_eq!(stage.until(is_marked), 120);
    assert_eq!(appearances(stage.wait(100)), [180]);
}

#[test]
fn a_formation_keeps_its_gaps_and_its_spacing() {
    let mut stage = spawning(
        "{ enemy = 'foe', at = [9, 9], after = 0.2, count = 3, gap = 0.5, spacing = [4, 1] }",
    );
    assert_eq!(appearances(stage.wait(200)), [60, 90, 120]);
    assert_at(stage.enemies[2].at, [17.0, 11.0]);
}

#[test]
fn a_spawn_waits_for_the_death_of_everything_with_a_tag() {
    let mut stage = spawning(
        "{ enemy = 'foe', at = [45, 22], tag = 'gate', count = 2, spacing = [-10, 0] },
        { enemy = 'foe', at = [9, 9], after_death = 'gate' }",
    );
    assert!(!is_marked(stage.tap(aimed(SWING, 0.0)).wait(199)));
    assert!(is_marked(stage.tap(aimed(SWING, 180.0))));
    assert_eq!(appearances(stage.wait(100)), [261]);
}

#[test]
fn an_enemy_is_awake_at_any_distance_unless_it_wakes_on_sight() {
    let level = |wake| {
        format!(
            "size = [200, 44]
            hero.at = [10, 22]
            enemies.foe.move.kind = 'rush'
            spawn = [{{ enemy = 'foe', at = [70, 22], wake = '{wake}' }}]"
        )
    };
    assert_at(Stage::new(&level("always")).wait(60).foe().at, [60.0, 22.0]);
    let mut stage = Stage::new(&level("sight"));
    // After 59 ticks the hero is at 35.6, still more than 34 units away.
    assert_eq!(stage.play(walk(1.0, 0.0), 59).foe().state, EnemyState::Idle);
    assert_eq!(stage.play(walk(1.0, 0.0), 2).foe().state, EnemyState::Chase);
}

#[test]
fn a_summoner_keeps_to_its_limit_and_its_servants_earn_nothing() {
    let summoner = "hp = 99\nattack = { kind = 'summon', enemy = 'imp', every = 1, limit = 3, radius = 3 }\n[enemies.imp]\nhp = 1";
    let mut stage = Stage::duel([100.0, 100.0], summoner);
    assert_eq!(appearances(stage.wait(600)), [120, 120, 180]);
    stage
        .play(aimed(SWING, 0.0), 22)
        .play(aimed(SWING, 120.0), 22)
        .play(aimed(SWING, 240.0), 22);
    assert!(stage.count(|event| matches!(event, Event::Killed { .. })) >= 3);
    assert_eq!(stage.hero.tally.score, 0);
}

#[test]
fn a_splitter_leaves_its_parts_and_a_last_volley() {
    let splitter = "hp = 1
        on_death = [{ kind = 'summon', enemy = 'part', count = 3 }, { kind = 'orbit', count = 8 }]
        [enemies.part]";
    let mut stage = Stage::duel([95.0, 100.0], splitter);
    assert_eq!(stage.tap(SWING).flying().len(), 8);
    assert_eq!(stage.wait(70).living().count(), 3);
}

#[test]
fn no_id_is_used_twice_on_a_floor() {
    let mut stage = Stage::duel(
        [10.0, 10.0],
        "attack = { kind = 'orbit', every = 0.5, count = 5, lifetime = 0.2 }",
    );
    let mut ids = std::collections::BTreeSet::from([stage.foe().id]);
    for _ in 0..20 {
        assert_eq!(
            stage
                .wait(30)
                .flying()
                .iter()
                .filter(|shot| ids.insert(shot.id))
                .count(),
            5
        );
    }
}

#[test]
fn an_enemy_leaves_when_its_time_is_up_even_in_its_sleep() {
    let mut stage = spawning("{ enemy = 'foe', at = [2, 2], wake = 'sight', until = 1 }");
    assert_eq!(stage.until(|stage| stage.enemies.is_empty()), 60);
}

#[test]
fn a_limit_holds_for_each_summoner_when_several_summon_twice_in_one_tick() {
    let mut stage = Stage::new(
        "enemies.imp = {}
        enemies.foe.attack = [
          { kind = 'summon', enemy = 'imp', every = 1, limit = 3 },
          { kind = 'summon', enemy = 'imp', every = 1, limit = 3 },
        ]
        spawn = [{ enemy = 'foe', at = [20, 22], count = 2, spacing = [40, 0] }]",
    );
    assert_eq!(stage.wait(60).arrivals.len(), 2 * 3);
    assert_eq!(stage.wait(300).living().count(), 2 + 2 * 3);
}
