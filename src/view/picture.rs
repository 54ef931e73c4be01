//! Sprites, made ready to draw in one look.

use glam::{IVec2, Vec2};

use super::canvas::{Canvas, Lens};
use super::colour;
use super::look::stand_in;
use super::paint::{Layer, Medium, Paint, Paints};
use super::role::Role;
use super::shapes::noise;
use crate::content::{Sprite, drawn_rows};

/// No more of a sprite is drawn than this many characters each way, and this many frames.
pub(super) const WIDEST: usize = 64;
const MOST_FRAMES: usize = 16;
/// The colour of a character that a sprite gives none for.
const UNCOLOURED: u8 = 250;
/// Without colour, a pixel that is darker than this is a hole in the silhouette.
const DARKEST_BLOCK: f32 = 0.06;

/// The frames of a sprite, pixel by pixel. A letter fills two pixels, one over the other.
#[derive(Clone, Debug, Default)]
pub(super) struct Picture {
    pub size: IVec2,
    pixels: Vec<Option<Paint>>,
}

/// How a picture is drawn this time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pose {
    /// The frame, counting on past the last.
    pub frame: u64,
    pub mirrored: bool,
    pub tone: Tone,
    /// The share of its pixels that are missing.
    pub faded: f32,
    /// Whether it shows through text.
    pub vital: bool,
}

/// What becomes of a picture's colours.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Tone {
    #[default]
    Own,
    /// Pale from a blow.
    Struck,
    /// Grey, and as bright as before.
    Drained,
    /// All the colour of one role.
    Flat(Role),
}

impl Picture {
    /// A sprite's picture, if it has one for the look.
    pub fn of(sprite: &Sprite, paints: &Paints) -> Option<Self> {
        let colour_of = |symbol| sprite.colours.get(&symbol).copied().unwrap_or(UNCOLOURED);
        match Medium::of(paints.look()) {
            Medium::Letters => {
                let colour = main_colour(sprite).unwrap_or(UNCOLOURED);
                let frames = std::slice::from_ref(&sprite.ascii);
                Self::drawn(frames, 2, |symbol| {
                    Some(paints.body(colour, stand_in(symbol) as u8))
                })
            }
            medium => Self::drawn(&sprite.frames, 1, |symbol| {
                let colour = colour_of(symbol);
                let shows = medium == Medium::Pixels || colour::luminance(colour) >= DARKEST_BLOCK;
                shows.then(|| paints.body(colour, Paint::SOLID))
            }),
        }
    }

    /// From drawings in which each character is `height` pixels high.
    fn drawn(
        frames: &[String],
        height: usize,
        paint: impl Fn(char) -> Option<Paint>,
    ) -> Option<Self> {
        let frames = frames
            .iter()
            .take(MOST_FRAMES)
            .map(|frame| drawn_rows(frame).take(WIDEST));
        let rows = frames.clone().map(Iterator::count).max()?;
        let columns = frames
            .clone()
            .flatten()
            .map(|row| row.chars().take(WIDEST).count())
            .max()?;
        let mut pixels = Vec::new();
        for frame in frames {
            for row in frame.chain(std::iter::repeat("")).take(rows) {
                let symbols = row.chars().chain(std::iter::repeat('.')).take(columns);
                let row = symbols.map(|symbol| {
                    Some(symbol)
                        .filter(|symbol| !". ".contains(*symbol))
                        .and_then(&paint)
                });
                pixels.extend(std::iter::repeat_n(row, height).flatten());
            }
        }
        let size = IVec2::new(columns as i32, (rows * height) as i32);
        pixels
            .iter()
            .any(Option::is_some)
            .then_some(Self { size, pixels })
    }

    pub fn frames(&self) -> u64 {
        (self.pixels.len() / (self.size.element_product() as usize).max(1)) as u64
    }

    /// Its size in units, halved.
    pub fn half(&self) -> Vec2 {
        self.size.as_vec2() / 2.0
    }

    /// Draws it centred on a point.
    pub fn stamp(&self, canvas: &mut Canvas, paints: &Paints, at: Vec2, pose: Pose) {
        let (lens, medium) = (canvas.lens, canvas.medium);
        self.each_unit(lens, medium, at, pose, |corner, mut paint| {
            paint.colour = match pose.tone {
                Tone::Own => paint.colour,
                Tone::Struck => paints.struck(paint.colour),
                Tone::Drained => paints.drained(paint.colour),
                Tone::Flat(role) => paints[role].colour,
            };
            if pose.mirrored && medium == Medium::Letters {
                paint.letter = mirror(paint.letter);
            }
            if pose.vital {
                paint.layer = Layer::Vital;
            }
            canvas.block(corner, IVec2::splat(lens.zoom), paint);
        });
    }

    /// Draws a line one pixel wide round where [`stamp`](Self::stamp) would draw, over the paints
    /// that pass a test.
    pub fn outline(
        &self,
        canvas: &mut Canvas,
        at: Vec2,
        pose: Pose,
        paint: Paint,
        over: impl Fn(Paint) -> bool,
    ) {
        let (lens, medium) = (canvas.lens, canvas.medium);
        self.each_unit(lens, medium, at, pose, |corner, _| {
            for along in 0..lens.zoom {
                for (x, y) in [
                    (along, -1),
                    (along, lens.zoom),
                    (-1, along),
                    (lens.zoom, along),
                ] {
                    canvas.plot_over(corner + IVec2::new(x, y), paint, &over);
                }
            }
        });
    }

    /// Gives the top left pixel and the paint of each unit that a pose shows.
    fn each_unit(
        &self,
        lens: Lens,
        medium: Medium,
        at: Vec2,
        pose: Pose,
        mut visit: impl FnMut(IVec2, Paint),
    ) {
        let mut corner = lens.corner(at, self.size * lens.zoom);
        if medium == Medium::Letters {
            corner.y = (lens.pixel(at).y & !1) - (self.size.y * lens.zoom / 4 * 2);
        }
        let mut index =
            (pose.frame % self.frames().max(1)) as usize * self.size.element_product() as usize;
        for y in 0..self.size.y {
            for x in 0..self.size.x {
                let place = IVec2::new(
                    if pose.mirrored {
                        self.size.x - 1 - x
                    } else {
                        x
                    },
                    y,
                );
                let is_faded =
                    || pose.faded > 0.0 && (noise(place) % 64) as f32 / 64.0 < pose.faded;
                if let Some(paint) = self.pixels[index].filter(|_| !is_faded()) {
                    visit(corner + place * lens.zoom, paint);
                }
                index += 1;
            }
        }
    }
}

fn mirror(letter: u8) -> u8 {
    const PAIRS: &[u8] = br"()<>[]{}/\";
    let index = PAIRS.iter().position(|&other| other == letter);
    index.map_or(letter, |index| PAIRS[index ^ 1])
}

/// The colour that stands out most in a sprite's first frame.
pub(super) fn main_colour(sprite: &Sprite) -> Option<u8> {
    let weight = |symbol: char, colour: u8| {
        let pixels = sprite
            .frames
            .first()
            .map_or(1, |frame| frame.matches(symbol).count());
        (pixels as f32 * colour::luminance(colour).min(0.3) * 1e3) as u32
    };
    let colours = sprite.colours.iter().take(WIDEST);
    colours
        .max_by_key(|&(&symbol, &colour)| weight(symbol, colour))
        .map(|(_, &colour)| colour)
}
