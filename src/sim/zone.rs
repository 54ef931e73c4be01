//! Zones: circles whose dwellers patrol in peace, hunt when provoked, and are refilled.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::arrival::{self, Arrival};
use super::route::{Step, free_spot, stalk};
use super::{Enemy, Event, MAX_ENEMIES, Origin, World, loot};
use crate::content::{Attack, EnemyKind, Movement, Pattern, Routine, Seconds, Trigger, Zone};

/// How far past the leash the hero must go to have left, so that the edge does not flicker.
const LEASH_SLACK: f32 = 2.0;
/// The farthest that a dweller fires from.
const LONGEST_RANGE: f32 = 16.0;
/// The share of its range that a dweller with shots closes to.
const CLOSING: f32 = 0.9;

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

/// What a zone's dweller has besides what every enemy has.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Dweller {
    /// Where it rests.
    spot: Vec2,
    provoked: bool,
    mood: Mood,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Mood {
    Resting,
    Strolling,
    Hunting,
    Homing,
}

impl Dweller {
    pub fn is_hostile(self) -> bool {
        self.mood == Mood::Hunting
    }
}

/// It comes as if from a stroll, so the first thing that it does is rest.
pub(super) fn new_dweller(world: &World, zone: usize, spot: Vec2) -> Dweller {
    Dweller {
        spot,
        provoked: world.zones[zone].alarmed,
        mood: Mood::Strolling,
    }
}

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
    Some(Arrival::marked(
        kind,
        at,
        world.dice.direction(),
        Origin::Zone(index),
    ))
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
        let present = world
            .origins()
            .filter(|origin| origin.zone() == Some(index))
            .count();
        world.zones[index].owed = zone.count.saturating_sub(present as u32);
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

/// The zone that keeps an enemy from harm, because the hero is outside it.
pub(super) fn shelter(world: &World, enemy: &Enemy) -> Option<usize> {
    enemy
        .origin
        .zone()
        .filter(|&zone| !world.zones[zone].entered)
}

/// Answers a blow on the `index`-th enemy: it wakes, and a dweller is provoked for good.
pub(super) fn provoke(world: &mut World, index: usize) {
    let enemy = &mut world.enemies[index];
    enemy.asleep = false;
    if let (Some(dweller), Some(zone)) = (&mut enemy.dweller, enemy.origin.zone()) {
        dweller.provoked = true;
        world.zones[zone].alarmed |= world.level.zone[zone].alarm;
    }
}

/// Starts a dweller's hunt, or ends it.
pub(super) fn steer(world: &mut World, enemy: &mut Enemy, kind: &EnemyKind) {
    let (Some(dweller), Some(zone)) = (&mut enemy.dweller, enemy.origin.zone()) else {
        return;
    };
    let state = &world.zones[zone];
    dweller.provoked |= state.alarmed;
    let hunts = dweller.provoked && state.entered && world.hero.is_alive();
    if hunts && dweller.mood != Mood::Hunting {
        dweller.mood = Mood::Hunting;
        enemy.route.begin(hunt(world, enemy, enemy.routine(kind)));
        enemy.guns.iter_mut().for_each(|gun| gun.prime());
    } else if !hunts && dweller.mood == Mood::Hunting {
        dweller.mood = Mood::Homing;
        enemy.route.begin(Step::Walk {
            to: dweller.spot,
            roams: true,
        });
    }
}

/// A dweller that rams keeps its lunge. Any other chases until it can attack.
fn hunt(world: &World, enemy: &Enemy, routine: &Routine) -> Step {
    if let Movement::Lunge(lunge) = routine.movement()
        && routine
            .attack
            .0
            .iter()
            .any(|attack| attack.pattern == Pattern::Ram)
    {
        return stalk(world, enemy, lunge, lunge.pause.ticks());
    }
    let ranges = routine.attack.0.iter().map(|attack| match attack.pattern {
        Pattern::Sector(_) | Pattern::Suicide(_) => 0.0,
        _ => firing_range(attack) * CLOSING,
    });
    Step::Chase {
        distance: ranges.reduce(f32::min).unwrap_or(0.0),
    }
}

/// From how near the hero a dweller uses a ranged attack.
pub(super) fn firing_range(attack: &Attack) -> f32 {
    let carry = match &attack.pattern {
        Pattern::Laser(laser) => laser.length,
        pattern if pattern.shots() > 0 && attack.speed > 0.0 && attack.acceleration <= 0.0 => {
            attack.speed * attack.lifetime.0
        }
        _ => LONGEST_RANGE,
    };
    carry.min(LONGEST_RANGE)
}

/// What a dweller does now that its last step is over.
pub(super) fn next_step(world: &mut World, enemy: &mut Enemy, routine: &Routine) -> Step {
    let (Some(dweller), Some(zone)) = (&mut enemy.dweller, enemy.origin.zone()) else {
        return Step::Stand;
    };
    let Zone {
        at,
        roam_radius,
        rest: [least, most],
        ..
    } = world.level.zone[zone];
    match dweller.mood {
        Mood::Hunting => hunt(world, enemy, routine),
        Mood::Resting => {
            dweller.mood = Mood::Strolling;
            dweller.spot = free_spot(world, enemy.at, |world| world.dice.within(at, roam_radius));
            Step::Walk {
                to: dweller.spot,
                roams: true,
            }
        }
        Mood::Strolling | Mood::Homing => {
            if std::mem::replace(&mut dweller.mood, Mood::Resting) == Mood::Homing {
                enemy.hp = enemy.max_hp;
            }
            Step::Rest {
                ticks: Seconds(world.dice.between(least.0, most.0)).ticks().max(1),
            }
        }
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
