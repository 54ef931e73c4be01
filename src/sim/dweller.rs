//! A zone's dwellers: they rest and stroll in peace, hunt when provoked, and go home to heal.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::gun::Gun;
use super::route::Step;
use super::spot::free_spot;
use super::{Enemy, World, ZoneState, charge};
use crate::content::{Attack, EnemyKind, Movement, Pattern, Routine, Seconds, Zone};

/// The farthest that a dweller fires from.
const LONGEST_RANGE: f32 = 16.0;
/// The share of its range that a dweller with shots closes to.
const CLOSING: f32 = 0.9;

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
    /// It comes as if from a stroll, so the first thing that it does is rest.
    pub fn new(spot: Vec2, zone: &ZoneState) -> Self {
        Self {
            spot,
            provoked: zone.alarmed,
            mood: Mood::Strolling,
        }
    }

    pub fn is_hostile(self) -> bool {
        self.mood == Mood::Hunting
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
        enemy.guns.iter_mut().for_each(Gun::prime);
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
    let rams = routine.attack.0.iter().any(|it| it.pattern == Pattern::Ram);
    if rams && let Movement::Lunge(lunge) = routine.movement() {
        return charge::stalk(world, enemy, lunge, lunge.pause.ticks());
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
