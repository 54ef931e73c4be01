//! Each setting's name, words and values: one table for the options screen and the config file.

use std::str::FromStr;

use strum::{Display, EnumIter, EnumString, VariantNames};

use super::Settings;
use crate::content::{Catalog, same_word};
use crate::input::{Bindings, Preset, Scheme};
use crate::run::Difficulty;
use crate::view::{Depth, Theme};

/// The value that leaves a choice to the game.
const AUTO: &str = "auto";

/// One setting. Its name in snake case is its key in the config file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Setting {
    /// How the hero is walked.
    Scheme,
    /// Whether the ranged weapon fires by itself.
    AutoFire,
    /// Whether time waits for the player.
    Stillness,
    /// How fast the game runs.
    Speed,
    /// The set of keys to start from.
    Preset,
    /// The colours' theme.
    Theme,
    /// Whether to leave out shake and flashes.
    ReducedMotion,
    /// How many colours to use.
    Colours,
    /// Whether to draw in ASCII.
    Ascii,
    /// Whether to play sound effects, in a build that can.
    Sound,
    /// The hero of a game begun from the menus.
    Hero,
    /// The difficulty of a game begun from the menus.
    Difficulty,
}

impl Setting {
    /// Its name on the options screen.
    pub fn label(self) -> &'static str {
        match self {
            Self::Scheme => "Walking",
            Self::AutoFire => "Auto-fire",
            Self::Stillness => "Stillness",
            Self::Speed => "Game speed",
            Self::Preset => "Key preset",
            Self::Theme => "Theme",
            Self::ReducedMotion => "Reduced motion",
            Self::Colours => "Colours",
            Self::Ascii => "ASCII only",
            Self::Sound => "Sound",
            Self::Hero => "Hero",
            Self::Difficulty => "Difficulty",
        }
    }

    /// What it does as it is now set, with controls named in braces.
    pub fn about(self, settings: &Settings) -> &'static str {
        match self {
            Self::Scheme => match settings.handling.scheme {
                Scheme::Hold => "Hold: walk while a direction is held.",
                Scheme::Steer => "Steer: a direction stays on until another, or {stop} to stop.",
                Scheme::Mouse => "Mouse: hold the left button to walk to the pointer.",
            },
            Self::AutoFire => "Your ranged weapon fires by itself at any hostile enemy in sight.",
            Self::Stillness => {
                "Time moves only while you act; {stop} lets it pass. Scores are marked."
            }
            Self::Speed => "Slows the whole game, you included. Scores are marked.",
            Self::Preset => "WASD, vi keys or AZERTY. Choosing one undoes your own keys.",
            Self::Theme => "The colours of the game.",
            Self::ReducedMotion => "No shake, flashes or moving backdrop.",
            Self::Colours => "Auto uses 256 unless the terminal or NO_COLOR says otherwise.",
            Self::Ascii => "Letters in place of blocks. Auto goes by the locale.",
            Self::Sound => "Sound effects, if this machine has a speaker.",
            Self::Hero => &settings.hero_kind().about,
            Self::Difficulty => &settings.difficulty.odds().about,
        }
    }

    /// Its values, as the config file writes them.
    pub fn values(self) -> Vec<&'static str> {
        match self {
            Self::Scheme => Scheme::VARIANTS.into(),
            Self::Preset => Preset::VARIANTS.into(),
            Self::Theme => Theme::VARIANTS.into(),
            Self::Speed => vec!["50", "60", "70", "80", "90", "100"],
            Self::AutoFire | Self::Stillness | Self::ReducedMotion | Self::Sound => {
                vec!["false", "true"]
            }
            Self::Colours => [&[AUTO], Depth::VARIANTS].concat(),
            Self::Ascii => vec![AUTO, "true", "false"],
            Self::Hero => Catalog::built_in().heroes.keys().map(|id| &**id).collect(),
            Self::Difficulty => Difficulty::VARIANTS.into(),
        }
    }

    /// Its value now.
    pub fn get(self, settings: &Settings) -> String {
        let handling = &settings.handling;
        match self {
            Self::Scheme => handling.scheme.to_string(),
            Self::AutoFire => handling.auto_fire.to_string(),
            Self::Stillness => handling.stillness.to_string(),
            Self::Speed => settings.speed.to_string(),
            Self::Preset => handling.bindings.preset().to_string(),
            Self::Theme => settings.theme.to_string(),
            Self::ReducedMotion => settings.reduced_motion.to_string(),
            Self::Colours => settings
                .colours
                .map_or(AUTO.into(), |depth| depth.to_string()),
            Self::Ascii => settings
                .ascii
                .map_or(AUTO.into(), |ascii| ascii.to_string()),
            Self::Sound => settings.sound.to_string(),
            Self::Hero => settings.hero.to_string(),
            Self::Difficulty => settings.difficulty.to_string(),
        }
    }

    /// Gives it one of its values, in any case. Anything else changes nothing and gives none.
    pub fn set(self, settings: &mut Settings, value: &str) -> Option<()> {
        fn read<T: FromStr>(value: &str) -> Option<T> {
            value.parse().ok()
        }

        let mut values = self.values().into_iter();
        let value = values.find(|known| same_word(known, value))?;
        let handling = &mut settings.handling;
        match self {
            Self::Scheme => handling.scheme = read(value)?,
            Self::AutoFire => handling.auto_fire = read(value)?,
            Self::Stillness => handling.stillness = read(value)?,
            Self::Speed => settings.speed = read(value)?,
            Self::Preset => handling.bindings = Bindings::new(read(value)?),
            Self::Theme => settings.theme = read(value)?,
            Self::ReducedMotion => settings.reduced_motion = read(value)?,
            Self::Colours => settings.colours = read(value),
            Self::Ascii => settings.ascii = read(value),
            Self::Sound => settings.sound = read(value)?,
            Self::Hero => settings.hero = value.into(),
            Self::Difficulty => settings.difficulty = read(value)?,
        }
        Some(())
    }

    /// Steps it through its values, round and round.
    pub fn turn(self, settings: &mut Settings, by: isize) {
        let (values, now) = (self.values(), self.get(settings));
        let place = values.iter().position(|&value| value == now).unwrap_or(0);
        let next = (place as isize + by).rem_euclid(values.len() as isize);
        self.set(settings, values[next as usize]);
    }
}
