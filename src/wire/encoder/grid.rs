//! A screenful of tiles.

use std::ops::{Index, IndexMut};

use super::tile::{Shape, Tile};

const CACHE_LINE: usize = 64;

/// A cell's column and row, counted from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub x: usize,
    pub y: usize,
}

/// Tiles in reading order. A [`Shape::Covered`] tile always follows a [`Shape::Wide`] one.
#[derive(Debug, Default)]
pub struct Grid {
    pub tiles: Vec<Tile>,
    pub width: usize,
    pub height: usize,
}

impl Grid {
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// Takes a size, with every tile unknown.
    pub fn reset(&mut self, (width, height): (usize, usize)) {
        (self.width, self.height) = (width, height);
        self.tiles.clear();
        self.tiles.resize(width * height, Tile::UNKNOWN);
    }

    /// Lists the cells to paint to make this grid into `wanted`, in reading order.
    pub fn find_stale(&self, wanted: &Self, stale: &mut Vec<Place>) {
        stale.clear();
        (0..self.height).for_each(|y| self.find_stale_in(y, wanted, stale));
    }

    /// Appends those of one row.
    pub fn find_stale_in(&self, y: usize, wanted: &Self, stale: &mut Vec<Place>) {
        let (old, new) = (self.row(y), wanted.row(y));
        each_difference(old, new, |x| {
            if old[x].is_stale_for(new[x]) {
                stale.push(Place { x, y });
            }
        });
    }

    /// Reads through the tiles in order, which the processor does far more quickly than it would
    /// fetch them one by one. A frame follows a sleep, so none of them is in its cache.
    pub fn fetch(&self) {
        for &tile in self.tiles.iter().step_by(CACHE_LINE / size_of::<Tile>()) {
            std::hint::black_box(tile);
        }
    }

    pub fn row(&self, y: usize) -> &[Tile] {
        &self.tiles[y * self.width..][..self.width]
    }

    pub fn row_mut(&mut self, y: usize) -> &mut [Tile] {
        &mut self.tiles[y * self.width..][..self.width]
    }
}

impl Index<Place> for Grid {
    type Output = Tile;

    fn index(&self, at: Place) -> &Tile {
        &self.tiles[at.y * self.width + at.x]
    }
}

impl IndexMut<Place> for Grid {
    fn index_mut(&mut self, at: Place) -> &mut Tile {
        &mut self.tiles[at.y * self.width + at.x]
    }
}

/// Visits each index at which two rows differ. The differences are first gathered as bits, since a
/// branch on each cell would often be guessed wrong.
pub fn each_difference<T: PartialEq>(old: &[T], new: &[T], mut visit: impl FnMut(usize)) {
    let bits_of = |old: &[T], new: &[T]| {
        let pairs = old.iter().zip(new).enumerate();
        pairs.fold(0, |bits, (at, (old, new))| {
            bits | u16::from(old != new) << at
        })
    };
    const WORD: usize = u128::BITS as usize;
    for (start, (old, new)) in (0..)
        .step_by(WORD)
        .zip(old.chunks(WORD).zip(new.chunks(WORD)))
    {
        let ((old, old_rest), (new, new_rest)) = (old.as_chunks::<16>(), new.as_chunks::<16>());
        let mut bits = u128::from(bits_of(old_rest, new_rest));
        for (old, new) in old.iter().zip(new).rev() {
            bits = bits << 16 | u128::from(bits_of(old, new));
        }
        while bits != 0 {
            visit(start + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}

pub fn has_wide_glyph(row: &[Tile]) -> bool {
    row.iter().any(|tile| tile.shape() == Shape::Wide)
}

/// Gives each place the tile that was `ahead` of it.
pub fn shift(tiles: &mut [Tile], ahead: isize) {
    let by = ahead.unsigned_abs();
    let kept = tiles.len() - by;
    if ahead > 0 {
        tiles.copy_within(by.., 0);
        tiles[kept..].fill(Tile::UNKNOWN);
    } else {
        tiles.copy_within(..kept, by);
        tiles[..by].fill(Tile::UNKNOWN);
    }
}
