//! What a menu shows and offers. `A` is what choosing something gives back.

use smart_default::SmartDefault;

use super::Phrase;
use crate::content::Sprite;
use crate::input::Key;

/// A panel with some text, a list to choose from, and keys.
#[derive(Clone, Debug, SmartDefault)]
pub struct Page<A> {
    /// The words in its top border.
    pub title: String,
    /// Its width in cells on a small screen. A large one adds to it.
    #[default(44)]
    pub width: u16,
    /// Lines above the list.
    pub intro: Vec<Phrase>,
    /// The list. It scrolls if it must.
    pub rows: Vec<Row<A>>,
    /// Where the selected row's details go.
    pub details: Details,
    /// Keys that work on any row. Give one for Esc if there is a way back.
    pub buttons: Vec<Button<A>>,
}

/// Where a page shows the details of its selected row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Details {
    /// Nowhere.
    #[default]
    Hidden,
    /// Under the list.
    Below,
    /// To the right of a list this wide. A click that brings up other details only selects.
    Beside(u16),
}

/// One line of a list.
#[derive(Clone, Debug, SmartDefault)]
pub struct Row<A> {
    /// The words on the left.
    pub label: Phrase,
    /// The words on the right.
    pub value: Phrase,
    /// What Enter or a click gives.
    pub choice: Option<A>,
    /// What Enter does, in a word.
    #[default("choose")]
    pub verb: &'static str,
    /// A key that chooses it from anywhere on the page.
    pub shortcut: Option<Key>,
    /// What left and right give.
    pub sideways: Option<[A; 2]>,
    /// Keys that work while it is selected.
    pub buttons: Vec<Button<A>>,
    /// Paragraphs about it.
    pub details: Vec<Phrase>,
    /// A picture to go above them.
    pub picture: Option<Sprite>,
}

impl<A> Row<A> {
    /// A row to choose.
    pub fn new(label: impl Into<Phrase>, choice: A) -> Self {
        Self {
            choice: Some(choice),
            ..Self::text(label)
        }
    }

    /// A row to read.
    pub fn text(label: impl Into<Phrase>) -> Self {
        Self {
            label: label.into(),
            ..Self::default()
        }
    }

    /// A row whose value left and right step through.
    pub fn dial(label: impl Into<Phrase>, value: impl Into<Phrase>, steps: [A; 2]) -> Self {
        Self {
            sideways: Some(steps),
            ..Self::text(label).value(value)
        }
    }

    /// With words on the right.
    #[must_use]
    pub fn value(mut self, value: impl Into<Phrase>) -> Self {
        self.value = value.into();
        self
    }

    /// With a key of its own, which is shown on the right.
    #[must_use]
    pub fn shortcut(mut self, key: impl Into<Key>) -> Self {
        self.shortcut = Some(key.into());
        self
    }

    /// With another paragraph of details.
    #[must_use]
    pub fn about(mut self, paragraph: impl Into<Phrase>) -> Self {
        self.details.push(paragraph.into());
        self
    }

    /// The lines that its details take, wrapped to a width.
    pub(super) fn details_height(&self, width: u16) -> u16 {
        let heights = self.details.iter().map(|phrase| phrase.height(width));
        heights.fold(0, u16::saturating_add)
    }
}

/// A key that is shown at the foot of a page, where it can be clicked too.
#[derive(Clone, Debug)]
pub struct Button<A> {
    /// The key.
    pub key: Key,
    /// What it does, in a word or two. Without any, the key works but is not shown.
    pub label: String,
    /// What it gives.
    pub choice: A,
}

impl<A> Button<A> {
    /// A key, its label and what it gives.
    pub fn new(key: impl Into<Key>, label: impl Into<String>, choice: A) -> Self {
        Self {
            key: key.into(),
            label: label.into(),
            choice,
        }
    }

    /// Esc, to go back.
    pub fn back(choice: A) -> Self {
        Self::new(Key::ESC, "back", choice)
    }
}
