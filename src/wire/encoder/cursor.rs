//! Where the terminal's cursor is, and the shortest way to somewhere else.

use std::cmp::Ordering;

use super::csi;

/// One row down in the same column. The Windows console adds a carriage return to a line feed.
const DOWN: &[u8] = if cfg!(windows) { b"\x1bD" } else { b"\n" };
const UP: &[u8] = b"\x1bM";
const LEFT: &[u8] = b"\x08";

/// What is known of the cursor's place, counted from zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cursor {
    #[default]
    Lost,
    At {
        x: usize,
        y: usize,
    },
    /// After a wide glyph, whose width terminals disagree about.
    InRow {
        y: usize,
    },
    /// After printing in the last column, `x`. The next glyph lands there too, but terminals
    /// disagree about where a step to the left ends up.
    AtEdge {
        x: usize,
        y: usize,
    },
}

impl Cursor {
    /// Appends the shortest sequence that leads to column `x` of row `y`.
    pub fn go(&mut self, x: usize, y: usize, out: &mut Vec<u8>) {
        let from = std::mem::replace(self, Self::At { x, y });
        let (column, row) = match from {
            Self::Lost => return jump(x, y, out),
            Self::At { x, y } => (Some(x), y),
            Self::InRow { y } => (None, y),
            Self::AtEdge { x: edge, y } => ((edge == x).then_some(x), y),
        };

        let from_margin = 1 + across_len(0, x);
        let stepping = column
            .map(|column| across_len(column, x))
            .filter(|&len| len <= from_margin);
        if vertical_len(row, y) + stepping.unwrap_or(from_margin) >= jump_len(x, y) {
            return jump(x, y, out);
        }

        match (column, stepping) {
            (Some(column), Some(_)) => across(column, x, out),
            _ => {
                out.push(b'\r');
                across(0, x, out);
            }
        }
        match y.cmp(&row) {
            Ordering::Greater => step(y - row, DOWN, b'B', out),
            Ordering::Less => step(row - y, UP, b'A', out),
            Ordering::Equal => {}
        }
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
