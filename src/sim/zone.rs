//! Zones: circles that keep a number of dwellers, until enough kills break their ward.

use serde::{Deserialize, Serialize};

use super::arrival::{self, Arrival};
use super::spot::free_spot;
use super::{Enemy, Event, MAX_ENEMIES, Origin, World, loot};
use crate::content::{Trigger, Zone};

/// How far past the leash the hero must go to have left, so that the edge does not flicker.
const LEASH_SLACK: f32 = 2.0;

/// How a zone stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ZoneState {
    /// Whether the hero is in it.
    pub entered: bool,
    /// Whether its alarm has been raised.
    pub alarmed: bool,
    /// Whether its ward is broken.
    pub broken: bool,
    /// Dwellers that the hero has killed.
    pub kills: u32,
    /// Dwellers found missing at the last count, and not yet sent for.
    owed: u32,
    /// Ticks until the next may be sent for.
    refill_wait: u32,
}

/// Fills every zone, as the floor begins.
pub(super) fn populate(world: &mut World) {
    let level = world.level.clone();
    for (index, zone) in level.zone.iter().enumerate() {
        world.zones[index].entered = world.hero.at.distance(zone.at) <= zone.leash_radius;
        for _ in 0..zone.count.min(MAX_ENEMIES as u32) {
            if let Some(arrival) = newcomer(world, index, zone) {
                arrival::appear(world, arrival);
            }
        }
    }
}

fn newcomer(world: &mut World, index: usize, zone: &Zone) -> Option<Arrival> {
    let kind = world.level.enemies.get_index_of(&zone.enemy)?;
    let at = free_spot(world, zone.at, |world| {
        world.dice.within(zone.at, zone.spawn_radius)
    });
    let facing = world.dice.direction();
    Some(Arrival::marked(kind, at, facing, Origin::Zone(index)))
}

/// Notes which zones the hero is in, and refills them.
pub(super) fn watch(world: &mut World) {
    let level = world.level.clone();
    for (index, zone) in level.zone.iter().enumerate() {
        let state = &mut world.zones[index];
        let slack = if state.entered { LEASH_SLACK } else { 0.0 };
        state.entered = world.hero.at.distance(zone.at) <= zone.leash_radius + slack;
        if !state.broken {
            refill(world, index, zone);
        }
    }
}

fn refill(world: &mut World, index: usize, zone: &Zone) {
    let state = world.zones[index];
    let interval = if state.alarmed {
        zone.refill_every
    } else {
        zone.check_every
    };
    if world.tick.is_multiple_of(interval.ticks().max(1).into()) {
        let present = world.headcount(Origin::Zone(index));
        world.zones[index].owed = zone.count.saturating_sub(present);
    }
    let state = &mut world.zones[index];
    state.refill_wait = state.refill_wait.saturating_sub(1);
    if state.owed > 0 && state.refill_wait == 0 {
        state.owed -= 1;
        state.refill_wait = zone.refill_every.ticks();
        let arrival = newcomer(world, index, zone);
        world.arrivals.extend(arrival);
    }
}

/// Counts a kill towards its zone's ward, if it has one, and returns whether it is still rewarded.
pub(super) fn count_kill(world: &mut World, enemy: &Enemy) -> bool {
    let Some(index) = enemy.origin.zone() else {
        return true;
    };
    let (zone, state) = (&world.level.zone[index], &mut world.zones[index]);
    state.kills += 1;
    let rewarded = state.kills <= zone.rewarded_kills();
    if !state.broken && zone.ward.is_some_and(|ward| state.kills >= ward) {
        state.broken = true;
        world
            .arrivals
            .retain(|arrival| arrival.origin != enemy.origin);
        world.events.push(Event::WardBroken { zone: index });
        loot::unlock(world, index);
        world.occur_at_hero(Trigger::Clear);
    }
    rewarded
}
