//! Who plays: a bot, its controls, a hero and a difficulty.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, ensure};
use ironfan::bot::{Bot, Fanning, Grip, Skill};
use ironfan::content::{Catalog, Id};
use ironfan::input::{Handling, Scheme};
use ironfan::run::{Difficulty, Setup};
use ironfan::sim::{Command, World};

use crate::typist::{LAG, Typist};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Style {
    Expert,
    Novice,
    /// The novice, typing into a terminal that sends no releases.
    Tmux,
    /// The same, with the controls set to `steer`.
    Steer,
    /// The expert, holding the swing key down and trusting it to meet every shot.
    Masher,
    /// The expert, holding the swing key down but still dodging every shot.
    Holder,
    /// The expert, without the swing key.
    Fanless,
}

#[derive(Clone, Debug)]
pub struct Player {
    pub style: Style,
    pub difficulty: Difficulty,
    pub hero: Id,
}

impl Player {
    /// The source of its commands in the game of a seed.
    pub fn pilot(&self, seed: u64) -> impl FnMut(&World) -> Command + use<> {
        let (expert, novice) = (Bot::new(Skill::Expert, seed), Bot::new(Skill::Novice, seed));
        let mut bot = match self.style {
            Style::Expert => expert,
            Style::Masher => expert.fanning(Fanning::Mashed),
            Style::Holder => expert.fanning(Fanning::Held),
            Style::Fanless => expert.fanning(Fanning::Unused),
            Style::Novice => novice,
            Style::Tmux | Style::Steer => novice.grip(Grip::Keys { lag: LAG.ticks() }),
        };
        let mut typist = match self.style {
            Style::Tmux => Some(Typist::new(Handling::default())),
            Style::Steer => Some(Typist::new(Handling {
                scheme: Scheme::Steer,
                ..Handling::default()
            })),
            _ => None,
        };
        move |world| {
            let wanted = bot.command(world);
            let typed = typist.as_mut().map(|typist| typist.play(wanted, world));
            typed.unwrap_or(wanted)
        }
    }
}

impl FromStr for Player {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let mut words = text.split(':');
        let style = words.next().unwrap_or_default();
        let mut player = Self {
            style: style.parse().ok().context("there is no such player")?,
            difficulty: Difficulty::Normal,
            hero: Setup::DEFAULT_HERO.into(),
        };
        for word in words {
            if let Ok(difficulty) = word.parse() {
                player.difficulty = difficulty;
            } else {
                let is_hero = Catalog::built_in().heroes.contains_key(word);
                ensure!(is_hero, "{word:?} is neither a difficulty nor a hero");
                player.hero = word.into();
            }
        }
        Ok(player)
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.style)?;
        if self.difficulty != Difficulty::Normal {
            write!(f, ":{}", self.difficulty)?;
        }
        if &*self.hero != Setup::DEFAULT_HERO {
            write!(f, ":{}", self.hero)?;
        }
        Ok(())
    }
}
