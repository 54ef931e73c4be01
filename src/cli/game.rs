//! The arguments that say which game to play, shared by `play`, `sim` and `shot`.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

use super::check::read_level;
use super::pilot::BotName;
use super::recording;
use crate::app::Saved;
use crate::content::Catalog;
use crate::host::clock;
use crate::host::home::Home;
use crate::host::store::{Access, Player, Store};
use crate::run::{Course, Difficulty, Run, Setup, daily_seed};

/// Which game to play.
#[derive(Debug, Default, clap::Args)]
pub(super) struct GameArgs {
    /// The kind of game [default: run]
    #[arg(long, conflicts_with = "level", ignore_case = true)]
    mode: Option<Mode>,
    /// The seed of its floors and its chance [default: random in `play`, otherwise 0]
    #[arg(long, value_name = "U64")]
    pub seed: Option<u64>,
    /// A level file to play. Give several to play them as floors, in order
    #[arg(long, value_name = "FILE")]
    level: Vec<PathBuf>,
    /// Who to play as [default: pilgrim]
    #[arg(long, value_name = "NAME", value_parser = hero)]
    hero: Option<String>,
    /// How hard it is [default: normal]
    #[arg(long, ignore_case = true, value_parser = difficulties())]
    difficulty: Option<Difficulty>,
    /// Who plays [default: you in `play`, otherwise idle]
    #[arg(long, ignore_case = true)]
    pub bot: Option<BotName>,
    /// Continue the newest saved game. Only `play` saves it again
    #[arg(long, conflicts_with_all = ["mode", "seed", "level", "hero", "difficulty"])]
    resume: bool,
    /// Write the game's replay to a file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Mode {
    /// Climb the mountain
    Run,
    /// One screen, formations and score chains
    Arcade,
    /// The mountain with today's seed, the same for everybody
    Daily,
}

impl GameArgs {
    /// The game that the arguments name. `seed` is used if they give none.
    pub fn setup(&self, seed: u64) -> Result<Setup> {
        let (course, seed) = match self.mode {
            _ if !self.level.is_empty() => {
                let levels = self.level.iter().map(|path| read_level(path));
                (Course::Levels(levels.collect::<Result<_, _>>()?), seed)
            }
            None | Some(Mode::Run) => (Course::Mountain, seed),
            Some(Mode::Arcade) => (Course::Arcade, seed),
            Some(Mode::Daily) if self.seed.is_some() => {
                super::conflict("the daily run takes its seed from the date, not from --seed")
            }
            Some(Mode::Daily) => (Course::Daily, daily_seed(clock::today())),
        };
        Ok(Setup {
            course,
            seed: self.seed.unwrap_or(seed),
            hero: self.hero.as_deref().unwrap_or(Setup::DEFAULT_HERO).into(),
            difficulty: self.difficulty.unwrap_or_default(),
        })
    }

    /// The saved game, if the arguments ask for it.
    pub fn saved(&self) -> Result<Option<Saved>> {
        let load = || {
            let store = Store::open(&Store::path_in(&Home::find()?), Access::Read)?;
            Ok(store.load(&Player::local(), None)?)
        };
        self.resume.then(load).transpose()
    }

    /// The game that the arguments name, saved or new. `seed` is used if they give none.
    pub fn begin(&self, seed: u64) -> Result<Run> {
        match self.saved()? {
            Some(saved) => Ok(saved.run),
            None => Ok(Run::new(self.setup(seed)?)?),
        }
    }

    /// Makes the file of `--record`, if there is to be one.
    pub fn record_file(&self) -> Result<Option<(File, &Path)>> {
        let store = Home::find().map(|home| Store::path_in(&home));
        let inputs: Vec<_> = self.level.iter().cloned().chain(store).collect();
        let path = self.record.as_deref();
        path.map(|path| Ok((recording::create(path, &inputs)?, path)))
            .transpose()
    }
}

fn hero(name: &str) -> Result<String, String> {
    let mut ids = Catalog::built_in().heroes.keys();
    let known = ids.clone().map(|id| &**id).collect::<Vec<_>>().join(", ");
    let found = ids.find(|id| id.eq_ignore_ascii_case(name));
    found
        .map(|id| id.to_string())
        .ok_or(format!("the heroes are {known}"))
}

fn difficulties() -> impl TypedValueParser<Value = Difficulty> {
    PossibleValuesParser::new(Difficulty::VARIANTS).try_map(|name| name.parse::<Difficulty>())
}
