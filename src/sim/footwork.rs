//! How an enemy's body gets about: round walls, round one another, and where it is pushed.

use std::cmp::Ordering;

use glam::Vec2;

use super::route::Way;
use super::{Enemy, World};
use crate::content::EnemyKind;

/// The most corners that one tick goes round, so that a way of no length cannot hang it.
const CORNERS_PER_TICK: usize = 64;
/// How near a point an enemy must come to have reached it.
const ARRIVED: f32 = 0.01;
/// The share of a push that is spent each tick, and the distance below which all of it is.
const SHOVE_RATE: f32 = 0.25;
const LAST_SHOVE: f32 = 0.1;
/// The most neighbours that an enemy steers round, and the gap that it likes to keep from them.
const NEIGHBOURS: usize = 4;
const ELBOW_ROOM: f32 = 0.5;
/// The gap that one keeps once it stands, which is what two pictures need, and its step towards it.
const STANDING_ROOM: f32 = 1.5;
const ELBOWING: f32 = 0.09;

/// One enemy's walk in one tick.
pub(super) struct Walker<'k> {
    /// The enemy's index among the world's.
    pub index: usize,
    pub kind: &'k EnemyKind,
    /// The distance that it can still cover.
    pub stride: f32,
}

impl Walker<'_> {
    /// Spends the stride on the way to a point, round walls, and returns whether it got there. If
    /// it `jostles` it also steers round other enemies, and so keeps to no exact line.
    pub fn head_for(
        &mut self,
        world: &mut World,
        enemy: &mut Enemy,
        to: Vec2,
        jostles: bool,
    ) -> bool {
        for _ in 0..CORNERS_PER_TICK {
            if enemy.route.way == Way::Unplanned {
                enemy.route.way = self.plan(world, enemy.at, to);
            }
            let target = match enemy.route.way {
                Way::Via(corner) => corner,
                _ => to,
            };
            let (from, distance) = (enemy.at, enemy.at.distance(target));
            let falls_short = distance > self.stride;
            let mut motion = (target - from).clamp_length_max(self.stride);
            if jostles && falls_short {
                motion = self.jostled(world, enemy, motion);
            }
            shift(world, enemy, self.kind, motion);
            if falls_short || enemy.at.distance(target) > ARRIVED {
                let stuck = enemy.at.distance(from) < motion.length() / 4.0;
                if stuck && enemy.route.way != Way::Barred {
                    enemy.route.way = Way::Unplanned;
                }
                return false;
            }
            self.stride -= distance;
            if target == to {
                return true;
            }
            enemy.route.way = Way::Unplanned;
        }
        false
    }

    /// Spends the stride along a direction, steering round other enemies.
    pub fn step_along(&self, world: &World, enemy: &mut Enemy, direction: Vec2) {
        let motion = self.jostled(world, enemy, direction * self.stride);
        shift(world, enemy, self.kind, motion);
        enemy.at = enemy.confines().clamp(enemy.at);
    }

    /// Has one that stands give way to those that overlap it, so that each of a crowd can be seen.
    pub fn make_room(&self, world: &World, enemy: &mut Enemy) {
        if let Some(away) = self.crowding(world, enemy, STANDING_ROOM, Vec2::ZERO) {
            enemy.shove += away.clamp_length_max(1.0) * ELBOWING * enemy.give.min(1.0);
        }
    }

    fn plan(&self, world: &mut World, from: Vec2, to: Vec2) -> Way {
        if self.kind.flies {
            return Way::Straight;
        }
        match world.router.waypoint(&world.tiles, from, to) {
            Some(point) if point == to => Way::Straight,
            Some(corner) => Way::Via(corner),
            None => Way::Barred,
        }
    }

    /// `motion`, bent away from and round the enemies that this one overlaps.
    fn jostled(&self, world: &World, enemy: &Enemy, motion: Vec2) -> Vec2 {
        let stride = motion.length();
        self.crowding(world, enemy, ELBOW_ROOM, motion)
            .map_or(motion, |away| {
                (motion + away * stride).clamp_length_max(stride)
            })
    }

    /// The way out from among the enemies that are within `gap` of this one, if there are any.
    fn crowding(&self, world: &World, enemy: &Enemy, gap: f32, motion: Vec2) -> Option<Vec2> {
        let (mut away, mut met) = (Vec2::ZERO, 0);
        let reach = enemy.radius + gap;
        world.grid.each_touching(enemy.at, reach, |other| {
            // Two that are on the very same spot part to opposite sides.
            let apart = match other.index.cmp(&self.index) {
                Ordering::Less => Vec2::X,
                Ordering::Greater => Vec2::NEG_X,
                Ordering::Equal => return true,
            };
            let outward = (enemy.at - other.at).normalize_or(apart);
            // The sideways part takes two that meet head on past each other.
            away += outward + outward.perp() * 0.5f32.copysign(outward.perp_dot(motion));
            met += 1;
            met < NEIGHBOURS
        });
        (met > 0).then_some(away)
    }
}

/// Moves an enemy by some of the push that it has been given.
pub(super) fn drift(world: &World, enemy: &mut Enemy, kind: &EnemyKind) {
    if enemy.shove == Vec2::ZERO {
        return;
    }
    let is_last = enemy.shove.length() < LAST_SHOVE;
    let motion = enemy.shove * if is_last { 1.0 } else { SHOVE_RATE };
    enemy.shove -= motion;
    enemy.route.way = Way::Unplanned;
    // Nothing can hit what is in a wall, so not even one that flies is pushed into it.
    if kind.flies && !world.tiles.sees(enemy.at, enemy.at + motion) {
        return;
    }
    let was_inside = enemy.confines().contains(enemy.at);
    shift(world, enemy, kind, motion);
    if kind.flies && was_inside {
        enemy.at = enemy.confines().clamp(enemy.at);
    }
}

/// Moves an enemy straight: along walls, or over them if it flies.
pub(super) fn shift(world: &World, enemy: &mut Enemy, kind: &EnemyKind, motion: Vec2) {
    enemy.at = if kind.flies {
        enemy.at + motion
    } else {
        world.tiles.slide(enemy.at, motion)
    };
}
