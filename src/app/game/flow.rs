//! The flow between screens: what each deed of a menu does.

use std::sync::Arc;

use jiff::tz::Offset;
use rand::Rng;

use super::{App, Seeding};
use crate::app::menu::Menu;
use crate::app::screens::{self, Deed, Mode, Screen};
use crate::app::session::{Role, Session};
use crate::app::{Change, Errand, Journal, Mark, Request, Saved, Scores, Settings, Viewer};
use crate::bot::{Bot, Skill};
use crate::content::{Level, built_in_files};
use crate::input::Bindings;
use crate::replay::{Playback, Replay};
use crate::run::{Course, Run, Setup, daily_seed};
use crate::sim::Action;

impl App {
    pub(super) fn perform(&mut self, deed: Deed) {
        self.changed = true;
        match deed {
            Deed::Nothing => {}
            Deed::Open(screen) => self.open(screen),
            Deed::Become(screen) => {
                if let Some((front, _)) = self.menus.last_mut() {
                    *front = screen;
                }
            }
            Deed::Back => self.back(),
            Deed::Begin(Mode::Run) if !self.profile.tutorial_seen => self.teach(deed),
            Deed::Begin(mode) => self.start(course(mode)),
            Deed::Practise(place) => {
                if let Some(level) = screens::drill(place) {
                    self.start(Course::Drill(level));
                }
            }
            Deed::Learn => self.teach(Deed::Leave),
            Deed::Graduate => {
                self.profile.tutorial_seen = true;
                self.ask(Errand::TutorialSeen);
                self.perform(self.after_tutorial);
            }
            Deed::Continue(game) => self.ask(Errand::Load(game)),
            Deed::Abandon(game) => {
                self.ask(Errand::Abandon(game));
                self.back();
            }
            Deed::Retry => self.retry(),
            Deed::Leave => self.leave(),
            Deed::Quit => self.requests.push_back(Request::Quit),
            Deed::Turn(setting, by) => self.change_settings(|settings| setting.turn(settings, by)),
            Deed::ResetKeys(preset) => {
                self.change_settings(|settings| settings.handling.bindings = Bindings::new(preset));
                self.back();
            }
            Deed::Act(action) => self.act(action),
            Deed::Scores => self.ask(Errand::Scores),
            Deed::Leaf(leaf) => {
                self.menus.pop();
                self.open(Screen::Scores(leaf));
            }
            Deed::Watch(game) => self.ask(Errand::Replay(game)),
            Deed::Export(game) => self.ask(Errand::Export(game)),
            Deed::Players => self.requests.push_back(Request::Players),
            Deed::LastMoments => self.show_last_moments(),
        }
    }

    pub(in crate::app) fn keys(&self) -> Bindings {
        self.settings.handling.bindings.clone()
    }

    fn show_last_moments(&mut self) {
        let journal = self
            .session
            .as_ref()
            .and_then(|session| session.journal.as_ref());
        if let Some(replay) = journal.and_then(Journal::last_moments) {
            self.watch(replay.into());
        }
    }

    /// Opens the scores on the player's last game, unless they have left the title meanwhile.
    pub(super) fn show_scores(&mut self, scores: Scores) {
        if self.screen() == Some(Screen::Title) {
            let (leaf, row) = screens::place_of_last_game(&scores);
            self.scores = scores;
            self.open_at(Screen::Scores(leaf), row);
        }
    }

    fn open(&mut self, screen: Screen) {
        self.open_at(screen, 0);
    }

    fn open_at(&mut self, screen: Screen, row: usize) {
        if self.menus.is_empty() {
            self.session.iter_mut().for_each(Session::pause);
        }
        self.backdrop.rest();
        self.menus.push((screen, Menu::at(row)));
    }

    fn back(&mut self) {
        self.menus.pop();
        if self.menus.is_empty() {
            self.session.iter_mut().for_each(Session::resume);
        }
        self.controls.rest();
    }

    fn ask(&mut self, errand: Errand) {
        self.requests.push_back(Request::Store(errand));
    }

    /// Hands the screen to the replay viewer until it quits, but never from under a game in play.
    pub(super) fn watch(&mut self, replay: Arc<Replay>) {
        match Playback::new(replay) {
            _ if !matches!(self.screen(), Some(Screen::Scores(_) | Screen::End)) => {}
            Ok(playback) => self.viewer = Some(Viewer::new(playback, self.look(), self.keys())),
            Err(error) => self.captions.say(error, self.now),
        }
    }

    pub(super) fn change_settings(&mut self, edit: impl FnOnce(&mut Settings)) {
        let from = self.settings.clone();
        edit(&mut self.settings);
        self.controls.set_handling(self.settings.handling.clone());
        self.dress();
        let to = self.settings.clone();
        self.requests
            .push_back(Request::SaveSettings(Box::new(Change { from, to })));
    }

