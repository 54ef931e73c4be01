//! What each thing on the screen is painted with, in every theme and depth.

use std::ops::Index;

use enum_map::{Enum, EnumMap};

use super::colour::{self, Named, capped, darker};
use super::{Depth, Look, Theme};
use crate::content::{Hazard, Level, Palette, Trees, VentStage};

/// Nothing that a shot flies over is brighter, so that every hostile shot has a contrast of 3:1.
const BRIGHTEST_GROUND: f32 = 0.107;
/// A thin letter needs to be at least this bright to be seen.
const DIMMEST_LETTER: f32 = 0.1;

/// What a pixel is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub(super) struct Paint {
    /// Its number in the palette.
    pub colour: u8,
    /// What stands for it where a cell is one character, or [`Self::SOLID`].
    pub letter: u8,
    pub layer: Layer,
}

impl Paint {
    /// The letter of a pixel that is a block even without colour.
    pub const SOLID: u8 = 0;
}

/// Which of its two pixels a cell shows, where it can show only one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    #[default]
    Ground,
    Mark,
    Wall,
    Body,
    /// The hero and hostile shots. They are bold, and show through text.
    Vital,
}

/// What cells are made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Medium {
    /// Two coloured pixels.
    #[default]
    Pixels,
    /// Blocks for bodies, and a letter for all else, since there is no colour to tell them apart.
    Silhouettes,
    /// One ASCII character.
    Letters,
}

impl Medium {
    pub fn of(look: &Look) -> Self {
        match look.depth {
            _ if look.ascii => Self::Letters,
            Depth::None => Self::Silhouettes,
            _ => Self::Pixels,
        }
    }
}

/// What a pixel is part of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Enum)]
pub(super) enum Role {
    Void,
    #[default]
    Ground,
    Speck,
    Grit,
    Shadow,
    Paving,
    Joint,
    Tuft,
    Water,
    Ripple,
    Hazard,
    HazardMark,
    WallTop,
    Rubble,
    WallFace,
    Mortar,
    Ledge,
    Crack,
    Thicket,
    Plant,
    Leaf,
    Gate,
    GateBar,
    ZoneEdge,
    Ward,
    WardFlash,
    Warning,
    Imminent,
    Danger,
    Strike,
    Shot,
    ShotGlint,
    Heavy,
    Spent,
    HeroShot,
    HeroTrail,
    Wind,
    Rib,
    Rim,
    Flash,
    Steel,
    Health,
    BarEmpty,
    Frost,
    Ember,
    Pointer,
    Charted,
}

/// The paint of every role, for one look and one level.
#[derive(Clone, Debug, Default)]
pub(super) struct Paints {
    look: Look,
    roles: EnumMap<Role, Paint>,
    /// The body and the marks of the hazard while it is quiet.
    hazard: [Paint; 2],
}

impl Paints {
    pub fn new(look: Look, level: &Level) -> Self {
        let palette = themed(&level.palette, look.theme);
        let mut paints = Self {
            look,
            ..Self::default()
        };
        paints.roles = EnumMap::from_fn(|role| {
            let (colour, named, letter, layer) = recipe(role, &palette, &level.hazard);
            let (colour, named) = recoloured(role, look.theme, &palette).unwrap_or((colour, named));
            let ceiling = if layer == Layer::Ground {
                BRIGHTEST_GROUND
            } else {
                1.0
            };
            let colour = match look.depth {
                Depth::Full => capped(colour, ceiling),
                _ => named as u8,
            };
            let is_blank = letter == b' ';
            Paint {
                colour: if is_blank {
                    colour
                } else {
                    paints.legible(colour)
                },
                letter,
                layer,
            }
        });
        paints.hazard = [paints[Role::Hazard], paints[Role::HazardMark]];
        paints
    }

    pub fn look(&self) -> &Look {
        &self.look
    }

    /// The paint for a colour that a file gives.
    pub fn body(&self, colour: u8, letter: u8) -> Paint {
        let colour = match self.look.depth {
            Depth::Full => capped(colour, 1.0),
            _ => colour::named(colour) as u8,
        };
        Paint {
            colour: self.legible(colour),
            letter,
            layer: Layer::Body,
        }
    }

