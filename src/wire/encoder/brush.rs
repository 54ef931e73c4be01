//! Painting with one pen: a cell, and then every stale cell close by that the same pen can do.

use super::cursor::Cursor;
use super::grid::Grid;
use super::pen::{Ink, Pen, SEEN_ON_SPACE};
use super::tile::{FULL_BLOCK, Glyphs, LOWER_HALF, Shape, Tile, UPPER_HALF};

/// Steps (right, down) from the cursor that are shorter than a jump, cheapest first.
#[rustfmt::skip]
const NEARBY: &[(isize, isize)] = &[
    (0, 0),
    (0, 1), (1, 0),
    (-2, 0), (-1, 1), (2, 0), (1, 1), (0, -1), (0, 2),
    (-1, -1), (-2, 1), (-3, 0), (3, 0), (2, 1), (-1, 2),
    (-2, -1), (-3, 1), (-4, 0), (-2, 2), (4, 0),
    (-4, 1),
];

/// A space is shorter than a step to the right, up to this many.
const LONGEST_BRIDGE: usize = 3;

/// `█` takes three bytes to a space's one, so a run this long is left for a pen with its background.
const LONG_RUN: usize = 6;

/// Brings `shown` closer to `wanted`, and appends the bytes that do the same to the terminal.
pub struct Brush<'a> {
    pub shown: &'a mut Grid,
    pub wanted: &'a Grid,
    pub glyphs: &'a Glyphs,
    pub cursor: &'a mut Cursor,
    pub pen: Pen,
    pub out: &'a mut Vec<u8>,
}

/// What a pen prints to make a tile.
#[derive(Clone, Copy)]
enum Mark {
    Space,
    Block(&'static str),
    Glyph,
}

impl Brush<'_> {
    pub fn is_stale(&self, index: usize) -> bool {
        self.shown.tiles[index] != self.wanted.tiles[index]
    }

    /// The pen that paints the cell and is the smallest change from the one in hand.
    pub fn pen_for(&self, index: usize) -> Pen {
        let tile = self.wanted.tiles[index];
        let own = tile.pen();
        match tile.shape() {
            Shape::Solid if self.pen.attributes.intersects(SEEN_ON_SPACE) => own,
            Shape::Solid => Pen {
                bg: own.bg,
                ..self.pen
            },
            Shape::Halves if own.fg == self.pen.bg || own.bg == self.pen.fg => {
                Pen::inked(own.bg, own.fg)
            }
            _ => own,
        }
    }

    /// Paints the cell, which the pen in hand must suit, and wanders on while that is cheap.
    pub fn stroke(&mut self, index: usize) {
        let (x, y) = (index % self.wanted.width, index / self.wanted.width);
        let mut next = self.mark(index).map(|mark| (x, y, mark));
        while let Some((x, y, mark)) = next {
            self.go(x, y);
            self.print(x, y, mark);
            next = self.nearby();
        }
    }

    fn mark(&self, index: usize) -> Option<Mark> {
        let tile = self.wanted.tiles[index];
        let own = tile.pen();
        let pen = self.pen;
        match tile.shape() {
            Shape::Solid if self.space() == Some(tile) => Some(Mark::Space),
            Shape::Solid if self.suits_full_block(index, own.bg) => Some(Mark::Block(FULL_BLOCK)),
            Shape::Halves if pen == own => Some(Mark::Block(UPPER_HALF)),
            Shape::Halves if pen == Pen::inked(own.bg, own.fg) => Some(Mark::Block(LOWER_HALF)),
            Shape::Narrow | Shape::Wide if pen == own => Some(Mark::Glyph),
            _ => None,
        }
    }

    /// The tile that a space from this pen makes, if it is a solid one.
    fn space(&self) -> Option<Tile> {
        (!self.pen.attributes.intersects(SEEN_ON_SPACE)).then(|| Tile::solid(self.pen.bg))
    }

    fn suits_full_block(&self, index: usize, ink: Ink) -> bool {
        let continues =
            |at| self.wanted.tiles.get(at) == Some(&Tile::solid(ink)) && self.is_stale(at);
        self.pen.fg == ink
            && ink != Ink::DEFAULT
            && self.pen.attributes.is_empty()
            && self.wanted.has_blocks
            && !(index..index + LONG_RUN).all(continues)
    }

    fn nearby(&self) -> Option<(usize, usize, Mark)> {
        let (Cursor::At { x, y } | Cursor::AtEdge { x, y }) = *self.cursor else {
            return None;
        };
        let (width, height) = self.wanted.size();
        NEARBY.iter().find_map(|&(right, down)| {
            let (x, y) = (x.wrapping_add_signed(right), y.wrapping_add_signed(down));
            if x < width && y < height && self.is_stale(y * width + x) {
                self.mark(y * width + x).map(|mark| (x, y, mark))
            } else {
                None
            }
        })
    }

    /// Moves the cursor, by printing spaces where they are shorter and right.
    fn go(&mut self, x: usize, y: usize) {
        if let Cursor::At { x: from, y: row } = *self.cursor
            && row <= y
            && (from..=from + LONGEST_BRIDGE).contains(&x)
            && self.wanted.row(y)[from..x]
                .iter()
                .all(|&tile| Some(tile) == self.space())
            && y - row <= LONGEST_BRIDGE
        {
            if row != y {
                self.cursor.go(from, y, self.out);
            }
            (from..x).for_each(|x| self.print(x, y, Mark::Space));
        } else {
            self.cursor.go(x, y, self.out);
        }
    }

    fn print(&mut self, x: usize, y: usize, mark: Mark) {
        let index = y * self.wanted.width + x;
        let tile = self.wanted.tiles[index];
        match mark {
            Mark::Space => self.out.push(b' '),
            Mark::Block(block) => self.out.extend_from_slice(block.as_bytes()),
            Mark::Glyph => self.glyphs.write(tile.glyph(), self.out),
        }

        self.shown.tiles[index] = tile;
        *self.cursor = if tile.shape() == Shape::Wide {
            self.shown.tiles[index + 1] = Tile::COVERED;
            Cursor::InRow { y }
        } else if x + 1 == self.wanted.width {
            Cursor::AtEdge { x, y }
        } else {
            Cursor::At { x: x + 1, y }
        };
    }
}
