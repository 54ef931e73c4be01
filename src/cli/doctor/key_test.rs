//! The live test: what the game would make of the keys and clicks that come.

use std::collections::VecDeque;
use std::time::Duration;

use crossterm::event::{Event, MouseEventKind};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::row;
use crate::input::{Key, Keyboard, Motion, from_input_method};

const REMEMBERED: usize = 4;

#[derive(Default)]
pub struct KeyTest {
    pub keyboard: Keyboard,
    pub saw_mouse: bool,
    pub saw_input_method: bool,
    /// Newest first.
    heard: VecDeque<String>,
}

impl KeyTest {
    pub fn hear(&mut self, event: &Event, now: Duration) {
        let Some(account) = self.account_of(event, now) else {
            return;
        };
        if self.heard.front() != Some(&account) {
            self.heard.push_front(account);
            self.heard.truncate(REMEMBERED);
        }
    }

    pub fn lines(&self) -> Vec<Line<'static>> {
        let held: Vec<_> = self.keyboard.held().map(|key| key.to_string()).collect();
        vec![
            "Key test: hold D, tap J meanwhile, let go, and click. Esc leaves."
                .reversed()
                .into(),
            row("Heard", Vec::from(self.heard.clone()).join(", ")),
            row("Held", held.join(" ")),
        ]
    }

    fn account_of(&mut self, event: &Event, now: Duration) -> Option<String> {
        match event {
            Event::Key(key) => {
                self.saw_input_method |= key.code.as_char().is_some_and(from_input_method);
                let stroke = self.keyboard.hear(key, now)?;
                let motion = match stroke.motion {
                    Motion::Press | Motion::DoubleTap => "down",
                    Motion::Repeat => "repeats",
                    Motion::Release => "up",
                };
                Some(format!("{} {motion}", stroke.key))
            }
            Event::Mouse(mouse) => {
                self.saw_mouse = true;
                let MouseEventKind::Down(button) = mouse.kind else {
                    return None;
                };
                Some(format!(
                    "{} at {}:{}",
                    Key::Mouse(button),
                    mouse.column,
                    mouse.row
                ))
            }
            Event::FocusLost => {
                self.keyboard.let_go();
                Some("focus lost".into())
            }
            Event::Paste(_) => Some("a paste".into()),
            Event::FocusGained | Event::Resize(..) => None,
        }
    }
}
