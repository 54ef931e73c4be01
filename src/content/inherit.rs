//! `like`: a definition that starts from another and gives only what differs.

use serde::Serialize;
use toml::Value;

use super::{Catalog, Table};

/// Fills in every enemy and item of a parsed file from the one that it is `like`.
///
/// The file's own definitions come first, except that one which is like its own id takes after the
/// built-in. A parent that is missing, or in a cycle, gives nothing.
pub(super) fn expand(file: &mut toml::Table, catalog: &Catalog) {
    expand_section(file.get_mut("enemies"), &catalog.enemies);
    expand_section(file.get_mut("items"), &catalog.items);
}

fn expand_section<T: Serialize>(section: Option<&mut Value>, built_in: &Table<T>) {
    let Some(Value::Table(section)) = section else {
        return;
    };
    let parent_of = |definition: &Value| Some(definition.get("like")?.as_str()?.to_owned());
    let mut waiting: std::collections::BTreeMap<String, String> = section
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
            if let (Some(Value::Table(mut base)), Some(child)) = (base, section.get_mut(&id)) {
                base.remove("name");
                fill(child, Value::Table(base));
            }
        }
    }
}

/// Gives `child` the keys of `base` that it lacks, at any depth. A table of another `kind` is new.
fn fill(child: &mut Value, base: Value) {
    match (child, base) {
        (Value::Table(child), Value::Table(base)) => {
            if child
                .get("kind")
                .is_some_and(|kind| Some(kind) != base.get("kind"))
            {
                return;
            }
            for (key, value) in base {
                match child.get_mut(&key) {
                    Some(own) => fill(own, value),
                    None => drop(child.insert(key, value)),
                }
            }
        }
        // A single attack is held as a list of one.
        (child @ Value::Table(_), Value::Array(mut list)) if list.len() == 1 => {
            fill(child, list.remove(0));
        }
        _ => {}
    }
}
