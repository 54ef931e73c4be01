//! Games with no player: a built-in bot gives the commands, or a program on standard input.

use std::io::{self, BufRead, Read};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use glam::Vec2;
use serde::Deserialize;

use super::game::GameArgs;
use super::recording::cannot_write;
use crate::bot::{Bot, Skill};
use crate::replay::Writer;
use crate::run::{Outcome, Run};
use crate::sim::{Action, Aim, Buttons, Command, Walk};

/// The longest line that a bot may send, in bytes.
const LONGEST_LINE: u64 = 1 << 20;

/// The bots that `--bot` can name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum BotName {
    /// Does nothing
    #[default]
    Idle,
    /// Reacts slowly and aims badly
    Novice,
    /// Explores, shops, dodges and parries
    Expert,
    /// Reads one line of JSON a tick, such as {"move":[1,0],"aim":90,"swing":true}
    Stdin,
}

impl BotName {
    /// The bot for a command that has the terminal. It ends the program if that cannot be.
    pub fn on_screen(self) -> Skill {
        self.skill().unwrap_or_else(|| {
            super::conflict(
                "this command reads keys from standard input: use --bot stdin with `sim`",
            )
        })
    }

    /// The built-in bot of this name.
    fn skill(self) -> Option<Skill> {
        match self {
            Self::Idle => Some(Skill::Idle),
            Self::Novice => Some(Skill::Novice),
            Self::Expert => Some(Skill::Expert),
            Self::Stdin => None,
        }
    }
}

/// Plays up to so many ticks with the bot and the recording that the arguments ask for.
/// `watch` sees the game before the first tick, and after each.
pub(super) fn play(
    run: &mut Run,
    ticks: u64,
    args: &GameArgs,
    mut watch: impl FnMut(&Run) -> Result<()>,
) -> Result<()> {
    let mut recording = match args.record_file()? {
        Some((file, path)) => Some((
            Writer::new(file, run).with_context(|| cannot_write(path))?,
            path,
        )),
        None => None,
    };
    let mut pilot = Pilot::new(args.bot.unwrap_or_default(), run.setup().seed);
    let last_tick = run.ticks().saturating_add(ticks);
    let mut play = || {
        watch(run)?;
        while run.outcome() == Outcome::Playing
            && run.ticks() < last_tick
            && let Some(command) = pilot.command(run)?
        {
            run.step(command);
            if let Some((writer, path)) = &mut recording {
                writer
                    .step(run, command)
                    .with_context(|| cannot_write(path))?;
            }
            watch(run)?;
        }
        Ok(())
    };
    // What was played before a bad line or a closed pipe is still worth having.
    let played = play();
    if let Some((writer, path)) = recording {
        writer.finish(run).with_context(|| cannot_write(path))?;
    }
    played
}

/// A source of commands.
enum Pilot {
    Bot(Box<Bot>),
    /// It has read this many lines.
    Stdin(u64),
}

impl Pilot {
    fn new(name: BotName, seed: u64) -> Self {
        name.skill().map_or(Self::Stdin(0), |skill| {
            Self::Bot(Box::new(Bot::new(skill, seed)))
        })
    }

    /// The command for the next tick, or none at the end of input.
    fn command(&mut self, run: &Run) -> Result<Option<Command>> {
        match self {
            Self::Bot(bot) => Ok(Some(bot.command(run.world()))),
            Self::Stdin(lines) => {
                *lines += 1;
                read_command()
                    .with_context(|| format!("line {lines} of standard input is not a command"))
            }
        }
    }
}

/// One line from a bot. Every key is optional, and a blank line does nothing.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Line {
    #[serde(rename = "move")]
    walk: Option<Vec2>,
    aim: Option<f32>,
    swing: bool,
    fire: bool,
    dash: bool,
    gale: bool,
    action: Option<Action>,
}

fn read_command() -> Result<Option<Command>> {
    let mut text = String::new();
    let length = io::stdin().lock().take(LONGEST_LINE).read_line(&mut text)?;
    ensure!(
        (length as u64) < LONGEST_LINE,
        "it is longer than {LONGEST_LINE} bytes"
    );
    let line = match text.trim_start_matches('\u{feff}').trim() {
        _ if length == 0 => return Ok(None),
        "" => Line::default(),
        json => serde_json::from_str(json)?,
    };
    let walk = line.walk.unwrap_or_default();
    ensure!(
        walk.is_finite() && line.aim.is_none_or(f32::is_finite),
        "a number is too large"
    );
    Ok(Some(Command {
        walk: Walk::new(walk),
        aim: line.aim.map(Aim::degrees),
        buttons: Buttons {
            swing: line.swing,
            fire: line.fire,
            dash: line.dash,
            gale: line.gale,
        },
        action: line.action,
    }))
}
