//! Which keys are down, and how far the terminal can be trusted to say when they come up.

use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::{Cadence, Key, Motion, Stroke};

/// The last key pressed repeats within this time, if it is really down.
const REPEAT_DUE: Duration = Duration::from_millis(800);
/// The benefit of the doubt, for a silent key that may have reason not to repeat.
const LONGEST_DOUBT: Duration = Duration::from_secs(3);

/// The keys whose releases the terminal has been seen to send.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Releases {
    /// None so far, as in most terminals.
    #[default]
    None,
    /// Arrows and other keys that type nothing, as in some multiplexers.
    Arrows,
    /// Every key.
    All,
}

impl Releases {
    /// What a terminal must offer to send this key's release.
    fn needed_for(key: Key) -> Self {
        use KeyCode::{Backspace, Char, Enter, Tab};

        match key {
            Key::Board(Char(_) | Enter | Tab | Backspace) => Self::All,
            _ => Self::Arrows,
        }
    }
}

/// Whether held keys repeat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Repeats {
    #[default]
    Unknown,
    Seen,
    /// A key was given up for lost, and then its release came.
    TurnedOff,
}

#[derive(Clone, Copy, Debug)]
struct Down {
    key: Key,
    /// As it was sent, with its case and script.
    code: KeyCode,
    heard: Duration,
}

/// The keyboard, as far as a terminal lets it be known.
#[derive(Clone, Debug, Default)]
pub struct Keyboard {
    releases: Releases,
    /// Releases have been taken on trust, which happens only once.
    expected: bool,
    repeats: Repeats,
    cadence: Cadence,
    /// Oldest first. A key whose release is not expected stays for a moment, in case that changes.
    down: Vec<Down>,
    /// The keys that have each been seen to come up.
    proven: Vec<Key>,
    /// The key last given up for lost.
    lost: Option<Key>,
    last: Option<(Key, Duration)>,
}

impl Keyboard {
    /// The keys that the terminal sends releases for.
    pub fn releases(&self) -> Releases {
        self.releases
    }

    /// What has been learned about key repeat.
    pub fn cadence(&self) -> &Cadence {
        &self.cadence
    }

    /// Whether this key's release will come, so that there is nothing to infer.
    pub(super) fn trusts(&self, key: Key) -> bool {
        self.releases >= Releases::needed_for(key)
    }

    /// Expects releases before any has come, but only once: after that they must be seen. Or stops
    /// expecting them, without waiting for one to be overdue.
    pub(super) fn expect_releases(&mut self, coming: bool) {
        if !coming {
            self.releases = Releases::None;
            self.proven.clear();
        } else if !std::mem::replace(&mut self.expected, true) {
            self.releases = Releases::All;
        }
    }

    /// The keys that are known to be down, oldest first.
    pub fn held(&self) -> impl Iterator<Item = Key> {
        let keys = self.down.iter().map(|down| down.key);
        keys.filter(|&key| self.trusts(key))
    }

    /// Takes a key event. A press with Ctrl, Alt or Super is somebody else's, and gives no stroke.
    pub fn hear(&mut self, event: &KeyEvent, now: Duration) -> Option<Stroke> {
        self.expire(now);
        let key = Key::from(event.code);
        self.last = Some((key, now));
        let chord = KeyModifiers::CONTROL | KeyModifiers::ALT | KeyModifiers::SUPER;
        let motion = match event.kind {
            KeyEventKind::Release => self.release(key),
            _ if event.modifiers.intersects(chord) => return None,
            _ => self.press(key, event, now),
        };
        Some(Stroke { key, motion })
    }

    /// Takes every key to be up, as when the focus goes and their releases go with it.
    pub fn let_go(&mut self) {
        self.down.clear();
        self.cadence.interrupt();
    }

    /// Gives up on releases that are overdue. A terminal may stop sending them at any time.
    pub fn expire(&mut self, now: Duration) {
        let releases = self.releases;
        self.down.retain(|down| {
            releases >= Releases::needed_for(down.key) || now < down.heard + REPEAT_DUE
        });
        let lost = self.held().find(|&key| self.is_overdue(key, now));
        if lost.is_some() {
            self.lost = lost;
            self.releases = Releases::None;
            self.proven.clear();
            self.down.clear();
        }
    }

    fn is_overdue(&self, key: Key, now: Duration) -> bool {
        let Some((last, at)) = self.last else {
            return false;
        };
        let proven = self.proven.contains(&key);
        let allowed = match self.repeats {
            Repeats::TurnedOff => return false,
            // Another key has ended its repeats, so silence says little.
            _ if last != key && proven => return false,
            _ if last != key => LONGEST_DOUBT,
            Repeats::Unknown if proven => LONGEST_DOUBT,
            _ => REPEAT_DUE,
        };
        now > at + allowed
    }

    fn press(&mut self, key: Key, event: &KeyEvent, now: Duration) -> Motion {
        let guess = self.cadence.hear(key, now);
        let was_held = self.held().any(|held| held == key);
        let motion = match event.kind {
            KeyEventKind::Repeat => Motion::Repeat,
            // Windows sends repeats as presses.
            _ if was_held => Motion::Repeat,
            _ => guess,
        };
        if motion == Motion::Repeat {
            self.repeats = Repeats::Seen;
        }
        self.lost = None;
        self.down.retain(|down| down.key != key);
        // Shift and its like never repeat and are never bound.
        if key.has_name() {
            let (code, heard) = (event.code, now);
            self.down.push(Down { key, code, heard });
        }
        motion
    }

    fn release(&mut self, key: Key) -> Motion {
        self.cadence.interrupt();
        self.releases = self.releases.max(Releases::needed_for(key));
        if self.lost.take() == Some(key) && self.repeats == Repeats::Unknown {
            self.repeats = Repeats::TurnedOff;
        }
        match self.down.iter().position(|down| down.key == key) {
            Some(place) => {
                self.down.remove(place);
                if !self.proven.contains(&key) && self.proven.len() < usize::from(u8::MAX) {
                    self.proven.push(key);
                }
            }
            // Shift has changed since the press. Only for plain letters is it known into what.
            None if matches!(key, Key::Board(KeyCode::Char(_))) => self.down.retain(|down| {
                let typed = down.code.as_char();
                typed.is_none_or(|typed| typed.is_ascii_alphabetic() || typed == ' ')
            }),
            None => {}
        }
        Motion::Release
    }
}
