//! The hero's numbers and perks, worked out from what is worn.

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::{GALE_CHARGE, Pack, Shot, World, stock};
use crate::content::{
    Boost, Condition, Effect, Fan, Form, Hand, LOW_HEALTH, Perk, Seconds, Stat, Swing, Weapon,
};

/// No share falls below this, however many items lower it.
const LEAST_SHARE: f32 = 0.1;
/// The most extra shots that items can add to each shot.
pub(super) const MOST_EXTRA_SHOTS: u32 = 12;

type Stats = EnumMap<Hand, EnumMap<Stat, f32>>;

/// A boost that a perk has given for a while.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Surge {
    pub boost: Boost,
    pub left: u32,
}

/// A perk of a piece that is at work, with its hand filled in.
#[derive(Clone, Debug)]
pub(super) struct LivePerk {
    pub piece: usize,
    /// Which of the piece's perks it is.
    pub number: usize,
    pub perk: Perk,
}

/// What the pack amounts to.
#[derive(Clone, Debug, Default)]
pub struct Kit {
    fan: Fan,
    weapon: Option<Weapon>,
    /// The numbers without the boosts that come and go.
    steady: Stats,
    conditional: Vec<Boost>,
    stats: Stats,
    pub(super) perks: Vec<LivePerk>,
}

impl Kit {
    /// What a pack amounts to while no condition holds.
    pub fn of_pack(pack: &Pack) -> Self {
        let base = EnumMap::from_fn(|stat: Stat| f32::from(stat.is_share()));
        let mut kit = Self {
            steady: EnumMap::from_fn(|_| base),
            ..Self::default()
        };
        for (piece, hand) in pack.at_work() {
            let item = &pack.pieces()[piece].item;
            match &item.form {
                Form::Fan(fan) => kit.fan = fan.clone(),
                Form::Weapon(weapon) => kit.weapon = Some(weapon.clone()),
                _ => {}
            }
            for boost in &item.boosts {
                let boost = boost.held_in(hand);
                match boost.when {
                    Some(_) => kit.conditional.push(boost),
                    None => apply(&mut kit.steady, &boost),
                }
            }
            let perks = item.perks.iter().map(|perk| perk.held_in(hand));
            kit.perks
                .extend(perks.enumerate().map(|(number, perk)| LivePerk {
                    piece,
                    number,
                    perk,
                }));
        }
        kit.stats = kit.steady;
        kit
    }

    /// The fan in hand, before boosts.
    pub fn fan(&self) -> &Fan {
        &self.fan
    }

    /// The ranged weapon in hand, before boosts.
    pub fn weapon(&self) -> Option<&Weapon> {
        self.weapon.as_ref()
    }

    /// One of the numbers of a hand.
    pub fn of(&self, hand: Hand, stat: Stat) -> f32 {
        floored(stat, self.stats[hand][stat])
    }

    /// The most that one of the numbers of a hand can be: with every condition and surge at once.
    pub(super) fn peak(&self, hand: Hand, stat: Stat) -> f32 {
        let surges = self.perks.iter().filter_map(|live| match live.perk.effect {
            Effect::Surge { stat, by, .. } => Some((stat, by)),
            _ => None,
        });
        let passing = self
            .conditional
            .iter()
            .map(|it| (it.stat, it.by))
            .chain(surges);
        let gains = passing
            .filter(|&(of, by)| of == stat && by > 0.0)
            .map(|(_, by)| by);
        floored(stat, self.steady[hand][stat] + gains.sum::<f32>())
    }

    /// One of the numbers that do not belong to a hand.
    pub fn stat(&self, stat: Stat) -> f32 {
        self.of(Hand::Fan, stat)
    }

    /// The shape of the fan's swing, with boosts.
    pub fn swing(&self) -> Swing {
        let Swing { reach, from, to } = self.fan.swing;
        let arc = ((to - from).abs() + self.stat(Stat::Arc)).clamp(1.0, 360.0);
        let (middle, half) = (from.midpoint(to), (arc / 2.0).copysign(to - from));
        Swing {
            reach: (reach + self.stat(Stat::Reach)).max(1.0),
            from: middle - half,
            to: middle + half,
        }
    }

