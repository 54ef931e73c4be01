//! The order of painting: stale cells sorted into one pass for each pen, and the pens into a chain
//! in which most links change a single ink.

use std::ops::Range;

use super::brush::Brush;
use super::grid::Grid;
use super::tile::Shape;

/// How many passes are weighed for the next place in the chain. It bounds the work on noise.
const LOOKAHEAD: usize = 48;

/// The work of one frame. It is kept between frames only for its memory.
#[derive(Debug, Default)]
pub struct Passes {
    /// For each stale cell, its tile's family above its index, so that sorting groups them.
    cells: Vec<u64>,
    /// The passes not yet painted, as ranges of `cells`.
    waiting: Vec<Range<usize>>,
}

fn index(cell: u64) -> usize {
    cell as u32 as usize
}

impl Passes {
    /// Finds the cells that differ.
    pub fn collect(&mut self, shown: &Grid, wanted: &Grid) {
        self.cells.clear();
        for (index, (old, new)) in (0..).zip(shown.tiles.iter().zip(&wanted.tiles)) {
            if old != new && new.shape() != Shape::Covered {
                self.cells.push(u64::from(new.family()) << 32 | index);
            }
        }
    }

    /// The indices of the stale cells.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = usize> {
        self.cells.iter().map(|&cell| index(cell))
    }

    pub fn paint(&mut self, brush: &mut Brush) {
        self.cells.sort_unstable();
        let mut start = 0;
        for pass in self.cells.chunk_by(|a, b| a >> 32 == b >> 32) {
            self.waiting.push(start..start + pass.len());
            start += pass.len();
        }

        while let Some(pass) = self.take_cheapest(brush) {
            let pen = brush.pen_for(index(self.cells[pass.start]));
            brush.pen.change_to(pen, brush.out);
            for &cell in &self.cells[pass] {
                if brush.is_stale(index(cell)) {
                    brush.stroke(index(cell));
                }
            }
        }
    }

    /// Takes the pass that best follows the pen in hand. Other passes may have done some or all
    /// of its cells on their way, so the range returned starts at one that is still stale.
    fn take_cheapest(&mut self, brush: &Brush) -> Option<Range<usize>> {
        let mut best: Option<(usize, usize)> = None;
        let mut weighed = 0;
        while weighed < self.waiting.len().min(LOOKAHEAD) {
            let pass = &mut self.waiting[weighed];
            match pass
                .clone()
                .find(|&at| brush.is_stale(index(self.cells[at])))
            {
                Some(first) => pass.start = first,
                None => {
                    self.waiting.swap_remove(weighed);
                    continue;
                }
            }
            let rank = rank(brush, index(self.cells[pass.start]));
            if best.is_none_or(|(least, _)| rank < least) {
                best = Some((rank, weighed));
            }
            weighed += 1;
        }
        best.map(|(_, at)| self.waiting.swap_remove(at))
    }
}

/// Lower goes first. Solid cells go last, since any pen that has their ink may do them in passing.
fn rank(brush: &Brush, index: usize) -> usize {
    let pen = brush.pen_for(index);
    let solid = brush.wanted.tiles[index].shape() == Shape::Solid;
    8 * usize::from(solid) + 2 * brush.pen.inks_to(pen) + usize::from(pen.bg != brush.pen.bg)
}
