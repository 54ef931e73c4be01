//! The order of painting: stale cells sorted into one pass for each pen, and the pens into a chain
//! in which most links change a single ink and start close to where the last one ended.

use std::ops::Range;

use super::brush::Brush;
use super::grid::{Grid, Place};
use super::tile::Shape;

/// How many passes are weighed for the next place in the chain. It bounds the work on noise.
const PASSES_WEIGHED: usize = 32;
/// How many of a pass's cells are weighed for the start of its next stroke.
const CELLS_WEIGHED: usize = 8;
/// The bytes that one more ink adds to a change of pen.
const INK_PRICE: usize = 9;
/// Solid cells that need a change of ink go last, since another pen may yet do them in passing.
const SOLID_PRICE: usize = 100;

/// The work of one frame. It is kept between frames only for its memory.
#[derive(Debug, Default)]
pub struct Passes {
    cells: Vec<Entry>,
    /// The passes not yet painted, as ranges of `cells`.
    waiting: Vec<Range<usize>>,
}

/// A stale cell as one word that sorts by its tile's family, then its row, then its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u64);

impl Entry {
    fn new(at: Place, wanted: &Grid) -> Self {
        Self(u64::from(wanted[at].family()) << 32 | (at.y << 16 | at.x) as u64)
    }

    fn family(self) -> u64 {
        self.0 >> 32
    }

    fn place(self) -> Place {
        Place {
            x: (self.0 as u16).into(),
            y: ((self.0 >> 16) as u16).into(),
        }
    }
}

impl Passes {
    /// Paints the cells that are stale. The list must have them all, and may have others too.
    pub fn paint(&mut self, stale: &[Place], brush: &mut Brush) {
        self.sort(stale, brush.wanted);
        while let Some(pass) = self.take_cheapest(brush) {
            let cells = &self.cells[pass];
            brush.take_pen_for(cells[0].place());
            for (index, cell) in cells.iter().enumerate() {
                // Each stroke paints one of the cells weighed, so this many get to the first.
                for _ in 0..CELLS_WEIGHED {
                    if !brush.is_stale(cell.place()) {
                        break;
                    }
                    brush.stroke(nearest(&cells[index..], brush));
                }
            }
        }
    }

    fn sort(&mut self, stale: &[Place], wanted: &Grid) {
        self.cells.clear();
        self.cells
            .extend(stale.iter().map(|&at| Entry::new(at, wanted)));
        self.cells.sort_unstable();

        let mut start = 0;
        for pass in self.cells.chunk_by(|a, b| a.family() == b.family()) {
            self.waiting.push(start..start + pass.len());
            start += pass.len();
        }
    }

    /// Takes the pass that is cheapest to begin. Other passes may have done some or all of its
    /// cells on their way, so the range returned starts at one that is still stale.
    fn take_cheapest(&mut self, brush: &Brush) -> Option<Range<usize>> {
        let (mut best, mut least) = (None, usize::MAX);
        let mut weighed = 0;
        while weighed < self.waiting.len().min(PASSES_WEIGHED) {
            let pass = &mut self.waiting[weighed];
            let Some(done) = first_stale(&self.cells[pass.clone()], brush) else {
                self.waiting.swap_remove(weighed);
                continue;
            };
            pass.start += done;

            let first = self.cells[pass.start].place();
            let pen_price = match (brush.wanted[first].shape(), brush.inks_for(first)) {
                (Shape::Solid, 1..) => SOLID_PRICE,
                (_, inks) => INK_PRICE * inks,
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

fn first_stale(cells: &[Entry], brush: &Brush) -> Option<usize> {
    cells.iter().position(|cell| brush.is_stale(cell.place()))
}

/// The stale cell that is cheapest to reach, of the first few. The very first must be stale.
fn nearest(cells: &[Entry], brush: &Brush) -> Place {
    let places = cells.iter().take(CELLS_WEIGHED).map(|cell| cell.place());
    places
        .filter(|&at| brush.is_stale(at))
        .min_by_key(|&at| brush.cursor.price(at))
        .unwrap_or(cells[0].place())
}
