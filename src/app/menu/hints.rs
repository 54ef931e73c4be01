//! The keys at the foot of a page.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;

use super::{Page, Phrase, Row};
use crate::input::Key;
use crate::view::{Ink, Look};

/// Cells between two keys.
const GAP: u16 = 2;

/// One key and what it does.
pub(super) struct Hint {
    pub words: Phrase,
    /// From the top left corner of the foot.
    pub place: Rect,
    /// What a click on it presses.
    pub key: Option<Key>,
}

/// The keys that work with a row selected, flowed into lines of a width.
pub(super) fn of<A>(page: &Page<A>, row: Option<&Row<A>>, look: &Look, width: u16) -> Vec<Hint> {
    let (upright, sideways) = look.pick(("↑↓", "←→"), ("^v", "<>"));
    let enter = Key::from(KeyCode::Enter);
    let mut keys = Vec::new();
    if page.rows.len() > 1 {
        keys.push((upright.to_owned(), "move", None));
    }
    if row.is_some_and(|row| row.sideways.is_some()) {
        keys.push((sideways.to_owned(), "change", Some(KeyCode::Right.into())));
    }
    if let Some(row) = row.filter(|row| row.choice.is_some()) {
        keys.push((enter.to_string(), row.verb, Some(enter)));
    }
    let buttons = row
        .into_iter()
        .flat_map(|row| &row.buttons)
        .chain(&page.buttons);
    let shown = buttons.filter(|button| !button.label.is_empty());
    keys.extend(shown.map(|button| (button.key.to_string(), &*button.label, Some(button.key))));

    let mut next = Rect::new(0, 0, 0, 1);
    let placed = keys.into_iter().map(|(name, label, key)| {
        let words = Phrase::new(Ink::Key, name).and(Ink::Dim, format!(" {label}"));
        next.width = words.width();
        if next.x > 0 && next.right() > width {
            (next.x, next.y) = (0, next.y + 1);
        }
        let place = next;
        next.x = next.right().saturating_add(GAP);
        Hint { words, place, key }
    });
    placed.collect()
}

/// The lines that any row's keys need, so that a panel keeps still while the selection moves.
pub(super) fn height<A>(page: &Page<A>, look: &Look, width: u16) -> u16 {
    let rows = page.rows.iter().map(Some).chain([None]);
    let hints = rows.flat_map(|row| of(page, row, look, width));
    hints.map(|hint| hint.place.bottom()).max().unwrap_or(0)
}
