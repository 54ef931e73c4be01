//! Finds the way round walls.

use glam::{IVec2, Vec2};

use super::{SIDES, TileMap, least};

const UNREACHED: u8 = 0;
/// How many steps of the route are tried as the next straight stretch.
const LOOK_AHEAD: usize = 30;

/// A breadth-first search outward from one goal, taken only as far as it is asked about.
///
/// Everyone who heads for the same goal shares the work. An answer depends on the map and the two
/// points alone, never on earlier questions, so a router need not be saved with a game.
#[derive(Debug)]
pub struct Router {
    /// The goal, and the revision of the map, that the search belongs to.
    search: Option<(IVec2, u32)>,
    /// For each corner, 1 + its distance modulo 3, which is enough to tell downhill from uphill.
    rings: Vec<u8>,
    /// The corners reached so far, in order.
    reached: Vec<[u16; 2]>,
    expanded: usize,
    budget: usize,
}

impl Default for Router {
    /// A router that searches the whole map if it must.
    fn default() -> Self {
        Self::with_budget(usize::MAX)
    }
}

impl Clone for Router {
    /// A copy starts with no search, since most copies of a game are only kept and never played.
    fn clone(&self) -> Self {
        Self::with_budget(self.budget)
    }
}

impl Router {
    /// A router that gives up after searching `budget` square units round the goal.
    pub fn with_budget(budget: usize) -> Self {
        Self {
            search: None,
            rings: Vec::new(),
            reached: Vec::new(),
            expanded: 0,
            budget,
        }
    }

    /// Takes the memory for searching `map` now, so that no search has to.
    pub fn reserve(&mut self, map: &TileMap) {
        let corners = map.size().element_product() as usize;
        if self.rings.len() != corners {
            *self = Self::with_budget(self.budget);
            self.rings = vec![UNREACHED; corners];
            self.reached
                .reserve(corners.min(self.budget.saturating_mul(2)));
        }
    }

    /// Whether a body can walk from one point to the other.
    pub fn connects(&mut self, map: &TileMap, from: Vec2, to: Vec2) -> bool {
        map.can_walk(from, to) || self.reach(map, from, to).is_some()
    }

    /// The next point to walk straight to on the way to `to`, if there is a way.
    pub fn waypoint(&mut self, map: &TileMap, from: Vec2, to: Vec2) -> Option<Vec2> {
        if map.can_walk(from, to) {
            return Some(to);
        }
        let mut waypoint = self.reach(map, from, to)?.as_vec2();
        let steps = self.descent(map, waypoint.as_ivec2(), to).take(LOOK_AHEAD);
        for (count, corner) in steps.map(|corner| corner.as_vec2()).enumerate() {
            if count > 0 && !map.can_walk(from, corner) {
                break;
            }
            waypoint = corner;
        }
        Some(waypoint)
    }

    /// The length of the way in steps along the axes, if there is one.
    pub fn steps(&mut self, map: &TileMap, from: Vec2, to: Vec2) -> Option<usize> {
        let start = self.reach(map, from, to)?;
        Some(self.descent(map, start, to).count())
    }

    /// Searches outward from `to` until it meets the corner by `from`, and returns that corner.
    fn reach(&mut self, map: &TileMap, from: Vec2, to: Vec2) -> Option<IVec2> {
        let corner_by = |point| map.settle(point).map(|point| point.round().as_ivec2());
        let (start, goal) = (corner_by(from)?, corner_by(to)?);
        self.aim_at(map, goal);
        while self.ring(map, start) == UNREACHED {
            let next = self
                .reached
                .get(self.expanded)
                .filter(|_| self.expanded < self.budget)?;
            let corner = IVec2::from(next.map(i32::from));
            let ring = self.ring(map, corner) % 3 + 1;
            self.expanded += 1;
            for side in SIDES {
                self.mark(map, corner + side, ring);
            }
        }
        Some(start)
    }

    fn aim_at(&mut self, map: &TileMap, goal: IVec2) {
        self.reserve(map);
        if self.search == Some((goal, map.revision())) {
            return;
        }
        for [x, y] in self.reached.drain(..) {
            self.rings[usize::from(y) * map.size().x as usize + usize::from(x)] = UNREACHED;
        }
        self.search = Some((goal, map.revision()));
        self.expanded = 0;
        self.mark(map, goal, 1);
    }

    fn mark(&mut self, map: &TileMap, corner: IVec2, ring: u8) {
        if let Some(index) = map.index(corner)
            && self.rings[index] == UNREACHED
            && map.is_open(corner)
        {
            self.rings[index] = ring;
            self.reached.push([corner.x as u16, corner.y as u16]);
        }
    }

    fn ring(&self, map: &TileMap, corner: IVec2) -> u8 {
        map.index(corner)
            .map_or(UNREACHED, |index| self.rings[index])
    }

    /// The corners after `start` on a shortest way, keeping as near a straight line as it can.
    fn descent(&self, map: &TileMap, start: IVec2, to: Vec2) -> impl Iterator<Item = IVec2> {
        let downhill = move |&corner: &IVec2| {
            let inner = (self.ring(map, corner) + 1) % 3 + 1;
            let sides = SIDES.into_iter().map(|side| corner + side);
            let lower = sides.filter(|&next| self.ring(map, next) == inner);
            least(lower.map(|next| (next.as_vec2().distance_squared(to), next)))
        };
        std::iter::successors(Some(start), downhill).skip(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::Tile;

    /// A wall down the middle that leaves the last `gap` of 30 rows open.
    fn divided(gap: i32) -> TileMap {
        TileMap::from_fn(IVec2::new(40, 30), |cell| {
            if cell.x == 20 && cell.y < 30 - gap {
                Tile::Wall
            } else {
                Tile::Ground
            }
        })
    }

    const WEST: Vec2 = Vec2::new(10.0, 5.0);
    const EAST: Vec2 = Vec2::new(30.0, 5.0);

    #[test]
    fn the_way_goes_through_a_gap_of_two_units_but_not_of_one() {
        assert_eq!(
            Router::default().steps(&divided(2), WEST, EAST),
            Some(24 + 20 + 24)
        );
        assert_eq!(Router::default().steps(&divided(1), WEST, EAST), None);
    }

    #[test]
    fn a_search_notices_a_wall_that_has_opened() {
        let (mut map, mut router) = (divided(0), Router::default());
        assert!(!router.connects(&map, WEST, EAST));
        map.set(IVec2::new(20, 14), Tile::Ground);
        map.set(IVec2::new(20, 15), Tile::Ground);
        assert_eq!(router.steps(&map, WEST, EAST), Some(10 + 20 + 10));
    }

    #[test]
    fn an_answer_does_not_depend_on_earlier_questions() {
        let (map, mut used) = (divided(4), Router::default());
        used.waypoint(&map, Vec2::new(2.0, 2.0), EAST);
        let from = Vec2::new(17.3, 22.8);
        assert_eq!(
            used.waypoint(&map, from, EAST),
            Router::default().waypoint(&map, from, EAST)
        );
    }
}
