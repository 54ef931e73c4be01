//! The arguments that say which game to play, shared by `play`, `sim` and `shot`.

use std::ffi::OsStr;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command, ValueEnum};

use super::check::read_level;
use super::pilot::BotName;
use super::{one_of, recording};
use crate::app::Saved;
use crate::content::{Catalog, Id};
use crate::host::clock;
use crate::host::home::Home;
use crate::host::store::{Access, Player, Store};
use crate::run::{Course, Difficulty, Run, Setup, daily_seed};

/// Which game to play.
#[derive(Debug, clap::Args)]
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
    /// The same as --level
    #[arg(value_name = "FILE", conflicts_with_all = ["mode", "level", "resume"])]
    files: Vec<PathBuf>,
    /// Who to play as [default: pilgrim]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = Heroes)]
    hero: Option<Id>,
    /// How hard it is [default: normal]
    #[arg(long, ignore_case = true, value_parser = one_of::<Difficulty>())]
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
    fn level_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.level.iter().chain(&self.files)
    }

    /// The game that the arguments name. `seed` is used if they give none.
    pub fn setup(&self, seed: u64) -> Result<Setup> {
        let (course, seed) = match self.mode {
            _ if self.level_files().next().is_some() => {
                let levels = self.level_files().map(|path| read_level(path));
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
        let inputs: Vec<_> = self.level_files().cloned().chain(store).collect();
        let path = self.record.as_deref();
        path.map(|path| Ok((recording::create(path, &inputs)?, path)))
            .transpose()
    }
}

/// Takes the id of a built-in hero. It reads the catalog only when asked, to keep a launch quick.
#[derive(Clone)]
struct Heroes;

impl Heroes {
    fn ids() -> impl Iterator<Item = &'static str> {
        Catalog::built_in().heroes.keys().map(|id| &**id)
    }
}

impl TypedValueParser for Heroes {
    type Value = Id;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<Id, clap::Error> {
        let id = PossibleValuesParser::new(Self::ids()).parse_ref(command, arg, value)?;
        Ok(id.to_lowercase().into())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Self::ids().map(PossibleValue::new)))
    }
}
