//! Whether an emulator shows the same picture as a buffer, judged by what an eye would see.

use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::style::{Color, Modifier};

const NAMED: [Color; 16] = {
    use Color::*;
    [
        Black,
        Red,
        Green,
        Yellow,
        Blue,
        Magenta,
        Cyan,
        Gray,
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ]
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Paint {
    Foreground,
    Background,
    Palette(u8),
}

#[derive(Debug, PartialEq)]
enum Look {
    Pixels {
        top: Paint,
        bottom: Paint,
    },
    Glyph {
        glyph: char,
        fg: Paint,
        bg: Paint,
        attributes: Modifier,
    },
}

fn look(glyph: char, fg: Option<u8>, bg: Option<u8>, attributes: Modifier) -> Look {
    let fg = fg.map_or(Paint::Foreground, Paint::Palette);
    let bg = bg.map_or(Paint::Background, Paint::Palette);
    let (top, bottom) = match glyph {
        ' ' if !attributes.intersects(Modifier::REVERSED | Modifier::UNDERLINED) => (bg, bg),
        '▀' if attributes.is_empty() => (fg, bg),
        '▄' if attributes.is_empty() => (bg, fg),
        '█' if attributes.is_empty() => (fg, fg),
        _ => {
            return Look::Glyph {
                glyph,
                fg,
                bg,
                attributes,
            };
        }
    };
    Look::Pixels { top, bottom }
}

fn drawn(cell: &Cell) -> Look {
    let index = |color| match color {
        Color::Indexed(index) => Some(index),
        _ => NAMED
            .iter()
            .position(|&named| named == color)
            .map(|index| index as u8),
    };
    look(
        cell.symbol().chars().next().unwrap(),
        index(cell.fg),
        index(cell.bg),
        cell.modifier,
    )
}

fn shown(cell: &avt::Cell) -> Look {
    let index = |color| match color {
        avt::Color::Indexed(index) => index,
        avt::Color::RGB(_) => panic!("an RGB colour was sent"),
    };
    let pen = cell.pen();
    let mut attributes = Modifier::empty();
    attributes.set(Modifier::BOLD, pen.is_bold());
    attributes.set(Modifier::DIM, pen.is_faint());
    attributes.set(Modifier::ITALIC, pen.is_italic());
    attributes.set(Modifier::UNDERLINED, pen.is_underline());
    attributes.set(Modifier::REVERSED, pen.is_inverse());
    look(
        cell.char(),
        pen.foreground().map(index),
        pen.background().map(index),
        attributes,
    )
}

/// The first cell that looks different, described.
pub fn difference(picture: &Buffer, terminal: &avt::Terminal) -> Option<String> {
    let width = usize::from(picture.area.width);
    for (y, (cells, row)) in picture
        .content
        .chunks(width)
        .zip(terminal.screen().visible_rows())
        .enumerate()
    {
        let mut x = 0;
        while x < width {
            let columns = usize::from(cells[x].cell_width());
            let mut cell = cells[x].clone();
            // A wide glyph that does not fit leaves its background.
            if x + columns > width {
                cell.set_symbol(" ").modifier = Modifier::empty();
            }
            let (wanted, seen) = (drawn(&cell), shown(&row.cells()[x]));
            if wanted != seen {
                return Some(format!(
                    "column {x} of row {y} shows {seen:?}, not {wanted:?}"
                ));
            }
            x += columns;
        }
    }
    None
}
