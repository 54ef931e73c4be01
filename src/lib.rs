//! ironfan: a real-time roguelike arcade game for the terminal.
//!
//! The modules are layers, and imports only point down the list in `docs/architecture.md`.

pub mod app;
pub mod bot;
pub mod check;
pub mod cli;
pub mod content;
pub mod floor;
pub mod geom;
pub mod host;
pub mod input;
pub mod replay;
pub mod run;
pub mod sim;
pub mod view;
pub mod wire;
