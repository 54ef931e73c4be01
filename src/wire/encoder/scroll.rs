//! Has the terminal move what it already shows when the camera has moved.
//!
//! The move is found from the two pictures alone. Whatever it uncovers is painted afterwards,
//! because not every terminal fills erased cells with the current background.

use std::ops::Range;

use super::csi::{self, Code};
use super::cursor::Cursor;
use super::grid::{Grid, Place, has_wide_glyph, shift};
use super::tile::Tile;

/// The furthest move looked for. On a slow link the camera goes a long way between frames.
const MOST_COLUMNS: usize = 12;
const MOST_ROWS: usize = 6;

/// A move of the camera leaves more stale cells than this in the average row.
const STALE_A_ROW: usize = 2;

/// One row in this many is searched for signs that the camera has not moved.
const LANDMARK_ROWS: usize = 3;

/// How many stale corners vote on the move, and how many must agree.
const VOTERS: usize = 24;
const QUORUM: u8 = 3;

/// Rough prices in bytes, to weigh a move against painting.
const STALE_CELL: isize = 4;
const UNCOVERED_CELL: isize = 1;
const ROW_SLIDE: isize = 8;
const BAND_SCROLL: isize = 20;

/// Where the old picture holds what a cell now wants, from that cell.
#[derive(Clone, Copy, Debug)]
struct Offset {
    right: isize,
    down: isize,
}

/// Scrolls `shown` towards `wanted` if that saves bytes, and says whether it did.
pub fn follow(
    shown: &mut Grid,
    wanted: &Grid,
    stale: &[Place],
    cursor: &mut Cursor,
    out: &mut Vec<u8>,
) -> bool {
    let start = out.len();
    if let Some(offset) = elect(shown, wanted, stale) {
        if let Some(band) = best_band(shown, wanted, offset) {
            scroll_band(shown, band, offset.down, out);
            *cursor = Cursor::Lost;
        }
        for y in 0..wanted.height {
            let (old, new) = (shown.row(y), wanted.row(y));
            if offset.right != 0 && sliding_price(old, new, offset.right) < price(old, new) {
                cursor.go(Place { x: 0, y }, out);
                slide_row(shown.row_mut(y), offset.right, out);
            }
        }
    }
    out.len() > start
}

/// Stale cells that differ from a neighbour each look for their like nearby in the old picture.
fn elect(shown: &Grid, wanted: &Grid, stale: &[Place]) -> Option<Offset> {
    let (width, height) = wanted.size();
    if stale.len() <= STALE_A_ROW * height || stands_still(shown, wanted) {
        return None;
    }

    let mut votes = [[0_u8; 2 * MOST_COLUMNS + 1]; 2 * MOST_ROWS + 1];
    let stride = stale.len() / VOTERS + 1;
    for &Place { x, y } in stale.iter().step_by(stride) {
        if x + 1 == width || y + 1 == height {
            continue;
        }
        let sought = corner(wanted, y * width + x);
        if sought == [sought[0]; 3] {
            continue;
        }
        for row in y.saturating_sub(MOST_ROWS)..(y + MOST_ROWS + 1).min(height - 1) {
            let columns = x.saturating_sub(MOST_COLUMNS)..(x + MOST_COLUMNS + 1).min(width - 1);
            for (column, &tile) in columns.clone().zip(&shown.row(row)[columns]) {
                if tile == sought[0] && corner(shown, row * width + column) == sought {
                    votes[row + MOST_ROWS - y][column + MOST_COLUMNS - x] += 1;
                }
            }
        }
    }

    let tally = (-(MOST_ROWS as isize)..)
        .zip(votes)
        .flat_map(|(down, row)| {
            (-(MOST_COLUMNS as isize)..)
                .zip(row)
                .map(move |(right, votes)| (votes, Offset { right, down }))
        });
    tally
        .filter(|&(votes, _)| votes >= QUORUM)
        .max_by_key(|&(votes, offset)| (votes, -offset.right.abs() - offset.down.abs()))
        .map(|(_, offset)| offset)
}

