//! Where in the text of a file a mistake is.

use std::collections::BTreeSet;
use std::ops::Range;

use toml::Spanned;
use toml::de::DeValue;

use super::report::Entry;
use super::{Mistake, Step, tidy};

/// As far as a key path could be followed.
struct Place {
    /// None for the file as a whole.
    span: Option<Range<usize>>,
    /// Whether the file has the last key of the path.
    is_exact: bool,
}

/// Places each mistake. One that a definition has only inherited is left to its parent.
pub(super) fn all(text: &str, tree: &Spanned<DeValue>, mistakes: Vec<Mistake>) -> Vec<Entry> {
    let places: Vec<_> = mistakes
        .iter()
        .map(|mistake| find(text, tree, &mistake.path.0))
        .collect();
    let exact = mistakes.iter().zip(&places);
    let exact: BTreeSet<_> = exact
        .filter(|(_, place)| place.is_exact)
        .map(|(mistake, _)| mistake.message.clone())
        .collect();
    let placed = mistakes.into_iter().zip(places);
    placed
        .filter(|(mistake, place)| place.is_exact || !exact.contains(&mistake.message))
        .map(|(mistake, place)| (place.span, mistake.message, mistake.help))
        .collect()
}

fn find(text: &str, tree: &Spanned<DeValue>, path: &[Step]) -> Place {
    let (mut value, mut name) = (tree, None);
    for step in path {
        let found = match (step, value.get_ref()) {
            (Step::Key(key), DeValue::Table(table)) => {
                let is_cleaned = |(own, _): &(&Spanned<_>, _)| {
                    let own: &toml::de::DeString = own.get_ref();
                    tidy::line(own) == *key
                };
                let entry = table.get_key_value(key.as_str());
                let entry = entry.or_else(|| table.iter().find(is_cleaned));
                entry.map(|(key, value)| (value, Some(key.span())))
            }
            (Step::Index(index), DeValue::Array(list)) => list.get(*index).map(|item| (item, None)),
            // A bare word is its own `kind`, and a single attack is a list of one.
            (Step::Key(key), DeValue::String(_)) if key == "kind" => Some((value, name.clone())),
            (Step::Index(0), _) => Some((value, name.clone())),
            (Step::Name, _) => return exactly(name.unwrap_or(value.span())),
            (Step::Character(character), _) => {
                return exactly(character_in(text, value.span(), *character));
            }
            _ => None,
        };
        let Some(found) = found else {
            let span = name.unwrap_or(value.span());
            return Place {
                span: (!span.is_empty()).then_some(span),
                is_exact: false,
            };
        };
        (value, name) = found;
    }
    exactly(value.span())
}

fn exactly(span: Range<usize>) -> Place {
    Place {
        span: (!span.is_empty()).then_some(span),
        is_exact: true,
    }
}

/// The first use of a character in a string, past its quotes and the indentation of its lines.
fn character_in(text: &str, string: Range<usize>, character: char) -> Range<usize> {
    let mut end = string.start;
    let written = text.get(string.clone()).unwrap_or("");
    let found = written.split_inclusive('\n').find_map(|line| {
        end += line.len();
        let row = line.trim_start_matches(['"', '\'', ' ', '\t']);
        Some(end - row.len() + row.find(character)?)
    });
    found.map_or(string, |start| start..start + character.len_utf8())
}
