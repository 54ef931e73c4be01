//! The one menu widget. A screen says what it offers as a [`Page`]; a [`Menu`] moves through it by
//! keyboard and mouse, draws it with its keys, and hands back what was chosen.

mod cursor;
mod page;
mod panel;
mod phrase;

pub use cursor::Menu;
pub use page::{Button, Details, Page, Row};
pub use phrase::Phrase;
