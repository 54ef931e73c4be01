//! A cell reduced to how it looks, in one machine word.
//!
//! Cells that look alike are equal tiles: `▄` is `▀` with its inks swapped, and `█` is a space.

use indexmap::IndexSet;
use ratatui::buffer::{Cell, CellWidth};
use ratatui::style::Modifier;

use super::pen::{Ink, Pen, SEEN_ON_SPACE};

/// `▀`, `▄` and `█` in UTF-8.
pub const UPPER_HALF: [u8; 3] = [0xe2, 0x96, 0x80];
pub const LOWER_HALF: [u8; 3] = [0xe2, 0x96, 0x84];
const FULL_BLOCK: [u8; 3] = [0xe2, 0x96, 0x88];

/// How a tile can be painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// All background: a space from any pen with that background.
    Solid,
    /// Foreground over background: `▀`, or `▄` from the opposite pen.
    Halves,
    /// A glyph one column wide, which needs its very pen.
    Narrow,
    /// A glyph two columns wide, which needs its very pen.
    Wide,
    /// The second column of a wide glyph.
    Covered,
}

/// From the top bit down: shape (3), attributes (9), background (9), foreground (9), glyph (32).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile(u64);

const FG_SHIFT: u32 = 32;
const BG_SHIFT: u32 = 41;
const ATTRIBUTES_SHIFT: u32 = 50;
const SHAPE_SHIFT: u32 = 59;
const NINE_BITS: u64 = 0x1ff;

impl Tile {
    /// What is in a cell that has not been painted. It equals no tile of a picture.
    pub const UNKNOWN: Self = Self(u64::MAX);
    pub const COVERED: Self = Self::new(Shape::Covered, Pen::PLAIN, 0);

    const fn new(shape: Shape, pen: Pen, glyph: u32) -> Self {
        Self(
            (shape as u64) << SHAPE_SHIFT
                | (pen.attributes.bits() as u64) << ATTRIBUTES_SHIFT
                | (pen.bg.0 as u64) << BG_SHIFT
                | (pen.fg.0 as u64) << FG_SHIFT
                | glyph as u64,
        )
    }

    pub const fn solid(ink: Ink) -> Self {
        Self::new(Shape::Solid, Pen::inked(Ink::DEFAULT, ink), 0)
    }

    pub fn halves(top: Ink, bottom: Ink) -> Self {
        if top == bottom {
            Self::solid(top)
        } else {
            Self::new(Shape::Halves, Pen::inked(top, bottom), 0)
        }
    }

    #[inline]
    pub fn of(cell: &Cell, glyphs: &mut Glyphs) -> Self {
        Self::of_pixels(cell).unwrap_or_else(|| Self::of_text(cell, glyphs))
    }

    /// The tile of a cell that is only one or two patches of colour, as most are.
    #[inline]
    fn of_pixels(cell: &Cell) -> Option<Self> {
        let (symbol, bg) = (cell.symbol(), Ink::from(cell.bg));
        if symbol == " " && !cell.modifier.intersects(SEEN_ON_SPACE) {
            return Some(Self::solid(bg));
        }
        let fg = Ink::from(cell.fg);
        // The default foreground and background are different colours, so neither can be swapped.
        if !cell.modifier.is_empty() || fg == Ink::DEFAULT || bg == Ink::DEFAULT {
            return None;
        }
        match symbol.as_bytes().try_into() {
            Ok(UPPER_HALF) => Some(Self::halves(fg, bg)),
            Ok(LOWER_HALF) => Some(Self::halves(bg, fg)),
            Ok(FULL_BLOCK) => Some(Self::solid(fg)),
            _ => None,
        }
    }

    /// The tile of any other cell. Kept out of line, it leaves the loop over a picture small.
    #[inline(never)]
    fn of_text(cell: &Cell, glyphs: &mut Glyphs) -> Self {
        let symbol = cell.symbol();
        let pen = Pen {
            fg: cell.fg.into(),
            bg: cell.bg.into(),
            attributes: cell.modifier,
        };
        if let [byte @ b' '..=b'~'] = *symbol.as_bytes() {
            return Self::new(Shape::Narrow, pen, byte.into());
        }
        // A control character in a cell must never reach the terminal as one.
        let width = if symbol.contains(char::is_control) {
            0
        } else {
            symbol.cell_width()
        };
        match width {
            1 => Self::new(Shape::Narrow, pen, glyphs.id(symbol)),
            2 => Self::new(Shape::Wide, pen, glyphs.id(symbol)),
            _ => Self::solid(pen.bg),
        }
    }

    /// Whether a cell that shows this tile must be painted. A covered one comes with its glyph.
    pub fn is_stale_for(self, wanted: Self) -> bool {
        (self != wanted) & (wanted != Self::COVERED)
    }

    pub fn shape(self) -> Shape {
        match self.0 >> SHAPE_SHIFT {
            0 => Shape::Solid,
            1 => Shape::Halves,
            2 => Shape::Narrow,
            3 => Shape::Wide,
            _ => Shape::Covered,
        }
    }

    pub fn pen(self) -> Pen {
        let field = |shift: u32| (self.0 >> shift & NINE_BITS) as u16;
        Pen {
            fg: Ink(field(FG_SHIFT)),
            bg: Ink(field(BG_SHIFT)),
            attributes: Modifier::from_bits_retain(field(ATTRIBUTES_SHIFT)),
        }
    }

    pub fn glyph(self) -> u32 {
        self.0 as u32
    }

    /// A number shared by the tiles of one shape that one pen can paint.
    pub fn family(self) -> u32 {
        let Pen { fg, bg, .. } = self.pen();
        let tile = match self.shape() {
            Shape::Halves => Self::halves(fg.max(bg), fg.min(bg)),
            _ => self,
        };
        (tile.0 >> FG_SHIFT) as u32
    }
}

/// Numbers for glyphs: a single character is its own, and longer clusters are listed.
#[derive(Debug, Default)]
pub struct Glyphs {
    clusters: IndexSet<Box<str>>,
}

const FIRST_CLUSTER: u32 = char::MAX as u32 + 1;
const MOST_CLUSTERS: usize = 1024;

impl Glyphs {
    fn id(&mut self, symbol: &str) -> u32 {
        if let Ok(single) = symbol.parse::<char>() {
            return single.into();
        }
        let known = self.clusters.get_index_of(symbol);
        FIRST_CLUSTER + known.unwrap_or_else(|| self.clusters.insert_full(symbol.into()).0) as u32
    }

    /// Whether the list has grown enough to be worth a full repaint to empty it.
    pub fn is_crowded(&self) -> bool {
        self.clusters.len() > MOST_CLUSTERS
    }

    pub fn write(&self, id: u32, out: &mut Vec<u8>) {
        match char::from_u32(id) {
            Some(single) => out.extend_from_slice(single.encode_utf8(&mut [0; 4]).as_bytes()),
            None => out.extend_from_slice(self.clusters[(id - FIRST_CLUSTER) as usize].as_bytes()),
        }
    }
}
