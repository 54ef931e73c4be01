//! What a file may say, drawn from the schema of a type.
//!
//! The walk of a file, the schema for editors and the reference in the manual all read this.

use schemars::{JsonSchema, SchemaGenerator};
use serde_json::Value as Json;

/// The size of the largest number that a key takes, unless it says otherwise.
const LARGEST: f64 = 1e9;

/// What a value may be.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// `true` or `false`.
    Flag,
    /// A finite number.
    Number(Bounds),
    /// A string.
    Text(TextForm),
    /// One of a few words. The record has only `kinds`, and they have no keys.
    Word(Record),
    /// A list, perhaps of a fixed length.
    List(Box<Shape>, Option<usize>),
    /// A list, or one item that stands for a list of one.
    OneOrMany(Box<Shape>),
    /// A table whose keys the file chooses.
    Map(KeyForm, Box<Shape>),
    /// A table of known keys.
    Record(Record),
}

/// The numbers that a key takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The least.
    pub min: f64,
    /// The most.
    pub max: f64,
    /// Whether it takes only whole numbers.
    pub whole: bool,
}

/// What a string is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextForm {
    /// One line.
    Line,
    /// Several lines. A type asks for it with `#[schemars(extend("format" = "lines"))]`.
    Lines,
}

/// What the keys of a map are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyForm {
    /// Names.
    Name,
    /// Single characters.
    Character,
}

/// A table of known keys. If it has `kinds`, its `kind` key picks one, which brings more keys.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    /// The name of its type.
    pub name: String,
    /// What it is.
    pub about: String,
    /// The keys that every kind has.
    pub keys: Vec<Key>,
    /// Its kinds.
    pub kinds: Vec<Choice>,
}

/// A word that a key may be, or a kind of a table.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// The word.
    pub name: String,
    /// What it means.
    pub about: String,
    /// The keys that it brings.
    pub keys: Vec<Key>,
}

/// A key of a table.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    /// How it is spelt.
    pub name: String,
    /// What it means.
    pub about: String,
    /// What its value may be.
    pub shape: Shape,
    /// Its value when it is left out, if it then has one.
    pub default: Option<Json>,
    /// Whether it must be given.
    pub required: bool,
}

impl Shape {
    /// The shape of a type, which must not contain itself.
    pub fn of<T: JsonSchema>() -> Self {
        let schema = SchemaGenerator::default().into_root_schema_for::<T>();
        Schema(schema.as_value()).shape(schema.as_value())
    }
}

impl Record {
    /// The names of its kinds.
    pub fn kind_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.kinds.iter().map(|kind| kind.name.as_str())
    }
}

/// The root of a JSON Schema, which its references point into.
#[derive(Clone, Copy)]
struct Schema<'s>(&'s Json);

impl<'s> Schema<'s> {
    /// A subschema, and then each that it defers to. The first to have a keyword decides it.
    fn layers(self, schema: &'s Json) -> Vec<&'s Json> {
        let next = |schema: &&'s Json| match schema["anyOf"].as_array().map(Vec::as_slice) {
            Some([some, none]) if none["type"] == "null" => Some(some),
            _ => self.0.pointer(schema["$ref"].as_str()?.strip_prefix('#')?),
        };
        std::iter::successors(Some(schema), next).collect()
    }

    fn shape(self, schema: &'s Json) -> Shape {
        let layers = self.layers(schema);
        let get = |keyword: &str| layers.iter().find_map(|layer| layer.get(keyword));
        let number = |keyword| get(keyword).and_then(Json::as_f64);
        let boxed = |schema| Box::new(self.shape(schema));
        let is_lines = get("format").is_some_and(|format| format == "lines");
        // An optional value has the types `[T, "null"]`.
        let sort = get("type").and_then(|sort| sort.get(0).unwrap_or(sort).as_str());

        if let Some(one) = get("anyOf").filter(|_| sort.is_none()).map(|any| &any[1])
            && one["type"] != "null"
        {
            return Shape::OneOrMany(boxed(one));
        }
        if let Some(item) = get("items") {
            let length = get("maxItems").filter(|&most| get("minItems") == Some(most));
            let item = match self.shape(item) {
                Shape::Text(_) if is_lines => Shape::Text(TextForm::Lines),
                item => item,
            };
            let length = length.and_then(Json::as_u64).map(|length| length as usize);
            return Shape::List(Box::new(item), length);
        }
        if let Some(value) = get("additionalProperties").filter(|value| value.is_object()) {
            let form = get("propertyNames").map_or(KeyForm::Name, |_| KeyForm::Character);
            return Shape::Map(form, boxed(value));
        }
        match sort {
            Some("boolean") => Shape::Flag,
            Some("number" | "integer") => Shape::Number(Bounds {
                min: number("minimum").unwrap_or(-LARGEST),
                max: number("maximum").unwrap_or(LARGEST),
                whole: sort == Some("integer"),
            }),
            Some("string") if is_lines => Shape::Text(TextForm::Lines),
            Some("string") if get("enum").is_none() => Shape::Text(TextForm::Line),
            _ => self.record(&layers),
        }
    }

    fn record(self, layers: &[&'s Json]) -> Shape {
        let reference = layers.iter().rev().find_map(|layer| layer["$ref"].as_str());
        let name = reference.and_then(|reference| reference.rsplit('/').next());
        let own = layers[layers.len() - 1];
        let variants = own["oneOf"].as_array();
        let variants = variants.map_or(std::slice::from_ref(own), Vec::as_slice);
        let record = Record {
            name: name.or(own["title"].as_str()).unwrap_or("").to_owned(),
            about: about(own),
            keys: self.keys(layers),
            kinds: variants.iter().flat_map(|it| self.choices(it)).collect(),
        };
        match variants.iter().any(|variant| variant["type"] == "string") {
            true => Shape::Word(record),
            false => Shape::Record(record),
        }
    }

    /// Variants with no description of their own come as one list of words.
    fn choices(self, variant: &'s Json) -> impl Iterator<Item = Choice> {
        let tags = [&variant["const"], &variant["properties"]["kind"]["const"]];
        let words = variant["enum"].as_array().into_iter().flatten().chain(tags);
        words.filter_map(Json::as_str).map(move |name| Choice {
            name: name.to_owned(),
            about: about(variant),
            keys: self.keys(&self.layers(variant)),
        })
    }

    fn keys(self, layers: &[&'s Json]) -> Vec<Key> {
        let required = layers
            .iter()
            .filter_map(|layer| layer["required"].as_array());
        let required = required.flatten();
        let tables = layers.iter().map(|layer| layer["properties"].as_object());
        let properties = tables.flatten().flatten();
        properties
            .filter(|(_, schema)| schema.get("const").is_none())
            .map(|(name, schema)| {
                let required = required.clone().any(|key| key == name);
                let default = schema
                    .get("default")
                    .filter(|it| !required && !it.is_null());
                Key {
                    name: name.clone(),
                    about: about(schema),
                    shape: self.shape(schema),
                    default: default.cloned(),
                    required,
                }
            })
            .collect()
    }
}

fn about(schema: &Json) -> String {
    let description = schema["description"].as_str().unwrap_or("");
    description.replace('\n', " ")
}
