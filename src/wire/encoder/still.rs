//! One picture as lines of styled text, to print or to keep in a file.

use ratatui::buffer::{Buffer, CellWidth};

use super::pen::Pen;

/// The rows of a picture, each ending in a plain pen and a newline. The cursor is never moved.
pub fn still(picture: &Buffer) -> Vec<u8> {
    let mut out = Vec::new();
    let mut pen = Pen::PLAIN;
    for row in picture.content.chunks(picture.area.width.max(1).into()) {
        let mut column = 0;
        while let Some(cell) = row.get(column) {
            let is_blank = cell.symbol() == " " && cell.modifier.is_empty();
            let fg = if is_blank { pen.fg } else { cell.fg.into() };
            let (bg, attributes) = (cell.bg.into(), cell.modifier);
            pen.change_to(Pen { fg, bg, attributes }, &mut out);
            out.extend_from_slice(cell.symbol().as_bytes());
            column += usize::from(cell.cell_width().max(1));
        }
        pen.change_to(Pen::PLAIN, &mut out);
        out.push(b'\n');
    }
    out
}
