//! What must hold on every floor of every seed.

use std::ops::Range;

use glam::Vec2;
use ironfan::check;
use ironfan::content::{Goal, Level, Prize, TICKS_PER_SECOND};
use ironfan::geom::{Router, Tile, TileMap};
use ironfan::sim::{Command, Enemy, World};
use rayon::prelude::*;

use super::{begin, floors};

/// A rule, by name, and whether a floor that has just begun keeps it.
type Guarantee = (&'static str, fn(&World) -> bool);

const GUARANTEES: [Guarantee; 5] = [
    ("it can be finished", can_be_finished),
    ("every prize can be reached", prizes_can_be_reached),
    ("every enemy has room", enemies_have_room),
    ("the way up is through a room", exit_is_guarded),
    ("the start is safe", start_is_safe),
];

fn faults(level: Level) -> Vec<String> {
    let mistakes = check::mistakes(&level);
    let run = begin(level);
    let broken = GUARANTEES.iter().filter(|(_, holds)| !holds(run.world()));
    let broken = broken.map(|(rule, _)| format!("not true: {rule}"));
    broken
        .chain(mistakes.iter().map(ToString::to_string))
        .collect()
}

fn all_reached(tiles: &TileMap, start: Vec2, mut spots: impl Iterator<Item = Vec2>) -> bool {
    let mut router = Router::default();
    spots.all(|at| tiles.fits(at) && router.connects(tiles, at, start))
}

/// Without breaking a wall, the hero can get to the exit and to every fight.
fn can_be_finished(world: &World) -> bool {
    let level = &world.level;
    let can_be_met = match level.goal {
        Some(Goal::Wards { count }) => {
            let wards = level.zone.iter().filter(|zone| zone.ward.is_some());
            level.exit.is_some() && (1..wards.count()).contains(&(count as usize))
        }
        Some(Goal::Boss) => level.spawns().any(|it| level.enemies[&it.enemy].is_boss()),
        _ => false,
    };
    let zones = level.zone.iter().map(|zone| zone.at);
    let rooms = level.room.iter().map(|room| room.at);
    let enemies = world.enemies.iter().map(|enemy| enemy.at);
    let spots = zones.chain(rooms).chain(enemies).chain(level.exit);
    can_be_met && all_reached(&world.tiles, world.hero.at, spots)
}

fn prizes_can_be_reached(world: &World) -> bool {
    let mut tiles = world.tiles.clone();
    for cell in tiles.cells() {
        if tiles.get(cell) == Tile::Cracked {
            tiles.set(cell, Tile::Ground);
        }
    }
    let written = world.level.prize.iter().map(|prize| prize.at);
    let laid = world.loot.iter().map(|loot| loot.at);
    all_reached(&tiles, world.hero.at, written.chain(laid))
}

/// Every wave has enemies, and every spawn is on ground where a body fits.
fn enemies_have_room(world: &World) -> bool {
    let mut waves = world.level.room.iter().flat_map(|room| &room.wave);
    waves.all(|wave| !wave.spawn.is_empty())
        && world.level.spawns().all(|spawn| world.tiles.fits(spawn.at))
}

/// With the sealed rooms walled up, the exit is cut off.
fn exit_is_guarded(world: &World) -> bool {
    let mut tiles = world.tiles.clone();
    for room in &world.level.room {
        for cell in tiles.cells_in(room.area()) {
            tiles.set(cell, Tile::Wall);
        }
    }
    let is_open = |exit| Router::default().connects(&tiles, world.hero.at, exit);
    !world.level.exit.is_some_and(is_open)
}

/// Nothing stirs against a hero who waits at the start, and nothing sleeps in sight of it.
fn start_is_safe(world: &World) -> bool {
    let start = world.hero.at;
    let mut later = world.clone();
    for _ in 0..TICKS_PER_SECOND {
        later.step(Command::default());
    }
    let is_calm = |enemy: &Enemy| enemy.asleep || enemy.origin.zone().is_some();
    world.tiles.fits(start)
        && world.tiles.under(start) != Tile::Hazard
        && later.enemies.iter().all(is_calm)
        && later.zones.iter().all(|zone| !zone.entered)
        && later.sealed_room().is_none()
        && later.hero.hp == world.hero.hp
}

fn assert_sound(seeds: Range<u64>) {
    let faults: Vec<String> = seeds
        .into_par_iter()
        .flat_map_iter(|seed| {
            floors(seed).flat_map(move |level| {
                let floor = format!("seed {seed}, {}", level.name);
                faults(level)
                    .into_iter()
                    .map(move |it| format!("{floor}: {it}"))
            })
        })
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_floor_of_a_few_seeds_is_sound() {
    assert_sound(0..6);
}

#[test]
#[ignore = "takes minutes without optimisation"]
fn every_floor_of_a_thousand_seeds_is_sound() {
    assert_sound(0..1_000);
}

#[test]
fn each_guarantee_notices_a_floor_that_breaks_it() {
    let spoilers: [fn(&mut Level); 5] = [
        |level| level.goal = Some(Goal::Wards { count: 9 }),
        |level| level.prize.push(Prize::default()),
        |level| level.room[0].wave[0].spawn[0].at = Vec2::ONE,
        |level| level.exit = Some(level.zone[0].at),
        |level| level.hero.at = Some(level.spawn[0].at),
    ];
    for (spoil, (rule, holds)) in spoilers.into_iter().zip(GUARANTEES) {
        let mut level = floors(0).next().unwrap();
        spoil(&mut level);
        assert!(!holds(begin(level).world()), "{rule}");
    }
}
