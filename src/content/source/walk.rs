//! The walk of a file against its shape, which finds every mistake of form in one go.
//!
//! It leaves the file fit for serde whatever it finds, so that mistakes of meaning can be looked
//! for in the same go.

use toml::{Table, Value};

use super::wording::{choices, nearest, quoted, same_word};
use super::{Bounds, Choice, Key, KeyForm, KeyPath, Mistake, Record, Shape, Step, TextForm, tidy};

/// The walk stops noting mistakes at this many.
const MOST_MISTAKES: usize = 2_000;

/// Brings a file to its shape. Returns its mistakes, and the keys that now hold stand-ins.
pub(super) fn mend(file: &mut Value, shape: &Shape) -> (Vec<Mistake>, Vec<KeyPath>) {
    let mut walk = Walk {
        root: shape,
        path: KeyPath::default(),
        mistakes: Vec::new(),
        doubts: Vec::new(),
    };
    walk.value_or_stand_in(file, shape);
    (walk.mistakes, walk.doubts)
}

struct Walk<'s> {
    root: &'s Shape,
    path: KeyPath,
    mistakes: Vec<Mistake>,
    doubts: Vec<KeyPath>,
}

/// A value is of no use, and its mistake has been noted.
struct Unusable;

impl Walk<'_> {
    fn note(&mut self, doubt: Option<KeyPath>, mistake: impl FnOnce(&KeyPath) -> Mistake) {
        if self.mistakes.len() < MOST_MISTAKES {
            self.mistakes.push(mistake(&self.path));
            self.doubts.extend(doubt);
        }
    }

    fn refuse(&mut self, mistake: impl FnOnce(&KeyPath) -> Mistake) -> Unusable {
        self.note(Some(self.path.clone()), mistake);
        Unusable
    }

    /// Refuses the value at hand, which "must" be something else.
    fn demand(&mut self, must: &str) -> Unusable {
        self.refuse(|path| {
            let key = quoted(path.last_key());
            let message = match path.0.last() {
                Some(Step::Index(_)) => format!("this part of {key} must {must}"),
                _ => format!("{key} must {must}"),
            };
            Mistake::new(path.clone(), message)
        })
    }

    fn within<T>(&mut self, step: impl Into<Step>, walk: impl FnOnce(&mut Self) -> T) -> T {
        self.path.0.push(step.into());
        let outcome = walk(self);
        self.path.0.pop();
        outcome
    }

    fn value_or_stand_in(&mut self, value: &mut Value, shape: &Shape) {
        if self.value(value, shape).is_err() {
            *value = stand_in(shape);
        }
    }

    fn value(&mut self, value: &mut Value, shape: &Shape) -> Result<(), Unusable> {
        match (shape, &mut *value) {
            (Shape::Flag, Value::Boolean(_)) => {}
            (Shape::Number(bounds), number @ (Value::Integer(_) | Value::Float(_))) => {
                *number = self.number(tidy::number(number).unwrap_or(f64::NAN), *bounds)?;
            }
            (Shape::Text(TextForm::Line), Value::String(text)) => *text = tidy::line(text),
            (Shape::Text(TextForm::Lines), Value::String(_)) => {}
            (Shape::Word(words), Value::String(word)) => {
                *word = self.choice(word, words)?.name.clone();
            }
            (Shape::List(_, Some(length)), Value::Array(list)) if list.len() != *length => {
                return Err(self.demand(&format!("have {length} parts, not {}", list.len())));
            }
            (Shape::List(item, _) | Shape::OneOrMany(item), Value::Array(list)) => {
                for (index, value) in list.iter_mut().enumerate() {
                    self.within(index, |walk| walk.value_or_stand_in(value, item));
                }
            }
            (Shape::OneOrMany(item), one) => return self.one_of_many(one, item),
            (Shape::Map(form, item), Value::Table(table)) => self.map(table, *form, item),
            (Shape::Record(record), Value::Table(table)) => self.record(table, record)?,
            (Shape::Record(record), Value::String(kind)) if !record.kinds.is_empty() => {
                let mut table = Table::from_iter([("kind".into(), kind.as_str().into())]);
                self.record(&mut table, record)?;
                *value = Value::Table(table);
            }
            (_, other) => return Err(self.wrong_type(other, shape)),
        }
        Ok(())
    }

    /// A single item has the path of the first of a list, as it has once it is read.
    fn one_of_many(&mut self, value: &mut Value, item: &Shape) -> Result<(), Unusable> {
        match value {
            Value::Table(_) | Value::String(_) => self.within(0, |walk| walk.value(value, item)),
            _ => self.value(value, item),
        }
    }

    fn wrong_type(&mut self, value: &Value, shape: &Shape) -> Unusable {
        let found = match value {
            Value::String(_) => "text in quotes",
            Value::Integer(_) | Value::Float(_) => "a number",
            Value::Boolean(_) => "true or false",
            Value::Datetime(_) => "a date",
            Value::Array(_) => "a list",
            Value::Table(_) => "a table",
        };
        let wanted = match shape {
            Shape::Flag => "true or false",
            Shape::Number(_) => "a number",
            Shape::Text(_) => "text in quotes",
            Shape::Word(_) => "a word in quotes",
            Shape::List(item, Some(2)) if matches!(**item, Shape::Number(_)) => {
                "two numbers, such as [10, 20]"
            }
            Shape::List(item, _) if value.is_table() && matches!(**item, Shape::Record(_)) => {
                "a list of tables, each under a heading in [[double brackets]]"
            }
            Shape::List(..) | Shape::OneOrMany(_) => "a list in [brackets]",
            Shape::Map(..) | Shape::Record(_) => "a table",
        };
        self.demand(&format!("be {wanted}, not {found}"))
    }

    fn number(&mut self, number: f64, bounds: Bounds) -> Result<Value, Unusable> {
        let Bounds { min, max, whole } = bounds;
        // An inherited decimal has been through an `f32`, and may have come out just past its bound.
        let is_on = |bound: f64| !whole && number as f32 == bound as f32;
        Err(self.demand(&match number {
            _ if !number.is_finite() => "be a finite number, not nan or inf".to_owned(),
            _ if number < min && !is_on(min) => format!("be at least {min}"),
            _ if number > max && !is_on(max) => format!("be at most {max}, which is the limit"),
            _ if !whole => return Ok(Value::Float(number)),
            _ if number.fract() == 0.0 => return Ok(Value::Integer(number as i64)),
            _ => "be a whole number".to_owned(),
        }))
    }

    fn choice<'r>(&mut self, word: &str, record: &'r Record) -> Result<&'r Choice, Unusable> {
        let mut kinds = record.kinds.iter();
        let exact = kinds.clone().find(|kind| kind.name == word);
        let found = exact.or_else(|| kinds.find(|kind| same_word(&kind.name, word)));
        found.ok_or_else(|| {
            self.refuse(|path| {
                let sort = match path.last_key() {
                    "kind" => "kind".to_owned(),
                    key => format!("{} value", quoted(key)),
                };
                Mistake::unknown(path.clone(), &sort, word, record.kind_names())
            })
        })
    }

    fn map(&mut self, table: &mut Table, form: KeyForm, item: &Shape) {
        table.retain(|key, value| {
            let fits = form == KeyForm::Name || key.chars().count() == 1;
            self.within(key, |walk| match fits {
                true => walk.value_or_stand_in(value, item),
                false => walk.note(None, |path| {
                    let message = format!("{} must be a single character", quoted(key));
                    Mistake::new(path.to(Step::Name), message)
                }),
            });
            fits
        });
    }

    fn record(&mut self, table: &mut Table, record: &Record) -> Result<(), Unusable> {
        let kind = self.kind(table, record);
        // With its kind in doubt, a table is still held to the keys of some kind.
        let kinds = match kind {
            Ok(kind) => kind.map_or(&[][..], std::slice::from_ref),
            Err(Unusable) => &record.kinds,
        };
        let own = kinds.iter().flat_map(|kind| &kind.keys);
        let keys = record.keys.iter().chain(own);
        let has_kind = !record.kinds.is_empty();
        let mut meant = Vec::new();
        table.retain(
            |name, value| match keys.clone().find(|key| key.name == name) {
                None if has_kind && name == "kind" => true,
                None => {
                    meant.extend(self.unknown_key(name, keys.clone(), record));
                    false
                }
                Some(key) if kind.is_err() && !record.keys.iter().any(|it| it.name == key.name) => {
                    false
                }
                Some(key) => self.within(name, |walk| walk.keeps(value, key)),
            },
        );
        kind?;
        for key in keys.filter(|key| key.required) {
            if !table.contains_key(&key.name) {
                if !meant.contains(&key.name.as_str()) {
                    self.missing(&key.name, Some(meaning(key)));
                }
                table.insert(key.name.clone(), stand_in(&key.shape));
            }
        }
        Ok(())
    }

    /// Walks the value of a key, and says whether the key stays. A bad number is told its meaning.
    fn keeps(&mut self, value: &mut Value, key: &Key) -> bool {
        let noted = self.mistakes.len();
        if self.value(value, &key.shape).is_ok() {
            return true;
        }
        if let (Shape::Number(_), Some(mistake)) = (&key.shape, self.mistakes.get_mut(noted)) {
            mistake.help = Some(meaning(key));
        }
        *value = stand_in(&key.shape);
        key.required
    }

    /// Settles the `kind` of a table, if its record has kinds.
    fn kind<'r>(
        &mut self,
        table: &mut Table,
        record: &'r Record,
    ) -> Result<Option<&'r Choice>, Unusable> {
        let kind = match table.get_mut("kind") {
            _ if record.kinds.is_empty() => return Ok(None),
            Some(Value::String(word)) => {
                let kind = self.within("kind", |walk| walk.choice(word, record));
                kind.inspect(|kind| word.clone_from(&kind.name))
            }
            Some(_) => Err(self.within("kind", |walk| walk.demand("be a word in quotes"))),
            None => {
                if nearest("kind", table.keys().map(String::as_str)).is_none() {
                    self.missing("kind", choices(record.kind_names()));
                }
                Err(Unusable)
            }
        };
        if kind.is_err() && self.doubts.len() < MOST_MISTAKES {
            self.doubts.push(self.path.clone());
        }
        kind.map(Some)
    }

    fn missing(&mut self, key: &str, help: Option<String>) {
        self.note(Some(self.path.to(key)), |path| Mistake {
            path: path.to(key),
            message: format!("the key `{key}` is missing"),
            help,
        });
    }

    /// Notes a key that is not among `keys`, and returns the one that was likely meant.
    fn unknown_key<'r>(
        &mut self,
        name: &str,
        keys: impl Iterator<Item = &'r Key> + Clone,
        record: &Record,
    ) -> Option<&'r str> {
        if self.mistakes.len() >= MOST_MISTAKES {
            return None;
        }
        let tag = record.kinds.first().map(|_| "kind");
        let names = tag.into_iter().chain(keys.map(|key| key.name.as_str()));
        let home = home_of(name, record, self.root);
        let meant = nearest(name, names.clone()).filter(|_| home.is_none());
        // A key of the file that has strayed under a heading is missed at the top.
        let strayed = keys_of(self.root).any(|key| key.name == name);
        let doubt = meant.map(|key| self.path.to(key));
        self.note(doubt.or(strayed.then(|| KeyPath::top(name))), |path| {
            let mistake = Mistake::unknown(path.to(name).to(Step::Name), "key", name, names);
            Mistake {
                help: home.or(mistake.help),
                ..mistake
            }
        });
        meant
    }
}

