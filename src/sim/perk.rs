//! Perks at work: occasions are noted as they happen, and answered at the end of the tick.

use glam::Vec2;

use super::damage::{self, Blow};
use super::hit_list::HitList;
use super::kit::{LivePerk, Surge};
use super::shot::fan_out;
use super::{Event, Shot, Source, World, gale};
use crate::content::{Boost, Effect, Hand, Item, Perk, Resource, Trigger, Volley};
use crate::geom::{least, turned};

/// How far lightning leaps.
const LEAP: f32 = 16.0;

/// Something that has happened, which perks may answer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Occasion {
    trigger: Trigger,
    at: Vec2,
    /// The way the deed was going.
    direction: Vec2,
    pub hand: Option<Hand>,
    /// The index of the enemy that it happened to.
    pub enemy: Option<usize>,
    /// Whether it can be had again and again, so that it must earn nothing that lasts.
    pub barren: bool,
}

impl Occasion {
    fn new(trigger: Trigger, at: Vec2, direction: Vec2) -> Self {
        Self {
            trigger,
            at,
            direction,
            hand: None,
            enemy: None,
            barren: false,
        }
    }
}

impl World {
    /// Notes an occasion, and returns it so that its hand and its enemy can be filled in.
    pub(super) fn occur(&mut self, trigger: Trigger, at: Vec2, direction: Vec2) -> &mut Occasion {
        let index = self.occasions.len();
        self.occasions.push(Occasion::new(trigger, at, direction));
        &mut self.occasions[index]
    }

    pub(super) fn occur_at_hero(&mut self, trigger: Trigger) {
        self.occur(trigger, self.hero.at, self.hero.facing);
    }
}

/// Answers the occasions noted so far, and returns whether there were any.
///
/// A perk's own damage is never a hit, and each enemy is killed once, so no chain is endless.
pub(super) fn resolve(world: &mut World) -> bool {
    let noted = world.occasions.len();
    let perks = std::mem::take(&mut world.kit.perks);
    for index in 0..noted {
        let occasion = world.occasions[index];
        for live in perks.iter().filter(|live| live.perk.on == occasion.trigger) {
            if applies(world, &live.perk, &occasion) && is_due(world, live) {
                take_effect(world, &live.perk, &occasion);
            }
        }
    }
    world.kit.perks = perks;
    world.occasions.drain(..noted);
    noted > 0
}

/// Sets off the perks that an item has for being picked up.
pub(super) fn pick_up(world: &mut World, item: &Item) {
    let occasion = Occasion::new(Trigger::Pickup, world.hero.at, world.hero.facing);
    for perk in item.perks.iter().filter(|perk| perk.on == Trigger::Pickup) {
        if applies(world, perk, &occasion) && world.dice.chance(perk.chance) {
            take_effect(world, perk, &occasion);
        }
    }
}

fn applies(world: &World, perk: &Perk, occasion: &Occasion) -> bool {
    let right_hand = !perk.on.is_per_hand() || perk.hand.is_none() || perk.hand == occasion.hand;
    let afflicted = |status| {
        occasion
            .enemy
            .is_some_and(|index| world.enemies[index].has(status))
    };
    right_hand
        && !(occasion.barren && perk.effect.lasts())
        && world.hero.is_alive()
        && world.holds(perk.when)
        && perk.against.is_none_or(afflicted)
}

fn is_due(world: &mut World, live: &LivePerk) -> bool {
    let perk = &live.perk;
    if perk.nth > 1 {
        let piece = &mut world.pack.pieces[live.piece];
        piece.counts.resize(piece.item.perks.len(), 0);
        let count = &mut piece.counts[live.number];
        *count = (*count + 1) % perk.nth;
        if *count != 0 {
            return false;
        }
    }
    perk.chance >= 1.0 || world.dice.chance(perk.chance)
}

