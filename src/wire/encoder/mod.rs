//! Turns each picture into few bytes, given what the terminal already shows.
//!
//! A change of colour costs 11 to 20 bytes and a move of the cursor 1 to 8, so a frame is painted
//! colour by colour rather than row by row, after the terminal has moved what it can.

mod brush;
mod csi;
mod cursor;
mod grid;
mod nudge;
mod passes;
mod pen;
mod scroll;
mod still;
mod tile;
mod wanted;

use crate::view::Surface;
use brush::Brush;
use cursor::Cursor;
use grid::{Grid, Place};
use passes::Passes;
use pen::Pen;
pub use still::still;
use wanted::Wanted;

/// The state that every later sequence counts on: a plain pen, no scrolling region, no wrapping.
const KNOWN_STATE: &[u8] = b"\x1b[m\x1b[r\x1b[?7l";

/// A longer frame may reach the terminal in pieces, so it is marked to be shown all at once.
const LONGEST_WHOLE_FRAME: usize = 1024;
const BEGIN_UPDATE: &[u8] = b"\x1b[?2026h";
const END_UPDATE: &[u8] = b"\x1b[?2026l";

/// Encodes a series of pictures for one terminal.
///
/// It leaves the pen and the cursor where a frame ends, and expects to find them there. A picture
/// with no colour gets no colour code, and one with no block glyph gets none.
#[derive(Debug, Default)]
pub struct Encoder {
    shown: Grid,
    wanted: Wanted,
    stale: Vec<Place>,
    passes: Passes,
    cursor: Cursor,
    /// None until a frame has put the terminal in a known state.
    pen: Option<Pen>,
}

impl Encoder {
    /// Makes the next frame paint every cell, for when something else has touched the screen.
    pub fn forget(&mut self) {
        self.pen = None;
    }

    /// Appends the bytes that turn the last picture into this one, which fills the screen.
    /// It must have fewer than 10,000 columns and rows.
    pub fn encode(&mut self, picture: &dyn Surface, out: &mut Vec<u8>) {
        if self.wanted.glyphs.is_crowded() {
            *self = Self::default();
        }
        let area = picture.area();
        let (start, size) = (out.len(), (area.width.into(), area.height.into()));
        let pen = match self.pen {
            Some(pen) if self.shown.size() == size => pen,
            _ => self.start_afresh(size, out),
        };
        self.shown.fetch();
        self.wanted.grid.fetch();
        self.wanted.read(picture, &self.shown, &mut self.stale);

        let (shown, wanted) = (&mut self.shown, &self.wanted.grid);
        let (stale, cursor) = (&mut self.stale, &mut self.cursor);
        if scroll::follow(shown, wanted, stale, cursor, out) {
            shown.find_stale(wanted, stale);
        }
        nudge::follow(shown, wanted, stale, cursor, out);

        let mut brush = Brush {
            shown,
            wanted,
            glyphs: &self.wanted.glyphs,
            cursor,
            pen,
            out,
        };
        self.passes.paint(stale, &mut brush);
        self.pen = Some(brush.pen);

        if out.len() - start > LONGEST_WHOLE_FRAME {
            out.splice(start..start, BEGIN_UPDATE.iter().copied());
            out.extend_from_slice(END_UPDATE);
        }
    }

    fn start_afresh(&mut self, size: (usize, usize), out: &mut Vec<u8>) -> Pen {
        self.shown.reset(size);
        self.wanted.reset(size);
        self.cursor = Cursor::Lost;
        out.extend_from_slice(KNOWN_STATE);
        Pen::PLAIN
    }
}
