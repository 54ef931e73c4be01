//! Where the terminal's cursor is, and the shortest way to somewhere else.

use std::hint::select_unpredictable;

use super::csi::{self, Code};
use super::grid::Place;

/// One row down in the same column. The Windows console adds a carriage return to a line feed.
const DOWN: Code = Code::of(if cfg!(windows) { b"\x1bD" } else { b"\n" });
const UP: Code = Code::of(b"\x1bM");
const LEFT: Code = Code::of(b"\x08");

/// The price of a way that is not open: more than any jump's.
const NO_WAY: usize = 100;

/// What is known of the cursor's place, counted from zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cursor {
    #[default]
    Lost,
    At(Place),
    /// After a wide glyph, whose width terminals disagree about.
    InRow(usize),
    /// After printing in the last column. The next glyph lands there too, but terminals disagree
    /// about where a step to the left ends up.
    AtEdge(Place),
}

impl Cursor {
    /// Appends the shortest sequence that leads to a place.
    #[inline(never)]
    pub fn go(&mut self, to: Place, out: &mut Vec<u8>) {
        let [stepping, returning, jumping] = self.prices(to);
        let codes = match std::mem::replace(self, Self::At(to)) {
            Self::At(Place { x, y }) | Self::AtEdge(Place { x, y })
                if stepping <= returning.min(jumping) =>
            {
                [across(x, to.x), vertical(y, to.y)]
            }
            Self::At(Place { y, .. }) | Self::AtEdge(Place { y, .. }) | Self::InRow(y)
                if returning < jumping =>
            {
                [from_margin(to.x), vertical(y, to.y)]
            }
            _ => jump(to),
        };
        codes.into_iter().for_each(|code| code.write(out));
    }

    /// The length of what [`go`](Self::go) would append.
    pub fn price(self, to: Place) -> usize {
        let [stepping, returning, jumping] = self.prices(to);
        stepping.min(returning).min(jumping)
    }

    /// The bytes to a place by steps, by a carriage return and steps, and by a jump.
    #[inline(never)]
    fn prices(&self, to: Place) -> [usize; 3] {
        let jumping = jump(to).iter().map(|code| code.len).sum();
        let (stepping, y) = match *self {
            Self::At(from) => (across(from.x, to.x).len, from.y),
            Self::AtEdge(from) if from.x == to.x => (0, from.y),
            Self::AtEdge(Place { y, .. }) | Self::InRow(y) => (NO_WAY, y),
            Self::Lost => return [NO_WAY, NO_WAY, jumping],
        };
        let vertical = vertical(y, to.y).len;
        [
            stepping + vertical,
            from_margin(to.x).len + vertical,
            jumping,
        ]
    }
}

#[inline]
fn jump(Place { x, y }: Place) -> [Code; 2] {
    match x {
        0 => [Code::counted(y + 1, b'H'), Code::NONE],
        _ => csi::pair(y + 1, x + 1, b'H'),
    }
}

#[inline]
fn from_margin(x: usize) -> Code {
    Code::of(b"\r").then(across(0, x))
}

#[inline]
fn across(from: usize, to: usize) -> Code {
    let count = from.abs_diff(to);
    let counted = Code::counted(count, select_unpredictable(to > from, b'C', b'D'));
    select_unpredictable(to > from, counted, LEFT.repeated_or(count, counted))
}

#[inline]
fn vertical(from: usize, to: usize) -> Code {
    let count = from.abs_diff(to);
    let (step, action) = select_unpredictable(to > from, (DOWN, b'B'), (UP, b'A'));
    step.repeated_or(count, Code::counted(count, action))
}
