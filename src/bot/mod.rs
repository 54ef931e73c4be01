//! Bots: from what a player would see of a [`World`] to a [`Command`].

use crate::sim::{Command, World};

/// How well a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    /// Does nothing.
    Idle,
    /// Plays with a slow reaction and sloppy aim.
    Novice,
    /// Explores, shops, dodges and parries.
    Expert,
}

/// A player that is a program.
#[derive(Clone, Debug)]
pub struct Bot;

impl Bot {
    /// A bot whose own chance comes from `seed`.
    pub fn new(_skill: Skill, _seed: u64) -> Self {
        Self
    }

    /// What it does in the next tick.
    pub fn command(&mut self, _world: &World) -> Command {
        Command::default()
    }
}
