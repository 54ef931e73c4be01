//! A player's name, and the screen where it is typed.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use crossterm::event::{Event, KeyCode, KeyModifiers};
use ratatui::buffer::Buffer;

use crate::app::logo;
use crate::app::menu::{Button, Menu, Page, Phrase};
use crate::input::{Bindings, Key};
use crate::view::{Ink, Look};

const LENGTH: RangeInclusive<usize> = 2..=16;

/// A name that is safe on any terminal, and that cannot pass for another in a different script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(Arc<str>);

/// Why some text is not a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadName {
    /// It is too short or too long.
    #[error("A name has {} to {} characters.", LENGTH.start(), LENGTH.end())]
    Length,
    /// It has a character that names may not have.
    #[error("Use only a to z, A to Z, 0 to 9, - and _.")]
    Character,
    /// It could pass for a guest's.
    #[error("A name may not begin with \"guest\".")]
    Reserved,
}

impl Name {
    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Name {
    type Err = BadName;

    fn from_str(text: &str) -> Result<Self, BadName> {
        let text = text.trim();
        if !text.chars().all(is_allowed) {
            Err(BadName::Character)
        } else if !LENGTH.contains(&text.len()) {
            Err(BadName::Length)
        } else if text.to_ascii_lowercase().starts_with("guest") {
            Err(BadName::Reserved)
        } else {
            Ok(Self(text.into()))
        }
    }
}

fn is_allowed(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '-' | '_')
}

/// How the naming screen ends.
pub(super) enum Verdict {
    Chosen(Name),
    Cancelled,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// The text is a suggestion, which typing replaces.
    Suggested,
    Typing,
    /// The server has been asked for the name, and has not answered.
    Asked,
}

#[derive(Clone, Copy)]
enum Choice {
    Accept,
    Cancel,
}

pub(super) struct Naming {
    text: String,
    stage: Stage,
    remark: String,
    menu: Menu,
}

impl Naming {
    pub fn new(suggestion: &str) -> Self {
        let suggestion = suggestion.parse::<Name>().ok();
        Self {
            text: suggestion
                .map(|name| name.0.to_string())
                .unwrap_or_default(),
            stage: Stage::Suggested,
            remark: String::new(),
            menu: Menu::default(),
        }
    }

    pub fn refuse(&mut self, reason: String) {
        (self.stage, self.remark) = (Stage::Suggested, reason);
    }

    pub fn event(&mut self, event: &Event, keys: &Bindings) -> Option<Verdict> {
        let chord = KeyModifiers::CONTROL | KeyModifiers::ALT;
        let key = event.as_key_event();
        let key = key.filter(|key| !key.modifiers.intersects(chord));
        match (event, key.map(|key| key.code)) {
            _ if self.stage == Stage::Asked => {}
            (Event::Paste(text), _) => text.trim().chars().for_each(|it| self.add(it)),
            (_, Some(KeyCode::Char(character))) => self.add(character),
            (_, Some(KeyCode::Backspace)) => {
                self.text.pop();
                (self.stage, self.remark) = (Stage::Typing, String::new());
            }
            _ => {
                return match self.menu.event(&self.page(), event, keys)? {
                    Choice::Accept => self.accept().map(Verdict::Chosen),
                    Choice::Cancel => Some(Verdict::Cancelled),
                };
            }
        }
        None
    }

    pub fn draw(&mut self, look: &Look, buffer: &mut Buffer) {
        logo::draw(look, buffer);
        let stage = logo::stage(look, buffer.area);
        self.menu.draw(&self.page(), look, stage, buffer);
    }

    fn add(&mut self, character: char) {
        if std::mem::replace(&mut self.stage, Stage::Typing) == Stage::Suggested {
            self.text.clear();
        }
        self.remark.clear();
        if !is_allowed(character) {
            self.remark = BadName::Character.to_string();
        } else if self.text.len() == *LENGTH.end() {
            self.remark = BadName::Length.to_string();
        } else {
            self.text.push(character);
        }
    }

    fn accept(&mut self) -> Option<Name> {
        let name = self.text.parse::<Name>();
        match &name {
            Ok(_) => self.stage = Stage::Asked,
            Err(fault) => self.remark = fault.to_string(),
        }
        name.ok()
    }

    fn page(&self) -> Page<Choice> {
        let ink = match self.stage {
            Stage::Suggested => Ink::Selected,
            Stage::Typing | Stage::Asked => Ink::Title,
        };
        Page {
            title: "Your name".into(),
            width: 54,
            intro: vec![
                "The others see it in the lists and the scores.".into(),
                Phrase::default(),
                Phrase::new(Ink::Key, "> ")
                    .and(ink, &self.text)
                    .and(Ink::Key, "_"),
                Phrase::default(),
                Phrase::new(Ink::Bad, &self.remark),
            ],
            buttons: vec![
                Button::new(KeyCode::Enter, "accept", Choice::Accept),
                Button::new(Key::ESC, "not now", Choice::Cancel),
            ],
            ..Page::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_a_few_plain_characters() {
        for (text, verdict) in [
            ("Kaze_no-2", Ok("Kaze_no-2")),
            (" ab\r\n", Ok("ab")),
            ("sixteen_letters_", Ok("sixteen_letters_")),
            ("seventeen_letters", Err(BadName::Length)),
            ("a", Err(BadName::Length)),
            ("a b", Err(BadName::Character)),
            ("a\x1b[2J", Err(BadName::Character)),
            ("a\u{9b}2J", Err(BadName::Character)),
            ("k\u{430}ze", Err(BadName::Character)),
            ("ab\u{202e}", Err(BadName::Character)),
            ("GUEST7", Err(BadName::Reserved)),
        ] {
            let name = text.parse::<Name>();
            assert_eq!(name.as_ref().map(Name::as_str), verdict.as_ref().copied());
        }
    }
}
