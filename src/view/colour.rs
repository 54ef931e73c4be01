//! The 256-colour palette as light: how bright a colour is, and which others are like it.

use std::sync::LazyLock;

use glam::Vec3;
use ratatui::style::Color;

/// The first colour that a terminal's theme leaves alone.
const FIRST_FIXED: u8 = 16;
const FIRST_GREY: u8 = 232;
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

/// The sixteen colours that every colour terminal has, in the order of their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Named {
    Black,
    Red,
    Green,
    Brown,
    Blue,
    Purple,
    Teal,
    Silver,
    Grey,
    Rose,
    Lime,
    Yellow,
    Sky,
    Pink,
    Cyan,
    White,
}

/// Each named colour, with its red, green and blue in xterm.
const NAMED: [(Color, [u8; 3]); 16] = [
    (Color::Black, [0, 0, 0]),
    (Color::Red, [205, 0, 0]),
    (Color::Green, [0, 205, 0]),
    (Color::Yellow, [205, 205, 0]),
    (Color::Blue, [0, 0, 238]),
    (Color::Magenta, [205, 0, 205]),
    (Color::Cyan, [0, 205, 205]),
    (Color::Gray, [229, 229, 229]),
    (Color::DarkGray, [127, 127, 127]),
    (Color::LightRed, [255, 0, 0]),
    (Color::LightGreen, [0, 255, 0]),
    (Color::LightYellow, [255, 255, 0]),
    (Color::LightBlue, [92, 92, 255]),
    (Color::LightMagenta, [255, 0, 255]),
    (Color::LightCyan, [0, 255, 255]),
    (Color::White, [255, 255, 255]),
];

/// The colour with a number: one of the named ones below 16.
#[inline]
pub(super) fn numbered(colour: u8) -> Color {
    /// A table, since this is asked twice for each cell of a frame.
    static COLOURS: [Color; 256] = {
        let (mut colours, mut number) = ([Color::Reset; 256], 0);
        while number < colours.len() {
            colours[number] = match number < NAMED.len() {
                true => NAMED[number].0,
                false => Color::Indexed(number as u8),
            };
            number += 1;
        }
        colours
    };
    COLOURS[usize::from(colour)]
}

/// Red, green and blue, from 0 to 255.
fn channels(colour: u8) -> Vec3 {
    let levels = match colour {
        ..FIRST_FIXED => NAMED[usize::from(colour)].1,
        FIRST_GREY.. => [8 + 10 * (colour - FIRST_GREY); 3],
        _ => [36, 6, 1].map(|place| CUBE_LEVELS[usize::from((colour - FIRST_FIXED) / place % 6)]),
    };
    Vec3::from_array(levels.map(f32::from))
}

/// Relative luminance as WCAG defines it, from 0 to 1.
pub(super) fn luminance(colour: u8) -> f32 {
    static LUMINANCE: LazyLock<[f32; 256]> = LazyLock::new(|| {
        let linear = |level: f32| match level / 255.0 {
            share if share <= 0.04045 => share / 12.92,
            share => libm::powf((share + 0.055) / 1.055, 2.4),
        };
        let weights = Vec3::new(0.2126, 0.7152, 0.0722);
        std::array::from_fn(|colour| channels(colour as u8).map(linear).dot(weights))
    });
    LUMINANCE[usize::from(colour)]
}

fn nearest(wanted: Vec3, among: impl Iterator<Item = u8>) -> u8 {
    // Hue counts for more than brightness, or every dark colour would come out grey.
    let distance = |colour: &u8| {
        let error = channels(*colour) - wanted;
        let tint = error - error.element_sum() / 3.0;
        (error.length_squared() + tint.length_squared()) as u32
    };
    among.min_by_key(distance).unwrap_or(FIRST_FIXED)
}

