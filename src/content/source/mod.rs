//! From the text of a file to typed content, with every mistake of form found on the way.
//!
//! The types declare each key once, with its range, default and description. Their [`Shape`] is
//! drawn from that, and a file is walked against it before serde sees it.

mod bulk;
mod mistake;
mod place;
mod report;
mod schema;
mod shape;
mod spelling;
mod tidy;
mod walk;
mod wording;

use std::ops::Range;
use std::sync::LazyLock;

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub use bulk::{MAX_TABLES, MAX_TOKENS};
pub use mistake::{KeyPath, Mistake, Step};
pub use report::{Entry, Finding, Report};
pub use shape::{Bounds, Choice, Key, KeyForm, Record, Shape, TextForm};
pub use wording::{choices, nearest, printable, quoted, same_word};

use super::{Catalog, Level, inherit};

/// The largest file that is read, in bytes. The largest map takes half of it.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// A file that is sound TOML, and knows where each of its keys stands.
#[derive(Debug)]
pub struct Source<'t> {
    text: &'t str,
    tree: Spanned<DeValue<'t>>,
}

/// What a file says, and what is wrong with how it says it.
#[derive(Debug)]
pub struct Reading<T> {
    /// What it says, with a stand-in for each value that was wrong.
    pub value: T,
    /// Its mistakes of form.
    pub mistakes: Vec<Mistake>,
    /// The keys that have stand-ins. Whatever else seems wrong there is likely the same mistake.
    pub doubts: Vec<KeyPath>,
}

impl<'t> Source<'t> {
    /// Parses the bytes of a file.
    pub fn parse(bytes: &'t [u8]) -> Result<Self, Report> {
        if bytes.len() > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(Report::of_file(format!(
                "the file is larger than the limit of {limit} MiB"
            )));
        }
        let text = decode(bytes)?;
        bulk::weigh(text)?;
        // Past the first, errors of syntax are mostly its echoes.
        let table = DeTable::parse(text).map_err(|error| {
            let message = format!("this is not valid TOML: {}", error.message());
            let help = error.span().and_then(|span| lookalike(text, span.start));
            Report::new(text, [(error.span(), message, help.map(String::from))])
        })?;
        let tree = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        Ok(Self { text, tree })
    }

    /// Its text, without a byte-order mark.
    pub fn text(&self) -> &'t str {
        self.text
    }

    /// Reads it as the type whose shape is `shape`. Definitions may be `like` those of `catalog`.
    pub fn read<T: DeserializeOwned>(
        &self,
        shape: &Shape,
        catalog: &Catalog,
    ) -> Result<Reading<T>, Report> {
        let mut file = tidy::plain_table(self.tree.get_ref());
        spelling::respell_ids(&mut file, catalog);
        inherit::expand(&mut file, catalog).map_err(|mistake| self.report(vec![mistake]))?;
        let mut file = toml::Value::Table(file);
        let (mut mistakes, doubts) = walk::mend(&mut file, shape);
        tidy::nest_radii(&mut file);
        match file.try_into() {
            Ok(value) => Ok(Reading {
                value,
                mistakes,
                doubts,
            }),
            Err(error) => {
                mistakes.push(Mistake::new(KeyPath::default(), error.message()));
                Err(self.report(mistakes))
            }
        }
    }

    /// Reads it as [`read`](Self::read) does, and fails on any mistake of form.
    pub fn read_strictly<T: DeserializeOwned>(
        &self,
        shape: &Shape,
        catalog: &Catalog,
    ) -> Result<T, Report> {
        let reading = self.read(shape, catalog)?;
        match reading.mistakes.is_empty() {
            true => Ok(reading.value),
            false => Err(self.report(reading.mistakes)),
        }
    }

    /// Sets mistakes beside the lines that they are on.
    pub fn report(&self, mistakes: Vec<Mistake>) -> Report {
        Report::new(self.text, place::all(self.text, &self.tree, mistakes))
    }
}

/// The text of a file, without its byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<&str, Report> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let refuse = |offset: usize| {
        let span: Range<usize> = offset..offset;
        let help = "save it again with the encoding set to UTF-8".to_owned();
        let entry = (Some(span), "the file is not UTF-8".to_owned(), Some(help));
        Report::new(&String::from_utf8_lossy(bytes), [entry])
    };
    let text = str::from_utf8(bytes).map_err(|error| refuse(error.valid_up_to()))?;
    // No text has a zero byte, but half the bytes of UTF-16 are.
    text.find('\0').map_or(Ok(text), |zero| Err(refuse(zero)))
}

/// Advice on what pasting or an input method has left on the line of an error of syntax.
fn lookalike(text: &str, offset: usize) -> Option<&'static str> {
    let start = text.get(..offset)?.rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next()?;
    if line.trim_start().starts_with("```") {
        return Some(
            "this is the fence of a Markdown block: delete it, and the one that closes it",
        );
    }
    line.chars().find_map(|character| match character {
        '\r' => Some("its lines end in a bare CR: save it with LF or CRLF"),
        '“' | '”' | '‘' | '’' => Some("this line has curly quotes: use straight ones"),
        '−' | '–' | '—' => Some("this line has a long dash: a minus sign is a plain `-`"),
        '！'..='～' => Some("this line has a full-width character: type the plain one"),
        space if space.is_whitespace() && !space.is_ascii() => {
            Some("this line has a no-break or wide space: type a plain one")
        }
        _ => None,
    })
}

impl Shape {
    /// The first part of a value, which came from no file, that a file of this shape could not say.
    pub(crate) fn misfit(&self, value: &impl Serialize) -> Option<Mistake> {
        match toml::Value::try_from(value) {
            Ok(mut value) => walk::mend(&mut value, self).0.into_iter().next(),
            Err(error) => Some(Mistake::new(KeyPath::default(), error.to_string())),
        }
    }
}

impl Level {
    /// Every key of a level file.
    pub fn shape() -> &'static Shape {
        static SHAPE: LazyLock<Shape> = LazyLock::new(Shape::of::<Level>);
        &SHAPE
    }

    /// Reads the text of a level file, and finds its mistakes of form alone.
    /// [`check::load`](crate::check::load) finds those of meaning too.
    pub fn parse(text: &str) -> Result<Self, Report> {
        Source::parse(text.as_bytes())?.read_strictly(Self::shape(), Catalog::built_in())
    }
}

/// Reads a built-in file. It skips the walk, for a quick launch: a test has made that already.
pub fn read_trusted<T: DeserializeOwned>(
    text: &str,
    catalog: &Catalog,
) -> Result<T, toml::de::Error> {
    let mut file: toml::Table = text.parse()?;
    inherit::expand(&mut file, catalog).map_err(<toml::de::Error as serde::de::Error>::custom)?;
    let mut file = toml::Value::Table(file);
    tidy::nest_radii(&mut file);
    file.try_into()
}
