//! The text of the config file: reading it, and changing it without touching the rest.

use std::ops::Range;
use std::str::FromStr;

use strum::{IntoEnumIterator, VariantNames};
use toml_edit::{Document, DocumentMut, Item, Table, TableLike, Value};

use super::{Change, Setting, Settings};
use crate::content::{Entry, Report, choices, nearest, quoted, same_word};
use crate::input::{Control, Key};

/// The table that rebinds keys.
const KEYS: &str = "keys";

impl Settings {
    /// Reads the text of a config file. What it leaves out has its default.
    pub fn parse(text: &str) -> Result<Self, Report> {
        let document = syntax(text)?;
        let mut settings = Self::default();
        let mut mistakes = Vec::new();
        for (name, item) in entries(document.as_table()).filter(|(name, _)| name.get() != KEYS) {
            mistakes.extend(settings.read_setting(name, item).err());
        }
        // Keys come last wherever they stand, since a preset replaces them all.
        let keys = document.get(KEYS).unwrap_or(&Item::None);
        let mut taken = vec![(Key::ESC, Control::Pause)];
        for (name, item) in keys.as_table_like().into_iter().flat_map(entries) {
            mistakes.extend(settings.read_keys(name, item, &mut taken).err());
        }
        if !keys.is_none() && !keys.is_table_like() {
            mistakes.push(at(
                keys.span(),
                "`keys` is a table: write [keys], then swing = \"j\"",
            ));
        }
        match mistakes.is_empty() {
            true => Ok(settings),
            false => Err(Report::new(text, mistakes)),
        }
    }

    fn read_setting(&mut self, name: &toml_edit::Key, item: &Item) -> Result<(), Entry> {
        let setting: Setting = named(name, "setting")?;
        let value = item.as_value().and_then(word);
        value
            .and_then(|value| setting.set(self, &value))
            .ok_or_else(|| {
                let message = format!("`{setting}` cannot have this value");
                (item.span(), message, choices(setting.values().into_iter()))
            })
    }

    fn read_keys(
        &mut self,
        name: &toml_edit::Key,
        item: &Item,
        taken: &mut Vec<(Key, Control)>,
    ) -> Result<(), Entry> {
        let control: Control = named(name, "control")?;
        let not_keys = |span| {
            at(
                span,
                "expected a key, as \"j\", or a list, as [\"j\", \"Space\"]",
            )
        };
        let values = match item.as_value().ok_or_else(|| not_keys(name.span()))? {
            Value::Array(values) => values.iter().collect(),
            value => vec![value],
        };
        let mut keys = Vec::new();
        for value in values {
            let name = word(value).ok_or_else(|| not_keys(value.span()))?;
            let key: Key = name.parse().map_err(|error| at(value.span(), error))?;

            if let Some((_, owner)) = taken
                .iter()
                .find(|&&(known, owner)| known == key && owner != control)
            {
                return Err(at(
                    value.span(),
                    format!("{key} is already the key for `{owner}`"),
                ));
            }
            taken.push((key, control));
            keys.push(key);
        }
        self.handling.bindings.set(control, &keys);
        Ok(())
    }
}

impl Change {
    /// The text of a config file with this change made. Comments and the rest stay as they are,
    /// and a file with a mistake in it is refused, since it is not known what it meant.
    pub fn apply(&self, text: &str) -> Result<String, Report> {
        let in_file = Settings::parse(text)?.handling.bindings;
        let mut document = syntax(text)?.into_mut();
        let rebound = self.from.handling.bindings != self.to.handling.bindings;
        for setting in Setting::iter() {
            let value = setting.get(&self.to);
            // Keys are saved as changes to their preset, so the two must agree.
            let moved =
                setting == Setting::Preset && rebound && value != in_file.preset().to_string();
            if moved || value != setting.get(&self.from) {
                let value = value.parse().unwrap_or_else(|_| Value::from(value));
                put(document.as_table_mut(), &setting.to_string(), value);
            }
        }
        if rebound {
            self.write_keys(&mut document);
        }

        let mut changed = document.to_string().replace("\r\n", "\n");
        if text.contains("\r\n") {
            changed = changed.replace('\n', "\r\n");
        }
        Ok(changed)
    }

    fn write_keys(&self, document: &mut DocumentMut) {
        let bindings = &self.to.handling.bindings;
        let keys = document.entry(KEYS).or_insert(Table::new().into());
        let Some(table) = keys.as_table_like_mut() else {
            return;
        };
        for control in Control::iter() {
            // An entry is rewritten and never removed, so that its comment stays.
            let name = control.to_string();
            if spelling(table, &name).is_some() || bindings.changes().any(|c| c == control) {
                put(
                    table,
                    &name,
                    bindings.keys(control).iter().map(Key::to_string).collect(),
                );
            }
        }
    }
}

fn syntax(text: &str) -> Result<Document<&str>, Report> {
    Document::parse(text).map_err(|error| Report::new(text, [at(error.span(), error.message())]))
}

fn at(span: Option<Range<usize>>, message: impl ToString) -> Entry {
    (span, message.to_string(), None)
}

fn entries(table: &dyn TableLike) -> impl Iterator<Item = (&toml_edit::Key, &Item)> {
    table
        .iter()
        .filter_map(|(name, _)| table.get_key_value(name))
}

/// The setting or the control that a name stands for.
fn named<T: FromStr + VariantNames>(name: &toml_edit::Key, what: &str) -> Result<T, Entry> {
    let known = T::VARIANTS.iter().copied();
    let found = known.clone().find(|known| same_word(known, name));
    found.and_then(|known| known.parse().ok()).ok_or_else(|| {
        let slip = nearest(name, known.clone()).map(|known| format!("did you mean `{known}`?"));
        let message = format!("there is no {what} called {}", quoted(name));
        (name.span(), message, slip.or_else(|| choices(known)))
    })
}

/// A single value as text, whether or not it was written in quotes.
fn word(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.value().clone()),
        Value::Integer(number) => Some(number.value().to_string()),
        Value::Float(number) => Some(number.value().to_string()),
        Value::Boolean(flag) => Some(flag.value().to_string()),
        _ => None,
    }
}

/// How a table spells a name that it has.
fn spelling(table: &dyn TableLike, name: &str) -> Option<String> {
    let mut names = table.iter().map(|(known, _)| known);
    names
        .find(|known| same_word(known, name))
        .map(str::to_owned)
}

/// Sets a value, and keeps the comments round the one that it replaces.
fn put(table: &mut dyn TableLike, name: &str, mut value: Value) {
    let name = spelling(table, name).unwrap_or_else(|| name.to_owned());
    let slot = table.entry(&name).or_insert(Item::None);
    if let Some(old) = slot.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *slot = value.into();
}
