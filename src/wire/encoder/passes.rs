//! The order of painting: stale cells sorted into one pass for each pen, and the pens into a chain
//! in which most links change a single ink and start close to where the last one ended.

use std::ops::Range;

use super::brush::Brush;
use super::grid::{Grid, Place};
use super::tile::Shape;

/// How many passes are weighed for the next place in the chain. It bounds the work on noise.
const LOOKAHEAD: usize = 32;
/// The bytes that one more ink adds to a change of pen.
const INK_PRICE: usize = 9;
/// Solid cells that need a change of ink go last, since another pen may yet do them in passing.
const SOLID_PRICE: usize = 100;

/// The work of one frame. It is kept between frames only for its memory.
#[derive(Debug, Default)]
pub struct Passes {
    /// For each stale cell, its tile's family above its place, so that sorting groups them.
    cells: Vec<u64>,
    /// The passes not yet painted, as ranges of `cells`.
    waiting: Vec<Range<usize>>,
}

fn place(cell: u64) -> Place {
    Place {
        x: (cell as u16).into(),
        y: ((cell >> 16) as u16).into(),
    }
}

impl Passes {
    /// Paints the stale cells, which must be all of them.
    pub fn paint(&mut self, stale: &[Place], brush: &mut Brush) {
        self.sort(stale, brush.wanted);
        while let Some(pass) = self.take_cheapest(brush) {
            let pen = brush.pen_for(place(self.cells[pass.start]));
            brush.pen.change_to(pen, brush.out);
            for &cell in &self.cells[pass] {
                if brush.is_stale(place(cell)) {
                    brush.stroke(place(cell));
                }
            }
        }
    }

    fn sort(&mut self, stale: &[Place], wanted: &Grid) {
        let keyed = |&at: &Place| u64::from(wanted[at].family()) << 32 | (at.y << 16 | at.x) as u64;
        self.cells.clear();
        self.cells.extend(stale.iter().map(keyed));
        self.cells.sort_unstable();

        let mut start = 0;
        for pass in self.cells.chunk_by(|a, b| a >> 32 == b >> 32) {
            self.waiting.push(start..start + pass.len());
            start += pass.len();
        }
    }

    /// Takes the pass that is cheapest to begin. Other passes may have done some or all of its
    /// cells on their way, so the range returned starts at one that is still stale.
    fn take_cheapest(&mut self, brush: &Brush) -> Option<Range<usize>> {
        let (mut best, mut least) = (None, usize::MAX);
        let mut weighed = 0;
        while weighed < self.waiting.len().min(LOOKAHEAD) {
            let pass = &mut self.waiting[weighed];
            let Some(first) = pass
                .clone()
                .find(|&at| brush.is_stale(place(self.cells[at])))
            else {
                self.waiting.swap_remove(weighed);
                continue;
            };
            pass.start = first;

            let first = place(self.cells[first]);
            let pen_price = match brush.pen.inks_to(brush.pen_for(first)) {
                0 => 0,
                _ if brush.wanted[first].shape() == Shape::Solid => SOLID_PRICE,
                inks => INK_PRICE * inks,
            };
            if pen_price < least {
                let price = pen_price + brush.cursor.price(first);
                if price < least {
                    (best, least) = (Some(weighed), price);
                }
            }
            weighed += 1;
        }
        best.map(|at| self.waiting.swap_remove(at))
    }
}
