//! A key or mouse button, whatever its case or layout, and its name.

use std::fmt;
use std::str::FromStr;

use crossterm::event::{KeyCode, MouseButton};
use serde::{Deserialize, Serialize};

use super::layout;

/// Something that can be bound: a key of the keyboard or a button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Key {
    /// A key. Make one with [`Key::from`], which takes out case and layout.
    Board(KeyCode),
    /// A mouse button.
    Mouse(MouseButton),
}

/// What a key did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// It went down.
    Press,
    /// It went down for the second time in quick succession.
    DoubleTap,
    /// It is still down.
    Repeat,
    /// It came up.
    Release,
}

/// One thing that one key did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    /// The key.
    pub key: Key,
    /// What it did.
    pub motion: Motion,
}

impl Stroke {
    /// Whether a finger has just come down, as against staying or leaving.
    pub fn is_fresh(self) -> bool {
        matches!(self.motion, Motion::Press | Motion::DoubleTap)
    }
}

/// The keys that are not named by their character or number. The first name of each is shown.
const NAMES: [(&str, Key); 22] = [
    ("Space", Key::Board(KeyCode::Char(' '))),
    ("Enter", Key::Board(KeyCode::Enter)),
    ("Return", Key::Board(KeyCode::Enter)),
    ("Esc", Key::Board(KeyCode::Esc)),
    ("Escape", Key::Board(KeyCode::Esc)),
    ("Tab", Key::Board(KeyCode::Tab)),
    ("Backspace", Key::Board(KeyCode::Backspace)),
    ("Up", Key::Board(KeyCode::Up)),
    ("Down", Key::Board(KeyCode::Down)),
    ("Left", Key::Board(KeyCode::Left)),
    ("Right", Key::Board(KeyCode::Right)),
    ("Home", Key::Board(KeyCode::Home)),
    ("End", Key::Board(KeyCode::End)),
    ("PgUp", Key::Board(KeyCode::PageUp)),
    ("PageUp", Key::Board(KeyCode::PageUp)),
    ("PgDn", Key::Board(KeyCode::PageDown)),
    ("PageDown", Key::Board(KeyCode::PageDown)),
    ("Insert", Key::Board(KeyCode::Insert)),
    ("Delete", Key::Board(KeyCode::Delete)),
    ("Left click", Key::Mouse(MouseButton::Left)),
    ("Right click", Key::Mouse(MouseButton::Right)),
    ("Middle click", Key::Mouse(MouseButton::Middle)),
];

impl Key {
    /// The key that always pauses, or goes back.
    pub const ESC: Self = Self::Board(KeyCode::Esc);

    /// Whether the key has a name, so that a binding to it can be saved. Shift, say, has none.
    pub fn has_name(self) -> bool {
        self.to_string().parse() == Ok(self)
    }
}

impl From<KeyCode> for Key {
    fn from(code: KeyCode) -> Self {
        Self::Board(match code {
            KeyCode::Char(typed) => KeyCode::Char(layout::by_position(typed)),
            KeyCode::BackTab => KeyCode::Tab,
            // The middle of the keypad, with Num Lock off.
            KeyCode::KeypadBegin => KeyCode::Char('5'),
            code => code,
        })
    }
}

impl From<char> for Key {
    fn from(typed: char) -> Self {
        KeyCode::Char(typed).into()
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMES.iter().find(|(_, key)| key == self), self) {
            (Some((name, _)), _) => f.pad(name),
            (_, Self::Board(KeyCode::F(number))) => f.pad(&format!("F{number}")),
            (_, Self::Board(KeyCode::Char(typed))) if !typed.is_control() => {
                f.pad(&typed.to_ascii_uppercase().to_string())
            }
            _ => f.pad("unnamed key"),
        }
    }
}

/// A name that no key has.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "no key is called {0:?}: write one character, F1 to F24, or one of {names}",
    names = NAMES.map(|(name, _)| name).join(", ")
)]
pub struct UnknownKey(String);

impl FromStr for Key {
    type Err = UnknownKey;

    fn from_str(name: &str) -> Result<Self, UnknownKey> {
        let bare = |name: &str| name.replace([' ', '-', '_'], "").to_lowercase();
        let wanted = bare(name);
        let character = name.parse().ok().filter(|typed: &char| !typed.is_control());
        let function = || {
            let number = wanted.strip_prefix('f')?.parse().ok()?;
            (1..=24).contains(&number).then_some(KeyCode::F(number))
        };
        let named = || NAMES.iter().find(|(known, _)| bare(known) == wanted);
        character
            .map(Self::from)
            .or_else(|| function().map(Self::from))
            .or_else(|| named().map(|&(_, key)| key))
            .ok_or_else(|| UnknownKey(name.to_owned()))
    }
}

impl TryFrom<String> for Key {
    type Error = UnknownKey;

    fn try_from(name: String) -> Result<Self, UnknownKey> {
        name.parse()
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        key.to_string()
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::ModifierKeyCode;

    use super::*;

    #[test]
    fn a_name_reads_back_as_its_key() {
        let others = ['f', '-', '?', 'é', 'ß'].map(Key::from);
        for key in NAMES.map(|(_, key)| key).into_iter().chain(others) {
            assert!(key.has_name(), "{key}");
        }
        assert!(!Key::from(KeyCode::Modifier(ModifierKeyCode::LeftShift)).has_name());
    }

    #[test]
    fn names_are_read_as_people_write_them() {
        assert_eq!("LEFT-CLICK".parse(), Ok(Key::Mouse(MouseButton::Left)));
        assert_eq!("page_up".parse(), Ok(Key::Board(KeyCode::PageUp)));
        assert_eq!("f3".parse(), Ok(Key::Board(KeyCode::F(3))));
        assert_eq!("В".parse(), Ok(Key::from('d')));
        assert!("".parse::<Key>().is_err());
        assert!("\u{1b}".parse::<Key>().is_err());
    }
}
