//! Asks the terminal what it offers. The game never does: it must not wait, and learns as it plays.

use std::time::{Duration, Instant};

use ratatui::layout::Size;

use super::tty::Tty;
use super::{Error, News, check};
use crate::host::environment::Environment;
use crate::wire::{Decoder, Input, Reply, Route, modes};

/// How long a terminal has to answer.
const PATIENCE: Duration = Duration::from_secs(1);

/// One of each kind of glyph that some East Asian set-ups draw two columns wide.
const AMBIGUOUS: &str = "▀●◆─";

/// What the terminal said about itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    /// Its columns and rows.
    pub size: Size,
    /// How long its answers took, if they came.
    pub round_trip: Option<Duration>,
    /// Whether it claims the kitty keyboard protocol.
    pub kitty_keyboard: bool,
    /// Whether blocks and their like come out wider than one column, if that could be measured.
    pub wide_blocks: Option<bool>,
}

impl Survey {
    /// Puts the questions, and waits up to a second for the answers.
    pub fn take(environment: Environment) -> Result<Self, Error> {
        check()?;
        let mut tty = Tty::open()?;
        let mut survey = Self {
            size: tty.size(),
            ..Self::default()
        };
        if environment.route == Route::Console {
            return Ok(survey);
        }

        let mut questions = modes::ENTER.to_vec();
        if !environment.ascii {
            questions.extend([b"\r", AMBIGUOUS.as_bytes(), modes::ASK_CURSOR].concat());
        }
        // Answers come in order, so the one that every terminal sends marks the end.
        questions.extend([modes::ASK_KEYBOARD, modes::LEAVE, modes::ASK_ATTRIBUTES].concat());

        let start = Instant::now();
        let mut unsent = &questions[..];
        let mut decoder = Decoder::default();
        while let (None, Some(left)) = (survey.round_trip, PATIENCE.checked_sub(start.elapsed())) {
            unsent = &unsent[tty.write(unsent)..];
            match tty.wait(Some(left), !unsent.is_empty())? {
                News::Bytes(bytes) => {
                    let now = start.elapsed();
                    decoder.feed(bytes, now, |input| survey.hear(&input, now));
                }
                News::End => return Err(Error::Interrupted),
                _ => {}
            }
        }
        Ok(survey)
    }

    fn hear(&mut self, input: &Input, now: Duration) {
        match input {
            Input::Reply(Reply::Cursor(column)) => {
                self.wide_blocks = Some(usize::from(*column) > AMBIGUOUS.chars().count());
            }
            Input::Reply(Reply::Keyboard(_)) => self.kitty_keyboard = true,
            Input::Reply(Reply::Attributes) => self.round_trip = Some(now),
            _ => {}
        }
    }
}
