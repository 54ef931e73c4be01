//! A line of text whose colours are roles, so that it suits any theme and colour depth.

use ratatui::text::{Line, Span};
use textwrap::{Options, WordSplitter};
use unicode_width::UnicodeWidthStr;

use crate::view::{Ink, Look};

/// One line, or one paragraph where there is room to wrap.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Phrase(Vec<(Ink, String)>);

impl Phrase {
    /// Text in one ink.
    pub fn new(ink: Ink, text: impl ToString) -> Self {
        Self::default().and(ink, text)
    }

    /// This, and then more.
    #[must_use]
    pub fn and(mut self, ink: Ink, text: impl ToString) -> Self {
        self.0.push((ink, text.to_string()));
        self
    }

    /// This, and then another.
    #[must_use]
    pub fn then(mut self, more: &Self) -> Self {
        self.0.extend_from_slice(&more.0);
        self
    }

    /// Its width in cells.
    pub fn width(&self) -> u16 {
        let cells: usize = self.0.iter().map(|(_, text)| text.width()).sum();
        cells.try_into().unwrap_or(u16::MAX)
    }

    /// The lines that it takes as a paragraph of this width.
    pub fn height(&self, width: u16) -> u16 {
        let text: String = self.0.iter().map(|(_, text)| &**text).collect();
        let options = Options::new(width.into()).word_splitter(WordSplitter::NoHyphenation);
        let lines = textwrap::wrap(&text, options).len();
        lines.try_into().unwrap_or(u16::MAX)
    }

    /// The line as it is drawn.
    pub fn line(&self, look: &Look) -> Line<'_> {
        let spans = self.0.iter();
        spans
            .map(|(ink, text)| Span::styled(text, look.style(*ink)))
            .collect()
    }
}

impl<T: Into<String>> From<T> for Phrase {
    fn from(text: T) -> Self {
        Self(vec![(Ink::Text, text.into())])
    }
}
