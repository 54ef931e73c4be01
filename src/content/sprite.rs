//! Pictures, as rows of characters that a designer can draw in a text editor.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use enum_map::{Enum, EnumMap};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ItemClass;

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

/// The things whose pictures are in `levels/art/props.toml`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Prop {
    /// The way out, while the goal is not met.
    ShutExit,
    /// The way out.
    OpenExit,
    /// A chest that a ward keeps.
    LockedChest,
    /// A chest.
    Chest,
    /// What a shop's ware lies on.
    Counter,
    /// What a shrine's gift lies on.
    Altar,
    /// A signpost.
    Sign,
    /// A few coins.
    Coin,
    /// Many coins.
    Hoard,
    /// A fan with no picture of its own.
    Fan,
    /// A ranged weapon with none.
    Weapon,
    /// A charm with none.
    Charm,
    /// A gem with none.
    Gem,
    /// A boon with none.
    Boon,
    /// A pickup with none.
    Pickup,
}

impl Prop {
    /// Its picture.
    pub fn sprite(self) -> &'static Sprite {
        static SPRITES: LazyLock<EnumMap<Prop, Sprite>> = LazyLock::new(|| {
            let sprites = toml::from_str(include_str!("../../levels/art/props.toml"));
            sprites.unwrap_or_else(|error| panic!("the built-in props are broken: {error}"))
        });
        &SPRITES[self]
    }
}

impl From<ItemClass> for Prop {
    fn from(class: ItemClass) -> Self {
        match class {
            ItemClass::Fan => Self::Fan,
            ItemClass::Weapon => Self::Weapon,
            ItemClass::Charm => Self::Charm,
            ItemClass::Gem => Self::Gem,
            ItemClass::Boon => Self::Boon,
            ItemClass::Pickup => Self::Pickup,
        }
    }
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
