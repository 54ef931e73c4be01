//! The player's hands: strokes of bound keys, gathered into one command a tick.

use std::mem::take;
use std::time::Duration;

use crossterm::event::{Event, MouseButton};
use glam::{IVec2, Vec2};
use ratatui::layout::Position;
use strum::{Display, EnumIter, EnumString, VariantNames};

use super::pointer::Pointer;
use super::stride::Stride;
use super::trigger::Trigger;
use super::{Bindings, Control, Key, Keyboard, Motion, Ranged, Situation, Stroke};
use crate::sim::{Action, Aim, Buttons, Command, Walk};

/// A click aims for as long as the hero may remember its press.
const CLICK_AIMS: Duration = Duration::from_millis(150);
/// With Stillness, how long time runs after a deed: enough to see a swing or a dash through.
const DEED: Duration = Duration::from_millis(250);
/// The hero slows within this many units of the pointer, and stops within half of it.
const ARRIVAL: f32 = 2.0;
/// The button that walks in the mouse scheme, whatever it is bound to.
const LEAD: Key = Key::Mouse(MouseButton::Left);

/// How the hero is walked.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, EnumString, VariantNames,
)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Scheme {
    /// Walk while a key is down. Where the terminal sends no releases, holds are inferred.
    #[default]
    Hold,
    /// A direction stays on until another, or the stop key.
    Steer,
    /// Walk to the pointer while the left button is down. The keys work as in `Hold`.
    Mouse,
}

/// The player's choices about the controls.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Handling {
    /// Which keys do what.
    pub bindings: Bindings,
    /// How the hero is walked.
    pub scheme: Scheme,
    /// Fire whenever a hostile enemy is in sight.
    pub auto_fire: bool,
    /// Time moves only while the player acts.
    pub stillness: bool,
}

/// Turns events into commands.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    handling: Handling,
    keyboard: Keyboard,
    pointer: Pointer,
    intent: Intent,
    /// Keys that were down as a menu closed. They do nothing until they are pressed again.
    spent: Vec<Key>,
}

/// What the strokes so far ask for, beyond the keys that are known to be down.
#[derive(Clone, Copy, Debug, Default)]
struct Intent {
    stride: Option<Stride>,
    trigger: Trigger,
    /// Presses that no tick has seen. Each counts once, even if its key is already up.
    step: IVec2,
    buttons: Buttons,
    action: Option<Action>,
    aiming_until: Duration,
    acting_until: Duration,
}

impl Controls {
    /// Controls that know nothing of the terminal yet.
    pub fn new(handling: Handling) -> Self {
        Self {
            handling,
            ..Self::default()
        }
    }

    /// Changes the player's choices, and keeps what has been learned about the terminal.
    pub fn set_handling(&mut self, handling: Handling) {
        self.handling = handling;
    }

    /// What is known about the keyboard.
    pub fn keyboard(&self) -> &Keyboard {
        &self.keyboard
    }

    /// The cell that the mouse was last seen over.
    pub fn pointer(&self) -> Option<Position> {
        self.pointer.cell()
    }

    /// Takes any event, in menus too, and says what it meant.
    pub fn event(&mut self, event: &Event, now: Duration) -> Option<Stroke> {
        let stroke = match event {
            Event::Key(key) => self.keyboard.hear(key, now)?,
            Event::Mouse(mouse) => self.pointer.hear(mouse)?,
            Event::FocusLost => {
                self.let_go();
                return None;
            }
            _ => return None,
        };
        if stroke.motion != Motion::Repeat {
            self.spent.retain(|&key| key != stroke.key);
        }
        if let Some(control) = self.control(stroke.key) {
            self.apply(control, stroke, now);
        }
        Some(stroke)
    }

    /// Takes the terminal's sign that releases are coming, or that they no longer are.
    pub fn expect_releases(&mut self, coming: bool) {
        self.keyboard.expect_releases(coming);
    }

    /// The game has stood still for this long, up to now. That uses up none of a tap's step.
    pub fn stall(&mut self, time: Duration, now: Duration) {
        if let Some(stride) = &mut self.intent.stride {
            stride.stall(time, now);
        }
    }

    /// Forgets the presses that no tick has seen. What is really down still counts.
    pub fn forget_presses(&mut self) {
        self.intent = Intent::default();
    }

    /// Forgets what was pressed in a menu, and the key or click that closed it: Space chooses
    /// there, and must not dash. A direction that is really down still walks.
    pub fn rest(&mut self) {
        let bindings = &self.handling.bindings;
        let does_deed = |&key: &Key| bindings.control(key).is_some_and(is_deed);
        self.spent = self.keyboard.held().filter(does_deed).collect();
        self.forget_presses();
        self.pointer.let_go();
    }

    /// Takes every key to be up, for when releases may have been missed.
    pub fn let_go(&mut self) {
        self.keyboard.let_go();
        self.rest();
    }

    /// Whether time should move: always, but with Stillness only while the player acts.
    pub fn moves_time(&self, now: Duration) -> bool {
        let acts = |control: Control| control.direction().is_some() || is_deed(control);
        !self.handling.stillness
            || now < self.intent.acting_until
            || self.intent.trigger != Trigger::Loose
            || self.stride(now) != Vec2::ZERO
            || self.is_led()
            || self.held().any(acts)
    }

