//! What a game is begun from. With the commands, it decides everything that follows.

use serde::{Deserialize, Serialize};

use crate::content::{Catalog, Id, Level, Odds};
use crate::floor;

/// What a game is begun from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// Which floors it has.
    pub course: Course,
    /// The seed of its floors and of its chance.
    pub seed: u64,
    /// The id of a built-in hero.
    pub hero: Id,
    /// How hard it is.
    pub difficulty: Difficulty,
}

impl Setup {
    /// The hero of a game that names none.
    pub const DEFAULT_HERO: &str = "pilgrim";

    /// A game with the default hero, at normal difficulty.
    pub fn new(course: Course, seed: u64) -> Self {
        Self {
            course,
            seed,
            hero: Self::DEFAULT_HERO.into(),
            difficulty: Difficulty::Normal,
        }
    }

    /// A game of one level, with the default hero, at normal difficulty.
    pub fn of_level(level: Level, seed: u64) -> Self {
        Self::new(Course::Levels(vec![level].into()), seed)
    }

    /// The `depth`-th floor, counting from 1, or none past the last.
    pub fn floor(&self, depth: u32) -> Option<Level> {
        match &self.course {
            Course::Mountain | Course::Daily => floor::mountain(self.seed, depth),
            Course::Arcade => floor::arcade(self.seed, depth),
            Course::Drill(level) => (depth == 1).then(|| (**level).clone()),
            Course::Levels(levels) => levels.get((depth as usize).checked_sub(1)?).cloned(),
        }
    }
}

/// Which floors a game has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Course {
    /// The run: the mountain, generated from the seed.
    Mountain,
    /// The mountain, with the seed of a day.
    Daily,
    /// The arcade's stages, without end.
    Arcade,
    /// One level, in which hits are only counted.
    Drill(std::sync::Arc<Level>),
    /// Written levels, one after another.
    Levels(std::sync::Arc<[Level]>),
}

/// How hard a game is.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::EnumIter,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Difficulty {
    /// Kind to a first-timer.
    Easy,
    /// The numbers as they are written.
    #[default]
    Normal,
    /// For those who have won.
    Hard,
}

impl Difficulty {
    /// What it changes.
    pub fn odds(self) -> &'static Odds {
        &Catalog::built_in().difficulties[<&str>::from(self)]
    }
}
