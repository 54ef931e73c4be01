//! Has the terminal move a slice of a sprite sideways, which spares all of its colours.
//!
//! Deleting cells at one end of the slice and inserting as many at the other leaves the rest of the
//! row where it was.

use std::ops::Range;

use super::csi::Code;
use super::cursor::Cursor;
use super::grid::{Grid, Place, has_wide_glyph, shift};
use super::tile::{Shape, Tile};

/// Where the old picture may hold what a cell now wants: a pixel away, at either of the first zooms.
const STEPS: [isize; 4] = [1, -1, 2, -2];
/// Stale cells this close in a row are taken for one sprite's, if there are this many.
const WIDEST_GAP: usize = 8;
const FEWEST_CELLS: usize = 4;

/// Rough prices in bytes.
const SOLID_CELL: isize = 3;
const OTHER_CELL: isize = 8;
const NUDGE: isize = 14;

/// Nudges whatever is worth it. `stale` must be in reading order, and gains the cells that a nudge
/// has spoilt.
pub fn follow(
    shown: &mut Grid,
    wanted: &Grid,
    stale: &mut Vec<Place>,
    cursor: &mut Cursor,
    out: &mut Vec<u8>,
) {
    let (mut next, end) = (0, stale.len());
    let are_close = |a: &Place, b: &Place| a.y == b.y && b.x - a.x <= WIDEST_GAP;
    while let Some(cluster) = stale[next..end].chunk_by(are_close).next() {
        next += cluster.len();
        let Some((slice, step)) = best_nudge(shown, wanted, cluster) else {
            continue;
        };
        let (y, by) = (cluster[0].y, step.unsigned_abs());
        let (deleted, inserted) = if step > 0 {
            (slice.start, slice.end - by)
        } else {
            (slice.end - by, slice.start)
        };
        for (x, action) in [(deleted, b'P'), (inserted, b'@')] {
            cursor.go(Place { x, y }, out);
            Code::counted(by, action).write(out);
        }
        shift(&mut shown.row_mut(y)[slice.clone()], step);
        let places = slice.map(|x| Place { x, y });
        stale.extend(places.filter(|&at| shown[at].is_stale_for(wanted[at])));
    }
}

/// The columns to move and their step, if any move pays within a cluster of stale cells.
fn best_nudge(shown: &Grid, wanted: &Grid, cluster: &[Place]) -> Option<(Range<usize>, isize)> {
    if cluster.len() < FEWEST_CELLS {
        return None;
    }
    let (Place { x: left, y }, right) = (cluster[0], cluster.last()?.x);
    let (old, new) = (&shown.row(y)[left..=right], &wanted.row(y)[left..=right]);
    let slices = STEPS
        .into_iter()
        .filter_map(|step| Some((best_slice(old, new, step)?, step)));
    let ((_, slice), step) = slices.max_by_key(|&((gain, _), _)| gain)?;
    (!has_wide_glyph(shown.row(y))).then(|| (left + slice.start..left + slice.end, step))
}

/// The slice that saves most by moving, with the cells that it uncovers, and what it saves.
fn best_slice(old: &[Tile], new: &[Tile], step: isize) -> Option<(isize, Range<usize>)> {
    let by = step.unsigned_abs();
    let price = |tile: Tile| {
        if tile.shape() == Shape::Solid {
            SOLID_CELL
        } else {
            OTHER_CELL
        }
    };
    let saving = |x: usize, tile: Tile| {
        (isize::from(tile == new[x]) - isize::from(old[x] == new[x])) * price(new[x])
    };
    let uncovering = |from: usize| (from..from + by).map(|x| saving(x, Tile::UNKNOWN)).sum();

    let (mut best, mut most) = (None, NUDGE);
    let (mut start, mut gain) = (0, isize::MIN);
    for x in 0..old.len() - by {
        let (opening, moving, closing) = if step > 0 {
            (0, saving(x, old[x + by]), uncovering(x + 1))
        } else {
            (uncovering(x), saving(x + by, old[x]), 0)
        };
        if gain <= opening {
            (start, gain) = (x, opening);
        }
        gain += moving;
        if gain + closing > most {
            most = gain + closing;
            best = Some((most, start..x + by + 1));
        }
    }
    best
}
