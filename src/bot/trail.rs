//! The way across the ground that a bot has seen. It hopes that all the rest is open.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, Vec2};

use crate::geom::{Tile, TileMap};
use crate::sim::World;

/// The eight steps between corners, with their lengths in tenths of a unit.
const STEPS: [(IVec2, u32); 8] = [
    (IVec2::X, 10),
    (IVec2::NEG_X, 10),
    (IVec2::Y, 10),
    (IVec2::NEG_Y, 10),
    (IVec2::ONE, 14),
    (IVec2::NEG_ONE, 14),
    (IVec2::new(1, -1), 14),
    (IVec2::new(-1, 1), 14),
];
/// How many times longer a step seems over hazard, and through a cracked wall.
const HAZARD: u32 = 3;
const CRACK: u32 = 4;
/// Tenths of a unit that a search expects for each unit that is left. Above 10 it is hasty.
const HASTE: f32 = 14.0;
/// How many corners ahead a bot looks for the furthest that it can walk straight to.
const LOOK_AHEAD: usize = 8;
/// How far the hero may stray from a trail, and its goal from where it was, before it is replanned.
const STRAY: f32 = 6.0;
const UNVISITED: u8 = u8::MAX;

/// Where a trail leads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Destination {
    /// Within `range` of a point, and in sight of it.
    Near { to: Vec2, range: f32 },
    /// The nearest ground that has not been seen, if it is `within` a walk of so many units.
    Unseen { within: u32 },
}

/// What to do next to follow a trail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Guidance {
    /// Walk straight to a point.
    Walk(Vec2),
    /// Bring down the cracked wall at a point.
    Breach(Vec2),
    /// There is no way.
    Barred,
}

/// A planned walk, and the memory for planning the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    destination: Option<Destination>,
    /// The corners that are left, last first.
    corners: Vec<IVec2>,
    /// The revision of the map that it was planned on.
    revision: u32,
    /// For each corner of the map, the index of the step that the search reached it by.
    came_by: Vec<u8>,
    visited: Vec<usize>,
    frontier: BinaryHeap<Reverse<(u32, u32, [i32; 2])>>,
}

impl Trail {
    /// The next move from `at` towards a destination. It goes through cracked walls if it `breaches`.
    pub fn follow(
        &mut self,
        world: &World,
        at: Vec2,
        goal: Destination,
        breaches: bool,
    ) -> Guidance {
        let tiles = &world.tiles;
        if let Destination::Near { to, .. } = goal
            && to.distance(at) < LOOK_AHEAD as f32 * 2.0
            && tiles.can_walk(at, to)
        {
            self.destination = None;
            return Guidance::Walk(to);
        }
        self.pass_corners(at);
        if !self.leads_to(world, at, goal) {
            self.plan(world, world.hero.at, goal, breaches);
        }
        let mut ahead = self.corners.iter().rev().take(LOOK_AHEAD);
        if let Some(crack) = ahead
            .clone()
            .take(4)
            .find(|&&corner| !tiles.is_open(corner))
        {
            return Guidance::Breach(crack.as_vec2());
        }
        let first = ahead.clone().next();
        let straight = ahead.rfind(|corner| tiles.can_walk(at, corner.as_vec2()));
        straight
            .or(first)
            .map_or(Guidance::Barred, |corner| Guidance::Walk(corner.as_vec2()))
    }

    /// Drops the corners up to the one that the hero is nearest to.
    fn pass_corners(&mut self, at: Vec2) {
        let ahead = self.corners.iter().rev().take(LOOK_AHEAD * 2).enumerate();
        let distances = ahead.map(|(count, corner)| (corner.as_vec2().distance(at), count));
        if let Some((distance, count)) = distances.min_by(|a, b| a.0.total_cmp(&b.0)) {
            let passed = count + usize::from(distance < 1.0);
            self.corners.truncate(self.corners.len() - passed);
        }
    }

