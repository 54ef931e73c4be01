//! The same level, seed and commands give the same game: again, after a save, and in every build.

use ironfan::geom::Tile;
use ironfan::sim::{Command, World};
use serde_json::json;

use super::stage::*;

/// A little of everything that uses chance, a sine or a search, and nothing from the catalog.
fn everything(seed: u64) -> Stage {
    let level = "
        hero = { at = [30, 22], hp = 500, items = ['bow', 'charm'] }
        items.bow = { kind = 'weapon', draw = 0.3, ammo = 0, homing = 90, bounces = 2, pierce = true }
        items.charm = { kind = 'charm', perks = [{ on = 'hit', chance = 0.5, do = { kind = 'lightning', jumps = 2, damage = 1 } }] }
        enemies.hunter = { hp = 30, coins = 2.5, move.kind = 'rush', face = 'hero', turn = 200, attack.kind = 'sector' }
        enemies.weaver = { hp = 40, move.kind = 'wander', attack = { kind = 'wave', every = 0.2, curve = 20, scatter = 4 } }
        enemies.caller = { hp = 40, move.kind = 'blink', attack = [{ kind = 'summon', enemy = 'imp' }, { kind = 'mortar', count = 3 }] }
        enemies.imp.attack.kind = 'suicide'
        enemies.guard = { move.kind = 'strafe', attack = { kind = 'orbit', count = 7, spin = 13 } }
        spawn = [{ enemy = 'hunter', at = [60, 5] }, { enemy = 'weaver', at = [20, 10] }, { enemy = 'caller', at = [10, 30] }]
        zone = [{ enemy = 'guard', at = [25, 25], rest = [0, 2], alarm = true }]
        room = [{ at = [62, 22], size = [34, 42], rewards = [], wave = [{ spawn = [{ enemy = 'guard', at = [70, 9], count = 3 }] }] }]";
    Stage::seeded(&(divided('%', 40, 0..16) + level), seed)
}

fn command(tick: u64) -> Command {
    let [x, y] = [[1.0, 0.3], [-0.6, 1.0], [1.0, -0.8], [-1.0, -0.4]][(tick / 70 % 4) as usize];
    let mut command = walk(x, y);
    command.buttons.swing = tick.is_multiple_of(31);
    command.buttons.fire = tick % 50 < 25;
    command.buttons.dash = tick.is_multiple_of(97);
    command
}

fn play(world: &mut World, ticks: u64) -> u64 {
    for _ in 0..ticks {
        world.step(command(world.tick));
    }
    world.checksum()
}

#[test]
fn the_checksum_is_the_same_in_every_build_and_on_every_platform() {
    insta::assert_snapshot!(format!("{:016x}", play(&mut everything(7), 1800)));
}

#[test]
fn another_seed_or_another_command_gives_another_game() {
    let usual = play(&mut everything(7), 300);
    assert_eq!(play(&mut everything(7), 300), usual);
    assert_ne!(play(&mut everything(8), 300), usual);
    assert_ne!(play(everything(7).tap(walk(0.0, 0.01)), 299), usual);
}

#[test]
fn saving_and_loading_at_any_tick_changes_nothing() {
    let (mut straight, mut saved) = (everything(3), everything(3).clone());
    let mut met = (false, false, false);
    for _ in 0..130 {
        saved = rmp_serde::from_slice(&rmp_serde::to_vec_named(&saved).unwrap()).unwrap();
        assert_eq!(
            play(&mut saved, 17),
            play(&mut straight, 17),
            "at tick {}",
            saved.tick
        );
        met.0 |= saved.sealed_room().is_some();
        met.1 |= saved.hero.draw.is_some();
        met.2 |= saved.tiles.sees([39.0, 1.0].into(), [42.0, 1.0].into());
    }
    assert_eq!(
        met,
        (true, true, true),
        "a sealed room, a drawn bow and a breach were saved"
    );
}

#[test]
fn a_save_that_play_could_not_have_made_is_refused() {
    let mut world = everything(3).clone();
    play(&mut world, 200);
    let whole = serde_json::to_value(&world).unwrap();
    assert!(serde_json::from_value::<World>(whole.clone()).is_ok());
    for (place, value) in [
        ("/enemies/0/kind", json!(99)),
        ("/enemies/0/origin", json!({ "zone": 1 })),
        (
            "/enemies/0/origin",
            json!({ "summons": { "master": 1, "room": 1 } }),
        ),
        ("/enemies/0/guns/0/every", json!(0)),
        ("/enemies/0/guns/0/timer", json!(i64::MAX)),
        (
            "/shots/enemy/0/side",
            json!({ "hostile": { "owner": 1, "kind": 99 } }),
        ),
        ("/pack/0/place", json!({ "socket": 9 })),
        ("/rooms", json!([])),
    ] {
        let mut forged = whole.clone();
        *forged.pointer_mut(place).expect(place) = value;
        assert!(serde_json::from_value::<World>(forged).is_err(), "{place}");
    }
    world.enemies[0].at.x = f32::NAN;
    let saved = rmp_serde::to_vec_named(&world).unwrap();
    assert!(rmp_serde::from_slice::<World>(&saved).is_err());
}

#[test]
fn a_cracked_wall_that_a_gate_cut_in_two_is_saved_half_down() {
    let level = "hero.at = [36, 22]
        enemies.foe = {}
        room = [{ at = [40, 22], size = [40, 20], wave = [{ spawn = [{ enemy = 'foe', at = [25, 22] }] }] }]";
    let mut stage = Stage::new(&(divided('%', 40, 0..22) + level));
    stage.wait(1).tap(aimed(SWING, 0.0));
    let saved: World = rmp_serde::from_slice(&rmp_serde::to_vec_named(&*stage).unwrap()).unwrap();
    let [inside, outside] = [22, 2].map(|y| saved.tiles.get([40, y].into()));
    assert_eq!((inside, outside), (Tile::Ground, Tile::Cracked));
}
