//! The whole state of a floor, and the order of a tick.

use std::sync::Arc;

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::headcount::{self, Headcount};
use super::hit_list::LongLists;
use super::perk::Occasion;
use super::{
    Arrival, Command, Enemy, Event, Explored, Hero, Kit, Loot, Pack, Progress, RoomState, Shell,
    Shots, Status, Traveller, ZoneState, arrival, death, flight, goal, hero, kit, loot, mind,
    mortar, perk, room, sight, spoils, stock, zone,
};
use crate::content::{Catalog, HeroKind, Level, Odds, Trigger};
use crate::geom::{Dice, Grid, Router, TileMap};

/// How many square units an enemy searches for a way round before it walks straight instead.
const SEARCH_BUDGET: usize = 250_000;

/// What a game adds to the rules of its levels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rules {
    /// The difficulty.
    pub odds: Odds,
    /// Whether hits are only counted, as in a drill.
    pub unhurtable: bool,
}

/// One floor in play. It holds every definition that it uses, so a saved one stands alone.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct World {
    /// What the floor was made from, with the built-in kinds and items that it needs.
    pub level: Arc<Level>,
    /// What the game adds to it.
    pub rules: Rules,
    /// Ticks since the floor began.
    pub tick: u64,
    /// Who the hero is.
    pub hero_kind: Arc<HeroKind>,
    /// Where the hero is, and what they are doing.
    pub hero: Hero,
    /// What the hero carries.
    pub pack: Pack,
    /// Enemies and corpses, by rising id.
    pub enemies: Vec<Enemy>,
    /// Enemies that are yet to appear.
    pub arrivals: Vec<Arrival>,
    /// Every projectile.
    pub shots: Shots,
    /// Marked ground that is about to burst.
    pub shells: Vec<Shell>,
    /// One for each zone of the level.
    pub zones: Vec<ZoneState>,
    /// One for each sealed room of the level.
    pub rooms: Vec<RoomState>,
    /// What lies about to be had.
    pub loot: Vec<Loot>,
    /// How far the goal has come.
    pub progress: Progress,
    /// The ground that the hero has had in sight.
    pub explored: Explored,
    /// Each tile of cracked wall that has been brought down.
    pub(super) breaches: Vec<IVec2>,
    pub(super) dice: Dice,
    pub(super) last_id: u32,

    /// The map as it stands, with its gates and breaches.
    #[serde(skip)]
    pub tiles: TileMap,
    /// The hero's numbers, worked out from the pack.
    #[serde(skip)]
    pub kit: Kit,
    #[serde(skip)]
    pub(super) grid: Grid,
    #[serde(skip, default = "enemy_router")]
    pub(super) router: Router,
    #[serde(skip)]
    pub(super) long_lists: LongLists,
    #[serde(skip)]
    pub(super) headcount: Headcount,
    #[serde(skip)]
    pub(super) occasions: Vec<Occasion>,
    #[serde(skip)]
    pub(super) events: Vec<Event>,
}

fn enemy_router() -> Router {
    Router::with_budget(SEARCH_BUDGET)
}

impl World {
    /// Begins a floor. A kind or an item that the level names but nothing defines is left out.
    pub fn new(mut level: Level, seed: u64, traveller: Traveller, rules: Rules) -> Self {
        level.bind(Catalog::built_in());
        let tiles = level.tiles();
        let mut world = Self {
            rules,
            tick: 0,
            hero_kind: traveller.kind,
            hero: traveller.hero,
            pack: traveller.pack,
            enemies: Vec::new(),
            arrivals: Vec::new(),
            shots: Shots::default(),
            shells: Vec::new(),
            zones: vec![ZoneState::default(); level.zone.len()],
            rooms: vec![RoomState::Waiting; level.room.len()],
            loot: Vec::new(),
            progress: Progress::default(),
            explored: Explored::new(tiles.size()),
            breaches: Vec::new(),
            dice: Dice::new(seed),
            last_id: 0,
            level: Arc::new(level),
            tiles,
            kit: Kit::default(),
            grid: Grid::default(),
            router: enemy_router(),
            long_lists: LongLists::default(),
            headcount: Headcount::default(),
            occasions: Vec::new(),
            events: Vec::new(),
        };
        stock::for_level(&mut world);
        hero::enter(&mut world);
        arrival::populate(&mut world);
        zone::populate(&mut world);
        spoils::lay_out(&mut world);
        world.occur_at_hero(Trigger::Floor);
        world.settle_accounts();
        world
    }

    /// Plays one tick, and returns what happened in it.
    pub fn step(&mut self, command: Command) -> &[Event] {
        self.events.clear();
        self.tick += 1;
        mind::clear_away(self);
        headcount::take(self);
        hero::act(self, command);
        zone::watch(self);
        flight::fly(self);
        mortar::fall(self);
        mind::think(self);
        room::run(self);
        arrival::arrive(self);
        loot::gather(self);
        self.settle_accounts();
        mind::see_off(self);
        goal::judge(self);
        &self.events
    }

    /// Follows deaths and perks, which cause one another, to their end, and brings up to date what
    /// depends on them.
    fn settle_accounts(&mut self) {
        death::resolve(self);
        while perk::resolve(self) {
            death::resolve(self);
        }
        kit::refresh(self);
        sight::explore(self);
        stock::for_tick(self);
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Whether the floor is over, and how.
    pub fn status(&self) -> Status {
        self.progress.status
    }

    /// The hero with all that they carry, for the next floor.
    pub fn traveller(&self) -> Traveller {
        Traveller {
            kind: self.hero_kind.clone(),
            hero: self.hero.clone(),
            pack: self.pack.clone(),
        }
    }

    /// The enemies that are not corpses.
    pub fn living(&self) -> impl Iterator<Item = &Enemy> {
        self.enemies.iter().filter(|enemy| enemy.is_alive())
    }

    /// The enemy with an id, unless it is gone.
    pub fn enemy(&self, id: u32) -> Option<&Enemy> {
        let index = self
            .enemies
            .binary_search_by_key(&id, |enemy| enemy.id)
            .ok()?;
        Some(&self.enemies[index])
    }

    /// The unit vector from a point to the hero, or `otherwise` if the hero is exactly there.
    pub(super) fn towards_hero(&self, from: Vec2, otherwise: Vec2) -> Vec2 {
        (self.hero.at - from).normalize_or(otherwise)
    }

    /// Whether the hero is within `range` of a point, with no wall between.
    pub(super) fn is_hero_near(&self, at: Vec2, range: f32) -> bool {
        at.distance(self.hero.at) <= range && self.tiles.sees(at, self.hero.at)
    }

    /// What multiplies how often enemies attack.
    pub fn tempo(&self) -> f32 {
        self.level.tempo * self.rules.odds.tempo
    }

    /// What multiplies the speed of enemies and their shots.
    pub fn pace(&self) -> f32 {
        self.level.pace * self.rules.odds.pace
    }

    /// A number that no other enemy, shot or loot of the floor has had.
    pub(super) fn new_id(&mut self) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }
}
