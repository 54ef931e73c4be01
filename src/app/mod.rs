//! The screens and the flow between them: events and time in; a picture and requests out.

mod backdrop;
mod captions;
mod curtain;
mod game;
pub mod menu;
mod pending;
mod program;
mod screens;
mod session;
mod settings;
mod ticker;

pub use game::{App, Opening, Seeding};
pub use pending::*;
pub use program::{Link, Notice, Program, Request};
pub use settings::{Change, ConfigError, Setting, Settings};
pub use ticker::Ticker;
