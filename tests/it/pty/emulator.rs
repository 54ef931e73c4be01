//! The terminal behind the pty: `avt` for the picture, and what `avt` leaves out, modes and replies.

use std::collections::BTreeSet;
use std::time::Instant;

use vte::{Params, Parser, Perform};

/// The private modes that a terminal starts with: wrapping, and a visible cursor.
const USUAL_MODES: [u16; 2] = [7, 25];

/// Which questions the terminal answers.
#[derive(Clone, Copy, PartialEq)]
pub enum Answers {
    Nothing,
    /// Status, attributes and cursor position, as xterm does.
    Legacy,
    /// Those, and the kitty keyboard protocol's query.
    Kitty,
}

pub struct Emulator {
    pub terminal: avt::Terminal,
    /// Everything that the process has written.
    pub bytes: Vec<u8>,
    /// When each read came, and how many bytes there were after it.
    pub reads: Vec<(Instant, usize)>,
    pub(super) unplugged: bool,
    answers: Answers,
    /// How many of the bytes have been shown. The rest are part of a character.
    shown: usize,
    parser: Parser,
    modes: Modes,
}

struct Modes {
    on: BTreeSet<u16>,
    keyboard_flags: Vec<u16>,
    question: Option<Question>,
}

enum Question {
    Status,
    Cursor,
    Attributes,
    Keyboard,
}

impl Emulator {
    pub fn new(columns: u16, rows: u16, answers: Answers) -> Self {
        Self {
            terminal: avt::Terminal::new(columns.into(), rows.into()).unwrap(),
            bytes: Vec::new(),
            reads: Vec::new(),
            unplugged: false,
            answers,
            shown: 0,
            parser: Parser::new(),
            modes: Modes {
                on: USUAL_MODES.into(),
                keyboard_flags: Vec::new(),
                question: None,
            },
        }
    }

    /// Shows the bytes, and returns the replies to any questions in them.
    pub fn feed(&mut self, mut bytes: &[u8]) -> Vec<u8> {
        self.reads
            .push((Instant::now(), self.bytes.len() + bytes.len()));
        let mut replies = String::new();
        while !bytes.is_empty() {
            let (read, rest) =
                bytes.split_at(self.parser.advance_until_terminated(&mut self.modes, bytes));
            self.show(read);
            bytes = rest;
            if let Some(question) = self.modes.question.take() {
                replies += &self.answer(question);
            }
        }
        replies.into()
    }

    /// The visible rows, with no trailing spaces.
    pub fn rows(&self) -> Vec<String> {
        self.terminal
            .screen()
            .visible_rows()
            .map(|row| row.text().trim_end().into())
            .collect()
    }

    pub fn text(&self) -> String {
        self.rows().join("\n")
    }

    /// Whatever differs from a fresh terminal, the picture apart.
    pub fn changed_modes(&self) -> Vec<String> {
        let usual = USUAL_MODES.into();
        let modes = self
            .modes
            .on
            .symmetric_difference(&usual)
            .map(|mode| format!("mode {mode}"));
        let flags = self
            .modes
            .keyboard_flags
            .iter()
            .map(|flags| format!("keyboard {flags}"));
        modes.chain(flags).collect()
    }

    fn show(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        let waiting = &self.bytes[self.shown..];
        let whole = match str::from_utf8(waiting) {
            Err(error) if error.error_len().is_none() => &waiting[..error.valid_up_to()],
            _ => waiting,
        };
        self.terminal.feed(&*String::from_utf8_lossy(whole));
        self.shown += whole.len();
    }

    fn answer(&self, question: Question) -> String {
        let cursor = self.terminal.cursor();
        match (self.answers, question) {
            (Answers::Nothing, _) | (Answers::Legacy, Question::Keyboard) => String::new(),
            (_, Question::Status) => "\x1b[0n".into(),
            (_, Question::Attributes) => "\x1b[?62c".into(),
            (_, Question::Cursor) => format!("\x1b[{};{}R", cursor.row + 1, cursor.col + 1),
            (_, Question::Keyboard) => {
                format!("\x1b[?{}u", self.modes.keyboard_flags.last().unwrap_or(&0))
            }
        }
    }
}

impl Perform for Modes {
    fn csi_dispatch(&mut self, params: &Params, intermediates: &[u8], _: bool, action: char) {
        let numbers: Vec<u16> = params.iter().map(|parts| parts[0]).collect();
        match (intermediates, &numbers[..], action) {
            (b"?", modes, 'h') => self.on.extend(modes),
            (b"?", modes, 'l') => self.on.retain(|mode| !modes.contains(mode)),
            (b">", &[flags], 'u') => self.keyboard_flags.push(flags),
            (b"<", _, 'u') => _ = self.keyboard_flags.pop(),
            (b"?", _, 'u') => self.question = Some(Question::Keyboard),
            (b"", [5], 'n') => self.question = Some(Question::Status),
            (b"", [6], 'n') => self.question = Some(Question::Cursor),
            (b"", [0], 'c') => self.question = Some(Question::Attributes),
            _ => {}
        }
    }

    fn terminated(&self) -> bool {
        self.question.is_some()
    }
}
