//! The ending: the sun comes up behind the mountain, and a few words.

use glam::Vec2;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Size};
use ratatui::widgets::Widget;

use super::menu::Phrase;
use crate::content::Sprite;
use crate::view::{self, Depth, Ink, Look};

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

/// What a point of the picture shows.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Hero,
    Snow,
    Rock,
    Distance,
    Sun,
    Sky(usize),
}

impl Part {
    /// Its character in a sprite's frame and its colour, and its character in ASCII.
    fn paint(self) -> (char, u8, char) {
        match self {
            Self::Hero => ('h', 51, '@'),
            Self::Snow => ('s', 255, '^'),
            Self::Rock => ('r', 235, '#'),
            Self::Distance => ('d', 60, ':'),
            Self::Sun => ('o', 229, 'O'),
            Self::Sky(band) => (char::from(b'0' + band as u8), SKY[band], '.'),
        }
    }

    fn at(pixel: Vec2, size: Vec2, progress: f32) -> Self {
        let crags = (libm::sinf(pixel.x * 0.9) + libm::sinf(pixel.x * 0.37)) * 0.7;
        let under = |&(peak, slope): &(Vec2, f32)| {
            let from_peak = pixel - (peak * size).floor();
            from_peak.y
                >= (from_peak.x.abs() - 2.0).max(0.0) * slope + crags.min(from_peak.y.max(0.0))
        };
        let summit = pixel - (NEAR_RIDGE[0].0 * size).floor();
        let sun = Vec2::new(0.72, 1.0 - 0.52 * progress) * size;
        if summit.x.abs() <= (summit.y + 5.0) / 3.0 && (-4.0..0.0).contains(&summit.y) {
            Self::Hero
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

/// Draws the ending. `progress` runs from 0 to 1.
pub(super) fn draw(progress: f32, look: &Look, buffer: &mut Buffer) {
    let rows = [Constraint::Fill(1), Constraint::Length(WORDS.len() as u16)];
    let [picture, words] = Layout::vertical(rows).spacing(1).areas(buffer.area);
    // With no colours the parts would run together, and letters tell them apart.
    let ascii = look.ascii || look.depth == Depth::None;
    let sprite = landscape(picture.as_size(), progress);
    view::draw_sprite(&sprite, &Look { ascii, ..*look }, picture, buffer);

    let said = (progress * (WORDS.len() + 1) as f32) as usize + 1;
    for (line, row) in WORDS.iter().take(said).zip(words.rows()) {
        Phrase::new(Ink::Title, line)
            .line(look)
            .centered()
            .render(row, buffer);
    }
}

fn landscape(cells: Size, progress: f32) -> Sprite {
    let size = Vec2::new(cells.width.into(), f32::from(cells.height) * 2.0);
    let (mut sprite, mut frame) = (Sprite::default(), String::new());
    for y in 0..size.y as u32 {
        let mut letters = String::new();
        for x in 0..cells.width {
            let (key, colour, letter) =
                Part::at(Vec2::new(x.into(), y as f32), size, progress).paint();
            frame.push(key);
            letters.push(letter);
            sprite.colours.insert(key, colour);
        }
        frame.push('\n');
        if y % 2 == 0 {
            sprite.ascii += &(letters + "\n");
        }
    }
    sprite.frames = vec![frame];
    sprite
}