    /// How many ticks one of the fan's recoveries takes, with boosts.
    pub fn fan_ticks(&self, recovery: Seconds) -> u32 {
        Seconds(recovery.0 / self.of(Hand::Fan, Stat::Haste)).ticks()
    }

    /// Whether the fan would turn a shot rather than break it.
    pub fn can_turn(&self, shot: &Shot) -> bool {
        !shot.heavy || self.stat(Stat::TurnHeavy) >= 1.0
    }

    pub(super) fn extra_shots(&self, hand: Hand) -> u32 {
        (self.of(hand, Stat::ExtraShots) as u32).min(MOST_EXTRA_SHOTS)
    }

    /// Gives a shot the boosts of the hand that fires or turns it.
    pub(super) fn empower(&self, shot: &mut Shot, hand: Hand) {
        shot.damage *= self.of(hand, Stat::Damage);
        shot.speed *= self.of(hand, Stat::ShotSpeed);
        shot.pierce |= self.of(hand, Stat::Pierce) >= 1.0;
        let quirks = &mut shot.quirks;
        quirks.gain += self.of(hand, Stat::PierceGain);
        quirks.homing += self.of(hand, Stat::Homing);
        quirks.bounces = quirks
            .bounces
            .saturating_add(self.of(hand, Stat::Bounces) as u32);
        quirks.blast += self.of(hand, Stat::Blast);
        quirks.push += self.of(hand, Stat::Push);
    }
}

fn floored(stat: Stat, value: f32) -> f32 {
    if stat.is_share() {
        value.max(LEAST_SHARE)
    } else {
        value
    }
}

fn apply(stats: &mut Stats, boost: &Boost) {
    for (hand, stats) in stats {
        if !boost.stat.is_per_hand() || boost.hand.is_none_or(|own| own == hand) {
            stats[boost.stat] += boost.by;
        }
    }
}

/// Works the kit out afresh, after the pack has changed.
pub(super) fn rebuild(world: &mut World) {
    world.kit = Kit::of_pack(&world.pack);
    refresh(world);
    stock::for_kit(world);
}

/// Brings the boosts that come and go up to date. Conditions are judged without those boosts, so
/// that the result depends on nothing but what a save holds.
pub(super) fn refresh(world: &mut World) {
    world.kit.stats = world.kit.steady;
    let mut stats = world.kit.steady;
    let held = world
        .kit
        .conditional
        .iter()
        .filter(|boost| world.holds(boost.when));
    for boost in held.chain(world.hero.surges.iter().map(|surge| &surge.boost)) {
        apply(&mut stats, boost);
    }
    world.kit.stats = stats;
    world.hero.hp = world.hero.hp.min(world.max_hp());
    world.hero.ammo = world.hero.ammo.min(world.max_ammo());
}

impl World {
    /// The most hearts that the hero can have.
    pub fn max_hp(&self) -> u32 {
        self.hero
            .vitality
            .saturating_add_signed(self.kit.stat(Stat::Hearts) as i32)
            .max(1)
    }

    /// The most ammunition that the hero can carry: always enough for one use of their weapon.
    pub fn max_ammo(&self) -> f32 {
        let one_use = self.kit.weapon().map_or(0.0, |weapon| weapon.ammo);
        (self.hero_kind.ammo as f32 + self.kit.stat(Stat::MaxAmmo)).max(one_use)
    }

    /// Whether a condition holds. No condition always does.
    pub fn holds(&self, condition: Option<Condition>) -> bool {
        let hero = &self.hero;
        condition.is_none_or(|condition| match condition {
            Condition::LowHealth => hero.hp <= LOW_HEALTH,
            Condition::FullHealth => hero.hp >= self.max_hp(),
            Condition::Still => hero.velocity == glam::Vec2::ZERO,
            Condition::GaleReady => hero.gale >= GALE_CHARGE,
            Condition::NoAmmo => self
                .kit
                .weapon()
                .is_none_or(|weapon| hero.ammo < weapon.ammo),
            Condition::FullAmmo => hero.ammo >= self.max_ammo(),
            Condition::Chain => hero.tally.multiplier() > 1,
        })
    }
}
