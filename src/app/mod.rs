//! The screens and the flow between them: events and time in; a picture and requests out.

mod backdrop;
mod captions;
mod curtain;
mod ending;
mod game;
mod journal;
mod lab;
pub mod lobby;
mod logo;
pub mod menu;
mod program;
mod records;
mod replay;
mod scores;
mod screens;
mod session;
mod settings;
mod ticker;

pub use game::{App, Opening, Seeding};
pub use journal::{Journal, Sitting, Update};
pub use lab::Lab;
pub use program::{Link, Notice, Program, Request};
pub use records::*;
pub use replay::Viewer;
pub use scores::ScoresScreen;
pub use settings::{Change, Setting, Settings};
pub use ticker::Ticker;
