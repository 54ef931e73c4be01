//! What is kept about a player, and how the screens ask the host for it.

mod entry;

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::civil::Date;
use serde::Serialize;

pub use entry::{Entry, GameId, Mark, Marks, play_time};

use super::Update;
use crate::content::Id;
use crate::replay::Replay;
use crate::run::{Difficulty, Mode, Run};

/// What a program asks of the store.
#[derive(Debug)]
pub enum Errand {
    /// Save a game, and add to its replay. The end of a game brings a fresh [`Answer::Profile`].
    Keep(Box<Update>),
    /// Send the [`Answer::Profile`].
    Profile,
    /// Send a saved game, as [`Answer::Game`].
    Load(GameId),
    /// Give a saved game up for good, and send a fresh [`Answer::Profile`].
    Abandon(GameId),
    /// Remember that the tutorial need not be offered again.
    TutorialSeen,
    /// Send the [`Answer::Scores`].
    Scores,
    /// Send a game's [`Answer::Replay`].
    Replay(GameId),
    /// Write a game's replay to a file, and say where as [`Answer::Exported`].
    Export(GameId),
}

/// What the store sends back. A failure comes as a [`Notice::Message`](super::Notice::Message).
#[derive(Debug)]
pub enum Answer {
    /// What is kept about the player now.
    Profile(Box<Profile>),
    /// A game to continue.
    Game(Box<Saved>),
    /// The tables and the player's history.
    Scores(Scores),
    /// A game to watch.
    Replay(Arc<Replay>),
    /// The name of the file that a replay was written to.
    Exported(String),
}

/// What is kept about a player. The default is a newcomer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    /// The name that other players see, if they have chosen one.
    pub name: Option<String>,
    /// Whether the tutorial has been played or turned down.
    pub tutorial_seen: bool,
    /// The games that can be continued, newest first.
    pub saves: Vec<Entry>,
    /// The last game that ended.
    pub latest: Option<Entry>,
    /// The enemies that they have met.
    pub bestiary: Bestiary,
}

/// The kinds of enemy that have been met, by id.
pub type Bestiary = BTreeMap<Id, Encounters>;

/// How a player has fared against one kind of enemy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encounters {
    /// How many they have killed.
    pub kills: u32,
    /// How often it has killed them.
    pub deaths: u32,
}

/// A game as it was saved.
#[derive(Clone, Debug)]
pub struct Saved {
    /// The game.
    pub run: Run,
    /// What has set it apart so far.
    pub marks: Marks,
    /// Where it came from.
    pub slot: Slot,
}

/// A game's place in the store, as it was last seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// The game.
    pub game: GameId,
    /// How often it had been saved. If that has moved on, another copy is playing it.
    pub revision: u32,
}

/// The best games of everyone who shares the store, and one player's last games.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Scores {
    /// Every table that has an entry.
    pub tables: Vec<ScoreTable>,
    /// The player's finished games, newest first, whether or not they are in a table.
    pub history: Vec<Entry>,
}

/// The best games of one mode, hero and difficulty.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ScoreTable {
    /// The kind of game.
    pub mode: Mode,
    /// The hero's id.
    pub hero: Id,
    /// How hard they were.
    pub difficulty: Difficulty,
    /// The day, for a daily run.
    #[serde(serialize_with = "entry::optional_text")]
    pub date: Option<Date>,
    /// Best first.
    pub entries: Vec<Entry>,
}

impl ScoreTable {
    /// Its heading, such as "Daily 2027-01-02, Pilgrim, normal".
    pub fn title(&self) -> String {
        let date = self.date.map(|date| format!(" {date}")).unwrap_or_default();
        let hero = entry::hero_name(&self.hero);
        format!("{}{date}, {hero}, {}", self.mode.title(), self.difficulty)
    }
}
