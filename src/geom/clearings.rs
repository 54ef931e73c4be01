//! Which blocks of a map have no wall, so that most short rays need not look at any tile.
//!
//! It is small enough to stay in the processor's cache when the map and the shots are not.

use std::sync::Arc;

use glam::IVec2;

use super::Tile;

/// A block is 8 tiles each way.
const SHIFT: i32 = 3;
const SIDE: usize = 1 << SHIFT;

/// For each whole block of a map, row by row, whether it is known to have no wall.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Clearings {
    across: usize,
    blocks: Arc<[bool]>,
}

impl Clearings {
    /// Surveys tiles that lie in rows of `width`.
    pub fn of(tiles: &[Tile], width: usize) -> Self {
        let across = width / SIDE;
        let bands = tiles.chunks_exact(width.max(1) * SIDE);
        let blocks = bands.flat_map(|band| {
            (0..across).map(move |block| {
                let rows = band.chunks_exact(width);
                let mut tiles = rows.flat_map(|row| &row[block * SIDE..][..SIDE]);
                !tiles.any(|tile| tile.is_wall())
            })
        });
        Self {
            across,
            blocks: blocks.collect(),
        }
    }

    /// Whether two tiles are in one block that has no wall.
    pub fn joins(&self, one: IVec2, other: IVec2) -> bool {
        one >> SHIFT == other >> SHIFT && self.index(one).is_some_and(|index| self.blocks[index])
    }

    /// Notes that a tile has become a wall. Its block is never taken to be clear again.
    pub fn obstruct(&mut self, cell: IVec2) {
        if let Some(index) = self.index(cell) {
            Arc::make_mut(&mut self.blocks)[index] = false;
        }
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        let [x, y] = (cell >> SHIFT).as_uvec2().to_array().map(|it| it as usize);
        let index = y.checked_mul(self.across)?.checked_add(x)?;
        (x < self.across && index < self.blocks.len()).then_some(index)
    }
}
