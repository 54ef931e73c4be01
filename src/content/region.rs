//! The regions of the mountain: their look, their enemies, and the plan of each floor.

use std::sync::{LazyLock, OnceLock};

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::{Hazard, Id, Palette, Purpose, Reward, built_in_files};

/// A stretch of the mountain.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    /// Its title.
    pub name: String,
    /// A line about it.
    pub about: String,
    /// How its floors are laid out.
    pub landform: Landform,
    /// Random items are drawn from those of this tier or below.
    pub tier: u32,
    /// Multiplies the coins that its enemies leave.
    pub spoils: f32,
    /// Multiplies the prices in its shops.
    pub markup: f32,
    /// The kind of enemy that waits in its arena.
    pub boss: Id,
    /// What its `^` ground does.
    pub hazard: Hazard,
    /// Its colours.
    pub palette: Palette,
    /// Its enemies, by the id of their kind.
    #[serde(default)]
    pub roster: IndexMap<Id, Recruit>,
    /// Its floors, from the lowest.
    pub floor: Vec<FloorPlan>,
}

impl Region {
    /// The files of `levels/regions/` in the order of their names, each read when it is reached.
    pub fn built_in() -> impl Iterator<Item = &'static Self> {
        static REGIONS: LazyLock<Vec<OnceLock<Region>>> =
            LazyLock::new(|| built_in_files("regions").map(|_| OnceLock::new()).collect());
        let files = built_in_files("regions").zip(REGIONS.iter());
        files.map(|((name, text), region)| {
            region.get_or_init(|| {
                toml::from_str(text)
                    .unwrap_or_else(|error| panic!("the built-in {name} is broken: {error}"))
            })
        })
    }
}

/// How the places of a floor lie, and what lies between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Landform {
    /// Clearings in a forest that run together, with a way round everything.
    Glades,
    /// Islands and straight bridges. Shots cross the water between them, and bodies do not.
    Causeways,
    /// Caves on one winding tunnel, with no sight round its bends.
    Tunnels,
    /// Long open shelves, one above another, joined by stairs.
    Terraces,
}

/// What an enemy is for. Rooms ask for roles, and a region's roster answers with kinds.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::EnumIter,
)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// Closes in, and is weak alone.
    Rusher,
    /// Moves about and shoots.
    Shooter,
    /// Strikes from afar, along a line or at a mark.
    Sniper,
    /// Fills the ground round it with a pattern.
    Turret,
    /// Holds its ground, and must be outflanked or outfought.
    Brute,
    /// Heals or summons, and is best killed first.
    Support,
    /// Crosses the room in a formation.
    Raider,
    /// Lives in a zone.
    Dweller,
    /// Sleeps between the places of a floor.
    Stray,
}

/// A kind of enemy, as a region uses it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recruit {
    /// How much of a budget one of them spends.
    pub threat: f32,
    /// What it is used for.
    pub roles: Vec<Role>,
    /// The first of the region's floors that it is met on, counting from 1.
    #[serde(default)]
    pub from: usize,
    /// The most of them in one wave.
    pub limit: Option<usize>,
}

/// What one floor of a region holds.
#[derive(Clone, Debug, SmartDefault, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FloorPlan {
    /// Every enemy's health is multiplied by this.
    #[default(1.0)]
    pub toughness: f32,
    /// Multiplies how often enemies attack.
    #[default(1.0)]
    pub tempo: f32,
    /// Multiplies the speed of enemies and their shots.
    #[default(1.0)]
    pub pace: f32,
    /// The wards that must be broken. A floor with an arena asks for its boss instead.
    pub wards: u32,
    /// The threat of the dwellers that a zone keeps at once.
    pub zone_threat: f32,
    /// The kills that break a ward, for each dweller that its zone keeps.
    #[default(1.5)]
    pub ward_depth: f32,
    /// The threat of each wave of a sealed room.
    pub waves: Vec<f32>,
    /// Elites in each sealed room: one a wave, from the last wave back.
    pub elites: usize,
    /// The threat of the enemies that sleep between the places.
    pub strays: f32,
    /// Its places, in the order in which they are laid out. The first is the start.
    pub places: Vec<PlacePlan>,
}

/// One place of a floor.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlacePlan {
    /// What it is for.
    pub kind: Purpose,
    /// The room to use, by its file's name. Without it, one of that kind is dealt.
    pub room: Option<Id>,
    /// The chance, from 0 to 1, that the floor has it. Without it, it always has.
    pub chance: Option<f32>,
    /// A zone's prize, or what a sealed room or an arena offers a choice of.
    #[serde(default)]
    pub rewards: Vec<Reward>,
}
