//! The level lab: a level in play while it is edited, with time in the maker's hands.

mod picture;
mod tape;
mod tool;

use std::collections::VecDeque;
use std::time::Duration;

use crossterm::event::Event;
use enum_map::EnumMap;
use glam::Vec2;

use super::{Notice, Program, Request, Settings, Speed, Ticker, window};
use crate::bot::{Bot, Skill};
use crate::content::{Level, Report, Seconds};
use crate::input::{Bindings, Control, Controls, Key, Situation, Stroke};
use crate::run::{Course, Run, Setup};
use crate::view::{Look, Surface, View};
use tape::{Entry, Tape};
use tool::Tool;

const REWIND_TICKS: usize = Seconds(0.5).ticks() as usize;
/// A paused game that is longer than this starts again on a reload, to keep the reload quick.
const LONGEST_RERUN: u64 = Seconds(300.0).ticks() as u64;

/// Whether time moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pace {
    Running,
    Paused,
    /// Paused, with the keys on show.
    Helping,
    /// The file has never been sound, so there is only its report to show.
    Waiting,
}

/// A level in play, with tools for its maker. Whoever watches its file calls [`Lab::reload`].
pub struct Lab {
    tape: Tape,
    view: View,
    controls: Controls,
    bindings: Bindings,
    skill: Option<Skill>,
    bot: Option<Bot>,
    pace: Pace,
    speed: Speed,
    unhurtable: bool,
    /// None while time stands still.
    ticker: Option<Ticker>,
    /// What is wrong with the file as it now is.
    report: Option<Report>,
    reloads: u32,
    requests: VecDeque<Request>,
    changed: bool,
}

impl Lab {
    /// Opens on a new game, played by the maker or else by a bot. The hero begins unhurtable.
    pub fn new(run: Run, skill: Option<Skill>, settings: &Settings, look: Look) -> Self {
        let mut lab = Self {
            tape: Tape::new(run),
            view: View::new(look),
            controls: Controls::new(settings.handling.clone()),
            bindings: settings.handling.bindings.clone(),
            skill,
            bot: None,
            pace: Pace::Running,
            speed: Speed::FULL,
            unhurtable: true,
            ticker: None,
            report: None,
            reloads: 0,
            requests: VecDeque::new(),
            changed: true,
        };
        lab.forget();
        lab
    }

    /// Shows a report in place of the game, until a sound file is [reloaded](Self::reload).
    pub fn wait_for_mending(&mut self, report: Report) {
        self.set_pace(Pace::Waiting);
        self.reload(Err(report));
    }

    /// The game as it stands.
    pub fn run(&self) -> &Run {
        self.tape.run()
    }

    /// Takes the file as it now is. A broken one is shown over the last good one, which plays on.
    ///
    /// A running game starts again. A paused one comes back to the same tick by the same commands,
    /// so that the edit shows in the moment that was being looked at.
    pub fn reload(&mut self, file: Result<Level, Report>) {
        self.changed = true;
        let level = match file {
            Ok(level) => level,
            Err(report) => return self.report = Some(report),
        };
        if self.pace == Pace::Waiting {
            self.set_pace(Pace::Running);
        }
        let stays = self.pace != Pace::Running && self.run().ticks() <= LONGEST_RERUN;
        let entries = self.tape.entries().iter().copied().filter(|_| stays);
        let setup = Setup {
            course: Course::Levels([level].into()),
            ..self.run().setup().clone()
        };
        self.report = None;
        self.begin(setup, entries.collect());
        self.reloads += 1;
    }

    fn begin(&mut self, setup: Setup, entries: Vec<Entry>) {
        match Run::new(setup) {
            Ok(run) => self.tape = Tape::new(run),
            Err(error) => self.report = Some(Report::of_file(error.to_string())),
        }
        entries.into_iter().for_each(|entry| self.tape.play(entry));
        self.forget();
    }

    /// Has the view and the bot forget all that they have kept of another game.
    fn forget(&mut self) {
        self.bot = self
            .skill
            .map(|skill| Bot::new(skill, self.run().setup().seed));
        let overlays = self.view.overlays;
        self.view = window::view_without_menus(self.view.look, self.bindings.clone());
        self.view.overlays = overlays;
        self.view.observe(self.tape.run().world());
    }

    /// The place in the world that the mouse was last seen over.
    fn pointer(&self) -> Option<Vec2> {
        self.controls.pointer().map(|cell| self.view.world_at(cell))
    }

