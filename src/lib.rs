//! ironfan: a real-time roguelike arcade game for the terminal.
//!
//! The modules are layers, and imports only point down the list in `docs/architecture.md`.

pub mod content;
pub mod geom;

pub mod sim;

pub mod input;

pub mod app;

pub mod wire;

pub mod host;
