//! Loot: prizes, drops and wares, and how the hero comes by them.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::aim::least;
use super::{Event, Refusal, World, kit, pack};
use crate::content::{
    Effect, EnemyKind, Form, Item, ItemClass, Resource, Reward, Room, Stand, Stat, TICK, Trigger,
};

/// How near the hero must be to buy something, or take it from an altar.
pub const USE_RANGE: f32 = 5.0;
/// How near they must be to pick something up.
const TOUCH_RANGE: f32 = 3.0;
/// From how far coins and pickups fly to them, and how fast.
const MAGNET_RANGE: f32 = 8.0;
const MAGNET_SPEED: f32 = 45.0;
/// The share of random drops that are gems. The rest are pickups.
const GEM_SHARE: f32 = 0.12;
/// What is given in place of a random item when none is left to draw.
const CONSOLATION: u32 = 15;
/// The distance between rewards that are offered side by side.
const OFFER_SPACING: f32 = 12.0;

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
    price: u32,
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
            Find::Item(index) => self
                .level
                .items
                .get_index(index)
                .map_or_else(String::new, |(id, item)| {
                    item.name.clone().unwrap_or_else(|| id.to_string())
                }),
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
        let heals = |perk: &crate::content::Perk| {
            matches!(
                perk.effect,
                Effect::Gain {
                    what: Resource::Health,
                    amount: 1..
                }
            )
        };
        let only_heals = self.item_of(loot.find).is_some_and(|item| {
            item.class() == ItemClass::Pickup
                && !item.perks.is_empty()
                && item.perks.iter().all(heals)
        });
        if only_heals && self.hero.hp >= self.max_hp() {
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

    /// Sets a find down on ground that the hero can stand on, and returns it to be adjusted.
    fn lay(&mut self, find: Find, at: Vec2, stand: Stand) -> &mut Loot {
        let (id, at) = (self.new_id(), self.tiles.settle(at).unwrap_or(at));
        let index = self.loot.len();
        self.loot.push(Loot {
            id,
            at,
            stand,
            blood: 0,
            lock: None,
            choice: None,
            find,
            price: 0,
        });
        &mut self.loot[index]
    }
}

/// Sets out the level's prizes, and those of its zones.
pub(super) fn lay_out(world: &mut World) {
    let level = world.level.clone();
    let mut choices = std::collections::BTreeMap::new();
    for prize in &level.prize {
        let find = decide(world, &prize.reward);
        let own_price = world
            .item_of(find)
            .filter(|_| prize.stand == Stand::Shop)
            .map(|item| item.price);
        let loot = world.lay(find, prize.at, prize.stand);
        loot.price = prize.price.or(own_price).unwrap_or(0);
        loot.blood = prize.blood;
        loot.choice = prize
            .choice
            .as_ref()
            .map(|name| *choices.entry(name).or_insert(loot.id));
    }
    for (index, zone) in level.zone.iter().enumerate() {
        if let Some(reward) = &zone.prize {
            let find = decide(world, reward);
            world.lay(find, zone.at, Stand::Chest).lock = zone.ward.map(|_| index);
        }
    }
}

pub(super) fn unlock(world: &mut World, zone: usize) {
    for loot in &mut world.loot {
        loot.lock = loot.lock.filter(|&lock| lock != zone);
    }
}

/// Sets out a room's rewards at its centre: one in a chest, or several on altars to choose from.
pub(super) fn offer_rewards(world: &mut World, room: &Room) {
    let count = room.rewards.len();
    let choice = (count > 1).then(|| world.new_id());
    let stand = choice.map_or(Stand::Chest, |_| Stand::Shrine);
    let spacing = OFFER_SPACING.min(room.size.x / count as f32);
    for (index, reward) in room.rewards.iter().enumerate() {
        let side = index as f32 - (count - 1) as f32 / 2.0;
        let find = decide(world, reward);
        let at = within_reach(world, room.at + Vec2::X * side * spacing);
        world.lay(find, at, stand).choice = choice;
    }
}

/// The first ground on the way from a point to the hero that they can walk to.
fn within_reach(world: &mut World, mut at: Vec2) -> Vec2 {
    let (tiles, hero) = (&world.tiles, world.hero.at);
    at = tiles.area().clamp(at);
    while at != hero && !world.router.connects(tiles, at, hero) {
        at = at.move_towards(hero, TOUCH_RANGE);
    }
    at
}

/// Leaves what a killed enemy of a kind leaves.
pub(super) fn drop_spoils(world: &mut World, kind: &EnemyKind, at: Vec2) {
    let greed = world.kit.stat(Stat::Greed) * world.level.spoils;
    let coins = world.dice.about(kind.coins * greed);
    if coins > 0 {
        let at = within_reach(world, at);
        world.lay(Find::Coins(coins), at, Stand::Ground);
    }
    let luck = world.kit.stat(Stat::Luck) * world.rules.odds.luck;
    if kind.drop_chance >= 1.0 || world.dice.chance(kind.drop_chance * luck) {
        let class = if world.dice.chance(GEM_SHARE) {
            ItemClass::Gem
        } else {
            ItemClass::Pickup
        };
        let find = decide(
            world,
            &Reward {
                item: kind.drop.clone(),
                coins: None,
                any: Some(class),
            },
        );
        let at = within_reach(world, at + Vec2::X * 2.0);
        world.lay(find, at, Stand::Ground);
    }
}

fn decide(world: &mut World, reward: &Reward) -> Find {
    let named = reward
        .item
        .as_ref()
        .and_then(|id| world.level.items.get_index_of(id));
    let find = named.map(Find::Item).or(reward.coins.map(Find::Coins));
    find.or_else(|| draw(world, reward.any).map(Find::Item))
        .unwrap_or(Find::Coins(CONSOLATION))
}

/// A random item by frequency. Apart from pickups, none comes up that the hero has or the floor holds.
fn draw(world: &mut World, class: Option<ItemClass>) -> Option<usize> {
    let roll = world.dice.between(0.0, 1.0);
    let is_new = |index: usize, id: &str| {
        !world.pack.pieces().iter().any(|piece| &*piece.id == id)
            && !world.loot.iter().any(|loot| loot.find == Find::Item(index))
    };
    let candidates = world
        .level
        .items
        .iter()
        .enumerate()
        .filter(|(index, (id, item))| {
            let fits = class.map_or(item.class().is_gear(), |class| class == item.class());
            let comes_up = item.frequency > 0.0 && item.tier <= world.level.tier;
            fits && comes_up && (item.class() == ItemClass::Pickup || is_new(*index, id))
        });
    let mut left = roll
        * candidates
            .clone()
            .map(|(_, (_, item))| item.frequency)
            .sum::<f32>();
    let chosen = { candidates }.find(|(_, (_, item))| {
        left -= item.frequency;
        left <= 0.0
    });
    chosen.map(|(index, _)| index)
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
