//! The player's settings, as the options screen and the config file both see them.

mod file;
mod setting;

use smart_default::SmartDefault;

pub use setting::Setting;

use crate::content::{Catalog, HeroKind, Id};
use crate::input::Handling;
use crate::run::{Difficulty, Setup};
use crate::view::{Depth, Look, Theme};

/// Everything that a player can choose.
#[derive(Clone, Debug, PartialEq, SmartDefault)]
pub struct Settings {
    /// The controls.
    pub handling: Handling,
    /// How fast the game runs, in percent.
    #[default(100)]
    pub speed: u8,
    /// The colours to use, in place of what the terminal seems to offer.
    pub colours: Option<Depth>,
    /// Whether to draw in ASCII, in place of what the locale suggests.
    pub ascii: Option<bool>,
    /// The colours' theme.
    pub theme: Theme,
    /// Whether to leave out shake and flashes.
    pub reduced_motion: bool,
    /// Whether to play sound effects, in a build that can.
    #[default(true)]
    pub sound: bool,
    /// The hero of a game begun from the menus.
    #[default(Setup::DEFAULT_HERO.into())]
    pub hero: Id,
    /// The difficulty of a game begun from the menus.
    pub difficulty: Difficulty,
}

impl Settings {
    /// The chosen hero.
    pub fn hero_kind(&self) -> &'static HeroKind {
        let heroes = &Catalog::built_in().heroes;
        heroes
            .get(&self.hero)
            .unwrap_or(&heroes[Setup::DEFAULT_HERO])
    }

    /// How to draw, on a terminal that would otherwise get `detected`.
    pub fn look(&self, detected: Look) -> Look {
        Look {
            depth: self.colours.unwrap_or(detected.depth),
            ascii: self.ascii.unwrap_or(detected.ascii),
            theme: self.theme,
            reduced_motion: self.reduced_motion,
        }
    }
}

/// What the player changed in the game. Only the difference is saved, so that a flag on the
/// command line, or an edit made to the file meanwhile, is left alone.
#[derive(Clone, Debug)]
pub struct Change {
    /// The settings as they were.
    pub from: Settings,
    /// The settings as they are.
    pub to: Settings,
}