    /// Makes the hazard show what the vents are doing.
    pub fn stoke(&mut self, stage: VentStage) {
        [self.roles[Role::Hazard], self.roles[Role::HazardMark]] = match stage {
            VentStage::Quiet => self.hazard,
            VentStage::Warning => [self[Role::Warning], self[Role::Danger]],
            VentStage::Erupting => [self[Role::Danger], self[Role::Strike]],
        };
    }

    fn legible(&self, colour: u8) -> u8 {
        match self.look.depth {
            _ if !self.look.ascii => colour,
            Depth::Full if colour::luminance(colour) < DIMMEST_LETTER => {
                colour::shaded(colour, 1.9)
            }
            Depth::Sixteen if colour == Named::Black as u8 => Named::Grey as u8,
            Depth::Sixteen if colour == Named::Blue as u8 => Named::Sky as u8,
            _ => colour,
        }
    }
}

impl Index<Role> for Paints {
    type Output = Paint;

    fn index(&self, role: Role) -> &Paint {
        &self.roles[role]
    }
}

fn themed(palette: &Palette, theme: Theme) -> Palette {
    let mut palette = palette.clone();
    if palette.trees == Trees::Pillars {
        palette.leaf = palette.ledge;
    }
    match theme {
        Theme::Standard => {}
        Theme::ColourBlind => {
            let Palette {
                plant,
                leaf,
                wall,
                ledge,
                paving,
                ground,
                ..
            } = &mut palette;
            for colour in [plant, leaf, wall, ledge, paving, ground] {
                *colour = colour::greyed(*colour);
            }
            palette.hazard = 54;
        }
        Theme::HighContrast => {
            (palette.ground, palette.paving, palette.wall, palette.ledge) = (16, 16, 240, 248);
        }
    }
    palette
}

/// What a theme paints otherwise.
fn recoloured(role: Role, theme: Theme, palette: &Palette) -> Option<(u8, Named)> {
    Some(match (theme, role) {
        (Theme::ColourBlind, Role::Warning) => (58, Named::Red),
        (Theme::ColourBlind, Role::Imminent) => (94, Named::Rose),
        (Theme::ColourBlind, Role::Danger) => (172, Named::Brown),
        (Theme::ColourBlind, Role::Shot) => (226, Named::Yellow),
        (Theme::ColourBlind, Role::Heavy) => (223, Named::Yellow),
        (Theme::ColourBlind, Role::Wind) => (19, Named::Blue),
        (Theme::ColourBlind, Role::Rib | Role::HeroTrail) => (26, Named::Sky),
        (Theme::ColourBlind, Role::HeroShot | Role::Health) => (39, Named::Sky),
        (Theme::HighContrast, Role::Tuft) => (palette.ground, Named::Black),
        (Theme::HighContrast, Role::Speck) => (236, Named::Grey),
        (Theme::HighContrast, Role::Shot) => (220, Named::Yellow),
        (Theme::HighContrast, Role::ZoneEdge) => (104, Named::Purple),
        _ => return None,
    })
}

