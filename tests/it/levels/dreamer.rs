//! Dreams up level files from the shape of the types, so that a new key is covered at once.

use ironfan::content::{Bounds, Choice, Key, KeyForm, Level, Record, Shape, TextForm};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use toml::{Table, Value};

/// The ids that every dream defines, in each of its tables of definitions.
const IDS: [&str; 3] = ["a", "b", "c"];
/// Keys that are always given, and those that mostly lead to a refusal and so seldom are.
const ALWAYS: [&str; 6] = ["enemies", "items", "elites", "spawn", "points", "hero"];
const SELDOM: [&str; 9] = [
    "like",
    "map",
    "size",
    "goal",
    "after_death",
    "spacing",
    "coins",
    "wave",
    "rest",
];

pub struct Dreamer(Xoshiro256PlusPlus);

impl Dreamer {
    /// The text of a level whose every value is in range, and many at the very ends of it.
    pub fn level(seed: u64) -> String {
        let level = Self(Xoshiro256PlusPlus::seed_from_u64(seed)).value("", Level::shape(), None);
        toml::to_string(&level).unwrap()
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.0).unwrap()
    }

    fn value(&mut self, key: &str, shape: &Shape, usual: Option<f64>) -> Value {
        match shape {
            Shape::Flag => self.0.random_bool(0.5).into(),
            Shape::Number(bounds) => self.number(*bounds, usual.unwrap_or(1.0)),
            Shape::Text(_) if key == "map" => {
                self.drawing("........................,=^^~#T%", [80, 22])
            }
            Shape::Text(TextForm::Lines) => {
                let size = [self.0.random_range(0..9), self.0.random_range(0..9)];
                self.drawing("ab. ", size)
            }
            Shape::Text(_) if matches!(key, "name" | "about") => {
                self.pick(&["", "灯籠 é\u{301}", "{swing"]).into()
            }
            Shape::Text(_) => self.pick(&IDS).into(),
            Shape::Word(words) => self.kind(words).unwrap().name.as_str().into(),
            Shape::List(_, Some(2)) if matches!(key, "at" | "exit" | "size") => {
                let place = |most: f64| [0.0, 2.0, most / 2.0, most / 2.0 + 3.0, most - 9.0, most];
                vec![self.pick(&place(80.0)), self.pick(&place(44.0))].into()
            }
            Shape::List(item, length) => self.list(key, item, *length),
            Shape::OneOrMany(item) => self.list(key, item, None),
            Shape::Map(KeyForm::Name | KeyForm::Character, item) => Value::Table(
                IDS.iter()
                    .map(|&id| (id.into(), self.value("", item, None)))
                    .collect(),
            ),
            Shape::Record(record) => self.record(record).into(),
        }
    }

    fn list(&mut self, key: &str, item: &Shape, length: Option<usize>) -> Value {
        let length = length.unwrap_or_else(|| self.pick(&[1, 1, 2, 3]));
        let mut list: Vec<_> = (0..length).map(|_| self.value(key, item, None)).collect();
        for (index, phase) in list.iter_mut().enumerate().filter(|_| key == "phases") {
            let at = [1.0, 0.9, 0.0][index];
            phase.as_table_mut().unwrap().insert("at".into(), at.into());
        }
        list.into()
    }

    fn number(&mut self, bounds: Bounds, usual: f64) -> Value {
        let number = match self.0.random_range(0..20) {
            0 => bounds.min,
            1 => bounds.max,
            2 => self.pick(&[0.0, 1e-30, 0.01, -1.0, 360.0]),
            _ => usual.abs().max(0.5) * self.pick(&[0.1, 0.5, 1.0, 2.0, 5.0]),
        };
        let number = number.clamp(bounds.min, bounds.max);
        match bounds.whole {
            true => (number.ceil() as i64).into(),
            false => number.into(),
        }
    }

    fn drawing(&mut self, symbols: &str, [width, height]: [usize; 2]) -> Value {
        let mut row = || {
            (0..width)
                .map(|_| char::from(self.pick(symbols.as_bytes())))
                .collect()
        };
        let rows: Vec<String> = (0..height).map(|_| row()).collect();
        rows.join("\n").into()
    }

    fn kind<'r>(&mut self, record: &'r Record) -> Option<&'r Choice> {
        record.kinds.choose(&mut self.0)
    }

    fn record(&mut self, record: &Record) -> Table {
        let kind = self.kind(record);
        let mut table =
            Table::from_iter(kind.map(|kind| ("kind".into(), kind.name.as_str().into())));
        for key in record
            .keys
            .iter()
            .chain(kind.iter().flat_map(|kind| &kind.keys))
        {
            if self.0.random_bool(chance_of(key)) {
                let usual = key.default.as_ref().and_then(|default| default.as_f64());
                table.insert(key.name.clone(), self.value(&key.name, &key.shape, usual));
            }
        }
        if table.contains_key("phases") {
            table.retain(|key, _| !matches!(key, "move" | "face" | "attack"));
        }
        table
    }
}

fn chance_of(key: &Key) -> f64 {
    match key.name.as_str() {
        name if key.required || ALWAYS.contains(&name) => 1.0,
        name if SELDOM.contains(&name) => 0.08,
        "attack" | "move" | "perks" | "boosts" => 0.7,
        _ => 0.25,
    }
}
