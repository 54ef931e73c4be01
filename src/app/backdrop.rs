//! The bot that plays behind the title menu.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::Settings;
use super::session::{Role, Session};
use crate::bot::{Bot, Skill};
use crate::input::Controls;
use crate::run::{Course, Run, Setup};
use crate::view::Look;

/// The first frame does not wait for a floor to be made.
const OVERTURE: Duration = Duration::from_millis(50);
/// The bot stops when nobody has touched a key for this long, so that an idle title costs nothing.
const ATTENTION: Duration = Duration::from_secs(45);

/// The bot's game.
pub(super) struct Backdrop {
    seed: u64,
    session: Option<Session>,
    /// It plays during this time.
    from: Duration,
    until: Duration,
}

impl Backdrop {
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            session: None,
            from: OVERTURE,
            until: ATTENTION,
        }
    }

    /// Somebody is watching.
    pub fn attend(&mut self, now: Duration) {
        self.until = now + ATTENTION;
    }

    /// Nobody is.
    pub fn rest(&mut self) {
        self.until = Duration::ZERO;
        self.session.iter_mut().for_each(Session::pause);
    }

    /// Ends the bot's game, whose memory a game in play has no use for.
    pub fn dismiss(&mut self) {
        self.session = None;
    }

    pub fn wake_at(&self) -> Option<Duration> {
        let next = self.session.as_ref().and_then(Session::wake_at);
        Some(next.unwrap_or(self.from)).filter(|_| !self.until.is_zero())
    }

    /// Plays on, and says whether the picture changed.
    pub fn advance(&mut self, look: Look, now: Duration) -> bool {
        if now >= self.until || look.reduced_motion {
            self.rest();
        }
        if self.until.is_zero() || now < self.from {
            return false;
        }
        if self.session.as_ref().is_none_or(Session::is_over) {
            self.seed = self.seed.wrapping_add(1);
            let role = Role::Bot(Box::new(Bot::new(Skill::Expert, self.seed)));
            let run = Run::new(Setup::new(Course::Mountain, self.seed));
            self.session = run.ok().map(|run| Session::new(run, role, None, look));
        }
        let (controls, settings) = (&mut Controls::default(), &Settings::default());
        let ticked = self
            .session
            .as_mut()
            .map(|session| session.advance(controls, settings, now));
        if ticked.is_none() {
            self.rest();
        }
        ticked == Some(true)
    }

    pub fn draw(&mut self, look: Look, area: Rect, buffer: &mut Buffer) {
        if let Some(session) = &mut self.session {
            session.view.look = look;
            session.draw_scene(area, buffer);
        }
    }
}