    /// Gives the session's view the player's look and keys.
    fn dress(&mut self) {
        let (look, keys) = (self.look(), self.keys());
        if let Some(Session { view, .. }) = &mut self.session {
            view.look = look;
            view.strained = self.captions.link.strained;
            view.name_keys(move |text| keys.fill_in(text));
        }
    }

    fn act(&mut self, action: Action) {
        let Some(session) = &mut self.session else {
            return;
        };
        let world = session.world();
        if let Err(refusal) = world.pack.after(action, world.hero_kind.charms) {
            return self.captions.say(refusal, self.now);
        }
        session.act(action);
        // Back to the pack from any question that it asked, or out of it if that tick was the last.
        self.menus.truncate(usize::from(!session.has_ended()));
    }

    /// Begins a game with the player's hero and difficulty.
    fn start(&mut self, course: Course) {
        (self.seeding, self.stand_in) = (Seeding::Fresh, None);
        let (hero, difficulty) = (self.settings.hero.clone(), self.settings.difficulty);
        let seed = self.new_seed(&course);
        self.set_up(Setup {
            course,
            seed,
            hero,
            difficulty,
        });
    }

    fn new_seed(&mut self, course: &Course) -> u64 {
        match course {
            Course::Daily => {
                let time = self.opened.checked_add(self.now).unwrap_or(self.opened);
                daily_seed(Offset::UTC.to_datetime(time).date())
            }
            _ => self.dice.next_u64(),
        }
    }

    fn retry(&mut self) {
        match &self.session {
            Some(session) if session.is_tutorial() => self.teach(self.after_tutorial),
            Some(session) => {
                let mut setup = session.run().setup().clone();
                if self.seeding == Seeding::Fresh {
                    setup.seed = self.new_seed(&setup.course);
                }
                self.set_up(setup);
            }
            None => {}
        }
    }

    fn set_up(&mut self, setup: Setup) {
        match Run::new(setup) {
            Ok(run) => self.begin(run),
            Err(error) => self.captions.say(error, self.now),
        }
    }

    pub(super) fn begin(&mut self, run: Run) {
        let journal = Journal::begin(&run);
        self.follow(run, journal);
    }

    /// Enters a game that is kept, played by the player or else by their stand-in.
    fn follow(&mut self, run: Run, mut journal: Journal) {
        let role = self.stand_in.map_or(Role::Player, |skill| {
            journal.mark(Mark::Bot);
            Role::Bot(Box::new(Bot::new(skill, run.setup().seed)))
        });
        self.enter(run, role, Some(journal));
    }

    /// Goes straight into a saved game, paused.
    pub fn resume(&mut self, saved: Saved, bot: Option<Skill>) {
        (self.seeding, self.stand_in) = (Seeding::Fresh, bot);
        let journal = Journal::resume(&saved);
        self.follow(saved.run, journal);
        self.open(Screen::Pause);
    }

    fn teach(&mut self, then: Deed) {
        self.after_tutorial = then;
        let course = Level::built_in("tutorial").map(|level| Course::Drill(Arc::new(level)));
        match course.and_then(|course| Run::new(Setup::new(course, 0)).ok()) {
            Some(run) => self.enter(run, Role::Pupil, None),
            None => self.perform(Deed::Graduate),
        }
    }

    fn enter(&mut self, run: Run, role: Role, journal: Option<Journal>) {
        self.collect_requests();
        self.session = Some(Session::new(run, role, journal, self.look()));
        self.entered = self.now;
        self.dress();
        self.backdrop.dismiss();
        self.menus.clear();
        self.viewer = None;
        self.controls.rest();
    }

    /// Shows the verdict on a game that has ended.
    pub(super) fn conclude(&mut self) {
        let taught = self.session.as_ref().is_some_and(Session::is_tutorial);
        self.perform(if taught {
            Deed::Graduate
        } else {
            Deed::Open(Screen::End)
        });
    }

    fn leave(&mut self) {
        self.collect_requests();
        let left = self.session.take();
        self.menus = vec![(Screen::Title, Menu::default())];
        if let Some(row) = left.and_then(|session| screens::drill_row(session.run())) {
            self.open_at(Screen::Drills, row);
        }
        self.ask(Errand::Profile);
    }
}

fn course(mode: Mode) -> Course {
    match mode {
        Mode::Run => Course::Mountain,
        Mode::Daily => Course::Daily,
        Mode::Arcade => Course::Arcade,
        Mode::Foothills => {
            let paths = built_in_files("foothills").map(|(name, _)| format!("foothills/{name}"));
            Course::Levels(paths.filter_map(|path| Level::built_in(&path)).collect())
        }
    }
}
