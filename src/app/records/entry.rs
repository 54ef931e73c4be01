//! One game as the store lists it, and the words that describe it.

use std::fmt::Display;

use jiff::Timestamp;
use jiff::tz::Offset;
use serde::{Serialize, Serializer};

use crate::content::{Catalog, Id, TICKS_PER_SECOND};
use crate::run::{Difficulty, Mode, Outcome};

/// The number of a game in the store. None is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct GameId(pub i64);

/// Something that sets a game apart, if it was in force for even one tick.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display, strum::EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Mark {
    /// A bot played, so it enters no table.
    Bot,
    /// Time moved only while the player acted.
    Stillness,
    /// It ran at less than full speed.
    Slowed,
}

/// The marks of a game.
pub type Marks = std::collections::BTreeSet<Mark>;

/// A game, saved or finished. `ironfan scores --json` prints these names.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Entry {
    /// Its number.
    pub id: GameId,
    /// Its place in its table, from 1, if it has a table.
    pub rank: Option<u32>,
    /// Who played it, if they have chosen a name.
    pub player: Option<String>,
    /// Whether the player who asked played it.
    #[serde(skip)]
    pub own: bool,
    /// The kind of game.
    pub mode: Mode,
    /// The hero's id.
    pub hero: Id,
    /// How hard it was.
    pub difficulty: Difficulty,
    /// Its seed. JSON has it as a string, since many readers round large numbers.
    #[serde(serialize_with = "text")]
    pub seed: u64,
    /// How it stands.
    pub outcome: Outcome,
    /// The floor reached, from 1.
    pub floor: u32,
    /// The name of that floor.
    pub place: String,
    /// Points.
    pub score: u64,
    /// Ticks played.
    pub ticks: u64,
    /// Enemies killed.
    pub kills: u32,
    /// The name of the enemy that ended it, if one did.
    pub killer: Option<String>,
    /// What sets it apart.
    pub marks: Marks,
    /// When it was last played.
    #[serde(serialize_with = "text")]
    pub played: Timestamp,
}

impl Entry {
    /// What it is and how far it has come, such as "Run, Pilgrim, floor 3, 4:12".
    pub fn line(&self) -> String {
        let (hero, time) = (self.hero_name(), play_time(self.ticks));
        format!("{}, {hero}, floor {}, {time}", self.title(), self.floor)
    }

    /// Its mode, or its level's name if it has no mode of its own.
    pub fn title(&self) -> &str {
        let is_named = !self.mode.has_tables() && !self.place.is_empty();
        if is_named {
            &self.place
        } else {
            self.mode.title()
        }
    }

    /// The name that players see for its hero.
    pub fn hero_name(&self) -> &str {
        hero_name(&self.hero)
    }

    /// How it ended, in a few words.
    pub fn fate(&self) -> String {
        match (self.outcome, &self.killer) {
            (Outcome::Died, Some(killer)) => format!("killed by {killer}"),
            (outcome, _) => outcome.to_string(),
        }
    }

    /// The UTC date on which it was last played.
    pub fn date(&self) -> String {
        Offset::UTC.to_datetime(self.played).date().to_string()
    }

    /// Its marks, as a list of words.
    pub fn marked(&self) -> String {
        let words: Vec<_> = self.marks.iter().map(Mark::to_string).collect();
        words.join(" ")
    }
}

/// Ticks as minutes and seconds.
pub fn play_time(ticks: u64) -> String {
    let seconds = ticks / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A hero that this version lacks goes by its id.
pub(super) fn hero_name(id: &str) -> &str {
    let hero = Catalog::built_in().heroes.get(id);
    hero.map_or(id, |hero| &hero.name)
}

fn text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

pub(super) fn optional_text<S: Serializer>(
    value: &Option<impl Display>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    value
        .as_ref()
        .map(ToString::to_string)
        .serialize(serializer)
}
