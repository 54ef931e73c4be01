//! A screenful of tiles.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use ratatui::buffer::{Buffer, Cell};

use super::pen::Ink;
use super::tile::{Glyphs, Shape, Tile};
use crate::view::{Row, Surface};

/// Most of a picture stays the same, so it is compared this many tiles at a time.
const STRETCH: usize = 8;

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
    /// For each row, the pasted cells that it was last read from.
    sources: Vec<Option<Arc<Buffer>>>,
}

impl Grid {
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    pub fn reset(&mut self, (width, height): (usize, usize), tile: Tile) {
        (self.width, self.height) = (width, height);
        self.tiles.clear();
        self.tiles.resize(width * height, tile);
        self.sources = vec![None; height];
    }

    /// Becomes a copy of the picture.
    pub fn read(&mut self, picture: &dyn Surface, glyphs: &mut Glyphs) {
        let area = picture.area();
        let size = (area.width.into(), area.height.into());
        if size != self.size() {
            self.reset(size, Tile::UNKNOWN);
        }
        let rows = self.tiles.chunks_mut(self.width.max(1));
        for ((tiles, source), y) in rows.zip(&mut self.sources).zip(area.top()..) {
            match (picture.row(y), source.take()) {
                (Row::Blank, _) => tiles.fill(Tile::solid(Ink::DEFAULT)),
                (Row::Pixels(pixels), _) => {
                    for (tile, &[top, bottom]) in tiles.iter_mut().zip(pixels) {
                        *tile = Tile::halves(Ink(top.into()), Ink(bottom.into()));
                    }
                }
                (Row::Pasted(row), last) => {
                    if !last.is_some_and(|last| Arc::ptr_eq(&last, row)) {
                        read_cells(&row.content, tiles, glyphs);
                    }
                    *source = Some(row.clone());
                }
                (Row::Cells(cells), _) => read_cells(cells, tiles, glyphs),
            }
        }
    }

    /// Lists the cells to paint to make this grid into `wanted`, in reading order.
    pub fn find_stale(&self, wanted: &Self, stale: &mut Vec<Place>) {
        stale.clear();
        for y in 0..self.height {
            let (old, new) = (self.row(y), wanted.row(y));
            let (old_stretches, rest) = old.as_chunks::<STRETCH>();
            let stretches = old_stretches.iter().zip(new.as_chunks().0);
            for (start, (old, new)) in (0..).step_by(STRETCH).zip(stretches) {
                if !Tile::all_equal(old, new) {
                    list_differences(old, new, Place { x: start, y }, stale);
                }
            }
            let x = self.width - rest.len();
            list_differences(rest, &new[x..], Place { x, y }, stale);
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

/// Appends the places of the tiles that differ in a stretch. It lists every place and keeps those that
/// count, since a branch on each tile would be guessed wrong half the time.
#[inline]
fn list_differences(old: &[Tile], new: &[Tile], start: Place, stale: &mut Vec<Place>) {
    let mut kept = stale.len();
    stale.resize(kept + old.len(), start);
    for ((x, &old), &new) in (start.x..).zip(old).zip(new) {
        stale[kept].x = x;
        kept += usize::from(old.is_stale_for(new));
    }
    stale.truncate(kept);
}

fn read_cells(cells: &[Cell], tiles: &mut [Tile], glyphs: &mut Glyphs) {
    for (tile, cell) in tiles.iter_mut().zip(cells) {
        *tile = Tile::of(cell, glyphs);
    }
    make_room_for_wide_glyphs(tiles);
}

fn make_room_for_wide_glyphs(row: &mut [Tile]) {
    for x in 0..row.len() {
        if row[x].shape() == Shape::Wide {
            match row.get_mut(x + 1) {
                Some(next) => *next = Tile::COVERED,
                None => row[x] = Tile::solid(row[x].pen().bg),
            }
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
