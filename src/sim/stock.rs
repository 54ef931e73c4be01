//! Memory that is set aside when a source of shots or a crowd appears, so that a steady tick takes
//! none. A pool holds rate times time in use, for everything that feeds it.

use super::kit::MOST_EXTRA_SHOTS;
use super::{Kit, MAX_SHOTS, Pool, Shot, TURN_LIMIT, World};
use crate::content::{Effect, EnemyKind, Hand, Stat, TICK, TICKS_PER_SECOND, Volley};

/// How many times a second a perk is taken to go off at most.
const PERK_RATE: f32 = 15.0;
/// For how many seconds a turned shot is taken to stay in use: as long as a default one does.
const TURNED_LIFE: f32 = 6.5;
/// Events, occasions and shells that there is room for whatever the floor holds.
const SPARE: usize = 256;
/// Hit lists for the swing, for lightning and for turned shots, and the most that are kept in all.
const OTHER_LISTS: usize = 64;
const MOST_LISTS: usize = 512;

/// Provides for all that the level places.
pub(super) fn for_level(world: &mut World) {
    world.router.reserve(&world.tiles);
    let level = &world.level;
    let spawned = level
        .spawns()
        .map(|spawn| (&spawn.enemy, f64::from(spawn.count)));
    // The shots of dead dwellers may still be flying when those of their successors are.
    let dwelling = level
        .zone
        .iter()
        .map(|zone| (&zone.enemy, f64::from(zone.count) * 2.0));
    let shots = spawned
        .chain(dwelling)
        .filter_map(|(id, count)| Some(hostile_shots(world, level.enemies.get(id)?) * count));
    let shots = shots.sum::<f64>() as usize;
    world.shots.enemy.grow_to(shots.min(MAX_SHOTS));
}

/// Provides for enemies that the level does not list.
pub(super) fn for_newcomers(world: &mut World) {
    let shots = world
        .kinds_at_large()
        .map(|kind| hostile_shots(world, kind));
    let shots = shots.sum::<f64>() as usize;
    make_room(&mut world.shots.enemy, shots);
}

/// Provides for what the hero has in hand and wears.
pub(super) fn for_kit(world: &mut World) {
    make_room(
        &mut world.shots.hero,
        hero_shots(&world.kit).ceil() as usize,
    );
}

/// Provides for the next tick, in which every shot may be broken and every enemy hit and killed.
pub(super) fn for_tick(world: &mut World) {
    let (bodies, shots) = (world.enemies.len(), &world.shots);
    let events = SPARE + 2 * bodies + shots.enemy.size();
    reserve(&mut world.events, events);
    reserve(&mut world.occasions, SPARE + 2 * bodies);
    reserve(&mut world.shells, SPARE);
    let lists = (shots.hero.size() + OTHER_LISTS).min(MOST_LISTS);
    world.long_lists.stock(lists, bodies);
}

fn reserve<T>(values: &mut Vec<T>, capacity: usize) {
    values.reserve(capacity.saturating_sub(values.len()));
}

/// Grows a pool to hold what is in it and `more`.
fn make_room(pool: &mut Pool<Shot>, more: usize) {
    pool.grow_to(pool.in_use().saturating_add(more).min(MAX_SHOTS));
}

/// The most shots that one enemy can have in use. At a slower pace each stays in use for longer.
fn hostile_shots(world: &World, kind: &EnemyKind) -> f64 {
    kind.shots_in_use(world.tempo() * world.pace().recip().max(1.0))
}

/// The most shots that the hero can have in use, with every boost at its height.
fn hero_shots(kit: &Kit) -> f32 {
    let in_use = |volley: &Volley, extra: f32, rate: f32| {
        let uses = (volley.lifetime.0 + volley.linger.0) * rate.min(TICKS_PER_SECOND as f32) + 2.0;
        uses * (volley.count as f32 + extra)
    };
    let extra = |hand| {
        kit.peak(hand, Stat::ExtraShots)
            .clamp(0.0, MOST_EXTRA_SHOTS as f32)
    };

    let fired = kit.weapon().map_or(0.0, |weapon| {
        let rate = kit.peak(Hand::Ranged, Stat::Haste) / weapon.every.0;
        in_use(&weapon.volley, extra(Hand::Ranged), rate)
    });
    let of_perks = kit.perks.iter().map(|live| match &live.perk.effect {
        Effect::Shots(volley) => in_use(volley, 0.0, PERK_RATE),
        _ => 0.0,
    });
    let swing = kit.fan().strike.0 + kit.fan().recover.0 / kit.peak(Hand::Fan, Stat::Haste);
    let turned = (TURN_LIMIT as f32 + kit.peak(Hand::Fan, Stat::TurnLimit)) / swing.max(TICK);
    fired + of_perks.sum::<f32>() + extra(Hand::Fan) * turned.max(0.0) * TURNED_LIFE
}
