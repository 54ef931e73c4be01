//! Seeded random pictures that change as a game's do, only more so.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

/// What random pictures are made of.
pub struct Materials {
    symbols: &'static [&'static str],
    colors: &'static [Color],
    attributes: &'static [Modifier],
}

const PLAIN: Modifier = Modifier::empty();
pub const PIXELS: Materials = Materials {
    symbols: &["▀", "▀", "▄", "█", " "],
    colors: &[
        Color::Indexed(233),
        Color::Indexed(16),
        Color::Indexed(208),
        Color::Indexed(51),
    ],
    attributes: &[PLAIN],
};
pub const ANYTHING: Materials = Materials {
    symbols: &["▀", "▄", "█", " ", " ", "a", "é", "♥", "漢", "字", "🔥"],
    colors: &[
        Color::Reset,
        Color::Red,
        Color::Indexed(1),
        Color::White,
        Color::Indexed(233),
    ],
    attributes: &[
        PLAIN,
        PLAIN,
        PLAIN,
        Modifier::BOLD,
        Modifier::DIM,
        Modifier::REVERSED,
        Modifier::ITALIC.union(Modifier::UNDERLINED),
    ],
};
pub const ASCII: Materials = Materials {
    symbols: &["#", "o", " ", " "],
    ..PIXELS
};
pub const COLORLESS: Materials = Materials {
    colors: &[Color::Reset],
    ..ANYTHING
};

pub fn scatter(picture: &mut Buffer, share: f64, materials: &Materials, random: &mut Random) {
    for cell in &mut picture.content {
        if random.random_bool(share) {
            *cell = Cell::new(materials.symbols.choose(random).unwrap());
            cell.fg = *materials.colors.choose(random).unwrap();
            cell.bg = *materials.colors.choose(random).unwrap();
            cell.modifier = *materials.attributes.choose(random).unwrap();
        }
    }
}

/// Moves all but the first and last rows, as a camera does. What goes off one side comes on the other.
pub fn pan(picture: &mut Buffer, right: isize, down: isize) {
    let width = usize::from(picture.area.width);
    let end = picture.content.len().saturating_sub(width);
    if let Some(world @ [_, ..]) = picture.content.get_mut(width..end) {
        world
            .rotate_left((right + down * width as isize).rem_euclid(world.len() as isize) as usize);
    }
}

/// Makes the next frame: perhaps a pan, and then changes to none, a few or most of the cells.
pub fn stir(picture: &mut Buffer, materials: &Materials, random: &mut Random) {
    if random.random() {
        let (right, down) = (
            random.random_range(-3..=3_i8),
            random.random_range(-2..=2_i8),
        );
        pan(picture, right.into(), down.into());
    }
    // As sprites do, short slices of rows step sideways.
    for row in picture.content.chunks_mut(picture.area.width.into()) {
        let (left, length) = (
            random.random_range(0..row.len()),
            random.random_range(3..12),
        );
        if let Some(slice) = row.get_mut(left..left + length) {
            slice.rotate_left(*[0, 0, 1, 2, length - 1, length - 2].choose(random).unwrap());
        }
    }
    let share = *[0.0, 0.02, 0.1, 0.7].choose(random).unwrap();
    scatter(picture, share, materials, random);
}
