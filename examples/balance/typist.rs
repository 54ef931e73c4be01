//! A player in tmux: fingers that follow a bot's wishes, a keyboard that repeats only the last key
//! and sends no releases, a slow link, and the game's own input layer at the far end.

use std::collections::VecDeque;
use std::time::Duration;

use crossterm::event::{Event, KeyCode};
use glam::IVec2;
use ironfan::content::{Seconds, TICKS_PER_SECOND};
use ironfan::input::{Controls, Handling, Scheme, Situation};
use ironfan::sim::{Action, Command, World};

/// How long a key takes to reach the game.
pub const LAG: Seconds = Seconds(0.1);
/// From a press to its first repeat, and from each repeat to the next.
const REPEAT_DELAY: u32 = Seconds(0.5).ticks();
const REPEAT_INTERVAL: u32 = 2;
/// The quickest that a finger taps the fire key.
const TAP: u32 = Seconds(0.25).ticks();
/// How long the hero must stand before the player notices, and presses the walk keys again.
const NOTICING: u32 = Seconds(0.25).ticks();

#[derive(Default)]
pub struct Typist {
    controls: Controls,
    scheme: Scheme,
    tick: u32,
    /// Keys on their way, each with the tick at which it arrives.
    link: VecDeque<(u32, char)>,
    /// The direction whose keys are down.
    walk: IVec2,
    /// The key that the keyboard will repeat, and when it next does.
    repeating: Option<(char, u32)>,
    next_tap: u32,
    /// Ticks for which the hero has not walked although keys are down.
    stalled: u32,
}

impl Typist {
    pub fn new(handling: Handling) -> Self {
        Self {
            scheme: handling.scheme,
            controls: Controls::new(handling),
            ..Self::default()
        }
    }

    /// Types what a bot wants, and returns what the game makes of the keys that have arrived.
    pub fn play(&mut self, wanted: Command, world: &World) -> Command {
        self.tick += 1;
        self.walk(wanted.walk.vector().round().as_ivec2());
        self.strike(wanted, world);
        if let Some((key, _)) = self.repeating.filter(|&(_, due)| due <= self.tick) {
            self.send(key);
            self.repeating = Some((key, self.tick + REPEAT_INTERVAL));
        }

        let now = Duration::from_secs(self.tick.into()) / TICKS_PER_SECOND;
        while let Some(&(_, key)) = self.link.front().filter(|(due, _)| *due <= self.tick) {
            self.link.pop_front();
            let event = Event::Key(KeyCode::Char(key).into());
            self.controls.event(&event, now);
        }
        let typed = self.controls.command(&Situation::of(world, None), now);
        let stands = self.walk != IVec2::ZERO && typed.walk == Default::default();
        self.stalled = if stands { self.stalled + 1 } else { 0 };
        // The pack is a menu, in which the game waits.
        let in_pack = wanted.action.filter(|&action| action != Action::Use);
        Command {
            action: typed.action.or(in_pack),
            ..typed
        }
    }

    /// Lifts the walk keys and presses those of a new direction.
    fn walk(&mut self, direction: IVec2) {
        if direction == self.walk && self.stalled < NOTICING {
            return;
        }
        (self.walk, self.repeating, self.stalled) = (direction, None, 0);
        if direction == IVec2::ZERO && self.scheme == Scheme::Steer {
            self.send('f');
        }
        for (along, [less, more]) in [(direction.x, ['a', 'd']), (direction.y, ['w', 's'])] {
            if along != 0 {
                let key = if along < 0 { less } else { more };
                self.send(key);
                self.repeating = Some((key, self.tick + REPEAT_DELAY));
            }
        }
    }

    fn strike(&mut self, wanted: Command, world: &World) {
        let buttons = wanted.buttons;
        // A second press would loose a bow early.
        let fires = buttons.fire && self.tick >= self.next_tap && world.hero.draw.is_none();
        if fires {
            self.next_tap = self.tick + TAP;
        }
        let taps = [
            (buttons.dash, ' '),
            (buttons.swing, 'j'),
            (fires, 'k'),
            (buttons.gale, 'l'),
            (wanted.action == Some(Action::Use), 'e'),
        ];
        for (_, key) in taps.into_iter().filter(|&(tapped, _)| tapped) {
            self.send(key);
            self.repeating = None;
        }
    }

    fn send(&mut self, key: char) {
        self.link.push_back((self.tick + LAG.ticks(), key));
    }
}
