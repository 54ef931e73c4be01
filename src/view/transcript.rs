//! A drawn buffer as text that a person can read, for snapshot tests and `ironfan shot`.

use std::cmp::Reverse;

use indexmap::IndexMap;
use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::style::{Color, Modifier};

/// What stands for each colour, from the commonest down.
const KEYS: &str = ".:-=+*#%@abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

type Swatch = (Color, Modifier);

fn rows(buffer: &Buffer) -> impl Iterator<Item = &[Cell]> {
    buffer.content.chunks(buffer.area.width.max(1).into())
}

/// A buffer's characters: a whole line for each row.
pub fn symbols(buffer: &Buffer) -> String {
    let mut text = String::new();
    for row in rows(buffer) {
        let mut column = 0;
        while let Some(cell) = row.get(column) {
            text.push_str(cell.symbol());
            column += usize::from(cell.cell_width().max(1));
        }
        text.push('\n');
    }
    text
}

/// A buffer's colours: a character for each pixel, and then a key to them.
///
/// Each row takes two lines. The first has the colour of the upper half block or of the text,
/// and the second that of the background.
pub fn colours(buffer: &Buffer) -> String {
    let lower = |cell: &Cell| (cell.bg, cell.modifier & Modifier::REVERSED);
    let upper = |cell: &Cell| match cell.symbol() {
        " " => lower(cell),
        _ => (cell.fg, cell.modifier),
    };
    let mut counts = IndexMap::<Swatch, u32>::new();
    for swatch in buffer
        .content
        .iter()
        .flat_map(|cell| [upper(cell), lower(cell)])
    {
        *counts.entry(swatch).or_default() += 1;
    }
    counts.sort_by_cached_key(|_, &count| Reverse(count));
    let key = |swatch: Swatch| {
        let index = counts.get_index_of(&swatch);
        index
            .and_then(|index| KEYS.chars().nth(index))
            .unwrap_or('?')
    };

    let mut text = String::new();
    for row in rows(buffer) {
        text.extend(row.iter().map(upper).map(key).chain(['\n']));
        text.extend(row.iter().map(lower).map(key).chain(['\n']));
    }
    let legend = counts.keys().map(|&swatch| match swatch {
        (colour, modifier) if modifier.is_empty() => format!("{} {colour}", key(swatch)),
        (colour, modifier) => format!("{} {colour} {modifier:?}", key(swatch)),
    });
    for line in legend.collect::<Vec<_>>().chunks(8) {
        text += &line.join("   ");
        text.push('\n');
    }
    text
}
