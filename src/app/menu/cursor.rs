//! Moving through a page and choosing from it, by keyboard and mouse.

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::{Details, Page};
use crate::input::{Bindings, Control, Key};

/// What a click on part of the screen stands for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Target {
    Row(usize),
    /// A key, pressed with this row selected.
    Key(usize, Key),
}

/// The player's place on a page.
#[derive(Clone, Debug, Default)]
pub struct Menu {
    pub(super) selected: usize,
    /// The first row in view, and how many are.
    pub(super) scroll: usize,
    pub(super) visible: usize,
    /// As last drawn, since that is what the player clicks on. Later ones lie on top.
    pub(super) targets: Vec<(Rect, Target)>,
}

impl Menu {
    /// With a row selected.
    pub fn at(row: usize) -> Self {
        Self {
            selected: row,
            ..Self::default()
        }
    }

    /// The row that is selected.
    pub fn selected(&self) -> usize {
        self.selected
    }

    /// Selects a row.
    pub fn select(&mut self, row: usize) {
        self.selected = row;
    }

    /// Takes an event, and gives back what it chose. The walking keys work as the arrows do.
    pub fn event<A: Clone>(&mut self, page: &Page<A>, event: &Event, keys: &Bindings) -> Option<A> {
        self.step(page, 0);
        match event {
            Event::Key(event) if event.kind != KeyEventKind::Release => {
                let chord = KeyModifiers::CONTROL | KeyModifiers::ALT;
                let key = (!event.modifiers.intersects(chord)).then(|| Key::from(event.code))?;
                let arrow = as_arrow(key, keys);
                let chosen = self.shortcut(page, key).or_else(|| self.press(page, arrow));
                // A held key may scroll or turn a dial, but it chooses only once.
                let turns = matches!(arrow, Key::Board(KeyCode::Left | KeyCode::Right));
                chosen.filter(|_| turns || event.kind == KeyEventKind::Press)
            }
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::ScrollUp => self.step(page, -1),
                MouseEventKind::ScrollDown => self.step(page, 1),
                MouseEventKind::Down(MouseButton::Right) => self.shortcut(page, Key::ESC),
                MouseEventKind::Down(MouseButton::Left) => {
                    self.click(page, Position::new(mouse.column, mouse.row))
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn click<A: Clone>(&mut self, page: &Page<A>, at: Position) -> Option<A> {
        let &(_, target) = self.targets.iter().rfind(|(area, _)| area.contains(at))?;
        match target {
            Target::Row(row) => {
                let before = std::mem::replace(&mut self.selected, row);
                let details = |row: usize| page.rows.get(row).map(|row| &row.details);
                let reads_first =
                    matches!(page.details, Details::Beside(_)) && details(before) != details(row);
                // A row's own buttons could not be reached by mouse if a first click chose it.
                let has_buttons = page
                    .rows
                    .get(row)
                    .is_some_and(|row| !row.buttons.is_empty());
                let only_selects = reads_first || has_buttons && before != row;
                self.press(page, KeyCode::Enter.into())
                    .filter(|_| !only_selects)
            }
            Target::Key(row, key) => {
                self.selected = row;
                self.shortcut(page, key).or_else(|| self.press(page, key))
            }
        }
    }

    fn shortcut<A: Clone>(&self, page: &Page<A>, key: Key) -> Option<A> {
        let own = page
            .rows
            .get(self.selected)
            .into_iter()
            .flat_map(|row| &row.buttons);
        let button = own.chain(&page.buttons).find(|button| button.key == key);
        let row = || {
            page.rows
                .iter()
                .find(|row| row.shortcut == Some(key))?
                .choice
                .as_ref()
        };
        button.map(|button| &button.choice).or_else(row).cloned()
    }

    fn press<A: Clone>(&mut self, page: &Page<A>, key: Key) -> Option<A> {
        let row = page.rows.get(self.selected)?;
        let side = |side: usize| Some(row.sideways.as_ref()?[side].clone());
        let (last, leaf) = (page.rows.len() as isize - 1, self.visible.max(1) as isize);
        let Key::Board(code) = key else { return None };
        match code {
            KeyCode::Enter | KeyCode::Char(' ') => row.choice.clone().or_else(|| side(1)),
            KeyCode::Left => side(0),
            KeyCode::Right => side(1),
            KeyCode::Up if self.selected == 0 => self.step(page, last),
            KeyCode::Up => self.step(page, -1),
            KeyCode::Down if self.selected as isize == last => self.step(page, -last),
            KeyCode::Down => self.step(page, 1),
            KeyCode::PageUp => self.step(page, -leaf),
            KeyCode::PageDown => self.step(page, leaf),
            KeyCode::Home => self.step(page, -last),
            KeyCode::End => self.step(page, last),
            _ => None,
        }
    }

    /// Moves the selection, within the list. That chooses nothing.
    pub(super) fn step<A>(&mut self, page: &Page<A>, by: isize) -> Option<A> {
        let last = page.rows.len().saturating_sub(1);
        self.selected = self.selected.saturating_add_signed(by).min(last);
        None
    }
}

/// The arrow that a character walks as, or else the key itself.
pub fn as_arrow(key: Key, keys: &Bindings) -> Key {
    let typed = matches!(key, Key::Board(KeyCode::Char(typed)) if typed != ' ');
    match keys.control(key).filter(|_| typed) {
        Some(Control::Up) => KeyCode::Up.into(),
        Some(Control::Down) => KeyCode::Down.into(),
        Some(Control::Left) => KeyCode::Left.into(),
        Some(Control::Right) => KeyCode::Right.into(),
        _ => key,
    }
}
