//! Drawing a page: its frame, text, list, details and keys.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Offset, Rect};
use ratatui::text::Line;
use ratatui::widgets::{
    Block, Clear, Paragraph, Scrollbar, ScrollbarState, StatefulWidget, Widget, Wrap,
};

use super::cursor::Target;
use super::plan::Plan;
use super::{Menu, Page, Phrase, Row, hints};
use crate::view::{self, Ink, Look};

/// A portrait is enlarged once for each this many lines that the details have, up to a limit.
const LINES_PER_ZOOM: u16 = 12;
const MOST_ZOOM: u16 = 3;

impl Menu {
    /// Draws a page in the middle of an area, and notes what can be clicked.
    pub fn draw<A>(&mut self, page: &Page<A>, look: &Look, area: Rect, buffer: &mut Buffer) {
        self.step(page, 0);
        let plan = Plan::new(page, look, area, buffer.area.as_size());
        draw_frame(&page.title, look, plan.frame, buffer);
        let intro: Vec<_> = page.intro.iter().map(|phrase| phrase.line(look)).collect();
        Paragraph::new(intro).render(plan.intro, buffer);
        self.draw_keys(page, look, plan.foot, buffer);
        self.draw_list(&page.rows, look, &plan, buffer);
        if let Some(row) = page.rows.get(self.selected) {
            draw_details(row, look, plan.details, buffer);
        }
    }

    /// Draws only a page's keys, with no panel, for a screen that has a picture of its own.
    pub fn draw_keys<A>(&mut self, page: &Page<A>, look: &Look, area: Rect, buffer: &mut Buffer) {
        self.targets.clear();
        for hint in hints::of(page, page.rows.get(self.selected), look, area.width) {
            let corner = Offset::from(area.as_position());
            let place = hint.place.offset(corner).intersection(area);
            hint.words.line(look).render(place, buffer);
            if let Some(key) = hint.key {
                self.targets.push((place, Target::Key(self.selected, key)));
            }
        }
    }

    fn draw_list<A>(&mut self, rows: &[Row<A>], look: &Look, plan: &Plan, buffer: &mut Buffer) {
        self.visible = plan.list.height.div_ceil(plan.pitch).into();
        let hidden = rows.len().saturating_sub(self.visible);
        let least = (self.selected + 1).saturating_sub(self.visible);
        self.scroll = self.scroll.max(least).min(hidden).min(self.selected);

        let places = plan.list.rows().step_by(plan.pitch.into());
        for ((index, row), place) in rows.iter().enumerate().skip(self.scroll).zip(places) {
            self.draw_row(index, row, look, place, buffer);
        }
        let bar = Rect {
            x: plan.list.right(),
            width: 1,
            ..plan.list
        }
        .intersection(buffer.area);
        if hidden > 0 && !bar.is_empty() {
            self.draw_scrollbar(hidden, look, bar, buffer);
        }
    }

    fn draw_row<A>(
        &mut self,
        index: usize,
        row: &Row<A>,
        look: &Look,
        place: Rect,
        buffer: &mut Buffer,
    ) {
        let value = shown_value(row);
        let [cursor, label, _, right, _] = Layout::horizontal([
            Constraint::Length(2),
            Constraint::Fill(1),
            Constraint::Length(value.width().min(1)),
            Constraint::Max(value.width()),
            Constraint::Length(1),
        ])
        .areas(place);
        row.label.line(look).render(label, buffer);
        value.line(look).render(right, buffer);
        if index == self.selected {
            Line::raw(">").render(cursor, buffer);
            buffer.set_style(place, look.style(Ink::Selected));
        }

        if row.sideways.is_none() {
            return self.targets.push((place, Target::Row(index)));
        }
        // A click on or next to a dial's left arrow turns it back, and any other turns it on.
        let arrow = Rect::new(right.x.saturating_sub(1), place.y, 3, 1);
        for (place, key) in [(place, KeyCode::Right), (arrow, KeyCode::Left)] {
            self.targets.push((place, Target::Key(index, key.into())));
        }
    }

    /// A click on its upper half turns a page back, and on its lower half a page on.
    fn draw_scrollbar(&mut self, hidden: usize, look: &Look, bar: Rect, buffer: &mut Buffer) {
        let mut state = ScrollbarState::new(hidden + 1)
            .viewport_content_length(self.visible)
            .position(self.scroll);
        Scrollbar::default()
            .begin_symbol(None)
            .end_symbol(None)
            .track_symbol(Some(look.pick("│", ":")))
            .track_style(look.style(Ink::Empty))
            .thumb_symbol(look.pick("┃", "#"))
            .thumb_style(look.style(Ink::Key))
            .render(bar, buffer, &mut state);
        let halves: [Rect; 2] = Layout::vertical([Constraint::Fill(1); 2]).areas(bar);
        for (half, key) in halves.into_iter().zip([KeyCode::PageUp, KeyCode::PageDown]) {
            self.targets
                .push((half, Target::Key(self.selected, key.into())));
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

/// The words come first, so that they hold still from row to row. A picture gets the room that is left.
fn draw_details<A>(row: &Row<A>, look: &Look, area: Rect, buffer: &mut Buffer) {
    let lines: Vec<_> = row.details.iter().map(|phrase| phrase.line(look)).collect();
    Paragraph::new(lines)
        .wrap(Wrap { trim: false })
        .render(area, buffer);

    let room = (area.height.saturating_sub(row.details_height(area.width))).saturating_sub(1);
    if let Some(picture) = &row.picture
        && let usual = view::sprite_size(picture, look).height
        && room >= usual.div_ceil(2)
    {
        let zoom = look.pick((area.height / LINES_PER_ZOOM).clamp(1, MOST_ZOOM), 1);
        let rest = Rect {
            y: area.bottom() - room,
            height: room,
            ..area
        };
        let place = rest.centered_vertically(Constraint::Length(usual * zoom));
        view::draw_sprite(picture, look, place, buffer);
    }
}
