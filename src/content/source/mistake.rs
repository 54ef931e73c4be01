//! A mistake in a file, and the path of keys that leads to it.

use std::fmt;

use super::wording::{nearest, printable, quoted};

/// One step from a value to a part of it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    /// A key of a table.
    Key(String),
    /// An item of a list, from 0.
    Index(usize),
    /// The first use of a character in a string.
    Character(char),
    /// The name of the key that leads here, rather than its value.
    Name,
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// The way from the top of a file to one value, such as `spawn[2].at`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct KeyPath(pub Vec<Step>);

impl KeyPath {
    /// The path of a key at the top of the file.
    pub fn top(key: &str) -> Self {
        Self(vec![key.into()])
    }

    /// This path, and one step further.
    pub fn to(&self, step: impl Into<Step>) -> Self {
        Self(self.0.iter().cloned().chain([step.into()]).collect())
    }

    /// Whether one of the two paths leads through the other.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(own, step)| own == step)
    }

    /// The last key on it.
    pub(super) fn last_key(&self) -> &str {
        let key = self.0.iter().rev().find_map(|step| match step {
            Step::Key(key) => Some(key),
            _ => None,
        });
        key.map_or("", |key| key)
    }
}

impl fmt::Display for KeyPath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (position, step) in self.0.iter().enumerate() {
            match step {
                Step::Key(key) if position == 0 => f.write_str(&printable(key))?,
                Step::Key(key) => write!(f, ".{}", printable(key))?,
                Step::Index(index) => write!(f, "[{index}]")?,
                Step::Character(_) | Step::Name => {}
            }
        }
        Ok(())
    }
}

/// Something that is wrong with a file or a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The value that is wrong, or the key that is missing.
    pub path: KeyPath,
    /// What is wrong.
    pub message: String,
    /// How to put it right.
    pub help: Option<String>,
}

impl Mistake {
    /// A mistake with no advice.
    pub fn new(path: KeyPath, message: impl Into<String>) -> Self {
        Self {
            path,
            message: message.into(),
            help: None,
        }
    }

    /// Adds advice.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self {
            help: Some(help.into()),
            ..self
        }
    }

    /// A name that is not among the `known` ones of its `sort`, with the nearest as advice.
    pub fn unknown<'k>(
        path: KeyPath,
        sort: &str,
        name: &str,
        known: impl Iterator<Item = &'k str> + Clone,
    ) -> Self {
        let help = match nearest(name, known.clone()) {
            Some(nearest) => Some(format!("did you mean {}?", quoted(nearest))),
            None => super::wording::choices(known),
        };
        Self {
            path,
            message: format!("unknown {sort} {}", quoted(name)),
            help,
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.path, self.message)
    }
}
