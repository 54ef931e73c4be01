//! How enemies come to be on the floor: at the start, on a timer, on a death, or when summoned.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::boss::BossState;
use super::dweller::Dweller;
use super::route::Route;
use super::spot::{foothold, free_spot};
use super::{Enemy, Event, Origin, World, mind, stock};
use crate::content::{Movement, Seconds, Spawn, Summon, Wake};
use crate::geom::heading;

/// How long the ground is marked before an enemy appears on it.
pub const MARK_TICKS: u32 = Seconds(1.0).ticks();
/// Summons stop at this many enemies, far above what a checked level can place.
pub const MAX_ENEMIES: usize = 20_000;

/// An enemy that is yet to appear.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrival {
    /// Its kind's index in the level's `enemies`.
    pub kind: usize,
    /// Where it will appear.
    pub at: Vec2,
    /// What sends it.
    pub origin: Origin,
    pub(super) facing: Vec2,
    /// Ticks until it appears. They do not count down while it is `waiting` for a death.
    pub(super) left: u32,
    pub(super) waiting: bool,
}

impl Arrival {
    /// One whose mark appears now.
    pub(super) fn marked(kind: usize, at: Vec2, facing: Vec2, origin: Origin) -> Self {
        Self {
            kind,
            at,
            origin,
            facing,
            left: MARK_TICKS + 1,
            waiting: false,
        }
    }

    /// While its place is marked on the ground, how far the mark has come, from 0 to 1.
    pub fn mark(&self) -> Option<f32> {
        let marked = !self.waiting && self.left <= MARK_TICKS;
        marked.then(|| 1.0 - self.left as f32 / MARK_TICKS as f32)
    }
}

/// Places the level's own spawns.
pub(super) fn populate(world: &mut World) {
    let level = world.level.clone();
    for (index, spawn) in level.spawn.iter().enumerate() {
        schedule(world, spawn, Origin::Spawn(index));
    }
}

/// Lines up the enemies of a spawn. Those that are due when the floor begins appear at once.
pub(super) fn schedule(world: &mut World, spawn: &Spawn, origin: Origin) {
    let Some(kind) = world.level.enemies.get_index_of(&spawn.enemy) else {
        return;
    };
    let waiting = spawn.after_death.is_some();
    let at_start = world.tick == 0 && !waiting && spawn.after.ticks() == 0;
    // A formation keeps its gaps: all of it waits for the mark of its first.
    let first = if at_start && spawn.gap.ticks() == 0 {
        0
    } else {
        spawn.after.ticks().max(MARK_TICKS)
    };
    for index in 0..spawn.count.min(MAX_ENEMIES as u32) {
        let at = spawn.at + spawn.spacing * index as f32;
        let left = first.saturating_add(Seconds(spawn.gap.0 * index as f32).ticks());
        let arrival = Arrival {
            kind,
            at,
            origin,
            facing: heading(spawn.facing),
            left,
            waiting,
        };
        match left {
            0 => appear(world, arrival),
            // One that is lined up during a tick is counted down in that tick too.
            _ => world.arrivals.push(Arrival {
                left: left.saturating_add((world.tick > 0).into()),
                ..arrival
            }),
        }
    }
}

/// Starts the clocks of the spawns that have nothing left to wait for.
pub(super) fn release_waiting(world: &mut World) {
    // The members of a formation lie side by side, and share one answer.
    let mut last = None;
    for index in 0..world.arrivals.len() {
        let Arrival {
            origin, waiting, ..
        } = world.arrivals[index];
        if waiting {
            let known = last.filter(|&(other, _)| other == origin);
            let answer = known.unwrap_or_else(|| (origin, must_wait(world, origin)));
            (world.arrivals[index].waiting, last) = (answer.1, Some(answer));
        }
    }
}

