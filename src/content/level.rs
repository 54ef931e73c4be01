//! A level: one floor, whether it was written in a file or generated.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::bounds::TINY;
use super::{
    Catalog, Elite, EnemyKind, Hazard, Id, Item, Palette, Point, Prize, Room, Seconds, Sign, Spawn,
    Table, Zone, drawn_size, drawn_tiles,
};
use crate::geom::{Tile, TileMap};

/// The units that an 80×24 terminal shows, and the size of a level that gives none.
pub const ONE_SCREEN: Vec2 = Vec2::new(80.0, 44.0);

/// One floor of the game.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Level {
    /// Its title.
    pub name: String,
    /// A line about it, for menus.
    pub about: String,
    /// The width and height, in units, of open ground that is walled in.
    #[schemars(with = "Option<Point>")]
    pub size: Option<Vec2>,
    /// The ground, drawn. A character is one unit wide and two high: `#` is wall, `.` or a space
    /// ground, `,` grass, `=` paving, `^` hazard, `~` water, `T` a tree and `%` a cracked wall.
    #[schemars(extend("format" = "lines"))]
    pub map: Option<String>,
    /// Its colours.
    pub palette: Palette,
    /// What its `^` ground does.
    pub hazard: Hazard,
    /// How the hero begins.
    pub hero: HeroStart,
    /// What opens the exit, or wins if there is none. With neither, play goes on until death.
    pub goal: Option<Goal>,
    /// Where the way out is.
    #[schemars(with = "Option<Point>")]
    pub exit: Option<Vec2>,
    /// Where an enemy may begin an attack.
    pub attacks_from: AttacksFrom,
    /// Every enemy's health is multiplied by this.
    #[default(1.0)]
    #[schemars(range(min = TINY))]
    pub toughness: f32,
    /// Multiplies how often enemies attack. Warnings keep their length.
    #[default(1.0)]
    #[schemars(range(min = 0.01, max = 100))]
    pub tempo: f32,
    /// Multiplies the speed of enemies and their shots.
    #[default(1.0)]
    #[schemars(range(min = 0.01, max = 100))]
    pub pace: f32,
    /// Multiplies the coins that enemies leave.
    #[default(1.0)]
    #[schemars(range(min = 0, max = 100))]
    pub spoils: f32,
    /// Multiplies the prices that shops take from their wares.
    #[default(1.0)]
    #[schemars(range(min = 0, max = 100))]
    pub markup: f32,
    /// Random items are drawn from those of this tier or below.
    #[default(1)]
    pub tier: u32,
    /// New kinds of enemy, by id.
    pub enemies: Table<EnemyKind>,
    /// New elite variants, by id.
    pub elites: Table<Elite>,
    /// New items, by id.
    pub items: Table<Item>,
    /// Enemies that are placed or timed.
    pub spawn: Vec<Spawn>,
    /// Zones of patrolling enemies.
    pub zone: Vec<Zone>,
    /// Sealed rooms.
    pub room: Vec<Room>,
    /// Things to pick up or buy.
    pub prize: Vec<Prize>,
    /// Words on the ground.
    pub sign: Vec<Sign>,
}

impl Level {
    /// Builds its map.
    pub fn tiles(&self) -> TileMap {
        match &self.map {
            Some(map) => drawn_tiles(map),
            None => TileMap::from_fn(self.extent().as_ivec2(), |_| Tile::Ground),
        }
    }

    /// The size of its map, found without building it.
    pub fn extent(&self) -> Vec2 {
        let open = self.size.unwrap_or(ONE_SCREEN).ceil();
        self.map.as_deref().map_or(open, drawn_size)
    }

    /// Every spawn: its own, and those of its rooms' waves.
    pub fn spawns(&self) -> impl Iterator<Item = &Spawn> {
        let waves = self.room.iter().flat_map(|room| &room.wave);
        self.spawn.iter().chain(waves.flat_map(|wave| &wave.spawn))
    }

    /// Adds what it takes from the catalog, so that it stands alone in a save or a replay.
    pub fn bind(&mut self, catalog: &Catalog) {
        self.promote_elites(catalog);
        let placed = self.spawns().map(|spawn| &spawn.enemy);
        let dwelling = self.zone.iter().map(|zone| &zone.enemy);
        let summoned = self.enemies.values().flat_map(|kind| kind.summons());
        let mut wanted: Vec<Id> = placed.chain(dwelling).chain(summoned).cloned().collect();
        while let Some(id) = wanted.pop() {
            if let (None, Some(kind)) = (self.enemies.get(&id), catalog.enemies.get(&id)) {
                wanted.extend(kind.summons().cloned());
                self.enemies.insert(id, kind.clone());
            }
        }
        for (id, item) in &catalog.items {
            self.items.entry(id.clone()).or_insert_with(|| item.clone());
        }
    }

    /// Turns each spawn of an elite into a plain spawn of a new kind.
    fn promote_elites(&mut self, catalog: &Catalog) {
        let waves = self.room.iter_mut().flat_map(|room| &mut room.wave);
        let in_waves = waves.flat_map(|wave| &mut wave.spawn);
        for spawn in self.spawn.iter_mut().chain(in_waves) {
            let Some(variant) = &spawn.elite else {
                continue;
            };
            let elite = self.elites.get(variant).or(catalog.elites.get(variant));
            let base = &spawn.enemy;
            let kind = self.enemies.get(base).or(catalog.enemies.get(base));
            if let (Some(elite), Some(kind)) = (elite, kind) {
                let promoted = elite.promote(base, kind);
                spawn.enemy = Elite::id_of(base, variant);
                spawn.elite = None;
                self.enemies.insert(spawn.enemy.clone(), promoted.into());
            }
        }
    }
}

/// How the hero begins a level. What it leaves out comes from the hero, or the floor before.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct HeroStart {
    /// Where. Without it, the middle of the map.
    #[schemars(with = "Option<Point>")]
    pub at: Option<Vec2>,
    /// Hearts, full.
    #[schemars(range(min = 1))]
    pub hp: Option<u32>,
    /// Coins.
    pub coins: Option<u32>,
    /// Charge of the gale. It is ready at 40.
    pub gale: Option<u32>,
    /// Gales that can be called without charge.
    pub bombs: Option<u32>,
    /// Times that the hero gets up again.
    pub lives: Option<u32>,
    /// Items to add to the pack and wear.
    pub items: Vec<Id>,
}

/// What a level asks of the hero.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Goal {
    /// Leave no enemy, wave or ward.
    Clear,
    /// Break wards.
    Wards {
        /// How many.
        #[schemars(range(min = 1))]
        count: u32,
    },
    /// Kill its boss.
    Boss,
    /// Stay alive.
    Survive {
        /// For how long.
        #[schemars(range(min = TINY))]
        seconds: Seconds,
    },
}

/// Where an enemy may begin an attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum AttacksFrom {
    /// At any distance.
    #[default]
    Anywhere,
    /// Only within 34 by 16 units of the hero, or in the sealed room with them.
    Sight,
}
