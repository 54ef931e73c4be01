//! A spatial hash of circles, rebuilt each tick in time that depends only on their number.

use glam::{IVec2, Vec2};

const CELL: f32 = 8.0;
const END: u32 = u32::MAX;

/// A circle, and where its owner keeps the rest of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// The owner's index for it.
    pub index: usize,
    /// The centre.
    pub at: Vec2,
    /// The radius.
    pub radius: f32,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    body: Body,
    cell: IVec2,
    next: u32,
}

/// Finds the bodies near a point without looking at the others.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    /// The first link of each bucket. Its length is a power of two.
    heads: Vec<u32>,
    links: Vec<Link>,
    /// Bodies wider than a cell. They are few, and would widen every search.
    giants: Vec<Body>,
    widest: f32,
}

impl Grid {
    /// Replaces the contents. `most` is an upper bound on the number of bodies.
    pub fn rebuild(&mut self, most: usize, bodies: impl Iterator<Item = Body>) {
        self.heads.clear();
        self.heads.resize((most * 4).next_power_of_two(), END);
        self.links.clear();
        self.giants.clear();
        self.widest = 0.0;
        for body in bodies {
            if body.radius > CELL / 2.0 {
                self.giants.push(body);
                continue;
            }
            let cell = square_of(body.at);
            let bucket = self.bucket(cell);
            let next = std::mem::replace(&mut self.heads[bucket], self.links.len() as u32);
            self.links.push(Link { body, cell, next });
            self.widest = self.widest.max(body.radius);
        }
    }

    /// Calls `visit` once with each body that overlaps a circle, until it returns false.
    pub fn each_touching(&self, at: Vec2, radius: f32, mut visit: impl FnMut(&Body) -> bool) {
        let mut offer = |body: &Body| {
            let touch = body.radius + radius;
            body.at.distance_squared(at) > touch * touch || visit(body)
        };
        if !self.giants.iter().all(&mut offer) {
            return;
        }
        let span = radius + self.widest;
        let across = 2.0 * span / CELL + 1.0;
        if across * across > self.links.len() as f32 {
            self.links.iter().all(|link| offer(&link.body));
            return;
        }
        let mut search = |cell: IVec2| {
            let mut next = self.heads[self.bucket(cell)];
            while let Some(link) = self.links.get(next as usize) {
                if link.cell == cell && !offer(&link.body) {
                    return false;
                }
                next = link.next;
            }
            true
        };
        // Most of what touches is in the centre's own cell, so a search for a few ends there,
        // however dense the crowd is.
        let (own, first, last) = (square_of(at), square_of(at - span), square_of(at + span));
        if !search(own) {
            return;
        }
        for y in first.y..=last.y {
            for cell in (first.x..=last.x).map(|x| IVec2::new(x, y)) {
                if cell != own && !search(cell) {
                    return;
                }
            }
        }
    }

    fn bucket(&self, cell: IVec2) -> usize {
        cell.x.wrapping_add(cell.y.wrapping_mul(0x9e37)) as usize & (self.heads.len() - 1)
    }
}

/// Truncation makes the cells round zero twice as wide, which costs nothing in exactness.
fn square_of(point: Vec2) -> IVec2 {
    (point / CELL).as_ivec2()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::geom::seeded;

    #[test]
    fn a_search_begins_in_its_own_cell() {
        let bodies = (0..400).map(|index| Body {
            index,
            at: Vec2::new((index % 20) as f32, (index / 20) as f32) + 0.5,
            radius: 0.5,
        });
        let (mut grid, mut first) = (Grid::default(), None);
        grid.rebuild(400, bodies);
        grid.each_touching(Vec2::splat(9.0), 3.0, |body| {
            first = Some(body.at);
            false
        });
        assert!(first.unwrap().min_element() > 8.0, "{first:?}");
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn a_search_finds_what_a_scan_of_everything_finds(
            circles in prop::collection::vec((-50f32..50.0, -50f32..50.0, 0.1f32..5.0), 0..150),
            x in -50f32..50.0, y in -50f32..50.0, radius in 0f32..30.0,
        ) {
            let bodies = circles.iter().enumerate().map(|(index, &(x, y, radius))| {
                Body { index, at: Vec2::new(x, y), radius }
            });
            let mut grid = Grid::default();
            grid.rebuild(circles.len(), bodies.clone());
            let mut found = Vec::new();
            grid.each_touching(Vec2::new(x, y), radius, |body| {
                found.push(body.index);
                true
            });
            found.sort_unstable();
            let touching = bodies.filter(|b| b.at.distance(Vec2::new(x, y)) <= b.radius + radius);
            prop_assert_eq!(found, touching.map(|body| body.index).collect::<Vec<_>>());
        }
    }
}
