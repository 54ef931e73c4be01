//! Loot: what lies about to be had, and how the hero comes by it.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Event, Refusal, World, kit, pack};
use crate::content::{Form, Item, Stand, Stat, TICK, Trigger};
use crate::geom::least;

/// How near the hero must be to buy something, or take it from an altar.
pub const USE_RANGE: f32 = 5.0;
/// How near they must be to pick something up.
const TOUCH_RANGE: f32 = 3.0;
/// From how far coins and pickups fly to them, and how fast.
const MAGNET_RANGE: f32 = 8.0;
const MAGNET_SPEED: f32 = 45.0;

/// What a piece of loot is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Find {
    /// A number of coins.
    Coins(u32),
    /// The item at this index of the level's `items`.
    Item(usize),
}

/// Something on the floor that can be had.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loot {
    /// Its id on this floor.
    pub id: u32,
    /// Where it is.
    pub at: Vec2,
    /// How it is offered.
    pub stand: Stand,
    /// Hearts that taking it removes for good.
    pub blood: u32,
    /// The zone whose ward keeps it locked.
    pub lock: Option<usize>,
    /// Taking it removes all other loot with the same number.
    pub choice: Option<u32>,
    pub(super) find: Find,
    pub(super) price: u32,
}

impl Loot {
    /// Whether it is taken with the use key rather than by a touch.
    pub fn is_offer(&self) -> bool {
        matches!(self.stand, Stand::Shop | Stand::Shrine) || self.price > 0 || self.blood > 0
    }
}

impl World {
    /// What a piece of loot is just now. A cycling pickup changes as it lies.
    pub fn showing(&self, loot: &Loot) -> Find {
        let Some(Form::Pickup(pickup)) = self.item_of(loot.find).map(|item| &item.form) else {
            return loot.find;
        };
        let turn = (self.tick / u64::from(pickup.every.ticks().max(1))) as usize;
        let id = pickup.cycle.get(turn % pickup.cycle.len().max(1));
        id.and_then(|id| self.level.items.get_index_of(id))
            .map_or(loot.find, Find::Item)
    }

    /// The item that a find is, unless it is coins.
    pub fn item_of(&self, find: Find) -> Option<&Item> {
        let Find::Item(index) = find else { return None };
        self.level.items.get_index(index).map(|(_, item)| &**item)
    }

    /// A find in words: "Horn bow", or "12 coins".
    pub fn find_name(&self, find: Find) -> String {
        match find {
            Find::Coins(1) => "1 coin".into(),
            Find::Coins(count) => format!("{count} coins"),
            Find::Item(index) => match self.level.items.get_index(index) {
                Some((id, item)) => item.title(id).to_owned(),
                None => String::new(),
            },
        }
    }

    /// The coins that the hero would pay for a piece of loot.
    pub fn price_of(&self, loot: &Loot) -> u32 {
        (loot.price as f32 * self.kit.stat(Stat::Prices)).round() as u32
    }

    /// What the use key would buy or take.
    pub fn offer(&self) -> Option<&Loot> {
        let offers = self
            .loot
            .iter()
            .filter(|loot| loot.is_offer() && self.within(loot, USE_RANGE));
        least(offers.map(|loot| (loot.at.distance(self.hero.at), loot)))
    }

    /// Why the hero could not take a piece of loot if they stood by it.
    pub fn objection(&self, loot: &Loot) -> Option<Refusal> {
        if self.item_of(loot.find).is_some_and(Item::only_heals) && self.hero.hp >= self.max_hp() {
            Some(Refusal::Unhurt)
        } else if self.price_of(loot) > self.hero.coins {
            Some(Refusal::NoCoins)
        } else {
            (loot.blood >= self.hero.vitality.min(self.max_hp())).then_some(Refusal::NoBlood)
        }
    }

    fn within(&self, loot: &Loot, range: f32) -> bool {
        loot.at.distance_squared(self.hero.at) <= range * range
            && loot.lock.is_none()
            && self.tiles.sees(self.hero.at, loot.at)
    }
}

/// Frees the prize of a zone.
pub(super) fn unlock(world: &mut World, zone: usize) {
    for loot in &mut world.loot {
        loot.lock = loot.lock.filter(|&lock| lock != zone);
    }
}

/// Draws coins and pickups to the hero, and picks up what they touch.
pub(super) fn gather(world: &mut World) {
    let magnet = MAGNET_RANGE + world.kit.stat(Stat::Magnet).max(-MAGNET_RANGE);
    let mut index = 0;
    while let Some(&loot) = world.loot.get(index).filter(|_| world.hero.is_alive()) {
        index += 1;
        if loot.is_offer()
            || !world.within(&loot, magnet.max(TOUCH_RANGE))
            || world.objection(&loot).is_some()
        {
            continue;
        }
        if loot.at.distance(world.hero.at) <= TOUCH_RANGE {
            take(world, loot);
            index -= 1;
        } else if is_drawn_in(world, &loot) {
            world.loot[index - 1].at = loot.at.move_towards(world.hero.at, MAGNET_SPEED * TICK);
        }
    }
}

/// A cycling pickup stays where it is, so that the hero can wait for the one that they want.
fn is_drawn_in(world: &World, loot: &Loot) -> bool {
    let is_plain =
        |item: &Item| matches!(&item.form, Form::Pickup(pickup) if pickup.cycle.is_empty());
    loot.stand == Stand::Ground && world.item_of(loot.find).is_none_or(is_plain)
}

/// Buys or takes what is on offer beside the hero, if anything is.
pub(super) fn accept_offer(world: &mut World) -> Result<(), Refusal> {
    let Some(&loot) = world.offer() else {
        return Ok(());
    };
    if let Some(refusal) = world.objection(&loot) {
        return Err(refusal);
    }
    world.hero.coins -= world.price_of(&loot);
    world.hero.vitality -= loot.blood;
    kit::refresh(world);
    take(world, loot);
    Ok(())
}

fn take(world: &mut World, loot: Loot) {
    let find = world.showing(&loot);
    world.loot.retain(|other| {
        other.id != loot.id && (other.choice.is_none() || other.choice != loot.choice)
    });
    world.events.push(Event::Found { find, at: loot.at });
    match find {
        Find::Item(index) => drop(pack::acquire(world, index)),
        Find::Coins(count) => {
            world.hero.coins = world.hero.coins.saturating_add(count);
            world.occur_at_hero(Trigger::Coin);
        }
    }
}
