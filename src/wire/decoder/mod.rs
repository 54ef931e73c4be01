//! Turns the bytes that a terminal sends into events and replies.
//!
//! `vte` frames the sequences, in fixed memory. This adds what it leaves out: a lone Esc, pastes,
//! and a deadline for anything unfinished, so that no input can make the keyboard go dead.

mod keys;
mod mouse;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crossterm::event::{Event, KeyCode};
use vte::{Params, Parser, Perform};

const ESC: u8 = 0x1b;

/// How long an Esc waits to see whether it starts a sequence.
const ESC_PATIENCE: Duration = Duration::from_millis(60);
/// How long an unfinished sequence or paste waits for its end.
const SEQUENCE_PATIENCE: Duration = Duration::from_millis(500);
/// A read this long is a paste or a sequence still pouring in, not fingers, and earns more time.
const POURING: usize = 32;
/// The bytes of a paste that are kept.
const LONGEST_PASTE: usize = 256;

/// Something that the terminal said.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// What the player did.
    Event(Event),
    /// The answer to one of the questions in [`modes`](super::modes).
    Reply(Reply),
    /// From the next key on, letters come as sequences, or no longer do. Only a terminal that has
    /// really taken up the kitty keyboard flags, and still has them, spells them so.
    Spelling(bool),
}

/// A terminal's answer to a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// It is in working order.
    Status,
    /// It listed its attributes.
    Attributes,
    /// Its cursor is in this column, counted from zero.
    Cursor(u16),
    /// It has the kitty keyboard protocol, with these flags on.
    Keyboard(u16),
}

/// Decodes one terminal's input, however it is split into reads.
#[derive(Default)]
pub struct Decoder {
    parser: Parser,
    reader: Reader,
    deadline: Option<Duration>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Ground,
    /// An Esc is held back, until the next byte shows whether it was the key.
    Escape,
    /// `vte` is inside a sequence.
    Sequence,
    /// After `ESC O`: one more byte names a key.
    Shifted,
    /// After the Linux console's `ESC [ [`: one more byte names a function key.
    ConsoleFunction,
    /// After `ESC [ M`, an old mouse report with this many of its three bytes read.
    OldMouse([u8; 3], usize),
}

/// Receives what `vte` has framed.
#[derive(Default)]
struct Reader {
    state: State,
    paste: Option<String>,
    decoded: Option<Input>,
    /// Whether the last letter or Enter that went down came as a sequence.
    spells: bool,
}

impl Decoder {
    /// Decodes the bytes of one read.
    pub fn feed(&mut self, bytes: &[u8], now: Duration, mut emit: impl FnMut(Input)) {
        for (at, &byte) in bytes.iter().enumerate() {
            let was_idle = self.reader.is_idle();
            if self.reader.state == State::Escape {
                let opened = self.resolve_escape(byte, at + 1 < bytes.len());
                self.reader.decoded.take().map(&mut emit);
                if opened {
                    self.deadline = (!self.reader.is_idle()).then(|| now + SEQUENCE_PATIENCE);
                    continue;
                }
            }
            let spelt = self.reader.spells;
            self.step(byte);
            if self.reader.spells != spelt {
                emit(Input::Spelling(!spelt));
            }
            self.reader.decoded.take().map(&mut emit);

            if self.reader.is_idle() {
                self.deadline = None;
            } else if self.reader.state == State::Escape && self.reader.paste.is_none() {
                self.deadline = Some(now + ESC_PATIENCE);
            } else if was_idle || bytes.len() >= POURING {
                self.deadline = Some(now + SEQUENCE_PATIENCE);
            }
        }
    }

    /// When [`expire`](Self::expire) has work, unless more bytes come first.
    pub fn deadline(&self) -> Option<Duration> {
        self.deadline
    }

    /// Gives up on what has been unfinished for too long. A lone Esc turns out to be the key.
    pub fn expire(&mut self, now: Duration) -> Option<Event> {
        self.deadline.filter(|&deadline| deadline <= now)?;
        let Reader {
            state,
            paste,
            spells,
            ..
        } = std::mem::take(self).reader;
        self.reader.spells = spells;
        (state == State::Escape && paste.is_none()).then(|| Event::Key(KeyCode::Esc.into()))
    }

