//! What lies behind the title menu: the logo, and a bot at play.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::Settings;
use super::session::{Role, Session};
use crate::bot::{Bot, Skill};
use crate::content::Sprite;
use crate::input::Controls;
use crate::run::{Course, Run, Setup};
use crate::view::{self, Look};

/// The first frame does not wait for a floor to be made.
const OVERTURE: Duration = Duration::from_millis(50);
/// The bot stops when nobody has touched a key for this long, so that an idle title costs nothing.
const ATTENTION: Duration = Duration::from_secs(45);

const LOGO: &str = "
    ......wwwwwww........................................................
    ....wwddcccddww......wwww.wwwww...wwww..ww...ww.cccccc..cccc..cc...cc
    ...wcdddcccdddcw......ww..ww..ww.ww..ww.www..ww.cc.....cc..cc.ccc..cc
    ..wcccddcccddcccw.....ww..ww..ww.ww..ww.wwww.ww.cc.....cc..cc.cccc.cc
    .wwccccddcddccccww....ww..wwwww..ww..ww.wwwwwww.ccccc..cc..cc.ccccccc
    .wddcccddcddcccddw....ww..wwww...ww..ww.ww.wwww.cc.....cccccc.cc.cccc
    .wddddciiiiicddddw....ii..ii.ii..ii..ii.ii..iii.dd.....dd..dd.dd..ddd
    .....ddiiiiidd........ii..ii..ii.ii..ii.ii...ii.dd.....dd..dd.dd...dd
    .........r...........iiii.ii..ii..iiii..ii...ii.dd.....dd..dd.dd...dd
    ........r.r..........................................................";
const LOGO_COLOURS: [(char, u8); 5] = [('w', 255), ('i', 247), ('c', 51), ('d', 37), ('r', 203)];
const LOGO_ASCII: &str = r"
    ..\ \|/ /....### ####   ###  #   # #####  ###  #   #
    \.\\\|///./...#  #   # #   # ##  # #     #   # ##  #
    .\\\\|////....#  ####  #   # # # # ####  ##### # # #
    ...\\|//......#  #  #  #   # #  ## #     #   # #  ##
    .....o.......### #   #  ###  #   # #     #   # #   #";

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

    pub fn draw(&mut self, look: Look, buffer: &mut Buffer) {
        if let Some(session) = &mut self.session {
            session.view.look = look;
            session.draw_scene(buffer);
        }
    }
}

/// Draws the logo, and returns the place for the menu: to the left, clear of the bot's hero.
pub(super) fn draw_logo(look: &Look, buffer: &mut Buffer) -> Rect {
    let logo = Sprite {
        frames: vec![LOGO.into()],
        colours: LOGO_COLOURS.into(),
        ascii: LOGO_ASCII.into(),
    };
    let stage = buffer
        .area
        .centered(Constraint::Max(120), Constraint::Max(28));
    let rows = [
        Constraint::Fill(1),
        Constraint::Length(5),
        Constraint::Fill(1),
        Constraint::Length(15),
        Constraint::Fill(1),
    ];
    let [_, top, _, below, _] = Layout::vertical(rows).areas(stage);
    view::draw_sprite(&logo, look, top, buffer);
    Rect {
        width: below.width.min(32),
        ..below
    }
}
