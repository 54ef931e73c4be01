//! Drawing a page: its frame, text, list, details and keys.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Paragraph, Widget, Wrap};

use super::cursor::Target;
use super::{Details, Menu, Page, Phrase, Row};
use crate::input::Key;
use crate::view::{self, Ink, Look};

/// Cells between the frame's outer edge and the text, on each side.
const INSET: u16 = 2;
/// Cells between two keys at the foot.
const GAP: u16 = 2;
/// The least height of details that stand beside a list.
const DETAILS_BESIDE: usize = 16;

/// A key at the foot of the page: what it says, where, and what a click on it presses.
struct Hint {
    words: Phrase,
    place: Rect,
    key: Option<Key>,
}

impl Menu {
    /// Draws a page in the middle of an area, and notes what can be clicked.
    pub fn draw<A>(&mut self, page: &Page<A>, look: &Look, area: Rect, buffer: &mut Buffer) {
        self.step(page, 0);
        self.targets.clear();
        let width = page.width.min(area.width);
        let hints = |row| hints(page, row, look, width.saturating_sub(2 * INSET));
        // As tall as any row needs, so that the panel keeps still while the selection moves.
        let feet = page.rows.iter().map(Some).chain([None]).flat_map(hints);
        let foot = feet.map(|hint| hint.place.bottom()).max().unwrap_or(0);

        let (list, below) = match page.details {
            Details::Hidden => (page.rows.len(), 0),
            Details::Below(lines) => (page.rows.len(), lines + 1),
            Details::Beside(_) => (page.rows.len().max(DETAILS_BESIDE), 0),
        };
        let intro = page.intro.len() + usize::from(!page.intro.is_empty() && list > 0);
        let [intro, list] = [intro, list].map(|lines| lines.min(area.height.into()) as u16);
        let height = [intro, list, below, foot, 3]
            .into_iter()
            .fold(0, u16::saturating_add);
        let frame = area.centered(Constraint::Length(width), Constraint::Length(height));
        draw_frame(&page.title, look, frame, buffer);

        let [intro, list, below, _, foot] = Layout::vertical([
            Constraint::Max(intro),
            Constraint::Fill(1),
            Constraint::Length(below),
            Constraint::Length(1),
            Constraint::Length(foot),
        ])
        .areas(frame.inner(Margin::new(INSET, 1)));
        let lines: Vec<_> = page.intro.iter().map(|phrase| phrase.line(look)).collect();
        Paragraph::new(lines).render(intro, buffer);

        let [list, details] = match page.details {
            Details::Beside(width) => {
                let columns = [Constraint::Length(width), Constraint::Fill(1)];
                Layout::horizontal(columns).spacing(3).areas(list)
            }
            _ => [
                list,
                Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).split(below)[1],
            ],
        };
        self.draw_list(&page.rows, look, list, buffer);
        let row = page.rows.get(self.selected);
        if let Some(row) = row {
            draw_details(row, look, details, buffer);
        }
        self.draw_hints(hints(row), look, foot, buffer);
    }

    /// Draws only a page's keys, with no panel, for a screen that has a picture of its own.
    pub fn draw_keys<A>(&mut self, page: &Page<A>, look: &Look, area: Rect, buffer: &mut Buffer) {
        self.targets.clear();
        self.draw_hints(hints(page, None, look, area.width), look, area, buffer);
    }

    fn draw_hints(&mut self, hints: Vec<Hint>, look: &Look, foot: Rect, buffer: &mut Buffer) {
        for Hint { words, place, key } in hints {
            let place = Rect {
                x: foot.x + place.x,
                y: foot.y + place.y,
                ..place
            }
            .intersection(foot);
            words.line(look).render(place, buffer);
            self.targets
                .extend(key.map(|key| (place, Target::Key(self.selected, key))));
        }
    }

    fn draw_list<A>(&mut self, rows: &[Row<A>], look: &Look, area: Rect, buffer: &mut Buffer) {
        self.visible = area.height.into();
        let last_scroll = rows.len().saturating_sub(self.visible).min(self.selected);
        self.scroll = self
            .scroll
            .max((self.selected + 1).saturating_sub(self.visible))
            .min(last_scroll);

        for ((index, row), place) in rows.iter().enumerate().skip(self.scroll).zip(area.rows()) {
            let words = Rect {
                x: place.x + 2,
                width: place.width.saturating_sub(3),
                ..place
            };
            let value = shown_value(row);
            let room = Rect {
                width: words
                    .width
                    .saturating_sub(value.width() + u16::from(value.width() > 0)),
                ..words
            };
            row.label.line(look).render(room, buffer);
            value.line(look).right_aligned().render(words, buffer);
            if index == self.selected {
                Line::raw(">").render(place, buffer);
                buffer.set_style(place, look.style(Ink::Selected));
            }
            self.targets.push((place, Target::Row(index)));
            if row.sideways.is_some() {
                self.targets
                    .push((place, Target::Key(index, KeyCode::Right.into())));
                let x = words.right().saturating_sub(value.width() + 1);
                let arrow = Rect {
                    x,
                    width: 3,
                    ..place
                }
                .intersection(place);
                self.targets
                    .push((arrow, Target::Key(index, KeyCode::Left.into())));
            }
        }

        let above = (self.scroll > 0).then_some((area.top(), "^", KeyCode::PageUp));
        let more = self.scroll + self.visible < rows.len();
        let below = more.then_some((area.bottom().saturating_sub(1), "v", KeyCode::PageDown));
        for (y, mark, key) in above.into_iter().chain(below) {
            let place = Rect::new(area.right(), y, 1, 1).intersection(buffer.area);
            Line::styled(mark, look.style(Ink::Key)).render(place, buffer);
            self.targets
                .push((place, Target::Key(self.selected, key.into())));
        }
    }
}

fn draw_frame(title: &str, look: &Look, area: Rect, buffer: &mut Buffer) {
    Clear.render(area, buffer);
    let mut block = Block::bordered()
        .border_set(look.border())
        .style(look.style(Ink::Text))
        .border_style(look.style(Ink::Dim));
    if !title.is_empty() {
        block = block.title(Line::styled(format!(" {title} "), look.style(Ink::Title)).centered());
    }
    block.render(area, buffer);
}

fn shown_value<A>(row: &Row<A>) -> Phrase {
    match (row.shortcut, &row.sideways) {
        (Some(key), _) => row.value.clone().and(Ink::Key, format!(" {key}")),
        (None, Some(_)) => Phrase::new(Ink::Key, "< ")
            .then(&row.value)
            .and(Ink::Key, " >"),
        (None, None) => row.value.clone(),
    }
}

fn draw_details<A>(row: &Row<A>, look: &Look, mut area: Rect, buffer: &mut Buffer) {
    if let Some(picture) = &row.picture {
        let height = view::sprite_size(picture, look)
            .height
            .min(area.height / 2 + 2);
        let parts = Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]);
        let [top, rest] = parts.spacing(1).areas(area);
        view::draw_sprite(picture, look, top, buffer);
        area = rest;
    }
    let lines: Vec<_> = row.details.iter().map(|phrase| phrase.line(look)).collect();
    Paragraph::new(lines)
        .wrap(Wrap { trim: false })
        .render(area, buffer);
}

/// The keys that work with a row selected, flowed into lines of a width.
fn hints<A>(page: &Page<A>, row: Option<&Row<A>>, look: &Look, width: u16) -> Vec<Hint> {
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
