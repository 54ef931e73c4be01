//! The colours and attributes that the terminal prints with, and the shortest way to change them.

use ratatui::style::{Color, Modifier};

use super::csi::Code;

/// An entry of the 256-colour palette, or the terminal's own default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ink(pub u16);

impl Ink {
    pub const DEFAULT: Self = Self(256);

    /// Appends this ink's parameters. `base` is 30 for the foreground and 40 for the background.
    fn write(self, base: usize, out: &mut Vec<u8>) {
        let last = match usize::from(self.0) {
            index @ 0..8 => base + index,
            index @ 8..16 => base + 60 + index - 8,
            index @ 16..256 => {
                Code::number(base + 8).then(Code::of(b";5;")).write(out);
                index
            }
            _ => base + 9,
        };
        Code::number(last).then(Code::of(b";")).write(out);
    }
}

impl From<Color> for Ink {
    #[inline]
    fn from(color: Color) -> Self {
        match color {
            Color::Indexed(index) => Self(index.into()),
            other => Self::unindexed(other),
        }
    }
}

impl Ink {
    #[cold]
    fn unindexed(color: Color) -> Self {
        // Some terminals garble RGB, so it goes to the nearest step of the palette's 6×6×6 cube.
        let step = |level: u8| {
            if level < 48 {
                0
            } else {
                (u16::from(level) - 35).max(40) / 40
            }
        };
        Self(match color {
            Color::Reset => Self::DEFAULT.0,
            Color::Black => 0,
            Color::Red => 1,
            Color::Green => 2,
            Color::Yellow => 3,
            Color::Blue => 4,
            Color::Magenta => 5,
            Color::Cyan => 6,
            Color::Gray => 7,
            Color::DarkGray => 8,
            Color::LightRed => 9,
            Color::LightGreen => 10,
            Color::LightYellow => 11,
            Color::LightBlue => 12,
            Color::LightMagenta => 13,
            Color::LightCyan => 14,
            Color::White => 15,
            Color::Indexed(index) => index.into(),
            Color::Rgb(red, green, blue) => 16 + 36 * step(red) + 6 * step(green) + step(blue),
        })
    }
}

/// Each attribute, and the digit that turns it on.
const ATTRIBUTES: [(Modifier, u8); 9] = [
    (Modifier::BOLD, b'1'),
    (Modifier::DIM, b'2'),
    (Modifier::ITALIC, b'3'),
    (Modifier::UNDERLINED, b'4'),
    (Modifier::SLOW_BLINK, b'5'),
    (Modifier::RAPID_BLINK, b'6'),
    (Modifier::REVERSED, b'7'),
    (Modifier::HIDDEN, b'8'),
    (Modifier::CROSSED_OUT, b'9'),
];

/// The attributes that can be seen on a space.
pub const SEEN_ON_SPACE: Modifier = Modifier::REVERSED
    .union(Modifier::UNDERLINED)
    .union(Modifier::CROSSED_OUT);

/// What the next character is printed with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pen {
    pub fg: Ink,
    pub bg: Ink,
    pub attributes: Modifier,
}

impl Pen {
    pub const PLAIN: Self = Self::inked(Ink::DEFAULT, Ink::DEFAULT);

    pub const fn inked(fg: Ink, bg: Ink) -> Self {
        Self {
            fg,
            bg,
            attributes: Modifier::empty(),
        }
    }

    /// How many inks a change to `next` has to send.
    pub fn inks_to(self, next: Self) -> usize {
        let from = if self.must_reset_for(next) {
            Self::PLAIN
        } else {
            self
        };
        usize::from(from.fg != next.fg) + usize::from(from.bg != next.bg)
    }

    /// Becomes `next`, and appends the one sequence that does the same to the terminal.
    pub fn change_to(&mut self, next: Self, out: &mut Vec<u8>) {
        if *self == next {
            return;
        }
        out.extend_from_slice(b"\x1b[");
        if next == Self::PLAIN {
            out.push(b';');
            *self = Self::PLAIN;
        } else if self.must_reset_for(next) {
            out.extend_from_slice(b"0;");
            *self = Self::PLAIN;
        }
        if self.attributes != next.attributes {
            write_attributes(next.attributes - self.attributes, out);
        }
        if self.fg != next.fg {
            next.fg.write(30, out);
        }
        if self.bg != next.bg {
            next.bg.write(40, out);
        }
        out.pop();
        out.push(b'm');
        *self = next;
    }

    /// Terminals disagree about the codes that turn single attributes off, but not about a reset.
    fn must_reset_for(self, next: Self) -> bool {
        !next.attributes.contains(self.attributes)
    }
}

#[cold]
fn write_attributes(attributes: Modifier, out: &mut Vec<u8>) {
    for (attribute, digit) in ATTRIBUTES {
        if attributes.contains(attribute) {
            out.extend_from_slice(&[digit, b';']);
        }
    }
}
