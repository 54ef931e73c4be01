//! What was found, in words, and what the player can do about it.

use ratatui::layout::Size;
use ratatui::text::Line;

use super::key_test::KeyTest;
use super::row;
use crate::host::environment::Environment;
use crate::host::terminal::Survey;
use crate::input::Releases;
use crate::view::{Depth, MIN_SIZE};
use crate::wire::Route;

pub struct Findings {
    /// What the terminal calls itself.
    pub names: Vec<String>,
    pub multiplexer: Option<&'static str>,
    pub environment: Environment,
    pub survey: Survey,
}

impl Findings {
    pub fn lines(&self, test: &KeyTest) -> Vec<Line<'static>> {
        let mut lines = vec![
            row("Terminal", self.terminal()),
            row("Colours", self.environment.depth.to_string()),
            row("Blocks", self.blocks()),
            row("Link", self.link()),
            row("Keys", self.keys(test)),
            row("Scheme", self.scheme(test)),
            row("Repeat", repeat(test)),
            row(
                "Mouse",
                if test.saw_mouse {
                    "works"
                } else {
                    "no click seen yet"
                },
            ),
            Line::default(),
        ];
        let advice = self.advice(test);
        if advice.is_empty() {
            lines.push("This terminal has all that the game can use.".into());
        }
        lines.extend(
            advice
                .into_iter()
                .map(|advice| format!("* {advice}").into()),
        );
        lines
    }

    fn terminal(&self) -> String {
        let Size { width, height } = self.survey.size;
        let names = self
            .names
            .iter()
            .map(|name| name.escape_default().to_string());
        names
            .chain([format!("{width}x{height}")])
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn blocks(&self) -> &'static str {
        match (self.environment.ascii, self.survey.wide_blocks) {
            (true, _) => "not used: the locale is not UTF-8, so the game draws in ASCII",
            (false, Some(false)) => "one column wide, as they should be",
            (false, Some(true)) => "double width, which breaks the picture",
            (false, None) => "used, but their width could not be measured",
        }
    }

    fn link(&self) -> String {
        let place = if self.environment.route == Route::Remote {
            "over SSH"
        } else {
            "local"
        };
        match self.survey.round_trip {
            Some(time) => format!("{place}, answers in {} ms", time.as_millis()),
            None => format!("{place}, with no answers, so lag cannot be measured"),
        }
    }

    fn promises_releases(&self) -> bool {
        self.survey.kitty_keyboard || self.environment.route == Route::Console
    }

    /// Whether every key's release has come or is promised.
    fn expects_releases(&self, test: &KeyTest) -> bool {
        match test.keyboard.releases() {
            Releases::All => true,
            Releases::Arrows => false,
            Releases::None => self.promises_releases(),
        }
    }

    fn keys(&self, test: &KeyTest) -> &'static str {
        match test.keyboard.releases() {
            Releases::All => "presses and releases",
            Releases::Arrows => "releases seen for arrows, but not for letters",
            Releases::None if self.promises_releases() => {
                "releases are promised, but none seen yet"
            }
            Releases::None => "presses only, with no releases",
        }
    }

    fn scheme(&self, test: &KeyTest) -> &'static str {
        match test.keyboard.releases() {
            Releases::All => "true holds: the hero stops as the key comes up",
            Releases::Arrows => "true holds on the arrows, inferred holds on letters",
            Releases::None if self.promises_releases() => "true holds, once a release has come",
            Releases::None => "inferred holds: the game learns how your keys repeat",
        }
    }

    fn advice(&self, test: &KeyTest) -> Vec<String> {
        let Size { width, height } = self.survey.size;
        let inferred = !self.expects_releases(test);
        let enlarge = format!(
            "Enlarge the window to at least {}x{}.",
            MIN_SIZE.width, MIN_SIZE.height
        );
        let leave = format!(
            "Play outside {}, which keeps key releases from the game.",
            self.multiplexer.unwrap_or_default()
        );
        let remedies = [
            (
                width < MIN_SIZE.width || height < MIN_SIZE.height,
                &*enlarge,
            ),
            (
                self.survey.wide_blocks == Some(true),
                "Set the terminal's ambiguous-width characters to narrow, or play with --ascii.",
            ),
            (
                self.environment.ascii,
                "For pixel art, use a UTF-8 locale, such as LANG=C.UTF-8.",
            ),
            (
                self.environment.depth != Depth::Full,
                "For 256 colours, unset NO_COLOR and use a TERM such as xterm-256color.",
            ),
            (
                test.saw_input_method,
                "An input method is holding keys back: switch it off to play.",
            ),
            (inferred && self.multiplexer.is_some(), &leave),
            (
                inferred,
                "For true holds, use a terminal that has the kitty keyboard protocol.",
            ),
            (
                inferred,
                "Or pause the game and pick the steer or mouse scheme: they need no releases.",
            ),
        ];
        remedies
            .into_iter()
            .filter(|&(needed, _)| needed)
            .map(|(_, remedy)| remedy.into())
            .collect()
    }
}

fn repeat(test: &KeyTest) -> String {
    let cadence = test.keyboard.cadence();
    match cadence.delay().zip(cadence.interval()) {
        Some((delay, interval)) => {
            format!(
                "after {} ms, then every {} ms",
                delay.as_millis(),
                interval.as_millis()
            )
        }
        None => "hold a key to measure it".into(),
    }
}