/// A role's colour of 256, its colour of 16, its letter and its layer.
fn recipe(role: Role, palette: &Palette, hazard: &Hazard) -> (u8, Named, u8, Layer) {
    use Layer::{Body, Ground, Mark, Vital, Wall};
    use Named::*;
    let on_ground = |colour| capped(colour, BRIGHTEST_GROUND);
    match role {
        Role::Void => (16, Black, b' ', Ground),
        Role::Ground => (palette.ground, Black, b' ', Ground),
        Role::Speck => (palette.paving, Grey, b'.', Ground),
        Role::Grit | Role::Paving => (palette.paving, Black, b' ', Ground),
        Role::Joint => (palette.ground, Black, b' ', Ground),
        Role::Shadow => (darker(on_ground(palette.ground)), Black, b' ', Ground),
        Role::Tuft => (palette.plant, Black, b',', Ground),
        Role::Water => (palette.water, Blue, b'~', Ground),
        Role::Ripple => (accent(on_ground(palette.water)), Black, b'~', Ground),
        Role::Hazard => (palette.hazard, Black, b' ', Ground),
        Role::HazardMark => {
            let (named, letter) = hazard_mark(hazard);
            (accent(on_ground(palette.hazard)), named, letter, Ground)
        }
        Role::WallTop => (darker(palette.wall), Black, b'#', Wall),
        Role::Rubble | Role::WallFace => (palette.wall, Grey, b'#', Wall),
        Role::Mortar => (darker(palette.wall), Black, b'#', Wall),
        Role::Ledge => (palette.ledge, Grey, b'#', Wall),
        Role::Crack => (16, Brown, b'%', Body),
        Role::Thicket => (darker(darker(palette.wall)), Black, b'T', Wall),
        Role::Plant => (palette.plant, Green, b'T', Wall),
        Role::Leaf => (palette.leaf, Grey, b'T', Wall),
        Role::Gate => (54, Black, b'X', Wall),
        Role::GateBar => (98, Purple, b'X', Wall),
        Role::ZoneEdge => (60, Purple, b'\'', Mark),
        Role::Ward => (135, Pink, b'"', Mark),
        Role::WardFlash => (189, White, b'*', Mark),
        Role::Warning => (88, Red, b':', Mark),
        Role::Imminent => (124, Rose, b';', Mark),
        Role::Danger => (196, Rose, b'!', Mark),
        Role::Strike => (224, White, b'%', Mark),
        Role::Shot => (214, Yellow, b'o', Vital),
        Role::ShotGlint => (229, Yellow, b'o', Vital),
        Role::Heavy => (213, Yellow, b'O', Vital),
        Role::Spent => (239, Grey, b'.', Mark),
        Role::HeroShot => (51, Cyan, b'+', Body),
        Role::HeroTrail => (31, Teal, b'-', Mark),
        Role::Wind => (23, Blue, b'/', Mark),
        Role::Rib => (30, Teal, b'/', Mark),
        Role::Rim => (123, Cyan, b'*', Mark),
        Role::Flash => (231, White, b'*', Body),
        Role::Steel => (152, Silver, b'=', Body),
        Role::Health => (71, Lime, b'=', Body),
        Role::BarEmpty => (238, Grey, b'-', Body),
        Role::Frost => (111, Sky, b'~', Body),
        Role::Ember => (166, Red, b'^', Body),
        Role::Pointer => (121, Lime, b'>', Body),
        Role::Charted => (236, Black, b'.', Ground),
    }
}

/// A second colour for a pattern on the ground: lighter if there is room for that.
fn accent(colour: u8) -> u8 {
    match capped(colour::shaded(colour, 1.5), BRIGHTEST_GROUND) {
        lighter if colour::luminance(lighter) > colour::luminance(colour) * 1.5 => lighter,
        _ => darker(colour),
    }
}

fn hazard_mark(hazard: &Hazard) -> (Named, u8) {
    match hazard {
        Hazard::Mire(_) => (Named::Purple, b'_'),
        Hazard::Ice(_) => (Named::Grey, b'`'),
        Hazard::Vents(_) => (Named::Grey, b'^'),
        Hazard::Current(current) => {
            let arrow = match super::compass(current.flow).to_array() {
                [1, _] => b'>',
                [-1, _] => b'<',
                [_, 1] => b'v',
                _ => b'^',
            };
            (Named::Grey, arrow)
        }
    }
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;

    #[test]
    fn hostile_shots_keep_three_to_one_on_the_ground_of_any_palette() {
        for colour in 0..=u8::MAX {
            let (ground, paving, plant, water, hazard) = (colour, colour, colour, colour, colour);
            let palette = Palette {
                ground,
                paving,
                plant,
                water,
                hazard,
                ..Palette::default()
            };
            let level = Level {
                palette,
                ..Level::default()
            };
            for theme in Theme::iter() {
                let paints = Paints::new(
                    Look {
                        theme,
                        ..Look::default()
                    },
                    &level,
                );
                let grounds = paints
                    .roles
                    .values()
                    .filter(|paint| paint.layer == Layer::Ground);
                for under in grounds.chain([&paints[Role::Warning], &paints[Role::Imminent]]) {
                    for shot in [Role::Shot, Role::ShotGlint, Role::Heavy] {
                        let [light, dark] = [paints[shot], *under]
                            .map(|paint| colour::luminance(paint.colour) + 0.05);
                        assert!(light / dark >= 3.0, "{shot:?} on {under:?}, {theme}");
                    }
                }
            }
        }
    }
}
