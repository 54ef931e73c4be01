//! The viewer's picture: the game, and under it the keys and the timeline.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::widgets::{Clear, Widget};

use super::Viewer;
use crate::app::menu::Phrase;
use crate::app::play_time;
use crate::run::Outcome;
use crate::view::{Ink, MIN_SIZE, Surface};

const OTHER_RULES: &str =
    " Made under other rules: put right every few seconds, so it ends as it did ";

impl Viewer {
    fn draw_timeline(&mut self, row: Rect, buffer: &mut Buffer) {
        let (look, tick) = (self.view.look, self.playback.tick());
        let (first, last) = self.playback.replay().ticks().into_inner();
        let state = match self.playback.run().outcome() {
            _ if !self.is_paused() => format!("{}x", self.speed),
            _ if !self.playback.is_over() => format!("tick {tick}"),
            Outcome::Playing => "the end".into(),
            outcome => outcome.to_string(),
        };
        let sign = if self.is_paused() { "||" } else { "> " };
        let left = Phrase::new(Ink::Key, format!(" {sign} ")).and(Ink::Text, state);
        let right = Phrase::from(format!("{} / {} ", play_time(tick), play_time(last)));
        let widths = [
            Constraint::Length(16),
            Constraint::Fill(1),
            Constraint::Length(16),
        ];
        let [before, bar, after] = Layout::horizontal(widths).areas(row);
        left.line(&look).render(before, buffer);
        right.line(&look).right_aligned().render(after, buffer);

        self.timeline = bar;
        let cells = u64::from(bar.width.saturating_sub(1));
        let cell = |tick: u64| (tick - first) * cells / (last - first).max(1);
        for (place, index) in bar.positions().zip(0..) {
            let begins_floor = self
                .playback
                .replay()
                .floors()
                .skip(1)
                .any(|at| cell(at) == index);
            let is_past = index <= cell(tick);
            let symbol = match (begins_floor, is_past) {
                _ if index == cell(tick) => look.pick("█", "#"),
                (true, _) => look.pick("┼", "+"),
                (false, true) => look.pick("━", "="),
                (false, false) => look.pick("─", "-"),
            };
            let ink = if is_past { Ink::Key } else { Ink::Dim };
            buffer[place].set_symbol(symbol).set_style(look.style(ink));
        }
    }

    fn draw_keys(&mut self, row: Rect, buffer: &mut Buffer) {
        use KeyCode::{Char, Down, Esc, Left, Right, Up};

        let look = self.view.look;
        let toggle = if self.is_paused() {
            " play   "
        } else {
            " pause  "
        };
        let keys = [
            (Char(' '), "Space", toggle),
            (Left, look.pick("←", "<"), " "),
            (Right, look.pick("→", ">"), " 5 s  "),
            (Down, look.pick("↓", "v"), " "),
            (Up, look.pick("↑", "^"), " speed  "),
            (Char(','), ",", " "),
            (Char('.'), ".", " step  "),
            (Char('['), "[", " "),
            (Char(']'), "]", " floor  "),
            (Char('0'), "0-9", " jump  "),
            (Esc, "Esc", " back"),
        ]
        .map(|(key, name, deed)| (key, Phrase::new(Ink::Key, name).and(Ink::Dim, deed)));
        let widths = keys.iter().map(|(_, words)| words.width());
        let places = Layout::horizontal(widths).flex(Flex::Center).split(row);
        for ((key, words), &place) in keys.iter().zip(places.iter()) {
            words.line(&look).render(place, buffer);
            self.keys.push((place, *key));
        }
    }

    fn warning(&self) -> Option<Phrase> {
        let drift = self
            .playback
            .first_drift()
            .map(|_| Phrase::new(Ink::Warn, OTHER_RULES));
        let failure = self
            .failure
            .as_ref()
            .map(|error| Phrase::new(Ink::Bad, format!(" {error} ")));
        failure.or(drift)
    }

    pub(super) fn paint(&mut self, surface: &mut dyn Surface) {
        let (look, area) = (self.view.look, surface.area());
        // On the lowest screens the controls lie over the picture, and the keys show only in a pause.
        let picture = Rect {
            height: (area.height - 2).max(MIN_SIZE.height),
            ..area
        };
        self.view
            .draw(self.playback.run().world(), picture, surface);

        let shows_keys = self.is_paused() || picture.height + 2 <= area.height;
        let mut rows = area.rows().rev().take(1 + usize::from(shows_keys));
        let mut blank_row = |surface: &mut dyn Surface| {
            rows.next().inspect(|&row| {
                let buffer = surface.cells(row);
                Clear.render(row, buffer);
                buffer.set_style(row, look.style(Ink::Text));
            })
        };
        if let Some(row) = blank_row(surface) {
            self.draw_timeline(row, surface.cells(row));
        }
        self.keys.clear();
        if let Some(row) = blank_row(surface) {
            self.draw_keys(row, surface.cells(row));
        }
        if let Some((warning, row)) = self.warning().zip(area.rows().nth(1)) {
            warning
                .line(&look)
                .centered()
                .render(row, surface.cells(row));
        }
    }
}
