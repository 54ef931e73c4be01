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
mod menu;
mod program;
mod records;
mod screens;
mod session;
mod settings;
mod speed;
mod ticker;
mod viewer;
mod window;
mod wrapper;

pub use game::{App, Opening, Seeding};
pub use journal::{Journal, Sitting, Update};
pub use lab::Lab;
pub use program::{Link, Notice, Program, Request};
pub use records::*;
pub use settings::{Change, Setting, Settings};
use speed::Speed;
use ticker::Ticker;
pub use viewer::Viewer;
pub use wrapper::Wrapper;
