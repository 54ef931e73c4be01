//! Lines of text, written straight into a buffer so that a frame allocates nothing.

use std::fmt::{self, Display, Write};

use glam::IVec2;
use ratatui::buffer::{Buffer, CellWidth};
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::{Ink, Look};

/// Writes along one row, or only measures.
pub(super) struct Pen<'p> {
    pub look: Look,
    buffer: Option<&'p mut Buffer>,
    /// What is left of the row.
    row: Rect,
    style: Style,
}

impl Pen<'_> {
    pub fn put(&mut self, ink: Ink, text: impl Display) -> &mut Self {
        self.ink(ink);
        // Neither the pen nor anything that it is given to write can fail.
        let _ = write!(self, "{text}");
        self
    }

    /// Writes a row of marks, of which `full` out of `all` are lit.
    pub fn pips(&mut self, ink: Ink, [full, all]: [u32; 2], marks: Pips) -> &mut Self {
        let (on, off) = match self.look.depth {
            _ if self.look.ascii => marks.ascii,
            super::Depth::None => (marks.full, marks.hollow),
            _ => (marks.full, marks.full),
        };
        for index in 0..all {
            if index < full {
                self.put(ink, on)
            } else {
                self.put(Ink::Empty, off)
            };
        }
        self
    }

    fn ink(&mut self, ink: Ink) -> &mut Self {
        self.style = self.look.style(ink);
        self
    }

    /// Blanks the next cells, as far as the row goes, and returns them unless it is only measuring.
    fn blank(&mut self, width: u16) -> Option<(Rect, &mut Buffer)> {
        let place = Rect {
            width: width.min(self.row.width),
            ..self.row
        };
        (self.row.x, self.row.width) = (place.right(), self.row.width - place.width);
        let buffer = self.buffer.as_deref_mut().filter(|_| !place.is_empty())?;
        let start = buffer.index_of(place.x, place.y);
        if place.x > buffer.area.x && buffer.content[start - 1].cell_width() > 1 {
            buffer.content[start - 1].set_char(' ');
        }
        for cell in &mut buffer.content[start..][..place.width.into()] {
            cell.reset();
            cell.set_style(self.style);
        }
        Some((place, buffer))
    }
}

impl Write for Pen<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let (look, style) = (self.look, self.style);
        for run in text.split(char::is_control) {
            let Some((place, buffer)) = self.blank(run.width().try_into().unwrap_or(u16::MAX))
            else {
                continue;
            };
            if run.is_ascii() {
                for (position, letter) in place.positions().zip(run.chars()) {
                    buffer[position].set_char(letter);
                }
            } else {
                buffer.set_stringn(place.x, place.y, run, place.width.into(), style);
                look.conform(place, buffer);
            }
        }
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

/// An area of a buffer to write in.
pub(super) struct Page<'p> {
    pub look: Look,
    pub area: Rect,
    pub buffer: &'p mut Buffer,
}

impl Page<'_> {
    /// The columns that some writing takes.
    pub fn measure(&self, write: impl Fn(&mut Pen)) -> i32 {
        let row = Rect::new(0, 0, u16::MAX, 1);
        let mut pen = Pen {
            look: self.look,
            buffer: None,
            row,
            style: Style::new(),
        };
        write(&mut pen);
        pen.row.x.into()
    }

    /// Writes from a column and row of the buffer, as far as the page goes.
    pub fn write(&mut self, at: IVec2, write: impl Fn(&mut Pen)) {
        let [left, top, right, bottom] = self.edges();
        if (top..bottom).contains(&at.y) {
            let x = at.x.clamp(left, right);
            let row = Rect::new(x as u16, at.y as u16, (right - x) as u16, 1);
            write(&mut Pen {
                look: self.look,
                buffer: Some(self.buffer),
                row,
                style: Style::new(),
            });
        }
    }

    /// Writes centred on a column, or as near to that as the page allows.
    pub fn centre(&mut self, at: IVec2, write: impl Fn(&mut Pen)) {
        let (width, [.., right, _]) = (self.measure(&write), self.edges());
        self.write(at.with_x((at.x - width / 2).min(right - width)), write);
    }

    /// Blanks part of a row.
    pub fn clear(&mut self, at: IVec2, width: i32) {
        let width = width.clamp(0, self.area.width.into()) as u16;
        self.write(at, |pen| _ = pen.ink(Ink::Text).blank(width));
    }

    /// Left, top, right and bottom. The last two are just outside.
    pub fn edges(&self) -> [i32; 4] {
        let area = self.area;
        [area.left(), area.top(), area.right(), area.bottom()].map(i32::from)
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
