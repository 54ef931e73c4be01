//! No dead ends: every room can open, and every enemy and prize can be got at.

use ironfan::sim::{Event, RoomState};

use super::stage::*;

/// A hero who is shut in at once, in a room from x = 20 to 60, with `waves` of foes.
fn shut_in(keys: &str, waves: &[&str]) -> Stage {
    let waves: Vec<String> = waves
        .iter()
        .map(|wave| format!("{{ spawn = [{wave}] }}"))
        .collect();
    Stage::new(&format!(
        "{keys}
        enemies.foe.hp = 2
        room = [{{ at = [40, 22], size = [40, 40], wave = [{}] }}]",
        waves.join(", ")
    ))
}

const TAGGED: &str = "{ enemy = 'foe', at = [45, 22], tag = 'key' }";
const WAITING: &str = "{ enemy = 'foe', at = [45, 22], after_death = 'key' }";

#[test]
fn a_wave_does_not_wait_for_a_tag_that_is_dead_unsent_or_shut_out() {
    let outside = "spawn = [{ enemy = 'foe', at = [5, 22], tag = 'key' }]";
    for mut stage in [
        shut_in("", &[TAGGED, WAITING]),
        shut_in("", &[WAITING, TAGGED]),
        shut_in(outside, &[WAITING]),
    ] {
        assert_eq!(stage.play(SWING, 400).rooms, [RoomState::Cleared]);
    }
}

#[test]
fn a_wave_waits_for_a_tag_of_its_own() {
    let mut stage = shut_in("", &[&format!("{WAITING}, {TAGGED}")]);
    assert_eq!(stage.wait(400).living().count(), 1);
    assert_eq!(stage.tap(SWING).wait(70).living().count(), 1);
}

#[test]
fn a_spawn_waits_for_the_waves_that_are_yet_to_bring_its_tag() {
    let last = "spawn = [{ enemy = 'foe', at = [5, 22], after_death = 'key' }]";
    let mut stage = shut_in(last, &[TAGGED, TAGGED]);
    assert_eq!(stage.wait(70).tap(SWING).wait(200).living().count(), 1);
    assert_at(stage.tap(SWING).wait(70).foe().at, [5.0, 22.0]);
}

#[test]
fn no_push_buries_a_flier_in_a_wall() {
    let level = "hero = { at = [30, 22], bombs = 1 }
        enemies.foe = { flies = true, move = { kind = 'path', points = [[37, 22]] } }
        spawn = [{ enemy = 'foe', at = [37, 22] }]";
    let wall = divided('#', 40, 0..22).replace("#...............", "################");
    let mut stage = Stage::new(&(wall + level));
    let at = stage.wait(1).tap(GALE).wait(60).foe().at;
    assert!(at.x > 38.0 && stage.tiles.sees(stage.hero.at, at), "{at}");
}

/// A room whose last ten units, up to its east gate at x = 60, are water.
fn flooded(kind: &str) -> Stage {
    let lake = divided('~', 50, 0..22).replace("~.........", "~~~~~~~~~~");
    let keys = format!("{lake}hero.at = [40, 22]\nenemies.bat = {{ flies = true, {kind} }}");
    shut_in(&keys, &["{ enemy = 'bat', at = [59, 22] }"])
}

#[test]
fn one_that_hovers_by_a_gate_blinks_and_summons_inside_it() {
    for kind in [
        "move.kind = 'blink'",
        "attack = { kind = 'summon', enemy = 'foe' }",
    ] {
        let mut stage = flooded(kind);
        let on_land = |stage: &Stage| stage.living().any(|enemy| enemy.at.x < 50.0);
        stage.until(on_land);
        assert!(stage.living().all(|enemy| enemy.at.x < 60.0), "{kind}");
    }
}

#[test]
fn what_falls_beyond_water_is_left_where_the_hero_can_walk() {
    let level = "hero = { at = [30, 22], items = ['darts'] }
        enemies.foe = { hp = 1, coins = 3 }
        spawn = [{ enemy = 'foe', at = [60, 22] }]";
    let mut stage = Stage::new(&(divided('~', 40, 0..22) + level));
    stage.tap(FIRE).wait(60).play(walk(1.0, 0.0), 60);
    assert_eq!(stage.hero.coins, 3);
}

#[test]
fn the_rewards_of_a_narrow_room_lie_inside_it() {
    let mut stage =
        Stage::new("room = [{ at = [40, 22], size = [12, 40], rewards = [{}, {}, {}] }]");
    stage.until(|stage| stage.events().contains(&Event::Opened { room: 0 }));
    let places: Vec<f32> = stage.loot.iter().map(|loot| loot.at.x).collect();
    assert_eq!(places, [36.0, 40.0, 44.0]);
}
