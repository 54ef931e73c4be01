//! A screenful of tiles.

use ratatui::buffer::Buffer;

use super::tile::{Glyphs, Shape, Tile};

/// Tiles in reading order. A [`Shape::Covered`] tile always follows a [`Shape::Wide`] one.
#[derive(Debug, Default)]
pub struct Grid {
    pub tiles: Vec<Tile>,
    pub width: usize,
    pub height: usize,
    /// Whether the picture has half blocks, which shows that its terminal can print blocks.
    pub has_blocks: bool,
}

impl Grid {
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    pub fn reset(&mut self, (width, height): (usize, usize), tile: Tile) {
        (self.width, self.height) = (width, height);
        self.tiles.clear();
        self.tiles.resize(width * height, tile);
    }

    /// Becomes a copy of the picture.
    pub fn read(&mut self, picture: &Buffer, glyphs: &mut Glyphs) {
        self.width = picture.area.width.into();
        self.height = picture.area.height.into();

        let mut shapes = 0_u8;
        self.tiles.clear();
        self.tiles.extend(picture.content.iter().map(|cell| {
            let tile = Tile::of(cell, glyphs);
            shapes |= 1 << tile.shape() as u8;
            tile
        }));

        let has = |shape: Shape| shapes & 1 << shape as u8 != 0;
        self.has_blocks = has(Shape::Halves);
        if has(Shape::Wide) {
            self.tiles
                .chunks_mut(self.width)
                .for_each(make_room_for_wide_glyphs);
        }
    }

    pub fn row(&self, y: usize) -> &[Tile] {
        &self.tiles[y * self.width..][..self.width]
    }

    pub fn row_mut(&mut self, y: usize) -> &mut [Tile] {
        &mut self.tiles[y * self.width..][..self.width]
    }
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