fn take_effect(world: &mut World, perk: &Perk, occasion: &Occasion) {
    let at = occasion.at;
    match perk.effect {
        Effect::Shots(ref volley) => fire(world, occasion, volley),
        Effect::Blast {
            radius,
            damage,
            push,
        } => damage::blast(world, at, radius, damage, push),
        Effect::Lightning { jumps, damage } => lightning(world, occasion, jumps, damage),
        Effect::Afflict {
            status,
            seconds,
            radius,
        } => {
            for (index, enemy) in world.enemies.iter_mut().enumerate() {
                let near = radius > 0.0 && enemy.at.distance(at) <= radius + enemy.radius;
                if enemy.is_hostile() && (near || occasion.enemy == Some(index)) {
                    enemy.afflict(status, seconds.ticks());
                }
            }
        }
        Effect::Dispel { radius } => world.dispel(|place| place.distance(at) <= radius),
        Effect::Surge { stat, by, seconds } => {
            let boost = Boost {
                stat,
                by,
                hand: perk.hand,
                when: None,
            };
            world.hero.surges.retain(|surge| surge.boost != boost);
            world.hero.surges.push(Surge {
                boost,
                left: seconds.ticks(),
            });
        }
        Effect::Gain { what, amount } => gain(world, what, amount),
        Effect::Refresh => {
            world.hero.dash.cooldown = 0;
            world.hero.fan.cut_recovery();
        }
    }
}

/// What bursts out of an enemy is for the others, so its hit list begins with that one.
fn spared(world: &World, occasion: &Occasion) -> HitList {
    HitList::of(occasion.enemy.map(|index| world.enemies[index].id))
}

fn fire(world: &mut World, occasion: &Occasion, volley: &Volley) {
    let mut shot = Shot::of_volley(volley, Source::Perk);
    shot.pierced = spared(world, occasion);
    for degrees in fan_out(volley.count, volley.arc) {
        world.launch(
            shot.twin(),
            occasion.at,
            turned(occasion.direction, degrees),
        );
    }
}

fn lightning(world: &mut World, occasion: &Occasion, jumps: u32, damage: f32) {
    let (mut struck, mut from) = (spared(world, occasion), occasion.at);
    for _ in 0..jumps {
        let Some(index) = next_leap(world, from, &struck) else {
            break;
        };
        let (id, to) = (world.enemies[index].id, world.enemies[index].at);
        world.events.push(Event::Lightning { from, to });
        damage::strike(world, index, Blow::indirect(damage));
        struck.add(id, &mut world.long_lists);
        from = to;
    }
    struck.retire(&mut world.long_lists);
}

/// The index of the nearest enemy that lightning can leap to.
fn next_leap(world: &World, from: Vec2, struck: &HitList) -> Option<usize> {
    let enemies = world.enemies.iter().enumerate();
    least(enemies.filter_map(|(index, enemy)| {
        let distance = enemy.at.distance(from) - enemy.radius;
        let fit = distance <= LEAP && enemy.is_hostile() && !struck.has(enemy.id);
        (fit && world.tiles.sees(from, enemy.at)).then_some((distance, index))
    }))
}

fn gain(world: &mut World, what: Resource, amount: i32) {
    let (max_hp, max_ammo) = (world.max_hp(), world.max_ammo());
    let hero = &mut world.hero;
    match what {
        Resource::Health => hero.hp = hero.hp.saturating_add_signed(amount).clamp(1, max_hp),
        Resource::Ammo => hero.ammo = (hero.ammo + amount as f32).min(max_ammo).max(0.0),
        Resource::Gale => gale::charge(world, amount as f32),
        Resource::Coins => hero.coins = hero.coins.saturating_add_signed(amount),
        Resource::Barrier => hero.barrier = amount > 0,
        Resource::Bombs => hero.bombs = hero.bombs.saturating_add_signed(amount),
        Resource::Lives => hero.lives = hero.lives.saturating_add_signed(amount),
        Resource::Score => hero.tally.score = hero.tally.score.saturating_add_signed(amount.into()),
    }
}
