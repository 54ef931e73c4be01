//! Writes the reference of `docs/levels.md` from the shape of the types.

use std::collections::BTreeMap;

use ironfan::content::{Bounds, Catalog, EnemyKind, Id, Key, Level, Record, Shape};

/// A bound that is as large as this is the general one, which the page states once.
const UNSTATED: f64 = 1e9;

/// Each record once, under the heading of the first key that leads to it.
#[derive(Default)]
struct Reference {
    headings: BTreeMap<String, String>,
    sections: Vec<String>,
}

pub fn reference() -> String {
    let mut reference = Reference::default();
    reference.describe("level", Level::shape());
    reference.sections.concat() + &built_in_names()
}

impl Reference {
    /// The words for a shape. A record gets a section of its own, and a link to that.
    fn describe(&mut self, key: &str, shape: &Shape) -> String {
        match shape {
            Shape::Flag => "true or false".into(),
            Shape::Number(bounds) => number(*bounds),
            Shape::Text(_) => "text".into(),
            Shape::List(item, Some(2)) => match &**item {
                Shape::Number(bounds) if bounds.min < 0.0 => "[x, y]".into(),
                item => format!("two of {}", self.describe(key, item)),
            },
            Shape::List(item, _) => format!("list of {}", self.describe(key, item)),
            Shape::OneOrMany(item) => format!("{}, or a list", self.describe(key, item)),
            Shape::Map(_, item) => format!("table of {}", self.describe(key, item)),
            Shape::Word(record) | Shape::Record(record) => {
                if !self.headings.contains_key(&record.name) {
                    self.section(key, record);
                }
                let heading = &self.headings[&record.name];
                format!("[{heading}](#{})", heading.replace(' ', "-"))
            }
        }
    }

    fn section(&mut self, key: &str, record: &Record) {
        let is_taken = self.headings.values().any(|heading| heading == key);
        let heading = if is_taken {
            record.name.to_lowercase()
        } else {
            key.into()
        };
        let is_taken = self.headings.values().any(|other| *other == heading);
        let heading = if is_taken {
            format!("{heading} table")
        } else {
            heading
        };
        self.headings.insert(record.name.clone(), heading.clone());
        let place = self.sections.len();
        self.sections.push(String::new());

        let mut text = format!("\n### {heading}\n\n{}\n", record.about);
        let has_keys = record.kinds.iter().any(|kind| !kind.keys.is_empty());
        if !record.kinds.is_empty() {
            text += if has_keys {
                "\n| `kind` |"
            } else {
                "\n| Word |"
            };
            text += " Meaning |\n| --- | --- |\n";
            let rows = record.kinds.iter();
            text.extend(rows.map(|kind| format!("| `{}` | {} |\n", kind.name, kind.about)));
        }
        if !record.keys.is_empty() {
            text += if has_keys {
                "\nKeys of every kind:\n"
            } else {
                ""
            };
            text += "\n| Key | Value | Default | Meaning |\n| --- | --- | --- | --- |\n";
            text.extend(record.keys.iter().map(|key| self.row(key)));
        }
        if has_keys {
            text += "\n| `kind` | Its own key | Value | Default | Meaning |\n";
            text += "| --- | --- | --- | --- | --- |\n";
            for kind in &record.kinds {
                let rows = kind.keys.iter();
                text.extend(rows.map(|key| format!("| `{}` {}", kind.name, self.row(key))));
            }
        }
        self.sections[place] = text;
    }

    fn row(&mut self, key: &Key) -> String {
        let default = key.plain_default().map(|default| default.to_string());
        let default = match default.as_deref() {
            _ if key.required => "**needed**".into(),
            None | Some("\"\"" | "[]") => String::new(),
            Some(default) => format!("`{}`", default.replace(',', ", ")),
        };
        assert!(!key.about.is_empty(), "`{}` has no description", key.name);
        let value = self.describe(&key.name, &key.shape);
        format!("| `{}` | {value} | {default} | {} |\n", key.name, key.about)
    }
}

fn number(Bounds { min, max, whole }: Bounds) -> String {
    let sort = if whole { "whole" } else { "number" };
    match (min > -UNSTATED, max < UNSTATED) {
        (true, true) => format!("{sort}, {min} to {max}"),
        (true, false) => format!("{sort} ≥ {min}"),
        (false, true) => format!("{sort} ≤ {max}"),
        (false, false) => sort.into(),
    }
}

fn built_in_names() -> String {
    let catalog = Catalog::built_in();
    let row = |what: &str, ids: &mut dyn Iterator<Item = &Id>| {
        let mut ids: Vec<_> = ids.map(|id| format!("`{id}`")).collect();
        ids.sort();
        format!("| {what} | {} |\n", ids.join(" "))
    };
    let kinds = |wanted: fn(&EnemyKind) -> bool| {
        let kinds = catalog.enemies.iter();
        kinds.filter_map(move |(id, kind)| wanted(kind).then_some(id))
    };
    let mut classes = BTreeMap::<_, Vec<_>>::new();
    for (id, item) in &catalog.items {
        classes.entry(item.class()).or_default().push(id);
    }
    let mut text = "\n### Built-in names\n\n| Sort | Ids |\n| --- | --- |\n".to_owned();
    text += &row("enemy", &mut kinds(|kind| !kind.is_boss()));
    text += &row("boss", &mut kinds(EnemyKind::is_boss));
    text += &row("elite", &mut catalog.elites.keys());
    text.extend(
        classes
            .into_iter()
            .map(|(class, ids)| row(&class.to_string(), &mut ids.into_iter())),
    );
    text
}