/// Whether anything is left of the tag that a spawn waits for. A wave waits only for what is shut
/// in with it, or its room could never open.
fn must_wait(world: &World, origin: Origin) -> bool {
    let level = &world.level;
    let Some(tag) = origin
        .spawn(level)
        .and_then(|spawn| spawn.after_death.as_ref())
    else {
        return false;
    };
    let mut tagged = world
        .roll()
        .filter(|(other, _)| other.tag(level) == Some(tag));
    if let Some(room) = origin.room() {
        let ground = level.room[room].area();
        return tagged.any(|(other, at)| other.room() == Some(room) || ground.contains(at));
    }
    tagged.next().is_some() || world.unsent().any(|spawn| spawn.tag.as_ref() == Some(tag))
}

/// Marks the ground for those whom an enemy calls: its servants, or what is left of it if it is dead.
pub(super) fn summon(world: &mut World, master: &Enemy, summon: &Summon) {
    let Some(kind) = world.level.enemies.get_index_of(&summon.enemy) else {
        return;
    };
    let room = master.origin.room();
    let (origin, allowed) = if master.is_alive() {
        let origin = Origin::Summons {
            master: master.id,
            room,
        };
        (origin, summon.limit.saturating_sub(world.headcount(origin)))
    } else {
        let endless = master.origin.is_endless() || master.dweller.is_some();
        (Origin::Remains { endless, room }, summon.count)
    };
    let space = MAX_ENEMIES.saturating_sub(world.enemies.len() + world.arrivals.len());
    let ground = master.confines();
    for _ in 0..summon.count.min(allowed).min(space as u32) {
        let at = free_spot(world, foothold(world, master), |world| {
            ground.clamp(master.at + world.dice.direction() * summon.radius)
        });
        world
            .arrivals
            .push(Arrival::marked(kind, at, master.facing, origin));
    }
}

/// Counts the arrivals down, and brings on those whose time has come.
pub(super) fn arrive(world: &mut World) {
    // Once for all who were called in this tick, since it looks at every enemy.
    let is_newly_called = |it: &Arrival| it.origin.is_called() && it.left > MARK_TICKS;
    if world.arrivals.iter().any(is_newly_called) {
        stock::for_newcomers(world);
    }
    let mut arrivals = std::mem::take(&mut world.arrivals);
    arrivals.retain_mut(|arrival| {
        arrival.left = arrival.left.saturating_sub((!arrival.waiting).into());
        if arrival.left == 0 {
            appear(world, *arrival);
        }
        arrival.left > 0
    });
    world.arrivals = arrivals;
}

/// Makes an enemy of an arrival.
pub(super) fn appear(world: &mut World, arrival: Arrival) {
    let level = world.level.clone();
    let Arrival {
        at, origin, facing, ..
    } = arrival;
    let (kind, spawn) = (&level.enemies[arrival.kind], origin.spawn(&level));
    let hp = kind.hp * level.toughness * world.rules.odds.toughness;
    let room = origin.room().and_then(|room| level.room.get(room));
    let mut enemy = Enemy {
        id: world.new_id(),
        kind: arrival.kind,
        origin,
        at,
        facing,
        front: facing,
        radius: kind.radius,
        hp,
        max_hp: hp,
        asleep: spawn.is_some_and(|spawn| spawn.wake == Wake::Sight),
        bounds: room.map_or(world.tiles.area(), |room| room.area()),
        route: Route::new(at, spawn.is_some_and(|spawn| spawn.mirror)),
        boss: kind.is_boss().then(BossState::default),
        dweller: origin
            .zone()
            .map(|zone| Dweller::new(at, &world.zones[zone])),
        ..Enemy::default()
    };
    let routine = enemy.routine(kind);
    let rooted = *enemy.movement(&level) == Movement::Fixed && enemy.dweller.is_none();
    enemy.give = if rooted || enemy.is_boss() {
        0.0
    } else {
        kind.weight.recip()
    };
    enemy.facing = mind::wanted_facing(world, &enemy, routine, true);
    enemy.begin_routine(kind, world.tempo());
    if world.tick > 0 {
        world.events.push(Event::Appeared {
            enemy: enemy.id,
            at,
        });
    }
    world.enemies.push(enemy);
}
