//! Sight: the ground round the hero that every terminal shows, and the ground seen so far.

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::World;
use crate::content::{AttacksFrom, ONE_SCREEN};
use crate::geom::Area;

/// How far the hero sees to each side, and up and down, in the open.
pub const SIGHT: Vec2 = Vec2::new(34.0, 16.0);
/// What an 80×24 terminal shows to each side of the hero, wherever its camera rests.
const SURELY_SHOWN: Vec2 = Vec2::new(36.0, 20.0);

impl World {
    /// What the hero has in sight: the whole of a sealed room, or else a rectangle round them.
    pub fn sight(&self) -> Area {
        self.sealed_area()
            .unwrap_or(Area::around(self.hero.at, SIGHT))
    }

    /// The ground that an 80×24 terminal is sure to show, which is a little more than the hero's
    /// sight. No rule depends on it.
    pub fn on_screen(&self) -> Area {
        let map = self.tiles.area();
        match self.sealed_area() {
            Some(room) => Area::around(room.centre(), ONE_SCREEN / 2.0),
            None if map.size().cmple(ONE_SCREEN).all() => map,
            None => Area::around(self.hero.at, SURELY_SHOWN),
        }
    }

    /// Whether a point is in the hero's sight.
    pub fn in_sight(&self, point: Vec2) -> bool {
        self.sight().contains(point)
    }

    pub(super) fn may_attack_from(&self, point: Vec2) -> bool {
        let fair = self.level.attacks_from == AttacksFrom::Anywhere || self.in_sight(point);
        fair && self.hero.is_alive() && self.tiles.area().contains(point)
    }
}

/// Which squares of the map have been in sight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explored {
    size: IVec2,
    /// One bit a square, row by row.
    bits: Vec<u64>,
    /// The first and the last square that were marked last time.
    last: [IVec2; 2],
}

impl Explored {
    /// The side of a square, in units.
    pub const SQUARE: i32 = 4;

    pub(super) fn new(map: IVec2) -> Self {
        let size = map / Self::SQUARE + 1;
        let bits = vec![0; (size.element_product() as usize).div_ceil(64)];
        Self {
            size,
            bits,
            last: [IVec2::NEG_ONE; 2],
        }
    }

    /// Whether it has the squares of a map of this size.
    pub(super) fn fits(&self, map: IVec2) -> bool {
        self.size == Self::new(map).size
    }

    /// Whether the square that holds a point has been in sight.
    pub fn contains(&self, point: Vec2) -> bool {
        let square = self.square(point);
        let index = (square.y * self.size.x + square.x) as usize;
        self.bits
            .get(index / 64)
            .is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    fn square(&self, point: Vec2) -> IVec2 {
        (point.as_ivec2() / Self::SQUARE)
            .min(self.size - 1)
            .max(IVec2::ZERO)
    }
}

pub(super) fn explore(world: &mut World) {
    // Even the smallest terminal shows a little more than the hero's sight.
    let view = world.sight().shrunk(-2.0);
    let explored = &mut world.explored;
    let [first, last] = [view.min, view.max].map(|corner| explored.square(corner));
    if std::mem::replace(&mut explored.last, [first, last]) == [first, last] {
        return;
    }
    for y in first.y..=last.y {
        for index in (first.x..=last.x).map(|x| (y * explored.size.x + x) as usize) {
            if let Some(word) = explored.bits.get_mut(index / 64) {
                *word |= 1 << (index % 64);
            }
        }
    }
}
