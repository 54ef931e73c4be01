//! The screens and the flow between them: events and time in; a picture and requests out.

mod program;
mod ticker;

pub use program::{Link, Notice, Program, Request};
pub use ticker::Ticker;
