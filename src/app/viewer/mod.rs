//! The replay viewer: a playback on a clock, with pause, speed, single steps and seeking.

mod picture;

use std::collections::VecDeque;
use std::time::Duration;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position, Rect, Size};

use super::{Notice, Program, Request, Speed, Ticker, window};
use crate::content::Seconds;
use crate::input::{Bindings, Key};
use crate::replay::{Error, Playback};
use crate::view::{Look, Surface, View};

const SKIP: i64 = Seconds(5.0).ticks() as i64;
/// Going back a floor this soon after one began goes to the floor before, as with a song.
const JUST_BEGUN: u64 = Seconds(1.0).ticks() as u64;

/// Plays a replay. It quits on Esc.
pub struct Viewer {
    playback: Playback,
    view: View,
    motion: Motion,
    speed: Speed,
    /// Why it cannot go on.
    failure: Option<Error>,
    /// Where the timeline was last drawn.
    timeline: Rect,
    /// Where each key at the foot was last drawn.
    keys: Vec<(Rect, KeyCode)>,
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
        let mut view = window::view_without_menus(look, keys);
        view.observe(playback.run().world());
        Self {
            playback,
            view,
            motion: Motion::Starting,
            speed: Speed::FULL,
            failure: None,
            timeline: Rect::ZERO,
            keys: Vec::new(),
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
        let Key::Board(code) = key.code.into() else {
            return;
        };
        match code {
            KeyCode::Esc | KeyCode::Char('q') if is_fresh => self.requests.push_back(Request::Quit),
            KeyCode::Enter | KeyCode::Char(' ' | 'p') if is_fresh => self.toggle(),
            KeyCode::Left => self.seek(tick.saturating_add_signed(-SKIP)),
            KeyCode::Right => self.seek(tick.saturating_add_signed(SKIP)),
            KeyCode::Up | KeyCode::Char('+' | '=') => {
                self.set_speed(self.speed.doubled(Speed::SIXTEENFOLD))
            }
            KeyCode::Down | KeyCode::Char('-') => self.set_speed(self.speed.halved()),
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

    fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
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

    /// Scrubs along the timeline, or presses the key that is clicked. Any other click pauses.
    fn point(&mut self, mouse: MouseEvent) {
        let cell = Position::new(mouse.column, mouse.row);
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Right) => self.press(KeyCode::Esc.into()),
            MouseEventKind::Down(_) | MouseEventKind::Drag(_) if self.timeline.contains(cell) => {
                let Rect { x, width, .. } = self.timeline;
                self.seek_share((cell.x - x).into(), (width - 1).into());
            }
            MouseEventKind::Down(_) => {
                let key = self.keys.iter().find(|(place, _)| place.contains(cell));
                self.press(key.map_or(KeyCode::Enter, |&(_, key)| key).into());
            }
            _ => {}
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
            Event::Mouse(mouse) => self.point(mouse),
            Event::Resize(width, height) if !window::fits(Size::new(width, height)) => {
                self.motion = Motion::Paused;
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
            self.motion = Motion::Playing(Ticker::new(now).at_speed(self.speed.share()));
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

    fn draw(&mut self, surface: &mut dyn Surface) {
        self.changed = false;
        window::draw(self.view.look, surface, |surface| self.paint(surface));
    }

    fn request(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }
}
