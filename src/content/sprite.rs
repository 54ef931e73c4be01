//! Pictures, as rows of characters that a designer can draw in a text editor.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A picture, centred on its owner and drawn facing right.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Sprite {
    /// The frames of its animation: a character is a square pixel, and `.` is clear. With none,
    /// a plain shape of the owner's size.
    #[schemars(extend("format" = "lines"))]
    pub frames: Vec<String>,
    /// For each character of the frames, a colour of the 256-colour palette.
    #[schemars(extend("propertyNames" = {"minLength": 1, "maxLength": 1}))]
    pub colours: BTreeMap<char, u8>,
    /// Its picture in ASCII mode, where a character is a whole cell and `.` is clear.
    #[schemars(extend("format" = "lines"))]
    pub ascii: String,
}

/// The rows of a drawing, without the blank lines round it, its indentation or trailing spaces.
pub fn drawn_rows(drawing: &str) -> impl Iterator<Item = &str> + Clone {
    let is_blank = |row: &&str| row.trim().is_empty();
    let rows = drawing.trim_end().lines().skip_while(is_blank);
    let indent_of = |row: &str| row.len() - row.trim_start_matches([' ', '\t']).len();
    let indent = rows
        .clone()
        .filter(|row| !is_blank(row))
        .map(indent_of)
        .min();
    rows.map(move |row| row.trim_end().get(indent.unwrap_or(0)..).unwrap_or(""))
}
