//! A floor's map while it is being drawn, at one tile to a character of the finished map.

use glam::{USizeVec2, Vec2};

use crate::geom::{Area, Tile};

/// The size of a character of a drawn map, in units.
pub(super) const CELL: Vec2 = Vec2::new(1.0, 2.0);

/// The width of the slightest tree that a landform may grow.
const LEAST_TREE: usize = 3;

/// A value for each character of a map, addressed in units.
pub(super) struct Sheet<T> {
    size: USizeVec2,
    cells: Vec<T>,
}

pub(super) type Canvas = Sheet<Tile>;

impl<T: Copy> Sheet<T> {
    pub fn new(size: Vec2, value: T) -> Self {
        let size = (size / CELL).as_usizevec2();
        Self {
            size,
            cells: vec![value; size.element_product()],
        }
    }

    pub fn get(&self, at: Vec2) -> T {
        self.cells[self.index(at)]
    }

    pub fn set(&mut self, at: Vec2, value: T) {
        let index = self.index(at);
        self.cells[index] = value;
    }

    /// Calls `change` with the centre and the value of each cell whose centre is in `area`.
    pub fn change(&mut self, area: Area, mut change: impl FnMut(Vec2, &mut T)) {
        let [min, max] =
            [area.min, area.max].map(|at| (at / CELL).round().as_usizevec2().min(self.size));
        for y in min.y..max.y {
            for x in min.x..max.x {
                let centre = Vec2::new(x as f32 + 0.5, y as f32 + 0.5) * CELL;
                change(centre, &mut self.cells[y * self.size.x + x]);
            }
        }
    }

    pub fn fill(&mut self, area: Area, value: T) {
        self.change(area, |_, cell| *cell = value);
    }

    /// A point outside the sheet counts as the nearest one inside.
    fn index(&self, at: Vec2) -> usize {
        let cell = (at / CELL).as_usizevec2().min(self.size - 1);
        cell.y * self.size.x + cell.x
    }
}

impl Canvas {
    /// Turns trees that are too slight to be noticed, but would still stop a body, into grass.
    pub fn fell_saplings(&mut self) {
        for run in self.cells.chunk_by_mut(|left, right| left == right) {
            if run[0] == Tile::Tree && run.len() < LEAST_TREE {
                run.fill(Tile::Grass);
            }
        }
    }

    /// Buries in `filler` all ground that cannot be walked to from `start`, cracked walls aside.
    ///
    /// A body covers two cells side by side. The edge of the canvas must not be ground.
    pub fn bury_pockets(&mut self, start: Vec2, filler: Tile) {
        let width = self.size.x;
        let is_open = |tile: Tile| tile.is_ground() || tile == Tile::Cracked;
        let mut reached = vec![false; self.cells.len()];
        let mut frontier = vec![self.index(start)];
        while let Some(left) = frontier.pop() {
            for next in [left - 1, left + 1, left - width, left + width] {
                if !reached[next] && is_open(self.cells[next]) && is_open(self.cells[next + 1]) {
                    reached[next] = true;
                    frontier.push(next);
                }
            }
        }
        for index in 1..self.cells.len() {
            if self.cells[index].is_ground() && !reached[index] && !reached[index - 1] {
                self.cells[index] = filler;
            }
        }
    }

    /// The text of a level's `map`.
    pub fn drawing(&self) -> String {
        let mut drawing = String::with_capacity(self.cells.len() + self.size.y);
        for row in self.cells.chunks(self.size.x) {
            drawing.extend(row.iter().map(|tile| tile.symbol()));
            drawing.push('\n');
        }
        drawing
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ground_behind_a_slit_is_buried_but_not_ground_behind_a_crack() {
        let before = "#######\n#.....#\n#.#%%##\n#.#..##\n#######\n";
        let mut canvas = Canvas::new(Vec2::new(7.0, 10.0), Tile::Wall);
        canvas.cells = before.chars().filter_map(Tile::from_symbol).collect();

        canvas.bury_pockets(Vec2::new(2.0, 3.0), Tile::Wall);

        let after = "#######\n#.....#\n###%%##\n###..##\n#######\n";
        assert_eq!(canvas.drawing(), after);
    }
}
