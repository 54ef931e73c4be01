//! The game as a [`Program`]: a session in play, with menus stacked over it.

mod events;
mod flow;
mod picture;

use std::collections::VecDeque;
use std::time::Duration;

use crossterm::event::Event;
use jiff::Timestamp;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use ratatui::layout::Size;

use super::backdrop::Backdrop;
use super::captions::Captions;
use super::menu::Menu;
use super::screens::{Context, Deed, Screen, Venue};
use super::session::Session;
use super::{Notice, Profile, Program, Request, Scores, Settings, Viewer, window};
use crate::bot::Skill;
use crate::input::Controls;
use crate::run::Run;
use crate::view::{Look, MIN_SIZE, Surface};

/// What the game is told of the world outside when it opens.
#[derive(Clone, Debug, Default)]
pub struct Opening {
    /// The player's settings.
    pub settings: Settings,
    /// What suits the terminal, where the settings do not say.
    pub look: Look,
    /// What is remembered of the player.
    pub profile: Profile,
    /// Where the seeds of new games come from.
    pub entropy: u64,
    /// The moment that the program's time is counted from, for the daily run.
    pub time: Timestamp,
}

/// Whether trying again brings the same floors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seeding {
    /// Each try has a new seed.
    Fresh,
    /// The player chose the seed, so it stays.
    Chosen,
}

/// The whole game, from the title screen on.
pub struct App {
    settings: Settings,
    detected: Look,
    pub(super) venue: Venue,
    profile: Profile,
    /// As they were when their screen was last opened.
    scores: Scores,
    opened: Timestamp,
    dice: Xoshiro256PlusPlus,
    seeding: Seeding,
    /// The bot that plays in the player's place.
    stand_in: Option<Skill>,
    /// What the tutorial stands in front of.
    after_tutorial: Deed,

    controls: Controls,
    size: Size,
    now: Duration,
    /// When the session began.
    entered: Duration,
    pub(super) session: Option<Session>,
    /// The game goes on only while there are none. The last is in front.
    menus: Vec<(Screen, Menu)>,
    /// It has the screen for as long as it is there.
    viewer: Option<Viewer>,
    backdrop: Backdrop,
    captions: Captions,
    requests: VecDeque<Request>,
    changed: bool,
}

impl App {
    /// Opens on the title screen.
    pub fn new(opening: Opening) -> Self {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(opening.entropy);
        Self {
            controls: Controls::new(opening.settings.handling.clone()),
            backdrop: Backdrop::new(dice.next_u64()),
            settings: opening.settings,
            detected: opening.look,
            venue: Venue::Home,
            profile: opening.profile,
            scores: Scores::default(),
            opened: opening.time,
            dice,
            seeding: Seeding::Fresh,
            stand_in: None,
            after_tutorial: Deed::Leave,
            size: MIN_SIZE,
            now: Duration::ZERO,
            entered: Duration::ZERO,
            session: None,
            menus: vec![(Screen::Title, Menu::default())],
            viewer: None,
            captions: Captions::default(),
            requests: VecDeque::new(),
            changed: true,
        }
    }

    /// Goes straight into a new game, played by the player or else by a bot.
    pub fn play(&mut self, run: Run, seeding: Seeding, bot: Option<Skill>) {
        (self.seeding, self.stand_in) = (seeding, bot);
        self.begin(run);
    }

    /// The game in play, if there is one.
    pub fn run(&self) -> Option<&Run> {
        self.session.as_ref().map(Session::run)
    }

    /// How the game is drawn.
    pub fn look(&self) -> Look {
        self.settings.look(self.detected)
    }

    fn context(&self) -> Context<'_> {
        Context {
            settings: &self.settings,
            profile: &self.profile,
            scores: &self.scores,
            keyboard: self.controls.keyboard(),
            session: self.session.as_ref(),
            venue: self.venue,
        }
    }

    pub(super) fn screen(&self) -> Option<Screen> {
        self.menus.last().map(|&(screen, _)| screen)
    }

    pub(super) fn fits(&self) -> bool {
        window::fits(self.size)
    }

    /// Takes over what the session and the viewer ask for. A viewer that quits only hands back.
    fn collect_requests(&mut self) {
        if let Some(journal) = self
            .session
            .as_mut()
            .and_then(|session| session.journal.as_mut())
        {
            self.requests
                .extend(std::iter::from_fn(|| journal.request()));
        }
        while let Some(cue) = self
            .session
            .as_mut()
            .and_then(|session| session.view.take_cue())
        {
            if cfg!(feature = "sound") && self.settings.sound {
                self.requests.push_back(Request::Sound(cue));
            }
        }
        while let Some(request) = self.viewer.as_mut().and_then(|viewer| viewer.request()) {
            match request {
                Request::Quit => (self.viewer, self.changed) = (None, true),
                request => self.requests.push_back(request),
            }
        }
    }
}

impl Program for App {
    fn event(&mut self, event: &Event, now: Duration) {
        self.now = now;
        self.hear(event);
        self.collect_requests();
    }

    fn notice(&mut self, notice: Notice, now: Duration) {
        self.now = now;
        self.heed(notice);
        self.collect_requests();
    }

    fn advance(&mut self, now: Duration) {
        self.now = now;
        self.changed |= self.captions.advance(now);
        let (look, screen, fits) = (self.look(), self.screen(), self.fits());
        match (&mut self.viewer, &mut self.session, screen) {
            _ if !fits => {}
            (Some(viewer), ..) => viewer.advance(now),
            (_, Some(session), None) => {
                self.changed |= session.advance(&mut self.controls, &self.settings, now);
                if session.is_over() {
                    self.conclude();
                }
            }
            (.., Some(Screen::Title)) => self.changed |= self.backdrop.advance(look, now),
            _ => {}
        }
        self.collect_requests();
    }

    fn wake_at(&self) -> Option<Duration> {
        let moving = match (&self.viewer, &self.session, self.screen()) {
            _ if !self.fits() => None,
            (Some(viewer), ..) => viewer.wake_at(),
            (_, Some(session), None) => session.wake_at(),
            (.., Some(Screen::Title)) => self.backdrop.wake_at(),
            _ => None,
        };
        moving.into_iter().chain(self.captions.wake_at()).min()
    }

    fn changed(&self) -> bool {
        self.changed || self.fits() && self.viewer.as_ref().is_some_and(|viewer| viewer.changed())
    }

    fn draw(&mut self, surface: &mut dyn Surface) {
        self.changed = false;
        window::draw(self.look(), surface, |surface| self.paint(surface));
    }

    fn request(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }
}
