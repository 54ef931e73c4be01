//! Charges: the warned dashes of a lunge or a suicide, in which an enemy's body is its weapon.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::route::Step;
use super::{Cause, Enemy, Event, HERO_RADIUS, Means, World, damage, footwork};
use crate::content::{EnemyKind, Lunge, Routine, Seconds, TICK};
use crate::geom::first_touch;

/// The share of a lunge's length within which it is begun.
const LUNGE_RANGE: f32 = 0.8;
/// For this long before a charge its direction is fixed, so that a sidestep works.
const LOCK: u32 = Seconds(0.25).ticks();
/// A suicide that misses runs on to this many times its range, and then stands for a while.
const OVERSHOOT: f32 = 1.8;
const WINDED: u32 = Seconds(0.5).ticks();

/// A straight dash.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Charge {
    pub direction: Vec2,
    pub speed: f32,
    /// The distance that is left.
    pub distance: f32,
    /// Ticks for which it stands afterwards.
    rest: u32,
}

impl Charge {
    /// Begins a warning of `ticks`.
    pub fn wind_up(self, world: &World, enemy: &mut Enemy, ticks: u32) {
        let charge = self.aimed(world, enemy);
        enemy.route.begin(Step::WindUp { ticks, charge });
    }

    /// Spends a tick of the warning.
    pub fn hold(self, world: &World, enemy: &mut Enemy, ticks: u32) {
        let left = ticks.saturating_sub(enemy.route.age);
        if left == 0 {
            enemy.route.begin(Step::Charge(self));
        } else if left > LOCK {
            let charge = self.aimed(world, enemy);
            enemy.route.step = Step::WindUp { ticks, charge };
        }
    }

    /// Spends `time` seconds of the dash. A wall ends it.
    pub fn dash(mut self, world: &World, enemy: &mut Enemy, kind: &EnemyKind, time: f32) {
        let (from, length) = (enemy.at, self.distance.min(self.speed * time));
        footwork::shift(world, enemy, kind, self.direction * length);
        if kind.flies {
            enemy.at = enemy.confines().clamp(enemy.at);
        }
        self.distance -= length;
        let stopped = (enemy.at - from).dot(self.direction) <= length / 2.0;
        if stopped || self.distance <= 0.0 {
            enemy.route.begin(Step::Rest { ticks: self.rest });
        } else {
            enemy.route.step = Step::Charge(self);
        }
    }

    fn aimed(self, world: &World, enemy: &Enemy) -> Self {
        let direction = world.towards_hero(enemy.at, self.direction);
        Self { direction, ..self }
    }
}

/// The approach to one lunge, after which the enemy stands for `rest` ticks.
pub(super) fn stalk(world: &World, enemy: &Enemy, lunge: &Lunge, rest: u32) -> Step {
    Step::Stalk {
        range: lunge.distance * LUNGE_RANGE,
        ticks: lunge.warn.ticks(),
        charge: Charge {
            direction: enemy.facing,
            speed: lunge.speed * world.pace(),
            distance: lunge.distance,
            rest,
        },
    }
}

/// Breaks a suicide off from whatever it is doing, once the hero is in its range.
pub(super) fn begin_suicide(world: &World, enemy: &mut Enemy, routine: &Routine) {
    let Some((attack, suicide)) = routine.suicide() else {
        return;
    };
    let is_free = match enemy.route.step {
        Step::WindUp { .. } | Step::Charge(_) => false,
        Step::Rest { .. } => enemy.route.age >= WINDED,
        _ => true,
    };
    if is_free
        && enemy.is_hostile()
        && world.may_attack_from(enemy.at)
        && world.is_hero_near(enemy.at, suicide.range)
    {
        let charge = Charge {
            direction: enemy.facing,
            speed: suicide.charge_speed * world.pace(),
            distance: suicide.range * OVERSHOOT,
            rest: WINDED,
        };
        charge.wind_up(world, enemy, attack.warning().ticks());
    }
}

/// Hurts the hero if an enemy that is `charging`, or a suicide, has run into them. A suicide dies of it.
pub(super) fn collide(world: &mut World, enemy: &mut Enemy, kind: &EnemyKind, charging: bool) {
    let routine = enemy.routine(kind);
    let explosive = routine.suicide().is_some() && enemy.is_hostile();
    if !charging && !explosive {
        return;
    }
    let (motion, reach) = (enemy.velocity * TICK, enemy.radius + HERO_RADIUS);
    let touches = first_touch(enemy.at - motion, motion, world.hero.at, reach).is_some();
    let cause = Cause::by(enemy.kind, Means::Charge);
    if touches
        && world.tiles.sees(enemy.at, world.hero.at)
        && damage::hurt(world, hearts(kind, routine), cause)
        && explosive
    {
        enemy.perish();
        world.events.push(Event::Blast {
            at: enemy.at,
            radius: enemy.radius * 2.0,
            hostile: true,
        });
    }
}

/// What a charge takes: the damage of its `ram` or `suicide`, else one if it has any attack at all.
fn hearts(kind: &EnemyKind, routine: &Routine) -> u32 {
    let own = routine.attack.0.iter().find(|it| it.pattern.is_bodily());
    own.map_or(kind.attacks().next().is_some().into(), |it| it.damage)
}