    /// The command for the tick that runs now.
    pub fn command(&mut self, situation: &Situation, now: Duration) -> Command {
        self.keyboard.expire(now);
        let clicking = |key| matches!(self.control(key), Some(Control::Swing | Control::Fire));
        if self.pointer.held().any(clicking) {
            self.intent.aiming_until = now + CLICK_AIMS;
        }
        let aim = situation
            .to_pointer
            .filter(|_| now < self.intent.aiming_until);

        let pressed = take(&mut self.intent.buttons);
        let triggered = self.intent.trigger.tick(situation.ranged);
        let automatic =
            self.handling.auto_fire && situation.has_target && situation.ranged != Ranged::Drawn;
        let holds = |control| self.held().any(|held| held == control);
        let buttons = Buttons {
            swing: pressed.swing || holds(Control::Swing),
            fire: pressed.fire || holds(Control::Fire) || triggered || automatic,
            dash: pressed.dash || holds(Control::Dash),
            gale: pressed.gale || holds(Control::Gale),
        };
        Command {
            walk: Walk::new(self.walk(situation, now)),
            aim: aim.and_then(Aim::along),
            buttons,
            action: self.intent.action.take(),
        }
    }

    fn control(&self, key: Key) -> Option<Control> {
        let leads = key == LEAD && self.handling.scheme == Scheme::Mouse;
        self.handling
            .bindings
            .control(key)
            .filter(|_| !leads && !self.spent.contains(&key))
    }

    fn held(&self) -> impl Iterator<Item = Control> {
        let keys = self.keyboard.held().chain(self.pointer.held());
        keys.filter_map(|key| self.control(key))
    }

    fn is_led(&self) -> bool {
        self.handling.scheme == Scheme::Mouse && self.pointer.held().any(|key| key == LEAD)
    }

    fn has_releases(&self, key: Key) -> bool {
        matches!(key, Key::Mouse(_)) || self.keyboard.trusts(key)
    }

    fn apply(&mut self, control: Control, stroke: Stroke, now: Duration) {
        if let Some(direction) = control.direction() {
            return self.turn(direction, stroke, now);
        }
        let inferred = !self.has_releases(stroke.key);
        let released = stroke.motion == Motion::Release;
        let intent = &mut self.intent;
        if control == Control::Fire && (inferred || released) {
            intent.trigger.stroke(stroke.motion);
        }
        if !is_deed(control) || (released && control != Control::Fire) {
            return;
        }
        intent.acting_until = now + DEED;
        // A key that is known to be down needs no reminder, and one would outlive its release.
        if released || !(inferred || stroke.is_fresh()) {
            return;
        }

        match control {
            Control::Stop => intent.stride = None,
            Control::Swing => intent.buttons.swing = true,
            Control::Fire => intent.buttons.fire |= !inferred,
            Control::Dash => intent.buttons.dash = true,
            Control::Gale => intent.buttons.gale = true,
            Control::Use if stroke.is_fresh() => intent.action = Some(Action::Use),
            Control::Swap if stroke.is_fresh() => intent.action = Some(Action::Swap),
            _ => {}
        }
        let clicked = matches!(stroke.key, Key::Mouse(_));
        if matches!(control, Control::Swing | Control::Fire) {
            intent.aiming_until = if clicked { now + CLICK_AIMS } else { now };
        }
        if let Some(stride) = intent.stride.as_mut().filter(|_| !clicked) {
            stride.carry(self.keyboard.cadence(), now);
        }
    }

    fn turn(&mut self, direction: IVec2, stroke: Stroke, now: Duration) {
        let steering = self.handling.scheme == Scheme::Steer;
        if self.has_releases(stroke.key) && !steering {
            self.intent.stride = None;
            if stroke.is_fresh() {
                self.intent.step = direction;
            }
        } else if stroke.motion != Motion::Release {
            let (last, cadence) = (self.intent.stride, self.keyboard.cadence());
            let stride = Stride::after(last, (direction, stroke.motion), cadence, now);
            self.intent.stride = Some(stride);
        }
    }

    fn stride(&self, now: Duration) -> Vec2 {
        self.intent.stride.map_or(Vec2::ZERO, |stride| {
            let pace = match self.handling.scheme {
                Scheme::Steer => 1.0,
                // The world waits too, so a tap need not creep while it waits for a repeat.
                _ if self.handling.stillness => stride.pace(now).floor(),
                _ => stride.pace(now),
            };
            stride.direction() * pace
        })
    }

    fn walk(&mut self, situation: &Situation, now: Duration) -> Vec2 {
        let step = take(&mut self.intent.step);
        // On each axis the newest key wins, so rolling from one key to its opposite never stalls.
        let newer = |old: IVec2, new: IVec2| IVec2::select(new.cmpeq(IVec2::ZERO), old, new);
        let held = self.held().filter_map(Control::direction).fold(step, newer);
        match situation.to_pointer {
            Some(way) if self.is_led() && way.length() < ARRIVAL / 2.0 => Vec2::ZERO,
            Some(way) if self.is_led() => way / ARRIVAL,
            _ if held == IVec2::ZERO || self.handling.scheme == Scheme::Steer => self.stride(now),
            _ => held.as_vec2(),
        }
    }
}

/// Whether a control does something in the world other than walk.
fn is_deed(control: Control) -> bool {
    use Control::{Dash, Fire, Gale, Stop, Swap, Swing, Use};

    matches!(control, Stop | Swing | Fire | Dash | Gale | Use | Swap)
}
