//! What the terminal can show and the player prefers, and the styles of text that follow from it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use ratatui::symbols::border;
use strum::{Display, EnumIter, EnumString, VariantNames};
use unicode_width::UnicodeWidthChar;

use super::colour::{self, Named};
use super::surface::{Row, Surface};
use super::text::cells_of;

/// The background of all text.
const PAPER: (u8, Named) = (16, Named::Black);
/// The share of its brightness that a picture keeps behind a menu.
const VEILED: f32 = 0.45;

const ASCII_BORDER: border::Set = border::Set {
    top_left: "+",
    top_right: "+",
    bottom_left: "+",
    bottom_right: "+",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};

/// How the game is drawn. It never changes the simulation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    /// How many colours there are.
    pub depth: Depth,
    /// Whether to keep to 7-bit characters.
    pub ascii: bool,
    /// Which colours mean what.
    pub theme: Theme,
    /// Whether to do without shake, particles and blinking.
    pub reduced_motion: bool,
}

/// How many colours to draw with.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, EnumString, VariantNames,
)]
#[strum(ascii_case_insensitive)]
pub enum Depth {
    /// The 256-colour palette, less the first sixteen, which a terminal's theme may change.
    #[default]
    #[strum(serialize = "256")]
    Full,
    /// The sixteen named colours.
    #[strum(serialize = "16")]
    Sixteen,
    /// No colour: only shapes, bold and reverse.
    #[strum(serialize = "none")]
    None,
}

/// Which colours mean what.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, EnumString, VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Theme {
    /// Each level's own colours.
    #[default]
    Standard,
    /// Danger is yellow, the hero's things are blue, and nothing rests on red against green.
    ColourBlind,
    /// Black ground with nothing on it that does not matter.
    HighContrast,
}

/// What a piece of text is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum Ink {
    /// Ordinary text, and the panel behind it.
    Text,
    /// What matters less, or cannot be had.
    Dim,
    /// A heading.
    Title,
    /// The name of a key.
    Key,
    /// The row that the cursor is on.
    Selected,
    /// A gain.
    Good,
    /// A loss, an error, and hearts.
    Bad,
    /// A caution, and coins.
    Warn,
    /// Wards, and what else is magic.
    Ward,
    /// The empty part of a bar.
    Empty,
}

impl Look {
    /// The style of a kind of text. With colours, it always sets the background too.
    pub fn style(&self, ink: Ink) -> Style {
        let colour_blind = self.theme == Theme::ColourBlind;
        let (fg, bg) = match ink {
            Ink::Text => ((252, Named::Silver), PAPER),
            Ink::Dim if self.theme == Theme::HighContrast => ((249, Named::Silver), PAPER),
            Ink::Dim => ((244, Named::Grey), PAPER),
            Ink::Empty => ((239, Named::Grey), PAPER),
            Ink::Title => ((230, Named::White), PAPER),
            Ink::Key => ((87, Named::Cyan), PAPER),
            Ink::Selected => (PAPER, (116, Named::Teal)),
            Ink::Good if colour_blind => ((75, Named::Sky), PAPER),
            Ink::Good => ((114, Named::Lime), PAPER),
            Ink::Bad if colour_blind => ((208, Named::Rose), PAPER),
            Ink::Bad => ((203, Named::Rose), PAPER),
            Ink::Warn => ((222, Named::Brown), PAPER),
            Ink::Ward => ((141, Named::Pink), PAPER),
        };
        let emphasis = match (ink, self.depth) {
            (Ink::Title, _) | (Ink::Key | Ink::Bad | Ink::Warn, Depth::None) => Modifier::BOLD,
            (Ink::Selected, Depth::None) => Modifier::REVERSED,
            _ => Modifier::empty(),
        };
        Style::new()
            .fg(self.colour(fg))
            .bg(self.colour(bg))
            .remove_modifier(Modifier::BOLD | Modifier::REVERSED)
            .add_modifier(emphasis)
    }

    /// The lines round a panel.
    pub fn border(&self) -> border::Set<'static> {
        self.pick(border::ROUNDED, ASCII_BORDER)
    }

    /// The first of two, or in ASCII the second.
    pub fn pick<T>(&self, unicode: T, ascii: T) -> T {
        if self.ascii { ascii } else { unicode }
    }

    /// Makes whatever was drawn in an area keep to this look: each cell gets a background, and in
    /// ASCII a 7-bit character.
    pub fn conform(&self, area: Rect, surface: &mut dyn Surface) {
        let paper = self.colour(PAPER);
        for row in area.intersection(surface.area()).rows() {
            // Only a view makes these, and it keeps to its look.
            if matches!(surface.row(row.y), Row::Pixels(_) | Row::Pasted(_)) {
                continue;
            }
            let cells = cells_of(row, surface.cells(row));
            for cell in cells.iter_mut().filter(|cell| cell.bg == Color::Reset) {
                cell.bg = paper;
            }
            if self.ascii {
                for cell in cells.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
                    cell.set_char(cell.symbol().chars().next().map_or(' ', stand_in));
                }
            }
        }
    }

    /// Darkens the picture in an area, to set it back behind a menu.
    pub fn veil(&self, area: Rect, buffer: &mut Buffer) {
        let mut known = [None; 256];
        let mut darken = |colour: Color| match (colour, self.depth) {
            (Color::Indexed(number), _) => Color::Indexed(
                *known[usize::from(number)].get_or_insert_with(|| colour::shaded(number, VEILED)),
            ),
            (Color::Black | Color::Reset, _) | (_, Depth::None) => colour,
            _ => Color::DarkGray,
        };
        for position in area.intersection(buffer.area).positions() {
            let cell = &mut buffer[position];
            (cell.fg, cell.bg) = (darken(cell.fg), darken(cell.bg));
            cell.modifier = Modifier::empty();
        }
    }

    fn colour(&self, (full, named): (u8, Named)) -> Color {
        match self.depth {
            Depth::Full => Color::Indexed(full),
            Depth::Sixteen => colour::numbered(named as u8),
            Depth::None => Color::Reset,
        }
    }
}

/// The printable ASCII character that is most like another. No one letter is like a wide one.
pub(super) fn stand_in(symbol: char) -> char {
    let spelling = match symbol {
        '·' => Some("-"),
        '°' => Some("o"),
        _ => deunicode::deunicode_char(symbol).filter(|_| symbol.width() == Some(1)),
    };
    let first = spelling.and_then(|spelling| spelling.chars().next());
    first
        .filter(|first| matches!(first, ' '..='~'))
        .unwrap_or('?')
}
