//! What a level places on its map: spawns, zones, sealed rooms, prizes and signs.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::bounds::{FAR, TINY};
use super::{Id, ItemClass, Movement, Point, Seconds};
use crate::geom::Area;

/// An enemy, or a formation of them, at a place.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["enemy", "at"]))]
pub struct Spawn {
    /// A kind from this file, or a built-in one.
    pub enemy: Id,
    /// An elite variant from this file, or a built-in one, to lay over the kind.
    pub elite: Option<Id>,
    /// Where it appears.
    #[schemars(with = "Point")]
    pub at: Vec2,
    /// The way it faces, in degrees: 0 is right and 90 is down.
    #[default(90.0)]
    pub facing: f32,
    /// Seconds until it appears. One that is not there from the start is marked for 1 s first.
    pub after: Seconds,
    /// A name that other spawns can wait for.
    pub tag: Option<Id>,
    /// A tag. `after` counts from when everything with that tag is gone. A wave waits only
    /// for what is shut in with it.
    pub after_death: Option<Id>,
    /// Seconds into the floor at which it leaves, giving no score: a time limit for a boss.
    pub until: Option<Seconds>,
    /// When it begins to act.
    pub wake: Wake,
    /// A movement in place of its kind's.
    #[serde(rename = "move")]
    pub movement: Option<Movement>,
    /// Whether left and right are swapped in its movement.
    pub mirror: bool,
    /// How many appear.
    #[default(1)]
    #[schemars(range(min = 1))]
    pub count: u32,
    /// Seconds from each of them to the next.
    pub gap: Seconds,
    /// Units along x and y from each of them to the next.
    #[schemars(with = "Point")]
    pub spacing: Vec2,
}

/// When an enemy begins to act.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Wake {
    /// At once, at any distance.
    #[default]
    Always,
    /// When it comes into the hero's sight, or is hit.
    Sight,
}

/// A circle that keeps a number of enemies, who are peaceful until they are hit.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["enemy", "at"]))]
pub struct Zone {
    /// The kind of its dwellers.
    pub enemy: Id,
    /// Its centre.
    #[schemars(with = "Point")]
    pub at: Vec2,
    /// How many dwellers it keeps.
    #[default(5)]
    pub count: u32,
    /// They appear within this many units of the centre.
    #[default(10.0)]
    #[schemars(range(min = 0, max = FAR))]
    pub spawn_radius: f32,
    /// They walk to spots within this many units of the centre.
    #[default(15.0)]
    #[schemars(range(min = 0, max = FAR))]
    pub roam_radius: f32,
    /// They fight, and can be hurt, only while the hero is within this many units of the centre.
    #[default(20.0)]
    #[schemars(range(min = 0, max = FAR))]
    pub leash_radius: f32,
    /// The least and the most seconds for which one rests between walks.
    #[default([Seconds(10.0), Seconds(30.0)])]
    pub rest: [Seconds; 2],
    /// Seconds between counts of the living.
    #[default(Seconds(5.0))]
    #[schemars(range(min = TINY))]
    pub check_every: Seconds,
    /// Seconds from each refill to the next.
    #[default(Seconds(1.0))]
    #[schemars(range(min = TINY))]
    pub refill_every: Seconds,
    /// Whether one hit provokes every dweller, and refills come promptly and provoked.
    pub alarm: bool,
    /// The kills that break the zone for good. Without it, it never breaks.
    #[schemars(range(min = 1))]
    pub ward: Option<u32>,
    /// What lies locked at its centre until it breaks.
    pub prize: Option<Reward>,
}

impl Zone {
    /// How many kills give score and drops. After them, waiting by the zone earns nothing.
    pub fn rewarded_kills(&self) -> u32 {
        self.ward.unwrap_or(self.count).saturating_add(self.count)
    }
}

/// A room that shuts when the hero is well inside, and opens when its last wave is dead.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["at"]))]
pub struct Room {
    /// Its centre.
    #[schemars(with = "Point")]
    pub at: Vec2,
    /// The width and height of its ground, in units. Up to 76 by 40 fits every terminal.
    #[default(Vec2::new(76.0, 40.0))]
    #[schemars(with = "Point")]
    pub size: Vec2,
    /// Its waves, in order.
    pub wave: Vec<RoomWave>,
    /// What appears at its centre when it opens. Of several, the hero may take one.
    #[default(vec![Reward::default()])]
    pub rewards: Vec<Reward>,
}

impl Room {
    /// Its ground, on whole units.
    pub fn area(&self) -> Area {
        let min = (self.at - self.size / 2.0).round();
        Area {
            min,
            max: min + self.size.round(),
        }
    }
}

/// One wave of a sealed room.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct RoomWave {
    /// Its enemies. Their `after` counts from the start of the wave.
    pub spawn: Vec<Spawn>,
}

/// Something to be had: a named item, coins, or a random item.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Reward {
    /// An item from this file, or a built-in one.
    pub item: Option<Id>,
    /// A number of coins.
    pub coins: Option<u32>,
    /// Without `item` or `coins`, the class to draw a random item from. Without this, any gear.
    pub any: Option<ItemClass>,
}

/// Something that lies on the map from the start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["at"]))]
pub struct Prize {
    /// Where it lies.
    #[schemars(with = "Point")]
    pub at: Vec2,
    /// What it is.
    #[serde(flatten)]
    pub reward: Reward,
    /// How it is offered.
    pub stand: Stand,
    /// Its price in coins. Without it, a shop asks the item's price times `markup`, and the rest is free.
    pub price: Option<u32>,
    /// Hearts that taking it removes from the hero's maximum, for good.
    pub blood: u32,
    /// A name. Taking one prize removes the others with the same name.
    pub choice: Option<Id>,
}

/// How a prize is offered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Stand {
    /// On the ground, taken by a touch.
    #[default]
    Ground,
    /// In a chest, taken by a touch.
    Chest,
    /// On a counter, bought with the use key.
    Shop,
    /// On an altar, taken with the use key.
    Shrine,
}

/// Words that are shown while the hero is near.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["at", "text"]))]
pub struct Sign {
    /// Where it stands.
    #[schemars(with = "Point")]
    pub at: Vec2,
    /// How near the hero must be, in units.
    #[default(16.0)]
    #[schemars(range(min = 0, max = FAR))]
    pub radius: f32,
    /// The words. A control's name in braces, such as `{swing}`, shows the player's key for it.
    #[schemars(extend("format" = "lines"))]
    pub text: String,
}