    fn tick(&mut self, now: Duration) {
        if self.run().world().rules.unhurtable != self.unhurtable {
            self.tape.play(Entry::Unhurtable(self.unhurtable));
        }
        let (world, pointer) = (self.tape.run().world(), self.pointer());
        let command = match &mut self.bot {
            Some(bot) => bot.command(world),
            None => {
                let situation = Situation::of(world, pointer);
                self.controls.command(&situation, now)
            }
        };
        self.tape.play(Entry::Tick(command));
        self.view.observe(self.tape.run().world());
        self.changed = true;
    }

    fn set_pace(&mut self, pace: Pace) {
        if pace == Pace::Running {
            self.controls.rest();
        }
        (self.pace, self.ticker) = (pace, None);
    }

    fn toggle(&mut self, pace: Pace) {
        self.set_pace(match (self.pace, pace) {
            (Pace::Helping, _) | (Pace::Paused, Pace::Paused) => Pace::Running,
            _ => pace,
        });
    }

    fn rewind(&mut self, ticks: usize) {
        self.set_pace(Pace::Paused);
        self.tape.rewind(ticks);
        self.view.observe(self.tape.run().world());
    }

    fn apply(&mut self, tool: Tool, now: Duration) {
        match tool {
            Tool::Step => {
                self.set_pace(Pace::Paused);
                self.tick(now);
            }
            Tool::StepBack => self.rewind(1),
            Tool::Rewind => self.rewind(REWIND_TICKS),
            Tool::Slower => (self.speed, self.ticker) = (self.speed.halved(), None),
            Tool::Faster => (self.speed, self.ticker) = (self.speed.doubled(Speed::FOURFOLD), None),
            Tool::Restart => self.begin(self.run().setup().clone(), Vec::new()),
            Tool::Unhurtable => self.unhurtable ^= true,
            Tool::NextPhase => self.tape.play(Entry::NextPhase),
            Tool::Overlay(overlay) => self.view.overlays[overlay] ^= true,
            Tool::AllOverlays => {
                let any = self.view.overlays.values().any(|&on| on);
                self.view.overlays = EnumMap::from_fn(|_| !any);
            }
        }
    }

    /// The tool of a key. While the game runs, the first key of each control keeps its meaning.
    fn tool(&self, key: Key) -> Option<Tool> {
        let control = self.bindings.control(key);
        let is_first = control.is_some_and(|it| self.bindings.keys(it).first() == Some(&key));
        Tool::of_key(key).filter(|_| !is_first || self.pace != Pace::Running)
    }

    fn strike(&mut self, stroke: Stroke) {
        match (self.bindings.control(stroke.key), &mut self.ticker) {
            _ if !stroke.is_fresh() => {}
            (Some(Control::Pause), _) => self.toggle(Pace::Paused),
            (Some(Control::Help), _) => self.toggle(Pace::Helping),
            (Some(_), Some(ticker)) if self.speed >= Speed::FULL => ticker.hurry(),
            _ => {}
        }
    }
}

impl Program for Lab {
    fn event(&mut self, event: &Event, now: Duration) {
        if let Some(request) = Request::from_control_key(event) {
            return self.requests.push_back(request);
        }
        // The status line follows the pointer, so nearly every event shows.
        self.changed = true;
        if self.pace == Pace::Waiting {
            return;
        }
        if event
            .as_resize_event()
            .is_some_and(|size| !window::fits(size.into()))
        {
            self.set_pace(Pace::Paused);
        }
        let key = event.as_key_event();
        match key.and_then(|key| Some((key, self.tool(key.code.into())?))) {
            Some((key, tool)) if key.is_press() || key.is_repeat() && tool.repeats() => {
                self.apply(tool, now);
            }
            Some(_) => {}
            None => {
                if let Some(stroke) = self.controls.event(event, now) {
                    self.strike(stroke);
                }
            }
        }
    }

    fn notice(&mut self, notice: Notice, _: Duration) {
        match notice {
            Notice::Suspended | Notice::Resumed if self.pace != Pace::Waiting => {
                self.controls.let_go();
                self.set_pace(Pace::Paused);
                self.changed = true;
            }
            Notice::Releases { coming } => self.controls.expect_releases(coming),
            Notice::Link(link) => self.view.strained = link.strained,
            _ => {}
        }
    }

    fn advance(&mut self, now: Duration) {
        let start = Ticker::new(now).at_speed(self.speed.share());
        while self.pace == Pace::Running && !self.tape.has_ended() {
            if !self.ticker.get_or_insert(start).take(now) {
                return;
            }
            self.tick(now);
        }
        self.ticker = None;
    }

    fn wake_at(&self) -> Option<Duration> {
        self.ticker.map(|ticker| ticker.due_at())
    }

    fn changed(&self) -> bool {
        self.changed
    }

    fn draw(&mut self, surface: &mut dyn Surface) {
        self.changed = false;
        window::draw(self.view.look, surface, |surface| {
            self.paint(surface.buffer())
        });
    }

    fn request(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }
}
