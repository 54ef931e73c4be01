//! The replay viewer: a playback on a clock, with pause, speed, single steps and seeking.

use std::collections::VecDeque;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, MouseButton, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::widgets::{Clear, Widget};

use super::menu::Phrase;
use super::{Notice, Program, Request, Ticker, captions, play_time};
use crate::content::Seconds;
use crate::input::Bindings;
use crate::replay::{Error, Playback};
use crate::run::Outcome;
use crate::view::{Ink, Look, MIN_SIZE, View};

/// Each speed is twice the one before.
const SPEEDS: [&str; 8] = ["1/8", "1/4", "1/2", "1", "2", "4", "8", "16"];
const FULL_SPEED: usize = 3;
const SKIP: i64 = Seconds(5.0).ticks() as i64;
/// Going back a floor this soon after one began goes to the floor before, as with a song.
const JUST_BEGUN: u64 = Seconds(1.0).ticks() as u64;
const OTHER_RULES: &str =
    " Made under other rules: put right every few seconds, so it ends as it did ";

/// Plays a replay. It quits on Esc.
pub struct Viewer {
    playback: Playback,
    view: View,
    motion: Motion,
    speed: usize,
    /// Why it cannot go on.
    failure: Option<Error>,
    /// Where the timeline was last drawn.
    timeline: Rect,
    requests: VecDeque<Request>,
    changed: bool,
}

#[derive(Clone, Copy)]
enum Motion {
    Paused,
    /// It has no schedule until it is next advanced.
    Starting,
    Playing(Ticker),
}

impl Viewer {
    /// Begins to play at once. Signs in the world name these keys.
    pub fn new(playback: Playback, look: Look, keys: Bindings) -> Self {
        let mut view = View::new(look);
        view.name_keys(move |text| keys.fill_in(text));
        view.observe(playback.run().world());
        Self {
            playback,
            view,
            motion: Motion::Starting,
            speed: FULL_SPEED,
            failure: None,
            timeline: Rect::ZERO,
            requests: VecDeque::new(),
            changed: true,
        }
    }

    /// What it plays, and how far it has come.
    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    fn is_paused(&self) -> bool {
        matches!(self.motion, Motion::Paused)
    }

    fn press(&mut self, key: KeyEvent) {
        let (tick, replay) = (self.playback.tick(), self.playback.replay());
        let is_fresh = key.kind == KeyEventKind::Press;
        match key.code {
            KeyCode::Esc | KeyCode::Char('q') if is_fresh => self.requests.push_back(Request::Quit),
            KeyCode::Enter | KeyCode::Char(' ' | 'p') if is_fresh => self.toggle(),
            KeyCode::Left => self.seek(tick.saturating_add_signed(-SKIP)),
            KeyCode::Right => self.seek(tick.saturating_add_signed(SKIP)),
            KeyCode::Up | KeyCode::Char('+' | '=') => self.change_speed(1),
            KeyCode::Down | KeyCode::Char('-') => self.change_speed(-1),
            KeyCode::Char(step @ (',' | '.')) => {
                self.motion = Motion::Paused;
                self.seek(tick.saturating_add_signed(if step == ',' { -1 } else { 1 }));
            }
            KeyCode::PageUp | KeyCode::Char('[') => {
                let earlier = replay.floors().rfind(|&start| start + JUST_BEGUN < tick);
                self.seek(earlier.unwrap_or(0));
            }
            KeyCode::PageDown | KeyCode::Char(']') => {
                let later = replay.floors().find(|&start| start > tick);
                self.seek(later.unwrap_or(u64::MAX));
            }
            KeyCode::Home => self.seek(0),
            KeyCode::End => self.seek(u64::MAX),
            KeyCode::Char(digit @ '0'..='9') => self.seek_share(digit as u64 - '0' as u64, 10),
            _ => {}
        }
    }

    fn toggle(&mut self) {
        if self.playback.is_over() {
            self.seek(0);
        }
        self.motion = if self.is_paused() {
            Motion::Starting
        } else {
            Motion::Paused
        };
    }

