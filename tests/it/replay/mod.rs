//! Recording, reading and playing replays, through the library and the command line.

mod command_line;
mod damage;
mod edits;
mod forgery;
mod playing;
mod tour;
mod viewer;

use std::sync::Arc;

use ironfan::bot::{Bot, Skill};
use ironfan::content::{Goal, Level, Seconds};
use ironfan::replay::{Replay, Writer};
use ironfan::run::{Outcome, Run, Setup};

/// A fight that goes on for an hour: shots are always in flight, and the hero outlasts them.
pub const SIEGE: &str = r#"
name = "Siege"
goal = { kind = "survive", seconds = 3599 }
hero = { at = [40, 36], hp = 9999 }
spawn = [{ enemy = "ringer", at = [40, 10] }]

[enemies.ringer]
name = "Ringer"
hp = 99999
move = { kind = "fixed" }
attack = { kind = "orbit", every = 1, count = 12, speed = 12 }
"#;

/// The siege with one heart, against an enemy that aims. A hero who stands still soon dies.
pub fn ambush() -> String {
    SIEGE
        .replace("hp = 9999 ", "hp = 1 ")
        .replace(
            "every = 1, count = 12, speed = 12",
            "every = 0.5, speed = 40",
        )
        .replace("orbit", "target")
}

pub fn game(level: &str, seed: u64) -> Run {
    Run::new(Setup::of_level(Level::parse(level).unwrap(), seed)).unwrap()
}

/// A bot's game as a replay file, and the checksum of each of its ticks from the first.
pub struct Recorded {
    pub bytes: Vec<u8>,
    pub checksums: Vec<u64>,
    pub end: Run,
}

impl Recorded {
    pub fn of(run: Run, ticks: u64) -> Self {
        Self::under_rules(run, ticks, |_| {})
    }

    /// With something done after each tick that the present rules do not do.
    pub fn under_rules(mut run: Run, ticks: u64, mut other_rule: impl FnMut(&mut Run)) -> Self {
        let mut bot = Bot::new(Skill::Expert, 1);
        let mut writer = Writer::new(Vec::new(), &run).unwrap();
        let mut checksums = vec![run.checksum()];
        while run.outcome() == Outcome::Playing && (checksums.len() as u64) <= ticks {
            let command = bot.command(run.world());
            run.step(command);
            other_rule(&mut run);
            writer.step(&run, command).unwrap();
            checksums.push(run.checksum());
        }
        Self {
            bytes: writer.finish(&run).unwrap(),
            checksums,
            end: run,
        }
    }

    /// Twenty seconds of the siege, under rules that give a coin at tick 100 and victory at 1200.
    pub fn under_other_rules() -> Self {
        Self::under_rules(game(SIEGE, 3), 2000, |run| match run.ticks() {
            100 => run.world_mut().hero.coins += 1,
            1199 => {
                Arc::make_mut(&mut run.world_mut().level).goal = Some(Goal::Survive {
                    seconds: Seconds(20.0),
                })
            }
            _ => {}
        })
    }

    pub fn replay(&self) -> Replay {
        Replay::read(self.bytes.clone()).unwrap()
    }
}