/// The nearest colour that no terminal theme changes, and that is no brighter than `ceiling`.
pub(super) fn capped(colour: u8, ceiling: f32) -> u8 {
    let allowed = |&colour: &u8| colour >= FIRST_FIXED && luminance(colour) <= ceiling;
    if allowed(&colour) {
        return colour;
    }
    nearest(channels(colour), (FIRST_FIXED..=u8::MAX).filter(allowed))
}

/// The nearest colour to `share` of the brightness of this one.
pub(super) fn shaded(colour: u8, share: f32) -> u8 {
    nearest(channels(colour) * share, FIRST_FIXED..=u8::MAX)
}

/// The colour that is `share` of the way to white.
pub(super) fn paler(colour: u8, share: f32) -> u8 {
    let level =
        |level: f32| CUBE_LEVELS.partition_point(|&step| f32::from(step) + 20.0 < level) as u8;
    let [red, green, blue] = channels(colour)
        .lerp(Vec3::splat(255.0), share)
        .to_array()
        .map(level);
    FIRST_FIXED + red * 36 + green * 6 + blue
}

/// A colour of the same family that is plainly darker.
pub(super) fn darker(colour: u8) -> u8 {
    let is_darker = |&other: &u8| luminance(other) < luminance(colour) * 0.7;
    nearest(
        channels(colour) * 0.62,
        (FIRST_FIXED..=u8::MAX).filter(is_darker),
    )
}

/// A colour with its channels in another order, to tell like things apart. No order turns blue
/// into the amber or the pink of hostile shots.
pub(super) fn variant(colour: u8, index: usize) -> u8 {
    const PLACES: [[u8; 3]; 3] = [[36, 6, 1], [36, 1, 6], [6, 36, 1]];
    if !(FIRST_FIXED..FIRST_GREY).contains(&colour) {
        return colour;
    }
    let levels = PLACES[0].map(|place| (colour - FIRST_FIXED) / place % 6);
    let moved = levels.into_iter().zip(PLACES[index % PLACES.len()]);
    FIRST_FIXED + moved.map(|(level, place)| level * place).sum::<u8>()
}

/// The grey that is as bright.
pub(super) fn greyed(colour: u8) -> u8 {
    let gap = |grey: &u8| ((luminance(*grey) - luminance(colour)).abs() * 1e6) as u32;
    (FIRST_GREY..=u8::MAX).min_by_key(gap).unwrap_or(FIRST_GREY)
}

/// The named colour of the same hue. It is never a yellow, which hostile shots keep.
pub(super) fn named(colour: u8) -> Named {
    use Named::*;
    let light = channels(colour);
    let (least, most) = (light.min_element(), light.max_element());
    if most - least < 45.0 || least > 170.0 {
        return match most as u8 {
            ..40 => Black,
            40..150 => Grey,
            150..225 => Silver,
            _ => White,
        };
    }
    let strong = light.to_array().map(|level| level > least.midpoint(most));
    let [dark, bright] = match strong {
        [true, false, false] => [Red, Rose],
        [false, true, false] => [Green, Lime],
        [true, true, _] => [Grey, Silver],
        [true, _, true] => [Purple, Pink],
        [_, true, true] => [Teal, Cyan],
        _ => [Blue, Sky],
    };
    if least + most > 260.0 { bright } else { dark }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn luminance_matches_the_published_figures() {
        for (colour, wanted) in [(16, 0.0), (231, 1.0), (196, 0.2126), (244, 0.2159)] {
            assert!((luminance(colour) - wanted).abs() < 1e-3, "{colour}");
        }
    }

    #[test]
    fn a_capped_colour_keeps_its_hue() {
        assert_eq!(capped(46, 0.1), 22, "green");
        assert_eq!(capped(231, 0.1), 240, "white");
        assert_eq!(capped(Named::Rose as u8, 1.0), 196);
    }

    #[test]
    fn sixteen_colours_keep_the_hue() {
        let wanted = [Named::Green, Named::Sky, Named::Silver, Named::Grey];
        assert_eq!([28, 69, 227, 240].map(named), wanted);
    }
}
