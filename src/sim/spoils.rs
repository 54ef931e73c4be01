//! Where loot comes from: a level's prizes, a room's rewards, and what the dead leave.

use std::collections::BTreeMap;

use glam::Vec2;

use super::spot::within_reach;
use super::{Find, Loot, World};
use crate::content::{EnemyKind, Id, ItemClass, Reward, Room, Stand, Stat};

/// The share of random drops that are gems. The rest are pickups.
const GEM_SHARE: f32 = 0.12;
/// What is given in place of a random item when none is left to draw.
const CONSOLATION: u32 = 15;
/// The distance between rewards that are offered side by side.
const OFFER_SPACING: f32 = 12.0;
/// From the coins that an enemy leaves to its item.
const BESIDE_COINS: Vec2 = Vec2::new(2.0, 0.0);

/// Sets out the level's prizes, and those of its zones.
pub(super) fn lay_out(world: &mut World) {
    let level = world.level.clone();
    let mut choices = BTreeMap::new();
    for prize in &level.prize {
        let find = decide(world, &prize.reward);
        let ware = world.item_of(find).filter(|_| prize.stand == Stand::Shop);
        let own_price = ware.map(|item| (item.price as f32 * level.markup).round() as u32);
        let loot = lay(world, find, prize.at, prize.stand);
        loot.price = prize.price.or(own_price).unwrap_or(0);
        loot.blood = prize.blood;
        let choice = prize.choice.as_ref();
        loot.choice = choice.map(|name| *choices.entry(name).or_insert(loot.id));
    }
    for (index, zone) in level.zone.iter().enumerate() {
        if let Some(reward) = &zone.prize {
            let find = decide(world, reward);
            lay(world, find, zone.at, Stand::Chest).lock = zone.ward.map(|_| index);
        }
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
        lay(world, find, at, stand).choice = choice;
    }
}

/// Leaves what a killed enemy of a kind leaves.
pub(super) fn leave(world: &mut World, kind: &EnemyKind, at: Vec2) {
    let greed = world.kit.stat(Stat::Greed) * world.level.spoils;
    let coins = world.dice.about(kind.coins * greed);
    if coins > 0 {
        let at = within_reach(world, at);
        lay(world, Find::Coins(coins), at, Stand::Ground);
    }
    let luck = world.kit.stat(Stat::Luck) * world.rules.odds.luck;
    if kind.drop_chance >= 1.0 || world.dice.chance(kind.drop_chance * luck) {
        let is_gem = world.dice.chance(GEM_SHARE);
        let reward = Reward {
            item: kind.drop.clone(),
            coins: None,
            any: Some(if is_gem {
                ItemClass::Gem
            } else {
                ItemClass::Pickup
            }),
        };
        let find = decide(world, &reward);
        let at = within_reach(world, at + BESIDE_COINS);
        lay(world, find, at, Stand::Ground);
    }
}

/// Sets a find down on ground that the hero can stand on, and returns it to be adjusted.
fn lay(world: &mut World, find: Find, at: Vec2, stand: Stand) -> &mut Loot {
    let (id, at) = (world.new_id(), world.tiles.settle(at).unwrap_or(at));
    let index = world.loot.len();
    world.loot.push(Loot {
        id,
        at,
        stand,
        blood: 0,
        lock: None,
        choice: None,
        find,
        price: 0,
    });
    &mut world.loot[index]
}

/// What a reward turns out to be.
fn decide(world: &mut World, reward: &Reward) -> Find {
    let items = &world.level.items;
    let named = reward.item.as_ref().and_then(|id| items.get_index_of(id));
    let find = named.map(Find::Item).or(reward.coins.map(Find::Coins));
    find.or_else(|| draw(world, reward.any).map(Find::Item))
        .unwrap_or(Find::Coins(CONSOLATION))
}

/// A random item, by frequency: of a class, or else any gear.
fn draw(world: &mut World, class: Option<ItemClass>) -> Option<usize> {
    let roll = world.dice.between(0.0, 1.0);
    let items = world.level.items.iter().enumerate();
    let mut candidates = items.filter_map(|(index, (id, item))| {
        let fits = class.map_or(item.class().is_gear(), |class| class == item.class());
        let comes_up = item.frequency > 0.0 && item.tier <= world.level.tier;
        let may_repeat = item.class() == ItemClass::Pickup;
        (fits && comes_up && (may_repeat || is_new(world, index, id)))
            .then_some((index, item.frequency))
    });
    let total: f32 = candidates.clone().map(|(_, frequency)| frequency).sum();
    let mut left = roll * total;
    candidates.find_map(|(index, frequency)| {
        left -= frequency;
        (left <= 0.0).then_some(index)
    })
}

/// Whether the level's `index`-th item is neither in the pack nor on the floor.
fn is_new(world: &World, index: usize, id: &Id) -> bool {
    world.pack.pieces().iter().all(|piece| piece.id != *id)
        && world.loot.iter().all(|loot| loot.find != Find::Item(index))
}