    fn change_speed(&mut self, by: isize) {
        self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len() - 1);
        if !self.is_paused() {
            self.motion = Motion::Starting;
        }
    }

    fn seek_share(&mut self, part: u64, whole: u64) {
        let (first, last) = self.playback.replay().ticks().into_inner();
        self.seek(first + (last - first) * part / whole.max(1));
    }

    fn seek(&mut self, tick: u64) {
        self.failure = self.playback.seek(tick).err();
        self.view.observe(self.playback.run().world());
        if self.failure.is_some() || self.playback.is_over() {
            self.motion = Motion::Paused;
        }
        self.changed = true;
    }

    fn draw_timeline(&mut self, row: Rect, buffer: &mut Buffer) {
        let (look, tick) = (self.view.look, self.playback.tick());
        let (first, last) = self.playback.replay().ticks().into_inner();
        let state = match self.playback.run().outcome() {
            _ if !self.is_paused() => format!("{}x", SPEEDS[self.speed]),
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

    fn hints(&self) -> Phrase {
        let look = self.view.look;
        let hints = [
            ("Space", if self.is_paused() { "play " } else { "pause" }),
            (look.pick("←→", "<>"), "5 s"),
            (look.pick("↑↓", "^v"), "speed"),
            (", .", "step"),
            ("[ ]", "floor"),
            ("0-9", "jump"),
            ("Esc", "back"),
        ];
        hints
            .into_iter()
            .fold(Phrase::default(), |phrase, (keys, deed)| {
                phrase
                    .and(Ink::Key, format!(" {keys}"))
                    .and(Ink::Dim, format!(" {deed} "))
            })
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

    fn paint(&mut self, buffer: &mut Buffer) {
        let (look, area) = (self.view.look, buffer.area);
        // On the lowest screens the controls lie over the picture, and the keys show only in a pause.
        let picture = Rect {
            height: (area.height - 2).max(MIN_SIZE.height),
            ..area
        };
        self.view.draw(self.playback.run().world(), picture, buffer);

        let shows_keys = self.is_paused() || picture.height + 2 <= area.height;
        let mut rows = area.rows().rev().take(1 + usize::from(shows_keys));
        let mut blank_row = |buffer: &mut Buffer| {
            rows.next().inspect(|&row| {
                Clear.render(row, buffer);
                buffer.set_style(row, look.style(Ink::Text));
            })
        };
        if let Some(row) = blank_row(buffer) {
            self.draw_timeline(row, buffer);
        }
        if let Some(row) = blank_row(buffer) {
            self.hints().line(&look).centered().render(row, buffer);
        }
        if let Some((warning, row)) = self.warning().zip(area.rows().nth(1)) {
            warning.line(&look).centered().render(row, buffer);
        }
    }
}

impl Program for Viewer {
    fn event(&mut self, event: &Event, _now: Duration) {
        self.changed = true;
        if let Some(request) = Request::from_control_key(event) {
            return self.requests.push_back(request);
        }
        match *event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key),
            Event::Mouse(mouse) => {
                let on_timeline = self
                    .timeline
                    .contains(Position::new(mouse.column, mouse.row));
                match mouse.kind {
                    MouseEventKind::Down(MouseButton::Right) => {
                        self.requests.push_back(Request::Quit)
                    }
                    MouseEventKind::Down(_) | MouseEventKind::Drag(_) if on_timeline => {
                        let Rect { x, width, .. } = self.timeline;
                        self.seek_share((mouse.column - x).into(), (width - 1).into());
                    }
                    MouseEventKind::Down(_) => self.toggle(),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    fn notice(&mut self, notice: Notice, _now: Duration) {
        match notice {
            Notice::Link(link) => self.view.strained = link.strained,
            Notice::Suspended | Notice::Stalled => {
                (self.motion, self.changed) = (Motion::Paused, true)
            }
            _ => {}
        }
    }

    fn advance(&mut self, now: Duration) {
        if let Motion::Starting = self.motion {
            let share = (1 << self.speed) as f32 / (1 << FULL_SPEED) as f32;
            self.motion = Motion::Playing(Ticker::new(now).at_speed(share));
        }
        while let Motion::Playing(ticker) = &mut self.motion
            && ticker.take(now)
        {
            self.seek(self.playback.tick() + 1);
        }
    }

    fn wake_at(&self) -> Option<Duration> {
        match self.motion {
            Motion::Paused => None,
            Motion::Starting => Some(Duration::ZERO),
            Motion::Playing(ticker) => Some(ticker.due_at()),
        }
    }

    fn changed(&self) -> bool {
        self.changed
    }

    fn draw(&mut self, buffer: &mut Buffer) {
        let (look, area) = (self.view.look, buffer.area);
        self.changed = false;
        buffer.reset();
        if area.width < MIN_SIZE.width || area.height < MIN_SIZE.height {
            captions::draw_too_small(&look, buffer);
        } else {
            self.paint(buffer);
        }
        look.conform(area, buffer);
    }

    fn request(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }
}
