//! The route from the hero to the way on, worked out only as far as the screen needs it.

use glam::Vec2;
use smallvec::SmallVec;

use crate::geom::{Area, Router, TileMap};
use crate::sim::World;

/// How far the hero or the goal may move before the route is worked out again.
const SLACK: f32 = 6.0;
/// The square units that are searched for a route, and the bends that are followed on the screen.
/// Past either, the trail runs straight to the goal.
const SEARCH_BUDGET: usize = 250_000;
const MOST_BENDS: usize = 32;

/// The route depends on the ticks taken in, and never on which frames were drawn.
#[derive(Clone, Debug)]
pub(super) struct Trail {
    /// Where the way on is now.
    pub goal: Option<Vec2>,
    /// Where the route begins and ends. Each is within [`SLACK`] of the hero and of the goal.
    ends: [Vec2; 2],
    /// The revision of the map that `bends` belong to.
    revision: u32,
    /// The first few corners of the route.
    bends: SmallVec<[Vec2; MOST_BENDS]>,
    router: Router,
}

impl Default for Trail {
    fn default() -> Self {
        Self {
            goal: None,
            ends: [Vec2::INFINITY; 2],
            revision: 0,
            bends: SmallVec::new(),
            router: Router::with_budget(SEARCH_BUDGET),
        }
    }
}

impl Trail {
    pub fn take_in(&mut self, world: &World) {
        let tiles = &world.tiles;
        self.goal = world.way_on().filter(|&goal| tiles.area().contains(goal));
        let Some(goal) = self.goal else { return };
        for (end, now) in self.ends.iter_mut().zip([world.hero.at, goal]) {
            if end.distance(now) > SLACK {
                *end = now;
                self.bends.clear();
            }
        }
        if std::mem::replace(&mut self.revision, tiles.revision()) != tiles.revision() {
            self.bends.clear();
        }
    }

    /// The straight stretch on which the route first leaves `view`, unless the goal is in view.
    pub fn way_out(&mut self, world: &World, view: Area) -> Option<[Vec2; 2]> {
        let goal = self.goal.filter(|&goal| !view.contains(goal))?;
        let mut from = world.hero.at;
        for index in 0..MOST_BENDS {
            match self.bend(index, &world.tiles) {
                Some(bend) if view.contains(bend) => from = bend,
                Some(bend) => return Some([from, bend]),
                None => break,
            }
        }
        Some([from, goal])
    }

    /// The `index`-th corner of the route, once those before it have been asked for.
    fn bend(&mut self, index: usize, tiles: &TileMap) -> Option<Vec2> {
        if index == self.bends.len() {
            let [start, end] = self.ends;
            let last = self.bends.last().copied().unwrap_or(start);
            let next = self.router.waypoint(tiles, last, end);
            self.bends.push(next.filter(|&next| next != last)?);
        }
        Some(self.bends[index])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::{Run, Setup};

    #[test]
    fn a_hero_who_follows_the_trail_comes_in_sight_of_the_way_on() {
        let floors = (1..=3).flat_map(|seed| (1..=12).map(move |floor| (seed, floor)));
        for (seed, floor) in floors {
            let level = crate::floor::mountain(seed, floor).unwrap();
            let mut run = Run::new(Setup::of_level(level, seed)).unwrap();
            let (world, mut trail) = (run.world_mut(), Trail::default());
            let has_arrived = (0..1000).any(|_| {
                trail.take_in(world);
                let feet = Area::around(world.hero.at, Vec2::ONE);
                let Some([_, bend]) = trail.way_out(world, feet) else {
                    return true;
                };
                world.hero.at = world
                    .tiles
                    .slide(world.hero.at, (bend - world.hero.at).clamp_length_max(1.0));
                // This hero walks blindly at the first bend, so it must be one that they can see.
                trail.ends[0] = Vec2::INFINITY;
                trail.goal.is_some_and(|goal| world.in_sight(goal))
            });
            assert!(has_arrived, "seed {seed}, floor {floor}");
        }
    }
}
