//! A place: an authored room, set down on a floor.

use glam::Vec2;

use super::canvas::{CELL, Canvas};
use crate::content::{Blueprint, PlacePlan, Purpose, drawn_rows};
use crate::geom::{Area, Tile};

/// How thick the wall round a walled room is. It is the band that a sealed room's gates fill.
pub(super) const WALL: f32 = 2.0;

pub(super) struct Place {
    pub plan: &'static PlacePlan,
    pub room: Blueprint,
    pub centre: Vec2,
    /// The characters of its drawing, in rows of one length.
    rows: Vec<Vec<char>>,
}

impl Place {
    /// A room at the origin, with left and right swapped if it is `mirrored`.
    pub fn new(plan: &'static PlacePlan, room: Blueprint, mirrored: bool) -> Self {
        let mut rows: Vec<Vec<char>> = drawn_rows(&room.map)
            .map(|row| row.chars().collect())
            .collect();
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        for row in &mut rows {
            row.resize(width, ' ');
            if mirrored {
                row.reverse();
            }
        }
        Self {
            plan,
            room,
            centre: Vec2::ZERO,
            rows,
        }
    }

    pub fn purpose(&self) -> Purpose {
        self.plan.kind
    }

    /// What its drawing covers.
    pub fn ground(&self) -> Area {
        let width = self.rows.first().map_or(0, Vec::len);
        let size = Vec2::new(width as f32, self.rows.len() as f32) * CELL;
        Area::around(self.centre, size / 2.0)
    }

    /// Its ground and its wall, if it has one.
    pub fn plot(&self) -> Area {
        let wall = if self.purpose().is_walled() {
            WALL
        } else {
            0.0
        };
        self.ground().shrunk(-wall)
    }

    /// The middle of the side of its plot that lies the given way.
    pub fn door(&self, way: Vec2) -> Vec2 {
        self.centre + way * self.plot().size() / 2.0
    }

    /// Everywhere that its drawing has a mark.
    pub fn marks(&self, mark: char) -> Vec<Vec2> {
        let marked = self.symbols().filter(|&(_, symbol)| symbol == mark);
        marked.map(|(at, _)| at).collect()
    }

    /// Draws it, and its wall in `wall`. A mark stands on the sort of ground that is to its left.
    ///
    /// The land's hazard shows through the plain ground of a zone, so that no two are quite alike.
    pub fn stamp(&self, canvas: &mut Canvas, wall: Tile) {
        if self.purpose().is_walled() {
            canvas.fill(self.plot(), wall);
        }
        let mut underfoot = Tile::Ground;
        for (at, symbol) in self.symbols().filter(|&(_, symbol)| symbol != ' ') {
            let tile = Tile::from_symbol(symbol).unwrap_or(underfoot);
            underfoot = if tile.is_ground() { tile } else { Tile::Ground };
            let is_plain = self.purpose() == Purpose::Zone && tile == Tile::Ground;
            if !(is_plain && canvas.get(at) == Tile::Hazard) {
                canvas.set(at, tile);
            }
        }
    }

    fn symbols(&self) -> impl Iterator<Item = (Vec2, char)> {
        let first = self.ground().min + CELL / 2.0;
        self.rows.iter().enumerate().flat_map(move |(y, row)| {
            let at = move |x: usize| first + Vec2::new(x as f32, y as f32) * CELL;
            row.iter().enumerate().map(move |(x, &it)| (at(x), it))
        })
    }
}
