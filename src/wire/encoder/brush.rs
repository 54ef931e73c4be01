//! Painting with one pen: a cell, and then every stale cell close by that the same pen can do.
//!
//! A solid cell is always a space. `█` would save a few bytes, but in many fonts it does not fill
//! its cell, and the pen's background would stay behind as a hairline.

use std::iter::repeat_n;

use super::cursor::Cursor;
use super::grid::{Grid, Place};
use super::pen::{Pen, SEEN_ON_SPACE};
use super::tile::{Glyphs, LOWER_HALF, Shape, Tile, UPPER_HALF};

/// Steps (right, down) from the cursor that take three bytes at most, cheapest first.
#[rustfmt::skip]
const NEARBY: &[(isize, isize)] = &[
    (0, 0),
    (0, 1), (1, 0),
    (-2, 0), (-1, 1), (2, 0), (1, 1), (0, -1), (0, 2),
    (-1, -1), (-2, 1), (-3, 0), (3, 0), (2, 1),
];

/// A space is shorter than a step to the right, up to this many.
const LONGEST_BRIDGE: usize = 3;

/// Brings `shown` closer to `wanted`, and appends the bytes that do the same to the terminal.
pub struct Brush<'a> {
    pub shown: &'a mut Grid,
    pub wanted: &'a Grid,
    pub glyphs: &'a Glyphs,
    pub cursor: &'a mut Cursor,
    pub pen: Pen,
    pub out: &'a mut Vec<u8>,
}

/// The tiles that one pen can make without text, worked out once for a whole stroke.
#[derive(Clone, Copy)]
struct Repertoire {
    space: Tile,
    upper_half: Tile,
    lower_half: Tile,
}

/// What a pen prints to make a tile.
#[derive(Clone, Copy)]
enum Mark {
    Space,
    Block([u8; 3]),
    Glyph,
}

impl Brush<'_> {
    pub fn is_stale(&self, at: Place) -> bool {
        self.shown[at] != self.wanted[at]
    }

    /// How many inks have to be sent before the cell can be painted.
    pub fn inks_for(&self, at: Place) -> usize {
        self.pen.inks_to(self.pen_for(at))
    }

    pub fn take_pen_for(&mut self, at: Place) {
        self.pen.change_to(self.pen_for(at), self.out);
    }

    /// The pen that paints the cell and is the smallest change from the one in hand.
    fn pen_for(&self, at: Place) -> Pen {
        let tile = self.wanted[at];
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
    pub fn stroke(&mut self, first: Place) {
        let repertoire = &self.repertoire();
        let mut next = self.mark(first, repertoire).map(|mark| (first, mark));
        while let Some((mut at, mut mark)) = next {
            if *self.cursor != Cursor::At(at) {
                // Printing moves to the right, so a run is cheapest from its left end.
                while let Some(earlier) = self.paintable(at, (-1, 0), repertoire) {
                    (at, mark) = earlier;
                }
                self.go(at, repertoire.space);
            }
            self.print(at, mark);
            next = match *self.cursor {
                Cursor::At(here) | Cursor::AtEdge(here) => NEARBY
                    .iter()
                    .find_map(|&step| self.paintable(here, step, repertoire)),
                Cursor::Lost | Cursor::InRow(_) => None,
            };
        }
    }

    fn repertoire(&self) -> Repertoire {
        let Pen { fg, bg, attributes } = self.pen;
        let tile_if = |possible, tile| if possible { tile } else { Tile::UNKNOWN };
        Repertoire {
            space: tile_if(!attributes.intersects(SEEN_ON_SPACE), Tile::solid(bg)),
            upper_half: tile_if(attributes.is_empty(), Tile::halves(fg, bg)),
            lower_half: tile_if(attributes.is_empty(), Tile::halves(bg, fg)),
        }
    }

    /// The cell a step away, if it is stale and this pen can paint it.
    #[inline]
    fn paintable(
        &self,
        from: Place,
        (right, down): (isize, isize),
        repertoire: &Repertoire,
    ) -> Option<(Place, Mark)> {
        let at = Place {
            x: from.x.wrapping_add_signed(right),
            y: from.y.wrapping_add_signed(down),
        };
        if at.x < self.wanted.width && at.y < self.wanted.height && self.is_stale(at) {
            self.mark(at, repertoire).map(|mark| (at, mark))
        } else {
            None
        }
    }

    #[inline]
    fn mark(&self, at: Place, repertoire: &Repertoire) -> Option<Mark> {
        let tile = self.wanted[at];
        match tile {
            _ if tile == repertoire.space => Some(Mark::Space),
            _ if tile == repertoire.upper_half => Some(Mark::Block(UPPER_HALF)),
            _ if tile == repertoire.lower_half => Some(Mark::Block(LOWER_HALF)),
            _ => (matches!(tile.shape(), Shape::Narrow | Shape::Wide) && tile.pen() == self.pen)
                .then_some(Mark::Glyph),
        }
    }

    /// Moves the cursor, by printing spaces where they are shorter and spoil nothing.
    fn go(&mut self, to: Place, space: Tile) {
        if let Cursor::At(from) = *self.cursor
            && (from.y..=from.y + LONGEST_BRIDGE).contains(&to.y)
            && (from.x..=from.x + LONGEST_BRIDGE).contains(&to.x)
            && (from.x..to.x).all(|x| self.can_cross(Place { x, ..to }, space))
        {
            self.cursor.go(Place { x: from.x, ..to }, self.out);
            self.out.extend(repeat_n(b' ', to.x - from.x));
            self.shown.row_mut(to.y)[from.x..to.x].fill(space);
            *self.cursor = Cursor::At(to);
        } else {
            self.cursor.go(to, self.out);
        }
    }

    /// Whether a space is right for a cell, or will be painted over by a later pass.
    fn can_cross(&self, at: Place, space: Tile) -> bool {
        let tile = self.wanted[at];
        tile == space || self.is_stale(at) && matches!(tile.shape(), Shape::Solid | Shape::Halves)
    }

    fn print(&mut self, at: Place, mark: Mark) {
        let tile = self.wanted[at];
        match mark {
            Mark::Space => self.out.push(b' '),
            Mark::Block(block) => self.out.extend_from_slice(&block),
            Mark::Glyph => self.glyphs.write(tile.glyph(), self.out),
        }

        self.shown[at] = tile;
        let next = Place { x: at.x + 1, ..at };
        *self.cursor = if tile.shape() == Shape::Wide {
            self.shown[next] = Tile::COVERED;
            Cursor::InRow(at.y)
        } else if next.x == self.wanted.width {
            Cursor::AtEdge(at)
        } else {
            Cursor::At(next)
        };
    }
}
