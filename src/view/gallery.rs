//! The picture of each thing on a floor, with one for what has none, and portraits for menus.

use enum_map::EnumMap;
use glam::IVec2;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::canvas::{Canvas, Lens};
use super::paint::Paints;
use super::picture::{Picture, Pose, WIDEST, main_colour};
use super::{Look, colour};
use crate::content::{Level, Prop, Sprite};
use crate::sim::World;

/// The colours of kinds that have no sprite, in turn.
const PLAIN_COLOURS: [u8; 6] = [69, 133, 107, 174, 146, 73];
/// A portrait is enlarged until it is about this many pixels high.
const PORTRAIT: i32 = 14;

/// The pictures of everything on one floor.
#[derive(Clone, Debug, Default)]
pub(super) struct Gallery {
    pub hero: Picture,
    /// By kind.
    pub enemies: Vec<Picture>,
    /// By index.
    pub items: Vec<Picture>,
    pub props: EnumMap<Prop, Picture>,
}

impl Gallery {
    pub fn new(world: &World, paints: &Paints) -> Self {
        let kinds = world
            .level
            .enemies
            .iter()
            .zip(PLAIN_COLOURS.into_iter().cycle());
        let enemies = kinds.map(|((id, kind), colour)| {
            // An O would pass for a heavy shot, a T for a tree and an X for a gate.
            let mut letters = id.chars().map(|letter| letter.to_ascii_uppercase());
            let letter =
                letters.find(|letter| letter.is_ascii_alphabetic() && !"OTX".contains(*letter));
            or_plain(
                &kind.sprite,
                paints,
                kind.radius,
                colour,
                letter.unwrap_or('&'),
            )
        });
        let items = world.level.items.values().enumerate().map(|(index, item)| {
            let mut sprite = item.picture();
            // Items that share the picture of their class are told apart by its hue.
            if item.sprite.colours.is_empty() {
                let colours = sprite.colours.values_mut();
                colours.for_each(|shared| *shared = colour::variant(*shared, index));
            }
            Picture::of(&sprite, paints).unwrap_or_default()
        });
        Self {
            hero: or_plain(&world.hero_kind.sprite, paints, 0.5, 195, '@'),
            enemies: enemies.collect(),
            items: items.collect(),
            props: EnumMap::from_fn(|prop: Prop| {
                Picture::of(prop.sprite(), paints).unwrap_or_default()
            }),
        }
    }
}

/// A sprite's picture, or else a round spirit of a radius, or in ASCII a patch of its letter.
fn or_plain(sprite: &Sprite, paints: &Paints, radius: f32, colour: u8, letter: char) -> Picture {
    Picture::of(sprite, paints)
        .or_else(|| {
            Picture::of(
                &plain(radius, main_colour(sprite).unwrap_or(colour), letter),
                paints,
            )
        })
        .unwrap_or_default()
}

/// The sprite of what has none: a ball with eyes.
fn plain(radius: f32, colour: u8, letter: char) -> Sprite {
    let side = ((radius * 2.0).round() as i32).clamp(1, WIDEST as i32 - 2);
    let draw = |size: IVec2, symbol: &dyn Fn(IVec2) -> char| {
        let is_inside = |at: IVec2| ((at.as_vec2() + 0.5) / size.as_vec2() - 0.5).length() < 0.53;
        let pixel = |at| if is_inside(at) { symbol(at) } else { '.' };
        let row = |y| {
            (0..size.x)
                .map(move |x| pixel(IVec2::new(x, y)))
                .chain(['\n'])
        };
        (0..size.y).flat_map(row).collect::<String>()
    };
    let ball = side.max(3) + 2;
    let is_eye =
        |at: IVec2| at.y == ball * 2 / 5 && [at.x, ball - 1 - at.x].contains(&(ball * 3 / 10));
    let shade = |at: IVec2| match at.y {
        _ if is_eye(at) => 'e',
        y if y >= ball * 4 / 5 => 's',
        _ => 'b',
    };
    Sprite {
        frames: vec![draw(IVec2::splat(ball), &shade)],
        colours: [('b', colour), ('s', colour::darker(colour)), ('e', 16)].into(),
        ascii: draw(IVec2::new(side, (side / 2).max(1)), &|_| letter),
    }
}

fn portrait(sprite: &Sprite, look: &Look) -> (Picture, Paints) {
    let paints = Paints::new(*look, &Level::default());
    let picture = or_plain(sprite, &paints, 1.5, PLAIN_COLOURS[0], '&');
    (picture, paints)
}

/// The cells that a sprite's portrait would like.
pub fn sprite_size(sprite: &Sprite, look: &Look) -> Size {
    let (picture, _) = portrait(sprite, look);
    let zoom = look.pick((PORTRAIT / picture.size.y.max(1)).clamp(1, 2), 1);
    let size = (picture.size * zoom).as_u16vec2();
    Size::new(size.x, size.y.div_ceil(2))
}

/// Draws a sprite's portrait in the middle of an area, as large as fits, on the background of text.
pub fn draw_sprite(sprite: &Sprite, look: &Look, area: Rect, buffer: &mut Buffer) {
    let (picture, paints) = portrait(sprite, look);
    let mut lens = Lens {
        area: area.intersection(buffer.area),
        ..Lens::default()
    };
    let fitting = (lens.size() / picture.size.max(IVec2::ONE)).min_element();
    lens.zoom = look.pick(fitting.max(1), 1);
    let mut canvas = Canvas::default();
    canvas.begin(lens, &paints, std::iter::empty());
    picture.stamp(&mut canvas, &paints, lens.view().centre(), Pose::default());
    canvas.print(buffer);
}