    fn leads_to(&self, world: &World, at: Vec2, goal: Destination) -> bool {
        let same = match (self.destination, goal) {
            (Some(Destination::Near { to: old, .. }), Destination::Near { to, .. }) => {
                old.distance(to) < STRAY
            }
            (old, _) => old == Some(goal),
        };
        let is_by = |next: Vec2| next.distance(at) < STRAY && world.tiles.sees(at, next);
        // Its end may be only the edge of what had been seen, so the last of it is planned again.
        same && self.corners.len() > LOOK_AHEAD / 2
            && self.revision == world.tiles.revision()
            && self
                .corners
                .last()
                .is_some_and(|next| is_by(next.as_vec2()))
    }

    /// Searches outward, best first, until it meets the goal or the edge of what has been seen.
    fn plan(&mut self, world: &World, from: Vec2, goal: Destination, breaches: bool) {
        let tiles = &world.tiles;
        self.begin(tiles, goal);
        let width = tiles.size().x;
        let index = |corner: IVec2| (corner.y * width + corner.x) as usize;
        let start = from.round().as_ivec2();
        let left = |point: Vec2| match goal {
            Destination::Near { to, .. } => (point.distance(to) * HASTE) as u32,
            Destination::Unseen { .. } => 0,
        };
        let ends = |point: Vec2| {
            let arrives = matches!(goal, Destination::Near { to, range }
                if point.distance(to) <= range && tiles.sees(point, to));
            arrives || !world.explored.contains(point)
        };

        self.frontier.push(Reverse((0, 0, start.into())));
        while let Some(Reverse((_, walked, corner))) = self.frontier.pop() {
            if matches!(goal, Destination::Unseen { within } if walked / 10 > within) {
                return;
            }
            let mut corner = IVec2::from(corner);
            if corner != start && ends(corner.as_vec2()) {
                while corner != start {
                    self.corners.push(corner);
                    corner -= STEPS[usize::from(self.came_by[index(corner)])].0;
                }
                return;
            }
            for (number, (step, length)) in STEPS.into_iter().enumerate() {
                let next = corner + step;
                let inside = next.cmpge(IVec2::ZERO).all() && next.cmplt(tiles.size()).all();
                if !inside || self.came_by[index(next)] != UNVISITED {
                    continue;
                }
                if let Some(toll) = toll(tiles, corner, step, breaches) {
                    self.came_by[index(next)] = number as u8;
                    self.visited.push(index(next));
                    let walked = walked + length * toll;
                    let estimate = walked + left(next.as_vec2());
                    self.frontier.push(Reverse((estimate, walked, next.into())));
                }
            }
        }
    }

    fn begin(&mut self, tiles: &TileMap, goal: Destination) {
        for index in self.visited.drain(..) {
            self.came_by[index] = UNVISITED;
        }
        self.came_by
            .resize(tiles.size().element_product() as usize, UNVISITED);
        self.frontier.clear();
        self.corners.clear();
        (self.destination, self.revision) = (Some(goal), tiles.revision());
    }
}

/// What multiplies the length of a step from a corner, if it can be taken at all.
fn toll(tiles: &TileMap, from: IVec2, step: IVec2, breaches: bool) -> Option<u32> {
    let to = from + step;
    let straight = step.x == 0 || step.y == 0;
    if tiles.is_open(to) {
        let sides = [IVec2::X, IVec2::Y].map(|axis| from + step * axis);
        let clear = straight || sides.into_iter().all(|side| tiles.is_open(side));
        return clear.then(|| {
            if tiles.get(to) == Tile::Hazard {
                HAZARD
            } else {
                1
            }
        });
    }
    let yields = |side: IVec2| {
        let tile = tiles.get(to - side);
        tile == Tile::Cracked || tile.is_ground()
    };
    let round = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
    (breaches && straight && round.into_iter().all(yields)).then_some(CRACK)
}
