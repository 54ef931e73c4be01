//! Where the terminal's cursor is, and the shortest way to somewhere else.

use std::cmp::Ordering;

use super::csi;
use super::grid::Place;

/// One row down in the same column. The Windows console adds a carriage return to a line feed.
const DOWN: &[u8] = if cfg!(windows) { b"\x1bD" } else { b"\n" };
const UP: &[u8] = b"\x1bM";
const LEFT: &[u8] = b"\x08";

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

/// A way to move the cursor.
enum Way {
    Jump,
    /// By steps from a place.
    Steps(Place),
    /// By a carriage return, and steps from the start of a row.
    Return(usize),
}

impl Cursor {
    /// Appends the shortest sequence that leads to a place.
    pub fn go(&mut self, to: Place, out: &mut Vec<u8>) {
        match std::mem::replace(self, Self::At(to)).best_way(to).0 {
            Way::Jump => jump(to.x, to.y, out),
            Way::Steps(from) => walk(from, to, out),
            Way::Return(y) => {
                out.push(b'\r');
                walk(Place { x: 0, y }, to, out);
            }
        }
    }

    /// The length of what [`go`](Self::go) would append.
    pub fn price(self, to: Place) -> usize {
        self.best_way(to).1
    }

    #[inline]
    fn best_way(self, to: Place) -> (Way, usize) {
        let jumping = jump_len(to.x, to.y);
        let (from, y) = match self {
            Self::Lost => return (Way::Jump, jumping),
            Self::At(from) => (Some(from), from.y),
            Self::InRow(y) => (None, y),
            Self::AtEdge(from) => ((from.x == to.x).then_some(from), from.y),
        };
        let returning = 1 + across_len(0, to.x);
        let (way, across) = match from.map(|from| (from, across_len(from.x, to.x))) {
            Some((from, stepping)) if stepping <= returning => (Way::Steps(from), stepping),
            _ => (Way::Return(y), returning),
        };
        let walking = across + vertical_len(y, to.y);
        if walking < jumping {
            (way, walking)
        } else {
            (Way::Jump, jumping)
        }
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

fn jump(x: usize, y: usize, out: &mut Vec<u8>) {
    match x {
        0 => csi::counted(out, y + 1, b'H'),
        _ => csi::pair(out, y + 1, x + 1, b'H'),
    }
}

fn jump_len(x: usize, y: usize) -> usize {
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
    if to > from {
        csi::counted_len(to - from)
    } else {
        step_len(from - to, LEFT)
    }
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
