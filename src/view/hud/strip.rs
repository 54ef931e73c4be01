//! A row of the HUD, which is laid out again only when what it says changes.

use std::sync::Arc;

use glam::IVec2;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use smart_default::SmartDefault;

use crate::view::Look;
use crate::view::text::{Page, Pen};

/// The columns that are kept clear between two parts.
const GAP: i32 = 2;

/// What a row says.
pub(super) struct Parts {
    pub left: Pen,
    pub middle: Pen,
    pub right: Pen,
}

/// A row as it was last drawn, and the readout that it was drawn from.
#[derive(Clone, Debug, SmartDefault)]
pub(super) struct Strip<R> {
    shown: Option<(R, Look)>,
    cells: Arc<Buffer>,
}

impl<R: PartialEq> Strip<R> {
    /// Makes the next drawing put its readout into words again, since a name may have changed.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    /// The cells of the row. `word` is called only if they have to change.
    pub fn cells(
        &mut self,
        readout: R,
        look: Look,
        row: Rect,
        word: impl FnOnce(&R) -> Parts,
    ) -> &Arc<Buffer> {
        let wanted = (readout, look);
        if self.cells.area != row || self.shown.as_ref() != Some(&wanted) {
            let cells = Arc::make_mut(&mut self.cells);
            cells.resize(row);
            lay_out(&word(&wanted.0), cells);
            self.shown = Some(wanted);
        }
        &self.cells
    }
}

/// Where there is too little room, the middle is left out, and then the left loses its end.
fn lay_out(parts: &Parts, buffer: &mut Buffer) {
    let mut page = Page {
        look: parts.left.look,
        area: buffer.area,
        surface: buffer,
        under: None,
    };
    let [left, y, right, _] = page.edges();
    let (start, end) = (
        left + 1 + parts.left.width() + GAP,
        right - 1 - parts.right.width(),
    );
    let width = parts.middle.width();
    let middle = (left.midpoint(right) - width / 2).min(end - GAP - width);
    page.clear(IVec2::new(left, y), right - left);
    page.print(IVec2::new(left + 1, y), &parts.left);
    if start + width + GAP <= end {
        page.print(IVec2::new(middle.max(start), y), &parts.middle);
    }
    page.clear(IVec2::new(end - GAP, y), right - end + GAP);
    page.print(IVec2::new(end, y), &parts.right);
}
