//! Ids that a file spells in another case than their definitions do.

use std::collections::{BTreeMap, BTreeSet};

use toml::{Table, Value};

use super::wording::folded;
use crate::content::{Catalog, Id};

/// The ids of one sort, by their folded spelling.
struct Ids(BTreeMap<String, BTreeSet<String>>);

impl Ids {
    fn new<'c>(file: &Table, section: &str, built_in: impl Iterator<Item = &'c Id>) -> Self {
        let own = file.get(section).and_then(Value::as_table);
        let own = own.into_iter().flat_map(Table::keys).cloned();
        let mut ids = BTreeMap::<_, BTreeSet<_>>::new();
        for id in own.chain(built_in.map(Id::to_string)) {
            ids.entry(folded(&id)).or_default().insert(id);
        }
        Self(ids)
    }

    /// Respells an id, or each of a list, unless two definitions could be meant.
    fn respell(&self, value: &mut Value) {
        match value {
            Value::Array(list) => list.iter_mut().for_each(|id| self.respell(id)),
            Value::String(id) => {
                let meant = self.0.get(&folded(id)).filter(|ids| ids.len() == 1);
                if let Some(meant) = meant.and_then(BTreeSet::first) {
                    id.clone_from(meant);
                }
            }
            _ => {}
        }
    }
}

struct Dictionary {
    enemies: Ids,
    elites: Ids,
    items: Ids,
}

impl Dictionary {
    fn respell(&self, section: &str, key: &str, value: &mut Value) {
        match (section, key, value) {
            (_, _, Value::Table(table)) => {
                let entries = table.iter_mut();
                entries.for_each(|(key, value)| self.respell(section, key, value));
            }
            (_, "enemy", id) | ("enemies", "like", id) => self.enemies.respell(id),
            (_, "elite", id) => self.elites.respell(id),
            (_, "like" | "item" | "items" | "drop" | "cycle", id) => self.items.respell(id),
            (_, _, Value::Array(list)) => {
                let items = list.iter_mut();
                items.for_each(|item| self.respell(section, key, item));
            }
            _ => {}
        }
    }
}

/// Spells each id that a file refers to as its definition does.
pub(super) fn respell_ids(file: &mut Table, catalog: &Catalog) {
    let dictionary = Dictionary {
        enemies: Ids::new(file, "enemies", catalog.enemies.keys()),
        elites: Ids::new(file, "elites", catalog.elites.keys()),
        items: Ids::new(file, "items", catalog.items.keys()),
    };
    for (section, value) in file.iter_mut() {
        dictionary.respell(section, section, value);
    }
}