    /// Settles a held Esc, and says whether `byte` opened a sequence with it.
    fn resolve_escape(&mut self, byte: u8, more_follow: bool) -> bool {
        // A string comes all at once. With nothing behind its opening, this is Alt and a key.
        let opens_string = b"]P_".contains(&byte) && more_follow && self.reader.paste.is_none();
        self.parser = Parser::new();
        self.reader.state = State::Ground;
        match byte {
            b'O' => self.reader.state = State::Shifted,
            // The end of a string, whose parser has just been dropped.
            b'\\' => {}
            _ if byte == b'[' || opens_string => {
                self.reader.state = State::Sequence;
                self.parser.advance(&mut self.reader, &[ESC, byte]);
            }
            _ => {
                self.reader.event(Some(Event::Key(KeyCode::Esc.into())));
                return false;
            }
        }
        true
    }

    fn step(&mut self, byte: u8) {
        match self.reader.state {
            _ if byte == ESC => self.reader.state = State::Escape,
            State::Shifted => {
                self.reader.state = State::Ground;
                self.reader.event(keys::shifted(byte).map(Event::Key));
            }
            State::ConsoleFunction => {
                self.reader.state = State::Ground;
                self.reader
                    .event(keys::console_function(byte).map(Event::Key));
            }
            State::OldMouse(mut report, read) => {
                report[read] = byte;
                self.reader.state = State::OldMouse(report, read + 1);
                if read + 1 == report.len() {
                    self.reader.state = State::Ground;
                    self.reader.event(mouse::old(report).map(Event::Mouse));
                }
            }
            // One byte at a time, since `vte` can lose a key after a character split across reads.
            _ => self.parser.advance(&mut self.reader, &[byte]),
        }
    }
}

impl Reader {
    fn is_idle(&self) -> bool {
        self.state == State::Ground && self.paste.is_none()
    }

    fn event(&mut self, event: Option<Event>) {
        if self.paste.is_none() {
            self.decoded = event.map(Input::Event);
        }
    }

    fn reply(&mut self, reply: Reply) {
        self.decoded = Some(Input::Reply(reply));
    }
}

/// Part `part` of parameter `index`, where the terminal gave one other than zero.
fn param(params: &Params, index: usize, part: usize) -> Option<u16> {
    params
        .iter()
        .nth(index)?
        .get(part)
        .copied()
        .filter(|&value| value != 0)
}

impl Perform for Reader {
    fn print(&mut self, character: char) {
        self.state = State::Ground;
        match &mut self.paste {
            Some(text) if text.len() < LONGEST_PASTE && !character.is_control() => {
                text.push(character)
            }
            Some(_) => {}
            None => {
                self.spells &= !character.is_ascii_alphabetic();
                self.event(keys::typed(character).map(Event::Key));
            }
        }
    }

    fn execute(&mut self, byte: u8) {
        self.event(keys::typed(byte.into()).map(Event::Key));
    }

    fn osc_dispatch(&mut self, _: &[&[u8]], ended_by_bell: bool) {
        if ended_by_bell {
            self.state = State::Ground;
        }
    }

    fn csi_dispatch(
        &mut self,
        params: &Params,
        intermediates: &[u8],
        overflowed: bool,
        action: char,
    ) {
        self.state = State::Ground;
        match (intermediates, param(params, 0, 0), action) {
            _ if overflowed => {}
            (b"", None, 'n') => self.reply(Reply::Status),
            (b"?", _, 'c') => self.reply(Reply::Attributes),
            (b"?", flags, 'u') => self.reply(Reply::Keyboard(flags.unwrap_or(0))),
            (b"", Some(_), 'R') => self.reply(Reply::Cursor(param(params, 1, 0).unwrap_or(1) - 1)),
            (b"", Some(200), '~') => self.paste = Some(String::new()),
            (b"", Some(201), '~') => {
                self.decoded = self.paste.take().map(Event::Paste).map(Input::Event)
            }
            (b"", None, 'I') => self.event(Some(Event::FocusGained)),
            (b"", None, 'O') => self.event(Some(Event::FocusLost)),
            (b"", None, 'M') => self.state = State::OldMouse([0; 3], 0),
            (b"", None, '[') => self.state = State::ConsoleFunction,
            (b"<", _, 'M' | 'm') => self.event(mouse::sgr(params, action).map(Event::Mouse)),
            (b"", _, _) => {
                let key = keys::sequence(params, action);
                self.spells |= key.is_some_and(|key| {
                    let typed = key.code.as_char().is_some_and(char::is_alphabetic);
                    key.is_press() && key.modifiers.is_empty() && (typed || key.code.is_enter())
                });
                self.event(key.map(Event::Key));
            }
            _ => {}
        }
    }
}
