//! The one menu widget. A screen says what it offers as a [`Page`]; a [`Menu`] moves through it by
//! keyboard and mouse, draws it with its keys, and hands back what was chosen.

mod cursor;
mod hints;
mod page;
mod panel;
mod phrase;
mod plan;

pub use cursor::{Menu, as_arrow};
pub use page::{Button, Details, Page, Row};
pub use phrase::Phrase;