/// Whether most rows have a corner of something just where it was, which they would not if the
/// camera had moved. This is far quicker than an election.
fn stands_still(shown: &Grid, wanted: &Grid) -> bool {
    let has_landmark = |&y: &usize| {
        let start = y * wanted.width;
        (start..start + wanted.width - 1).any(|at| {
            let tiles @ [here, right, below] = corner(wanted, at);
            here != right && here != below && corner(shown, at) == tiles
        })
    };
    let rows = (1..wanted.height - 1).step_by(LANDMARK_ROWS);
    let half = rows.len() / 2;
    rows.filter(has_landmark).nth(half).is_some()
}

/// The tile at an index, the one to its right and the one below it.
fn corner(grid: &Grid, at: usize) -> [Tile; 3] {
    [at, at + 1, at + grid.width].map(|at| grid.tiles[at])
}

fn price(old: &[Tile], new: &[Tile]) -> isize {
    old.iter().zip(new).filter(|(old, new)| old != new).count() as isize * STALE_CELL
}

/// The price of a row if it slides first. Terminals disagree about sliding half a wide glyph away.
fn sliding_price(old: &[Tile], new: &[Tile], right: isize) -> isize {
    let by = right.unsigned_abs();
    if by >= old.len() || has_wide_glyph(old) {
        return isize::MAX;
    }
    let kept = if right > 0 {
        price(&old[by..], new)
    } else {
        price(old, &new[by..])
    };
    kept + ROW_SLIDE + by as isize * UNCOVERED_CELL
}

/// The rows to scroll, if any are worth it: the run that gains most, and the rows it comes from.
fn best_band(shown: &Grid, wanted: &Grid, offset: Offset) -> Option<Range<usize>> {
    let by = offset.down.unsigned_abs();
    if by == 0 {
        return None;
    }
    let cheapest = |from: usize, y: usize| {
        let (old, new) = (shown.row(from), wanted.row(y));
        match offset.right {
            0 => price(old, new),
            right => price(old, new).min(sliding_price(old, new, right)),
        }
    };

    let mut best = None;
    let mut best_gain = BAND_SCROLL + (by * wanted.width) as isize * UNCOVERED_CELL;
    let (mut start, mut gain) = (0, 0);
    for upper in 0..wanted.height.saturating_sub(by) {
        let (from, y) = if offset.down > 0 {
            (upper + by, upper)
        } else {
            (upper, upper + by)
        };
        if gain <= 0 {
            (start, gain) = (upper, 0);
        }
        gain += cheapest(y, y) - cheapest(from, y);
        if gain > best_gain {
            (best, best_gain) = (Some(start..upper + by + 1), gain);
        }
    }
    best
}

/// Deletes or inserts lines at the top of a scrolling region, which unlike SU and SD also works on
/// the Linux console.
fn scroll_band(shown: &mut Grid, band: Range<usize>, down: isize, out: &mut Vec<u8>) {
    for code in csi::pair(band.start + 1, band.end, b'r') {
        code.write(out);
    }
    // Setting a region sends the cursor home.
    Cursor::At(Place { x: 0, y: 0 }).go(
        Place {
            x: 0,
            y: band.start,
        },
        out,
    );
    Code::counted(down.unsigned_abs(), if down > 0 { b'M' } else { b'L' }).write(out);
    out.extend_from_slice(b"\x1b[r");

    let width = shown.width;
    shift(
        &mut shown.tiles[band.start * width..band.end * width],
        down * width as isize,
    );
}

/// Deletes or inserts cells at the start of the row, where the cursor must be.
fn slide_row(row: &mut [Tile], right: isize, out: &mut Vec<u8>) {
    Code::counted(right.unsigned_abs(), if right > 0 { b'P' } else { b'@' }).write(out);
    shift(row, right);
}
