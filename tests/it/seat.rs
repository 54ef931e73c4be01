//! A seat at the game with no terminal: it presses keys, lets time pass as a host would, and reads
//! the screen.

use std::time::Duration;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ironfan::app::{App, Notice, Opening, Program, Request, Seeding, Settings};
use ironfan::content::Level;
use ironfan::run::{Run, Setup};
use ironfan::sim::World;
use ironfan::view::{Frame, Surface};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

/// Longer than any double tap, so that each key stands alone.
const BETWEEN_KEYS: u64 = 310;

pub struct Seat {
    pub app: App,
    pub now: Duration,
    pub requests: Vec<Request>,
    /// How often the app has asked to be woken.
    pub wakes: u32,
    frame: Frame,
}

impl Seat {
    pub fn new(opening: Opening) -> Self {
        let (app, frame) = (App::new(opening), Frame::default());
        let mut seat = Self {
            app,
            now: Duration::ZERO,
            requests: Vec::new(),
            wakes: 0,
            frame,
        };
        seat.resize(80, 24);
        seat
    }

    /// At the title screen, as someone who has played before.
    pub fn at_title() -> Self {
        let mut opening = Opening::default();
        opening.profile.tutorial_seen = true;
        Self::new(opening)
    }

    /// At the title screen, as a newcomer with this config file.
    pub fn with_settings(text: &str) -> Self {
        Self::new(Opening {
            settings: Settings::parse(text).unwrap(),
            ..Opening::default()
        })
    }

    pub fn in_level(text: &str) -> Self {
        Self::at_title().on(text)
    }

    /// Goes straight into the level of this text.
    pub fn on(self, level: &str) -> Self {
        self.playing(Setup::of_level(Level::parse(level).unwrap(), 1))
    }

    pub fn playing(mut self, setup: Setup) -> Self {
        self.app
            .play(Run::new(setup).unwrap(), Seeding::Fresh, None);
        self.wait(0);
        self
    }

    pub fn run(&self) -> &Run {
        self.app.run().expect("no game is in play")
    }

    pub fn world(&self) -> &World {
        self.run().world()
    }

    pub fn resize(&mut self, width: u16, height: u16) {
        self.frame = Frame::new(Rect::new(0, 0, width, height));
        self.event(Event::Resize(width, height));
    }

    pub fn event(&mut self, event: Event) {
        self.app.event(&event, self.now);
        self.advance();
    }

    pub fn notice(&mut self, notice: Notice) {
        self.app.notice(notice, self.now);
        self.advance();
    }

    pub fn stroke(&mut self, code: KeyCode, kind: KeyEventKind) {
        self.event(Event::Key(KeyEvent::new_with_kind(
            code,
            KeyModifiers::NONE,
            kind,
        )));
    }

    pub fn press(&mut self, code: KeyCode) {
        self.stroke(code, KeyEventKind::Press);
    }

    /// Presses a key for each character, with a pause after each. `\n` is Enter and `\x1b` is Esc.
    pub fn keys(&mut self, typed: &str) {
        for character in typed.chars() {
            self.press(match character {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '\x1b' => KeyCode::Esc,
                character => KeyCode::Char(character),
            });
            self.wait(BETWEEN_KEYS);
        }
    }

    pub fn mouse(&mut self, kind: MouseEventKind, (column, row): (u16, u16)) {
        self.event(Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }));
    }

    /// Where some words first are on the screen.
    #[track_caller]
    pub fn find(&mut self, words: &str) -> (u16, u16) {
        let text = self.text();
        let found = text
            .lines()
            .zip(0..)
            .find_map(|(line, row)| Some((line.split_once(words)?.0.chars().count() as u16, row)));
        found.unwrap_or_else(|| panic!("{words:?} is not in\n{text}"))
    }

    #[track_caller]
    pub fn click(&mut self, words: &str) {
        let cell = self.find(words);
        self.mouse(MouseEventKind::Down(MouseButton::Left), cell);
        self.mouse(MouseEventKind::Up(MouseButton::Left), cell);
    }

    /// Lets milliseconds pass, waking the app only when it has asked.
    pub fn wait(&mut self, millis: u64) {
        let end = self.now + Duration::from_millis(millis);
        self.advance();
        while let Some(at) = self.app.wake_at().filter(|&at| at <= end) {
            assert!(at > self.now, "the app would spin");
            (self.now, self.wakes) = (at, self.wakes + 1);
            self.advance();
        }
        self.now = end;
    }

    fn advance(&mut self) {
        self.app.advance(self.now);
        self.requests
            .extend(std::iter::from_fn(|| self.app.request()));
    }

    /// The picture, drawn anew only if the app says that it has changed.
    pub fn picture(&mut self) -> &Buffer {
        if self.app.changed() {
            self.app.draw(&mut self.frame);
        }
        self.frame.buffer()
    }

    pub fn text(&mut self) -> String {
        ironfan::view::symbols(self.picture())
    }

    pub fn shows(&mut self, words: &str) -> bool {
        self.text().contains(words)
    }
}