fn meaning(key: &Key) -> String {
    format!("it means: {}", key.about)
}

/// The keys of a table, of whatever kind.
fn keys_of(shape: &Shape) -> Box<dyn Iterator<Item = &Key> + '_> {
    match shape {
        Shape::OneOrMany(item) => keys_of(item),
        Shape::Record(record) => {
            let of_kinds = record.kinds.iter().flat_map(|kind| &kind.keys);
            Box::new(record.keys.iter().chain(of_kinds))
        }
        _ => Box::new(std::iter::empty()),
    }
}

/// Advice on a key that is spelt well, but belongs to another kind, to a part or to the file.
fn home_of(name: &str, record: &Record, root: &Shape) -> Option<String> {
    let is_it = |key: &Key| key.name == name;
    let kinds = record
        .kinds
        .iter()
        .filter(|kind| kind.keys.iter().any(is_it));
    let kinds: Vec<_> = kinds.map(|kind| quoted(&kind.name)).collect();
    let parts = record
        .keys
        .iter()
        .filter(|part| keys_of(&part.shape).any(is_it));
    let parts: Vec<_> = parts.map(|part| quoted(&part.name)).collect();
    if !kinds.is_empty() {
        Some(format!("it is a key of kind {}", kinds.join(" or ")))
    } else if !parts.is_empty() {
        Some(format!("it belongs inside {}", parts.join(" or ")))
    } else {
        let advice = "if it is for the whole file, move it above the first [heading]";
        keys_of(root).any(is_it).then(|| advice.into())
    }
}

/// The plainest value that has a shape.
fn stand_in(shape: &Shape) -> Value {
    match shape {
        Shape::Flag => false.into(),
        Shape::Number(bounds) if bounds.whole => (1f64.clamp(bounds.min, bounds.max) as i64).into(),
        Shape::Number(bounds) => 1f64.clamp(bounds.min, bounds.max).into(),
        Shape::Text(_) => "".into(),
        Shape::Word(words) => words.kind_names().next().unwrap_or("").into(),
        Shape::List(item, length) => vec![stand_in(item); length.unwrap_or(0)].into(),
        Shape::OneOrMany(_) => Value::Array(Vec::new()),
        Shape::Map(..) => Table::new().into(),
        Shape::Record(record) => {
            let kind = record.kinds.first();
            let keys = record
                .keys
                .iter()
                .chain(kind.iter().flat_map(|it| &it.keys));
            let required = keys.filter(|key| key.required);
            let entries = required.map(|key| (key.name.clone(), stand_in(&key.shape)));
            let tag = kind.map(|kind| ("kind".to_owned(), kind.name.as_str().into()));
            Value::Table(entries.chain(tag).collect())
        }
    }
}
