//! Lines of text, and how they are put into a buffer without allocating.

use std::fmt::{self, Display, Write};

use glam::IVec2;
use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::layout::Rect;
use smallvec::SmallVec;
use unicode_width::UnicodeWidthStr;

use super::canvas::Canvas;
use super::{Depth, Ink, Look, Surface};

/// Takes down one line in several inks, for a [`Page`] to print.
pub(super) struct Pen {
    pub look: Look,
    /// The line in UTF-8.
    text: SmallVec<[u8; 256]>,
    /// Each change of ink, with the byte of `text` that it comes before.
    inks: SmallVec<[(Ink, usize); 16]>,
}

impl Pen {
    /// A pen that has taken down what `write` gives it.
    pub fn of(look: Look, write: impl FnOnce(&mut Self)) -> Self {
        let mut pen = Self {
            look,
            text: SmallVec::new(),
            inks: SmallVec::new(),
        };
        write(&mut pen);
        pen
    }

    pub fn put(&mut self, ink: Ink, text: impl Display) -> &mut Self {
        self.dip(ink);
        // Neither the pen nor anything that it is given to write can fail.
        let _ = write!(self, "{text}");
        self
    }

    /// Writes a row of marks, of which `full` out of `all` are lit.
    pub fn pips(&mut self, ink: Ink, [full, all]: [u32; 2], marks: Pips) -> &mut Self {
        let (on, off) = match self.look.depth {
            _ if self.look.ascii => marks.ascii,
            Depth::None => (marks.full, marks.hollow),
            _ => (marks.full, marks.full),
        };
        let full = full.min(all);
        for (ink, mark, count) in [(ink, on, full), (Ink::Empty, off, all - full)] {
            self.dip(ink);
            (0..count).for_each(|_| _ = self.write_char(mark));
        }
        self
    }

    /// The columns that the line takes.
    pub fn width(&self) -> i32 {
        let columns: usize = self.runs().map(|(_, run)| run.width()).sum();
        columns.min(u16::MAX.into()) as i32
    }

    fn dip(&mut self, ink: Ink) {
        if self.inks.last().is_none_or(|&(last, _)| last != ink) {
            self.inks.push((ink, self.text.len()));
        }
    }

    /// The stretches of one ink. Control characters are left out, since a terminal would obey them.
    fn runs(&self) -> impl Iterator<Item = (Ink, &str)> {
        let ends = self.inks.iter().skip(1).map(|&(_, start)| start);
        let spans = self.inks.iter().zip(ends.chain([self.text.len()]));
        spans.flat_map(|(&(ink, start), end)| {
            let text = str::from_utf8(&self.text[start..end]).unwrap_or_default();
            text.split(char::is_control).map(move |run| (ink, run))
        })
    }
}

impl Write for Pen {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text.extend_from_slice(text.as_bytes());
        Ok(())
    }
}

/// The marks of a row of pips.
#[derive(Clone, Copy)]
pub(super) struct Pips {
    pub full: char,
    /// An empty one, where there is no colour to dim it with.
    pub hollow: char,
    pub ascii: (char, char),
}

/// An area of a surface to write in.
pub(super) struct Page<'p> {
    pub look: Look,
    pub area: Rect,
    pub surface: &'p mut dyn Surface,
    /// The picture that is in the area. Its hero and hostile shots show through what is written.
    pub under: Option<&'p Canvas>,
}

impl Page<'_> {
    /// Writes from a column and row of the buffer, as far as the page goes.
    pub fn write(&mut self, at: IVec2, write: impl FnOnce(&mut Pen)) {
        self.print(at, &Pen::of(self.look, write));
    }

    /// Writes centred on a column, or as near to that as the page allows.
    pub fn centre(&mut self, at: IVec2, write: impl FnOnce(&mut Pen)) {
        let pen = Pen::of(self.look, write);
        let (width, [.., right, _]) = (pen.width(), self.edges());
        self.print(at.with_x((at.x - width / 2).min(right - width)), &pen);
    }

    /// Prints a line from a column and row of the buffer, as far as the page goes.
    pub fn print(&mut self, mut at: IVec2, pen: &Pen) {
        for (ink, run) in pen.runs() {
            let Some(place) = self.blank(at, run.width(), ink) else {
                continue;
            };
            let buffer = self.surface.cells(place);
            if run.is_ascii() {
                for (cell, letter) in cells_of(place, buffer).iter_mut().zip(run.chars()) {
                    cell.set_char(letter);
                }
            } else {
                let (width, style) = (place.width.into(), self.look.style(ink));
                buffer.set_stringn(place.x, place.y, run, width, style);
                self.look.conform(place, buffer);
            }
            self.uncover(place);
            at.x = place.right().into();
        }
    }

    /// Blanks part of a row.
    pub fn clear(&mut self, at: IVec2, width: i32) {
        if let Some(place) = self.blank(at, width.max(0) as usize, Ink::Text) {
            self.uncover(place);
        }
    }

    /// Left, top, right and bottom. The last two are just outside.
    pub fn edges(&self) -> [i32; 4] {
        let area = self.area;
        [area.left(), area.top(), area.right(), area.bottom()].map(i32::from)
    }

    /// Blanks as many of the next `width` cells as are on the page, and returns them.
    fn blank(&mut self, at: IVec2, width: usize, ink: Ink) -> Option<Rect> {
        let [left, top, right, bottom] = self.edges();
        let x = at.x.clamp(left, right);
        let width = width.min((right - x) as usize);
        if width == 0 || !(top..bottom).contains(&at.y) {
            return None;
        }
        let place = Rect::new(x as u16, at.y as u16, width as u16, 1);
        let buffer = self.surface.cells(place);
        if x > left {
            blank_if_wide(&mut buffer[(place.x - 1, place.y)]);
        }
        let mut blank = Cell::EMPTY;
        blank.set_style(self.look.style(ink));
        cells_of(place, buffer).fill(blank);
        Some(place)
    }

    fn uncover(&mut self, place: Rect) {
        if let Some(canvas) = self.under {
            canvas.print_vitals(place, self.surface.cells(place));
        }
    }
}

/// The cells of an area of a buffer that is one row high.
pub(super) fn cells_of(row: Rect, buffer: &mut Buffer) -> &mut [Cell] {
    if row.is_empty() {
        return &mut [];
    }
    let start = buffer.index_of(row.x, row.y);
    &mut buffer.content[start..][..row.width.into()]
}

/// Blanks a wide character, since the cell to its right is about to be written over.
pub(super) fn blank_if_wide(cell: &mut Cell) {
    if cell.cell_width() > 1 {
        cell.set_char(' ');
    }
}

/// A number with commas between its thousands.
pub(super) struct Grouped(pub u64);

impl Display for Grouped {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            ..1000 => write!(out, "{}", self.0),
            number => write!(out, "{},{:03}", Self(number / 1000), number % 1000),
        }
    }
}
