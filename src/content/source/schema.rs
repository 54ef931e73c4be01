//! The JSON Schema that gives editors completion. It says what the walk of a file accepts.

use serde_json::{Map, Value as Json, json};

use super::{Choice, Key, KeyForm, Record, Shape};

/// The schemas of records, by name.
type Definitions = Map<String, Json>;

impl Shape {
    /// Its JSON Schema, in draft 7, which TOML editors read. It forbids unknown keys.
    pub fn json_schema(&self) -> Json {
        let mut definitions = Definitions::new();
        let mut root = match self {
            Self::Record(record) => table_or_word(record, &mut definitions),
            other => schema(other, &mut definitions),
        };
        root["$schema"] = "http://json-schema.org/draft-07/schema#".into();
        root["definitions"] = definitions.into();
        root
    }
}

impl Key {
    /// Its default as a person would write it: an `f32` has no more digits than it needs.
    pub fn plain_default(&self) -> Option<Json> {
        match (&self.shape, self.default.as_ref()?) {
            (Shape::Record(record), default) if !record.kinds.is_empty() => {
                Some(default["kind"].clone())
            }
            (Shape::Record(_) | Shape::Map(..), _) => None,
            (_, default) => plain(default),
        }
    }
}

fn plain(value: &Json) -> Option<Json> {
    match value {
        Json::Null => None,
        Json::Number(number) if number.is_f64() => {
            (number.as_f64()? as f32).to_string().parse().ok()
        }
        Json::Array(list) => list.iter().map(plain).collect(),
        Json::Object(table) => {
            let entry = |(key, value): (&String, _)| Some((key.clone(), plain(value)?));
            Some(Json::Object(table.iter().filter_map(entry).collect()))
        }
        other => Some(other.clone()),
    }
}

fn schema(shape: &Shape, definitions: &mut Definitions) -> Json {
    match shape {
        Shape::Flag => json!({ "type": "boolean" }),
        Shape::Number(bounds) => json!({
            "type": if bounds.whole { "integer" } else { "number" },
            "minimum": bounds.min,
            "maximum": bounds.max,
        }),
        Shape::Text(_) => json!({ "type": "string" }),
        Shape::List(item, None) => json!({ "type": "array", "items": schema(item, definitions) }),
        Shape::List(item, Some(length)) => json!({
            "type": "array",
            "items": schema(item, definitions),
            "minItems": length,
            "maxItems": length,
        }),
        Shape::OneOrMany(item) => {
            let item = schema(item, definitions);
            json!({ "anyOf": [item, { "type": "array", "items": item }] })
        }
        Shape::Map(form, value) => {
            let value = schema(value, definitions);
            let mut map = json!({ "type": "object", "additionalProperties": value });
            if *form == KeyForm::Character {
                map["propertyNames"] = json!({ "minLength": 1, "maxLength": 1 });
            }
            map
        }
        Shape::Word(record) | Shape::Record(record) => {
            if !definitions.contains_key(&record.name) {
                let definition = match shape {
                    Shape::Word(_) => {
                        json!({ "anyOf": Json::from_iter(record.kinds.iter().map(word)) })
                    }
                    _ => table_or_word(record, definitions),
                };
                definitions.insert(record.name.clone(), definition);
            }
            // Draft 7 ignores whatever stands beside a bare reference.
            json!({ "allOf": [{ "$ref": format!("#/definitions/{}", record.name) }] })
        }
    }
}

fn word(choice: &Choice) -> Json {
    json!({ "type": "string", "const": choice.name, "description": choice.about })
}

/// Neither `kind` nor the keys of a kind are required here, since `like` may bring them.
fn table_or_word(record: &Record, definitions: &mut Definitions) -> Json {
    let mut table = |kind: Option<&Choice>| {
        let keys = record
            .keys
            .iter()
            .chain(kind.into_iter().flat_map(|kind| &kind.keys));
        let properties = keys.map(|key| (key.name.clone(), property(key, definitions)));
        let tag = kind.map(|kind| ("kind".to_owned(), word(kind)));
        let required = record.keys.iter().filter(|key| key.required);
        json!({
            "type": "object",
            "description": kind.map_or(&record.about, |kind| &kind.about),
            "properties": Map::from_iter(tag.into_iter().chain(properties)),
            "required": Json::from_iter(required.map(|key| key.name.as_str())),
            "additionalProperties": false,
        })
    };
    if record.kinds.is_empty() {
        return table(None);
    }
    let tables = record.kinds.iter().map(Some).map(&mut table);
    json!({ "anyOf": Json::from_iter(tables.chain(record.kinds.iter().map(word))) })
}

fn property(key: &Key, definitions: &mut Definitions) -> Json {
    let mut property = schema(&key.shape, definitions);
    property["description"] = key.about.as_str().into();
    if let Some(default) = key.plain_default() {
        property["default"] = default;
    }
    property
}
