//! What a picture is drawn on: a ratatui `Buffer`, or a [`Frame`] that keeps its pixels as pixels.

use std::sync::Arc;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;

use super::colour::numbered;
use super::text::cells_of;

/// The palette numbers of the top and the bottom pixel of a cell.
pub type Pixels = [u8; 2];

/// One whole row of a [`Surface`].
#[derive(Clone, Copy, Debug)]
pub enum Row<'s> {
    /// Nothing has been drawn on it.
    Blank,
    /// It has only pixels.
    Pixels(&'s [Pixels]),
    /// It was pasted, so it is the same as any other row that has this very `Arc`.
    Pasted(&'s Arc<Buffer>),
    /// It may have anything.
    Cells(&'s [Cell]),
}

/// A screenful to draw on.
pub trait Surface {
    /// The cells that it has.
    fn area(&self) -> Rect;

    /// Blanks every cell.
    fn clear(&mut self);

    /// The buffer, in which the rows of an area may be read and written.
    fn cells(&mut self, area: Rect) -> &mut Buffer;

    /// The buffer, all of which may be read and written.
    fn buffer(&mut self) -> &mut Buffer {
        self.cells(self.area())
    }

    /// Fills part of a row with pixels.
    fn put(&mut self, place: Rect, pixels: &[Pixels]);

    /// Copies a buffer that is one row high to its own place.
    fn paste(&mut self, row: &Arc<Buffer>);

    /// What a row shows.
    fn row(&self, y: u16) -> Row<'_>;
}

impl Surface for Buffer {
    fn area(&self) -> Rect {
        self.area
    }

    fn clear(&mut self) {
        self.reset();
    }

    fn cells(&mut self, _: Rect) -> &mut Buffer {
        self
    }

    fn put(&mut self, place: Rect, pixels: &[Pixels]) {
        for (cell, &pixels) in cells_of(place, self).iter_mut().zip(pixels) {
            half_blocks(pixels, cell);
        }
    }

    fn paste(&mut self, row: &Arc<Buffer>) {
        cells_of(row.area, self).clone_from_slice(&row.content);
    }

    fn row(&self, y: u16) -> Row<'_> {
        Row::Cells(&self.content[span(self.area, y)])
    }
}

/// The surface that a terminal is sent. A cell is many times the size of its two pixels, so a row
/// becomes cells only when they are asked for, and the rows of the HUD are not even copied.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    forms: Vec<Form>,
    pixels: Vec<Pixels>,
    buffer: Buffer,
}

/// Where a row of a frame is kept.
#[derive(Clone, Debug)]
enum Form {
    Nowhere,
    InPixels,
    Shared(Arc<Buffer>),
    InBuffer,
}

impl Frame {
    /// A blank frame.
    pub fn new(area: Rect) -> Self {
        let mut frame = Self::default();
        frame.resize(area);
        frame
    }

    /// Becomes a blank frame of another area, in the memory that it has.
    pub fn resize(&mut self, area: Rect) {
        self.clear();
        self.forms.resize(area.height.into(), Form::Nowhere);
        self.pixels.resize(area.area() as usize, Pixels::default());
        self.buffer.resize(area);
    }

    fn form(&mut self, y: u16) -> &mut Form {
        &mut self.forms[usize::from(y - self.buffer.area.y)]
    }
}

impl Surface for Frame {
    fn area(&self) -> Rect {
        self.buffer.area
    }

    fn clear(&mut self) {
        self.forms.fill(Form::Nowhere);
    }

    fn cells(&mut self, area: Rect) -> &mut Buffer {
        let whole = self.area();
        for y in area.intersection(whole).rows().map(|row| row.y) {
            let row = Rect {
                y,
                height: 1,
                ..whole
            };
            match std::mem::replace(self.form(y), Form::InBuffer) {
                Form::Nowhere => cells_of(row, &mut self.buffer).fill_with(|| Cell::EMPTY),
                Form::InPixels => self.buffer.put(row, &self.pixels[span(whole, y)]),
                Form::Shared(row) => self.buffer.paste(&row),
                Form::InBuffer => {}
            }
        }
        &mut self.buffer
    }

    fn put(&mut self, place: Rect, pixels: &[Pixels]) {
        let whole = self.area();
        if place.width == whole.width {
            self.pixels[span(whole, place.y)].copy_from_slice(pixels);
            *self.form(place.y) = Form::InPixels;
        } else {
            self.cells(place).put(place, pixels);
        }
    }

    fn paste(&mut self, row: &Arc<Buffer>) {
        if row.area.width == self.area().width {
            *self.form(row.area.y) = Form::Shared(row.clone());
        } else {
            self.cells(row.area).paste(row);
        }
    }

    fn row(&self, y: u16) -> Row<'_> {
        let whole = self.area();
        match &self.forms[usize::from(y - whole.y)] {
            Form::Nowhere => Row::Blank,
            Form::InPixels => Row::Pixels(&self.pixels[span(whole, y)]),
            Form::Shared(row) => Row::Pasted(row),
            Form::InBuffer => self.buffer.row(y),
        }
    }
}

/// Where a row is in a list of the cells of an area.
fn span(area: Rect, y: u16) -> std::ops::Range<usize> {
    let width = usize::from(area.width);
    let start = usize::from(y - area.y) * width;
    start..start + width
}

/// Makes a cell show two coloured pixels. Two of one colour are a space, which takes fewer bytes.
#[inline]
pub(super) fn half_blocks([top, bottom]: Pixels, cell: &mut Cell) {
    if top == bottom {
        *cell = Cell::EMPTY;
    } else {
        *cell = const { Cell::new("▀") };
        cell.fg = numbered(top);
    }
    cell.bg = numbered(bottom);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use ratatui::style::Style;

    use super::*;
    use crate::geom::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_frame_ends_up_as_a_buffer_would(
            strokes in prop::collection::vec((0..8, 1..5_u16, 2..6_u16, any::<Pixels>()), 0..30),
        ) {
            let area = Rect::new(2, 1, 4, 4);
            let (mut frame, mut buffer) = (Frame::new(area), Buffer::empty(area));
            for (stroke, y, x, pixels) in strokes {
                for surface in [&mut frame as &mut dyn Surface, &mut buffer] {
                    let cell = Rect::new(x, y, 1, 1);
                    match stroke {
                        0 => surface.clear(),
                        1 | 2 => surface.cells(cell).set_string(x, y, "x", Style::new()),
                        3 | 4 => surface.put(cell, &[pixels]),
                        5 => {
                            let row = Rect::new(x, y, area.right() - x, 1);
                            surface.paste(&Buffer::filled(row, Cell::new("p")).into());
                        }
                        _ => surface.put(Rect { y, height: 1, ..area }, &[pixels; 4]),
                    }
                }
            }
            prop_assert_eq!(frame.buffer(), &mut buffer);
        }
    }
}
