//! Where the terminal's cursor is, and the shortest way to somewhere else.

use std::cmp::Ordering;
use std::hint::select_unpredictable;

use super::csi;
use super::grid::Place;

/// One row down in the same column. The Windows console adds a carriage return to a line feed.
const DOWN: &[u8] = if cfg!(windows) { b"\x1bD" } else { b"\n" };
const UP: &[u8] = b"\x1bM";
const LEFT: &[u8] = b"\x08";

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
    pub fn go(&mut self, to: Place, out: &mut Vec<u8>) {
        let [stepping, returning, jumping] = self.prices(to);
        match std::mem::replace(self, Self::At(to)) {
            Self::At(from) | Self::AtEdge(from) if stepping <= returning.min(jumping) => {
                walk(from, to, out)
            }
            Self::At(Place { y, .. }) | Self::AtEdge(Place { y, .. }) | Self::InRow(y)
                if returning < jumping =>
            {
                out.push(b'\r');
                walk(Place { x: 0, y }, to, out);
            }
            _ => jump(to, out),
        }
    }

    /// The length of what [`go`](Self::go) would append.
    pub fn price(self, to: Place) -> usize {
        let [stepping, returning, jumping] = self.prices(to);
        stepping.min(returning).min(jumping)
    }

    /// The bytes to a place by steps, by a carriage return and steps, and by a jump.
    #[inline]
    fn prices(self, to: Place) -> [usize; 3] {
        let (stepping, y) = match self {
            Self::At(from) => (across_len(from.x, to.x), from.y),
            Self::AtEdge(from) if from.x == to.x => (0, from.y),
            Self::AtEdge(Place { y, .. }) | Self::InRow(y) => (NO_WAY, y),
            Self::Lost => return [NO_WAY, NO_WAY, jump_len(to)],
        };
        let (vertical, returning) = (vertical_len(y, to.y), 1 + across_len(0, to.x));
        [stepping + vertical, returning + vertical, jump_len(to)]
    }
}

fn walk(from: Place, to: Place, out: &mut Vec<u8>) {
    across(from.x, to.x, out);
    match to.y.cmp(&from.y) {
        Ordering::Greater => step(to.y - from.y, DOWN, b'B', out),
        Ordering::Less => step(from.y - to.y, UP, b'A', out),
        Ordering::Equal => {}
    }
}

fn jump(Place { x, y }: Place, out: &mut Vec<u8>) {
    match x {
        0 => csi::counted(out, y + 1, b'H'),
        _ => csi::pair(out, y + 1, x + 1, b'H'),
    }
}

fn jump_len(Place { x, y }: Place) -> usize {
    match x {
        0 => csi::counted_len(y + 1),
        _ => 4 + csi::digits(y + 1) + csi::digits(x + 1),
    }
}

fn across(from: usize, to: usize, out: &mut Vec<u8>) {
    match to.cmp(&from) {
        Ordering::Greater => csi::counted(out, to - from, b'C'),
        Ordering::Less => step(from - to, LEFT, b'D', out),
        Ordering::Equal => {}
    }
}

fn across_len(from: usize, to: usize) -> usize {
    let count = from.abs_diff(to);
    select_unpredictable(to > from, csi::counted_len(count), step_len(count, LEFT))
}

fn vertical_len(from: usize, to: usize) -> usize {
    step_len(from.abs_diff(to), if to > from { DOWN } else { UP })
}

/// Moves `count` cells, by repeating `single` or by one sequence that ends in `action`.
fn step(count: usize, single: &[u8], action: u8, out: &mut Vec<u8>) {
    if count * single.len() <= csi::counted_len(count) {
        (0..count).for_each(|_| out.extend_from_slice(single));
    } else {
        csi::counted(out, count, action);
    }
}

fn step_len(count: usize, single: &[u8]) -> usize {
    (count * single.len()).min(csi::counted_len(count))
}
