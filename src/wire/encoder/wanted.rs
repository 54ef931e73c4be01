//! The picture as tiles. Most of it is as it was a frame ago, and only the rest is read again.

use std::sync::Arc;

use ratatui::buffer::{Buffer, Cell};

use super::grid::{Grid, Place, each_difference};
use super::pen::Ink;
use super::tile::{Glyphs, Shape, Tile};
use crate::view::{Pixels, Row, Surface};

/// The last picture that was read.
#[derive(Debug, Default)]
pub struct Wanted {
    pub grid: Grid,
    pub glyphs: Glyphs,
    sources: Vec<Source>,
    /// It holds good for the rows whose source is [`Source::Pixels`].
    pixels: Vec<Pixels>,
}

/// What a row was last read from.
#[derive(Clone, Debug)]
enum Source {
    Pixels,
    Pasted(Arc<Buffer>),
    Other,
}

impl Wanted {
    /// Takes a size, and forgets the last picture.
    pub fn reset(&mut self, size @ (width, height): (usize, usize)) {
        self.grid.reset(size);
        self.sources.clear();
        self.sources.resize(height, Source::Other);
        self.pixels.resize(width * height, Pixels::default());
    }

    /// Becomes a copy of a picture of its size. It lists, in reading order, the cells to paint over
    /// `shown`, which must equal its grid beforehand.
    pub fn read(&mut self, picture: &dyn Surface, shown: &Grid, stale: &mut Vec<Place>) {
        let (area, width) = (picture.area(), shown.width);
        stale.clear();
        for ((y, source), line) in self.sources.iter_mut().enumerate().zip(area.top()..) {
            let tiles = self.grid.row_mut(y);
            let known = &mut self.pixels[y * width..][..width];
            *source = match (picture.row(line), &*source) {
                (Row::Pixels(pixels), Source::Pixels) => {
                    let start = stale.len();
                    each_difference(known, pixels, |x| stale.push(Place { x, y }));
                    for &Place { x, .. } in &stale[start..] {
                        (known[x], tiles[x]) = (pixels[x], tile_of(pixels[x]));
                    }
                    continue;
                }
                (Row::Pasted(row), Source::Pasted(last)) if Arc::ptr_eq(row, last) => continue,
                (Row::Pixels(pixels), _) => {
                    known.copy_from_slice(pixels);
                    (tiles.iter_mut().zip(pixels)).for_each(|(tile, &pair)| *tile = tile_of(pair));
                    Source::Pixels
                }
                (Row::Pasted(row), _) => {
                    read_cells(&row.content, tiles, &mut self.glyphs);
                    Source::Pasted(row.clone())
                }
                (Row::Cells(cells), _) => {
                    read_cells(cells, tiles, &mut self.glyphs);
                    Source::Other
                }
                (Row::Blank, _) => {
                    tiles.fill(Tile::solid(Ink::DEFAULT));
                    Source::Other
                }
            };
            shown.find_stale_in(y, &self.grid, stale);
        }
    }
}

fn tile_of([top, bottom]: Pixels) -> Tile {
    Tile::halves(Ink(top.into()), Ink(bottom.into()))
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
