//! `like`: a definition that starts from another and gives only what differs.

use std::collections::BTreeMap;

use serde::Serialize;
use toml::Value;

use super::source::same_word;
use super::{Catalog, KeyPath, Mistake, Table};

/// About how many bytes a file may inherit in all, so that a small one cannot unfold into a huge.
const MAX_INHERITED: usize = 48 << 20;
/// About how many bytes a value takes, with its key and besides any text.
const VALUE_BYTES: usize = 128;

/// Fills in every enemy and item of a parsed file from the one that it is `like`.
///
/// The file's own definitions come first, except that one which is like its own id takes after the
/// built-in. A parent that is missing, or in a cycle, gives nothing.
pub(super) fn expand(file: &mut toml::Table, catalog: &Catalog) -> Result<(), Mistake> {
    let mut budget = MAX_INHERITED;
    expand_section(file, "enemies", &catalog.enemies, &mut budget)?;
    expand_section(file, "items", &catalog.items, &mut budget)
}

fn expand_section<T: Serialize>(
    file: &mut toml::Table,
    name: &str,
    built_in: &Table<T>,
    budget: &mut usize,
) -> Result<(), Mistake> {
    let Some(Value::Table(section)) = file.get_mut(name) else {
        return Ok(());
    };
    let parent_of = |definition: &Value| Some(definition.get("like")?.as_str()?.to_owned());
    let mut waiting: BTreeMap<String, String> = section
        .iter()
        .filter_map(|(id, definition)| Some((id.clone(), parent_of(definition)?)))
        .collect();
    while let Some(first) = waiting.pop_first() {
        let mut line = vec![first];
        while let Some(ancestor) = line
            .last()
            .and_then(|(_, parent)| waiting.remove_entry(parent))
        {
            line.push(ancestor);
        }
        for (id, parent) in line.into_iter().rev() {
            let own = section.get(&parent).filter(|_| parent != id).cloned();
            let base = own.or_else(|| Value::try_from(built_in.get(parent.as_str())?).ok());
            let size = base.as_ref().map_or(0, bytes_of);
            *budget = budget.checked_sub(size).ok_or_else(|| {
                let limit = MAX_INHERITED >> 20;
                let message = format!("what `like` copies passes the limit of {limit} MiB here");
                Mistake::new(KeyPath::top(name).to(id.as_str()).to("like"), message)
            })?;
            if let (Some(Value::Table(mut base)), Some(child @ Value::Table(_))) =
                (base, section.get_mut(&id))
            {
                base.remove("name");
                fill(child, Value::Table(base));
            }
        }
    }
    Ok(())
}

fn bytes_of(value: &Value) -> usize {
    let inside: usize = match value {
        Value::String(text) => text.len(),
        Value::Array(list) => list.iter().map(bytes_of).sum(),
        Value::Table(table) => table.iter().map(|(key, it)| key.len() + bytes_of(it)).sum(),
        _ => 0,
    };
    VALUE_BYTES + inside
}

/// Gives `child` the keys of `base` that it lacks, at any depth. A table of another `kind` is new.
fn fill(child: &mut Value, base: Value) {
    let of_kind = |kind: &str| Value::Table([("kind".into(), kind.into())].into_iter().collect());
    match (child, base) {
        (Value::Table(child), Value::Table(base)) => {
            let [own, inherited] = [&*child, &base].map(|table| table.get("kind")?.as_str());
            if own.is_some_and(|own| !inherited.is_some_and(|kind| same_word(kind, own))) {
                return;
            }
            for (key, value) in base {
                match child.get_mut(&key) {
                    Some(own) => fill(own, value),
                    None => drop(child.insert(key, value)),
                }
            }
        }
        // A bare word stands for a table with only that `kind`.
        (child @ Value::Table(_), Value::String(kind)) => fill(child, of_kind(&kind)),
        (child @ Value::String(_), base) if base.get("kind").is_some() => {
            *child = of_kind(child.as_str().unwrap_or_default());
            fill(child, base);
        }
        // A single attack is held as a list of one.
        (child @ (Value::Table(_) | Value::String(_)), Value::Array(mut list))
            if list.len() == 1 =>
        {
            fill(child, list.remove(0));
        }
        _ => {}
    }
}
