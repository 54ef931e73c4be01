//! The ending: the sun comes up behind the mountain, and a few words.

use glam::{IVec2, Vec2};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Color;
use ratatui::widgets::Widget;

use super::menu::Phrase;
use crate::content::{Sprite, drawn_rows};
use crate::view::{Depth, Ink, Look};

const WORDS: [&str; 3] = [
    "The last shot flies home, and the storm has nothing more to say.",
    "One by one, the spirits of the mountain lie down to sleep.",
    "You fold the iron fan. It is a long way down, and a fine morning for it.",
];

/// The sky from the zenith down to the horizon, by night and on into the day.
const SKY: [u8; 9] = [16, 17, 17, 54, 90, 132, 174, 216, 223];
/// How many of those bands show at once.
const BANDS: usize = 6;

/// The peak of each ridge, as shares of the picture's width and height, and how steep it is.
const NEAR_RIDGE: [(Vec2, f32); 1] = [(Vec2::new(0.3, 0.36), 0.75)];
const FAR_RIDGE: [(Vec2, f32); 3] = [
    (Vec2::new(0.05, 0.62), 0.45),
    (Vec2::new(0.58, 0.74), 0.4),
    (Vec2::new(0.93, 0.64), 0.5),
];

/// No hero reaches further than this from the summit, in pixels.
const TALLEST_HERO: f32 = 10.0;

/// What a point of the picture shows.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    /// A pixel of the hero, in this colour.
    Hero(u8),
    Snow,
    Rock,
    Distance,
    Sun,
    Sky(usize),
}

impl Part {
    /// Its colour as a pixel, and its letter and ink as text.
    fn paint(self) -> (u8, char, Ink) {
        match self {
            Self::Hero(colour) => (colour, '@', Ink::Key),
            Self::Snow => (255, '^', Ink::Title),
            Self::Rock => (235, '#', Ink::Dim),
            Self::Distance => (60, ':', Ink::Ward),
            Self::Sun => (229, 'O', Ink::Warn),
            Self::Sky(band) => (SKY[band], ' ', Ink::Text),
        }
    }

    fn at(pixel: Vec2, size: Vec2, progress: f32, hero: &Sprite) -> Self {
        let crags = (libm::sinf(pixel.x * 0.9) + libm::sinf(pixel.x * 0.37)) * 0.7;
        let under = |&(peak, slope): &(Vec2, f32)| {
            let from_peak = pixel - (peak * size).floor();
            from_peak.y
                >= (from_peak.x.abs() - 2.0).max(0.0) * slope + crags.min(from_peak.y.max(0.0))
        };
        let summit = pixel - (NEAR_RIDGE[0].0 * size).floor();
        let sun = Vec2::new(0.72, 1.0 - 0.52 * progress) * size;
        if let Some(colour) = standing(hero, summit) {
            Self::Hero(colour)
        } else if NEAR_RIDGE.iter().any(under) {
            if summit.y < size.y * 0.16 + crags * 1.5 {
                Self::Snow
            } else {
                Self::Rock
            }
        } else if FAR_RIDGE.iter().any(under) {
            Self::Distance
        } else if pixel.distance(sun) < size.y * 0.16 {
            Self::Sun
        } else {
            let dawn = progress * (SKY.len() - BANDS) as f32;
            Self::Sky(((pixel.y / size.y * BANDS as f32 + dawn) as usize).min(SKY.len() - 1))
        }
    }
}

/// The colour of a sprite at an offset from the ground under its feet.
fn standing(sprite: &Sprite, offset: Vec2) -> Option<u8> {
    let rows = drawn_rows(
        sprite
            .frames
            .first()
            .filter(|_| offset.length() < TALLEST_HERO)?,
    );
    let size = IVec2::new(
        rows.clone().map(str::len).max()? as i32,
        rows.clone().count() as i32,
    );
    let pixel = offset.as_ivec2() + IVec2::new(size.x / 2, size.y);
    let row = { rows }.nth(pixel.y.try_into().ok()?)?;
    sprite
        .colours
        .get(&row.chars().nth(pixel.x.try_into().ok()?)?)
        .copied()
}

/// Draws the ending. `progress` runs from 0 to 1.
pub(super) fn draw(progress: f32, hero: &Sprite, look: &Look, buffer: &mut Buffer) {
    let rows = [Constraint::Fill(1), Constraint::Length(WORDS.len() as u16)];
    let [picture, words] = Layout::vertical(rows).spacing(1).areas(buffer.area);
    landscape(progress, hero, look, picture, buffer);

    let said = (progress * (WORDS.len() + 1) as f32) as usize + 1;
    for (line, row) in WORDS.iter().take(said).zip(words.rows()) {
        Phrase::new(Ink::Title, line)
            .line(look)
            .centered()
            .render(row, buffer);
    }
}

/// In half blocks where the whole palette is to be had, and otherwise in letters.
fn landscape(progress: f32, hero: &Sprite, look: &Look, area: Rect, buffer: &mut Buffer) {
    let size = Vec2::new(area.width.into(), f32::from(area.height) * 2.0);
    for position in area.positions() {
        let corner = Vec2::new(
            (position.x - area.x).into(),
            f32::from(position.y - area.y) * 2.0,
        );
        let [upper, lower] =
            [corner, corner + Vec2::Y].map(|pixel| Part::at(pixel, size, progress, hero).paint());
        let cell = &mut buffer[position];
        if look.ascii || look.depth != Depth::Full {
            cell.set_char(lower.1).set_style(look.style(lower.2));
        } else {
            let symbol = if upper.0 == lower.0 { ' ' } else { '▀' };
            cell.set_char(symbol)
                .set_fg(Color::Indexed(upper.0))
                .set_bg(Color::Indexed(lower.0));
        }
    }
}
