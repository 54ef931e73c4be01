//! One floor of the game, as a deterministic simulation.

mod command;

pub use command::{Action, Aim, Buttons, Command, Walk};
