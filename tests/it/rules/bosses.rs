//! Bosses: phases that change with health, each cycling through its own patterns.

use ironfan::sim::{Event, Status};

use super::stage::*;

const BOSS: &str = "hp = 10
    [[enemies.foe.phases]]
    patterns = [
      { move.kind = 'infinity', attack = { kind = 'front', every = 1 } },
      { seconds = 2, attack = { kind = 'orbit', count = 7, every = 1.5 } },
    ]
    [[enemies.foe.phases]]
    at = 0.5
    patterns = [{ move = { kind = 'path', points = [[100, 50]] }, attack = { kind = 'angle', every = 1 } }]";

#[test]
fn a_boss_begins_its_next_pattern_when_its_path_or_its_time_ends() {
    // The figure of eight is 8 legs' worth of 7.21 units: 5.77 s, or 347 ticks.
    let mut stage = Stage::duel([10.0, 190.0], BOSS);
    assert_eq!(
        stage.wait(530).volleys(),
        [60, 120, 180, 240, 300, 347 + 90, 347 + 120 + 60]
    );
}

#[test]
fn a_phase_begins_at_its_share_of_health_and_replaces_the_old_path() {
    let mut stage = Stage::duel([10.0, 190.0], BOSS);
    stage.wait(70).enemies[0].hp = 5.1;
    assert_eq!(
        (stage.wait(1).foe().phase(), stage.flying().len()),
        (Some(0), 1)
    );
    stage.enemies[0].hp = 5.0;
    assert!(
        stage
            .wait(1)
            .events()
            .contains(&Event::Phase { enemy: 1, phase: 1 })
    );
    assert!(stage.flying().is_empty());
    stage.until(|stage| !stage.flying().is_empty());
    assert_eq!(
        (stage.flying().len(), stage.foe().waypoint()),
        (5, Some([100.0, 50.0].into()))
    );
}

#[test]
fn a_guard_scales_each_source_of_damage() {
    let mut stage = Stage::duel_with(
        [95.0, 100.0],
        "hp = 20\nguard = { fan = 0.5, ranged = 3 }",
        "kind = 'weapon'",
    );
    assert_eq!(stage.tap(SWING).foe().hp, 19.0);
    assert_eq!(stage.tap(FIRE).wait(20).foe().hp, 16.0);
}

#[test]
fn servants_can_shelter_a_boss_and_fall_with_it() {
    let level = "goal.kind = 'boss'
        hero.at = [35, 22]
        spawn = [{ enemy = 'foe', at = [40, 22] }]
        enemies.imp = {}
        [enemies.foe]
        hp = 3
        guard.escorted = 0.25
        phases = [{ patterns = [{ attack = { kind = 'summon', enemy = 'imp', every = 1, radius = 18 } }] }]";
    let mut stage = Stage::new(level);
    assert_eq!(stage.tap(SWING).foe().hp, 1.0);
    assert_eq!(stage.wait(130).tap(aimed(SWING, 0.0)).foe().hp, 0.5);
    stage.wait(30).tap(aimed(SWING, 0.0));
    assert_eq!(stage.status(), Status::Cleared);
    assert_eq!(
        (stage.wait(1).living().count(), stage.arrivals.len()),
        (0, 0)
    );
}

#[test]
fn a_boss_that_passes_or_visits_ends_where_it_can_be_reached() {
    for (movement, start) in [("pass", "[40, 5]"), ("visit", "[40, -6]")] {
        let mut stage = Stage::new(&format!(
            "enemies.foe = {{ flies = true, phases = [{{ patterns = [{{ move.kind = '{movement}' }}] }}] }}
            spawn = [{{ enemy = 'foe', at = {start} }}]"
        ));
        let at = stage.wait(900).foe().at;
        assert!(stage.tiles.fits(at), "{movement}: {at}");
    }
}

#[test]
fn the_goal_waits_for_a_boss_of_a_later_wave() {
    let mut stage = Stage::new(
        "goal.kind = 'boss'
        enemies.foe = { hp = 2, phases = [{}] }
        [[room]]
        at = [40, 22]
        wave = [{ spawn = [{ enemy = 'foe', at = [45, 22] }] }, { spawn = [{ enemy = 'foe', at = [45, 22] }] }]",
    );
    assert_eq!(stage.wait(70).tap(SWING).wait(70).status(), Status::Playing);
    assert_eq!(stage.tap(SWING).status(), Status::Cleared);
}
