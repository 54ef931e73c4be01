//! Typing as terminals do, and what the controls make of it tick by tick.

use std::ops::Range;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use glam::Vec2;
use ironfan::input::{Controls, Handling, Situation};
use ironfan::sim::Command;

/// Units a tick at the hero's 26 a second.
const FULL_STEP: f32 = 26.0 / 60.0;

/// Events and the milliseconds at which they arrive.
#[derive(Clone, Default)]
pub struct Script(Vec<(u64, Event)>);

impl Script {
    pub fn event(mut self, at: u64, event: Event) -> Self {
        self.0.push((at, event));
        self
    }

    pub fn key(self, at: u64, code: KeyCode, kind: KeyEventKind) -> Self {
        let key = KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind);
        self.event(at, Event::Key(key))
    }

    pub fn press(self, at: u64, typed: char) -> Self {
        self.key(at, KeyCode::Char(typed), KeyEventKind::Press)
    }

    pub fn release(self, at: u64, typed: char) -> Self {
        self.key(at, KeyCode::Char(typed), KeyEventKind::Release)
    }

    /// A held key with no releases: one press, a delay, then presses at an interval.
    pub fn hold(self, during: Range<u64>, typed: char, delay: u64, interval: usize) -> Self {
        let repeats = (during.start + delay..during.end).step_by(interval);
        repeats.fold(self.press(during.start, typed), |script, at| {
            script.press(at, typed)
        })
    }

    /// Shows that the terminal sends releases, as leaving the title screen does.
    pub fn with_releases() -> Self {
        let script = Self::default().key(0, KeyCode::Enter, KeyEventKind::Press);
        script.key(0, KeyCode::Enter, KeyEventKind::Release)
    }

    pub fn play(self) -> Played {
        self.play_with(Handling::default(), |_| Situation::default())
    }

    /// Plays ten seconds. The situation may depend on the commands so far.
    pub fn play_with(
        mut self,
        handling: Handling,
        situation: impl Fn(&[(u64, Command)]) -> Situation,
    ) -> Played {
        self.0.sort_by_key(|(at, _)| *at);
        let mut events = self.0.into_iter().peekable();
        let mut controls = Controls::new(handling);
        let mut commands = Vec::new();
        for now in (0..600).map(|tick| tick * 1000 / 60) {
            while let Some((at, event)) = events.next_if(|(at, _)| *at <= now) {
                controls.event(&event, Duration::from_millis(at));
            }
            let time = Duration::from_millis(now);
            if controls.moves_time(time) {
                commands.push((now, controls.command(&situation(&commands), time)));
            }
        }
        Played(commands)
    }
}

/// Each tick's time and command.
pub struct Played(pub Vec<(u64, Command)>);

impl Played {
    pub fn during(&self, times: Range<u64>) -> Vec<Command> {
        let within = self.0.iter().filter(|(at, _)| times.contains(at));
        let commands: Vec<_> = within.map(|(_, command)| *command).collect();
        assert!(!commands.is_empty(), "no tick in {times:?}");
        commands
    }

    /// Whether every tick in that time walks this way at full speed, or stands for (0, 0).
    pub fn walks(&self, times: Range<u64>, (x, y): (i8, i8)) -> bool {
        let way = Vec2::new(x.into(), y.into()).normalize_or_zero();
        let commands = self.during(times);
        commands
            .iter()
            .all(|command| command.walk.vector().abs_diff_eq(way, 0.01))
    }

    pub fn travel(&self) -> Vec2 {
        let steps = self.0.iter().map(|(_, command)| command.walk.vector());
        steps.sum::<Vec2>() * FULL_STEP
    }

    pub fn times(&self, test: impl Fn(&Command) -> bool) -> Vec<u64> {
        let passing = self.0.iter().filter(|(_, command)| test(command));
        passing.map(|(at, _)| *at).collect()
    }
}
