//! What each thing on the screen is painted with, in every theme and depth.

use std::ops::Index;

use enum_map::EnumMap;

use super::aftermath::FLASH_GAP;
use super::colour::{self, Named, capped};
use super::role::{BRIGHTEST_GROUND, FAINTEST, Role, recipe, recoloured, themed};
use super::{Depth, Look};
use crate::content::{Level, Seconds, VentStage, Vents};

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

    /// Whether it is brighter than any ground, so that what lies on it is hard to make out.
    pub fn is_bright(self) -> bool {
        colour::luminance(self.colour) > BRIGHTEST_GROUND
    }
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

    /// What a colour of a body turns to when the body is struck. Its darkest lines stay.
    pub fn struck(&self, colour: u8) -> u8 {
        match self.look.depth {
            _ if colour::luminance(colour) < colour::luminance(FAINTEST) => colour,
            Depth::Full => colour::paler(colour, 0.6),
            _ => Named::White as u8,
        }
    }

    /// What a colour of the hero turns to while their fan is down.
    pub fn drained(&self, colour: u8) -> u8 {
        match self.look.depth {
            Depth::Full => colour::greyed(colour),
            _ => Named::Silver as u8,
        }
    }

    /// Makes the hazard show what the vents are doing.
    pub fn stoke(&mut self, vents: &Vents, tick: u64) {
        let cycle = vents.rest.0 + vents.warn.0 + vents.erupt.0;
        let is_strobe = Seconds(cycle).ticks() < FLASH_GAP;
        let stage = if is_strobe {
            VentStage::Erupting
        } else {
            vents.stage(tick)
        };
        [self.roles[Role::Hazard], self.roles[Role::HazardMark]] = match stage {
            VentStage::Quiet => self.hazard,
            VentStage::Warning => [self.hazard[0], self[Role::Glow]],
            VentStage::Erupting => [self[Role::Blaze], self[Role::Cinder]],
        };
    }

    fn legible(&self, colour: u8) -> u8 {
        match self.look.depth {
            _ if !self.look.ascii => colour,
            Depth::Full if colour::luminance(colour) < DIMMEST_LETTER => colour::paler(colour, 0.2),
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

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;
    use crate::content::Palette;
    use crate::view::Theme;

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
