//! Each part of the picture, with its colours and its letter.
//!
//! The ground is dark, the hero's things are cool, warnings are red, and the brightest warm
//! colours belong to hostile shots alone.

use enum_map::Enum;

use super::Theme;
use super::colour::{self, Named, capped, darker};
use super::paint::Layer;
use crate::content::{Hazard, Palette, Trees};

/// Nothing that a shot flies over is brighter, so that every hostile shot has a contrast of 3:1.
pub(super) const BRIGHTEST_GROUND: f32 = 0.107;
/// The top of a wall can fill half the screen, so it is no brighter than this.
const BRIGHTEST_ROCK: f32 = 0.035;
/// The darkest grey that can be seen on black.
pub(super) const FAINTEST: u8 = 236;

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
    Shore,
    Bank,
    Hazard,
    HazardMark,
    Glow,
    Blaze,
    Cinder,
    WallTop,
    Rubble,
    WallFace,
    Mortar,
    Ledge,
    Crack,
    Thicket,
    Understory,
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
    Recovery,
    Strain,
    Flash,
    Steel,
    Mirror,
    Health,
    BossHealth,
    BossWounds,
    BarEmpty,
    Frost,
    Ember,
    Pointer,
    Charted,
}

/// A level's colours, as a theme has them.
pub(super) fn themed(palette: &Palette, theme: Theme) -> Palette {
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
pub(super) fn recoloured(role: Role, theme: Theme, palette: &Palette) -> Option<(u8, Named)> {
    Some(match (theme, role) {
        (Theme::ColourBlind, Role::Cinder) => (234, Named::Black),
        (Theme::ColourBlind, Role::Warning | Role::Glow | Role::Blaze) => (58, Named::Red),
        (Theme::ColourBlind, Role::Imminent) => (94, Named::Rose),
        (Theme::ColourBlind, Role::Danger | Role::BossHealth) => (172, Named::Brown),
        (Theme::ColourBlind, Role::BossWounds) => (58, Named::Black),
        (Theme::ColourBlind, Role::Shot) => (226, Named::Yellow),
        (Theme::ColourBlind, Role::Heavy) => (223, Named::Yellow),
        (Theme::ColourBlind, Role::Wind) => (19, Named::Blue),
        (Theme::ColourBlind, Role::Rib | Role::HeroTrail | Role::Recovery) => (26, Named::Sky),
        (Theme::ColourBlind, Role::HeroShot | Role::Health) => (39, Named::Sky),
        (Theme::HighContrast, Role::Tuft | Role::Joint) => (palette.ground, Named::Black),
        (Theme::HighContrast, Role::Speck) => (236, Named::Grey),
        (Theme::HighContrast, Role::Shot) => (220, Named::Yellow),
        (Theme::HighContrast, Role::ZoneEdge) => (104, Named::Purple),
        _ => return None,
    })
}

/// A role's colour of 256, its colour of 16, its letter and its layer.
pub(super) fn recipe(role: Role, palette: &Palette, hazard: &Hazard) -> (u8, Named, u8, Layer) {
    use Layer::{Body, Ground, Mark, Vital, Wall};
    use Named::*;
    let on_ground = |colour| capped(colour, BRIGHTEST_GROUND);
    match role {
        Role::Void => (16, Black, b' ', Ground),
        Role::Ground => (palette.ground, Black, b' ', Ground),
        Role::Speck => (palette.paving, Grey, b'.', Ground),
        Role::Grit | Role::Paving => (palette.paving, Black, b' ', Ground),
        Role::Joint => (darker(on_ground(palette.paving)), Black, b' ', Ground),
        Role::Shadow => (darker(on_ground(palette.ground)), Black, b' ', Ground),
        Role::Tuft => (palette.plant, Black, b',', Ground),
        Role::Water => (palette.water, Blue, b'~', Ground),
        Role::Ripple => (accent(on_ground(palette.water)), Black, b'~', Ground),
        Role::Shore => (accent(on_ground(palette.water)), Blue, b'~', Ground),
        Role::Bank => (darker(palette.wall), Grey, b'~', Ground),

        Role::Hazard => (palette.paving, Black, b' ', Ground),
        Role::HazardMark => (palette.hazard, Grey, hazard_letter(hazard), Ground),

        Role::Glow => (124, Red, b':', Ground),
        Role::Blaze => (124, Red, b'!', Ground),
        Role::Cinder => (88, Rose, b'%', Ground),
        Role::WallTop => (
            capped(darker(palette.wall), BRIGHTEST_ROCK),
            Black,
            b'#',
            Wall,
        ),
        Role::Rubble => (on_ground(palette.wall), Grey, b'#', Wall),
        Role::WallFace => (palette.wall, Grey, b'#', Wall),
        Role::Mortar => (darker(palette.wall), Black, b'#', Wall),
        Role::Ledge => (palette.ledge, Grey, b'#', Wall),
        Role::Crack => (16, Brown, b'%', Body),
        Role::Thicket => (16, Black, b'T', Wall),
        Role::Understory => (235, Black, b'T', Wall),
        Role::Plant => (palette.plant, Green, b'T', Wall),
        Role::Leaf => (palette.leaf, Grey, b'T', Wall),
        Role::Gate => (54, Black, b'X', Wall),
        Role::GateBar => (98, Purple, b'X', Wall),
        Role::ZoneEdge => (60, Blue, b'\'', Mark),
        Role::Ward => (98, Purple, b'"', Mark),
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
        Role::Recovery => (37, Teal, b'=', Body),
        Role::Strain => (131, Red, b'z', Body),
        Role::Flash => (231, White, b'*', Body),
        Role::Mirror => (153, Cyan, b'%', Body),
        Role::Steel => (247, Silver, b'=', Body),
        Role::Health => (71, Lime, b'=', Body),
        Role::BossHealth => (161, Rose, b'=', Body),
        Role::BossWounds => (52, Black, b'-', Body),
        Role::BarEmpty => (238, Grey, b'-', Body),
        Role::Frost => (111, Sky, b'~', Body),
        Role::Ember => (166, Red, b'^', Body),
        Role::Pointer => (114, Lime, b'>', Body),
        Role::Charted => (236, Black, b'.', Ground),
    }
}

/// A second colour for a pattern on the ground: lighter if there is room for that.
fn accent(colour: u8) -> u8 {
    match capped(colour::shaded(colour, 1.5), BRIGHTEST_GROUND) {
        lighter if colour::luminance(lighter) > colour::luminance(colour) * 1.5 => lighter,
        _ if colour::luminance(colour) < colour::luminance(FAINTEST) => FAINTEST,
        _ => darker(colour),
    }
}

fn hazard_letter(hazard: &Hazard) -> u8 {
    match hazard {
        Hazard::Mire(_) => b'_',
        Hazard::Ice(_) => b'`',
        Hazard::Vents(_) => b'^',
        Hazard::Current(current) => match super::compass(current.flow).to_array() {
            [1, _] => b'>',
            [-1, _] => b'<',
            [_, 1] => b'v',
            _ => b'^',
        },
    }
}
