//! A row of the HUD, which is laid out again only when its words change.

use glam::IVec2;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::view::Surface;
use crate::view::text::{Page, Pen, cells_of};

/// The columns that are kept clear between two parts.
const GAP: i32 = 2;

/// What a row says.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Parts {
    pub left: Pen,
    pub middle: Pen,
    pub right: Pen,
}

/// A row as it was last drawn.
#[derive(Clone, Debug, Default)]
pub(super) struct Strip {
    parts: Option<Parts>,
    cells: Buffer,
}

impl Strip {
    pub fn draw(&mut self, parts: Parts, row: Rect, surface: &mut dyn Surface) {
        if self.cells.area != row || self.parts.as_ref() != Some(&parts) {
            self.cells.resize(row);
            lay_out(&parts, &mut self.cells);
            self.parts = Some(parts);
        }
        cells_of(row, surface.cells(row)).clone_from_slice(&self.cells.content);
    }
}

/// Where there is too little room, the middle loses its end first, and then the left.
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
    page.print(IVec2::new(middle.max(start), y), &parts.middle);
    page.clear(IVec2::new(end - GAP, y), right - end + GAP);
    page.print(IVec2::new(end, y), &parts.right);
}
