//! The authored rooms that floors are put together from.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Prize, Role, built_in_files};

/// What a room is for. Each purpose has a folder in `levels/rooms/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::Display, strum::EnumIter)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Purpose {
    /// The hero begins at its centre.
    Start,
    /// Dwellers keep a prize at its centre.
    Zone,
    /// It shuts, and sends waves.
    Sealed,
    /// It shuts, and sends the boss.
    Arena,
    /// It sells things.
    Shop,
    /// It offers a bargain.
    Shrine,
    /// It lies behind a cracked wall.
    Secret,
    /// The way up is at its centre.
    Exit,
}

impl Purpose {
    /// Whether a wall is built round such a room.
    pub fn is_walled(self) -> bool {
        matches!(self, Self::Sealed | Self::Arena | Self::Secret | Self::Exit)
    }

    /// Whether no enemy may be in sight of its centre.
    pub fn is_haven(self) -> bool {
        matches!(self, Self::Start | Self::Shop)
    }

    /// Its built-in rooms, in the order of their names. None is read until it is asked for.
    pub fn rooms(self) -> Vec<BlueprintFile> {
        let files = built_in_files(&format!("rooms/{self}"));
        files
            .map(|(name, text)| BlueprintFile { name, text })
            .collect()
    }
}

/// A built-in room that has not been read.
#[derive(Clone, Copy, Debug)]
pub struct BlueprintFile {
    /// The file's name, without `.toml`.
    pub name: &'static str,
    text: &'static str,
}

impl BlueprintFile {
    /// Reads it.
    pub fn read(self) -> Blueprint {
        toml::from_str(self.text)
            .unwrap_or_else(|error| panic!("the built-in room {} is broken: {error}", self.name))
    }
}

/// A room: its ground, and what goes on the marks in it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blueprint {
    /// The problem that it sets.
    pub about: String,
    /// Its ground, drawn as a level's is. A door may open in the middle of any side. A lower-case
    /// letter or a digit is a mark, and a space leaves the land as it is.
    pub map: String,
    /// For each wave, the role that appears on each letter.
    #[serde(default)]
    pub waves: Vec<BTreeMap<char, Role>>,
    /// What lies on each digit.
    #[serde(default)]
    pub prizes: BTreeMap<char, Prize>,
    /// Words that are shown while the hero is near its centre.
    pub sign: Option<String>,
}
