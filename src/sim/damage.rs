//! Blows that land: on an enemy, and on the hero.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Event, World, dweller};
use crate::content::{Hand, Stat, Trigger};

/// Health below this is none, so that rounding cannot leave an enemy a sliver.
const SLIVER: f32 = 1e-3;

/// Where damage to an enemy comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// The fan itself.
    Swing,
    /// A shot that the fan sent back.
    Turned,
    /// The ranged weapon.
    Weapon,
    /// An item's perk, a burst, a burn or the gale.
    Perk,
}

impl Source {
    pub(super) fn hand(self) -> Option<Hand> {
        match self {
            Self::Swing | Self::Turned => Some(Hand::Fan),
            Self::Weapon => Some(Hand::Ranged),
            Self::Perk => None,
        }
    }
}

/// What hit the hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cause {
    /// The enemy's index in the level's `enemies`, unless it was the ground.
    pub kind: Option<usize>,
    /// How.
    pub means: Means,
}

impl Cause {
    pub(super) const GROUND: Self = Self {
        kind: None,
        means: Means::Ground,
    };

    pub(super) fn by(kind: usize, means: Means) -> Self {
        Self {
            kind: Some(kind),
            means,
        }
    }
}

/// How the hero was hit.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Means {
    /// A projectile.
    Shot,
    /// A laser.
    Beam,
    /// A sector.
    Swing,
    /// A lunge or a suicide.
    Charge,
    /// A mortar.
    Shell,
    /// The level's hazard.
    Ground,
}

/// Damage on its way to an enemy.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blow {
    pub source: Source,
    pub damage: f32,
    /// The unit vector of the way it was going, or zero if it has none.
    pub direction: Vec2,
    pub push: f32,
}

impl Blow {
    /// One that comes from no side, and sets off no perk: a burn, or lightning.
    pub fn indirect(damage: f32) -> Self {
        Self {
            source: Source::Perk,
            damage,
            direction: Vec2::ZERO,
            push: 0.0,
        }
    }

    pub fn pushing(self, direction: Vec2, push: f32) -> Self {
        Self {
            direction,
            push,
            ..self
        }
    }
}

/// What became of a blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Landing {
    Hurt,
    Stopped,
    Reflected,
}

impl World {
    /// A cause in words, such as "Lantern's shot".
    pub fn blame(&self, cause: Cause) -> String {
        match cause.kind.and_then(|kind| self.kind_name(kind)) {
            Some(name) => format!("{name}'s {}", cause.means),
            None => format!("the {}", cause.means),
        }
    }
}

/// Lands a blow of the hero's on the `index`-th enemy, which is alive.
pub(super) fn strike(world: &mut World, index: usize, blow: Blow) -> Landing {
    if let Some(zone) = dweller::shelter(world, &world.enemies[index]) {
        world.events.push(Event::Warded { zone });
        return Landing::Stopped;
    }
    dweller::provoke(world, index);
    let enemy = &world.enemies[index];
    let (id, at) = (enemy.id, enemy.at);
    let exposure = world.exposure(enemy, blow.source);
    let shielded = blow.source != Source::Perk && world.is_shielded(enemy, blow.direction);
    if shielded || exposure <= 0.0 {
        let reflects = shielded && world.guard_of(enemy).is_some_and(|guard| guard.reflects);
        world.events.push(Event::Blocked { enemy: id, at });
        return if reflects {
            Landing::Reflected
        } else {
            Landing::Stopped
        };
    }

    let (damage, source) = (blow.damage * exposure, blow.source);
    let enemy = &mut world.enemies[index];
    enemy.hp = if enemy.hp - damage < SLIVER {
        0.0
    } else {
        enemy.hp - damage
    };
    enemy.last_blow = Some((source, blow.direction));
    enemy.recoil(blow.direction * blow.push);
    if damage > 0.0 {
        world.events.push(Event::Hit {
            enemy: id,
            at,
            damage,
            source,
        });
    }
    if let Some(hand) = source.hand() {
        let hit = world.occur(Trigger::Hit, at, blow.direction);
        (hit.hand, hit.enemy) = (Some(hand), Some(index));
    }
    Landing::Hurt
}

/// A burst of the hero's, which strikes every enemy that it can see within `radius`.
pub(super) fn blast(world: &mut World, at: Vec2, radius: f32, damage: f32, push: f32) {
    world.events.push(Event::Blast {
        at,
        radius,
        hostile: false,
    });
    for index in 0..world.enemies.len() {
        let enemy = &world.enemies[index];
        let near = enemy.at.distance(at) <= radius + enemy.radius;
        if near && enemy.is_alive() && world.tiles.sees(at, enemy.at) {
            let direction = (enemy.at - at).normalize_or_zero();
            strike(
                world,
                index,
                Blow::indirect(damage).pushing(direction, push),
            );
        }
    }
}

/// Brings a hostile blow to the hero. Returns false if it passed through them: they are dashing,
/// or dead. It can still meet them and do nothing, just after another.
pub(super) fn hurt(world: &mut World, damage: u32, cause: Cause) -> bool {
    let hero = &mut world.hero;
    if !hero.is_alive() {
        return false;
    }
    if hero.is_dodging() {
        if !std::mem::replace(&mut hero.dash.dodged, true) {
            world.occur_at_hero(Trigger::Dodge);
        }
        return false;
    }
    if hero.mercy > 0 || damage == 0 {
        return true;
    }
    let spared = std::mem::take(&mut hero.barrier) || world.rules.unhurtable;
    let hearts = if spared { 0 } else { damage.min(hero.hp) };
    let mercy = world.hero_kind.mercy.ticks() as f32 * world.rules.odds.mercy;
    hero.hp -= hearts;
    hero.mercy = (mercy * world.kit.stat(Stat::Mercy)).round() as u32;
    hero.last_hurt = Some(cause);
    hero.tally.count_hit();
    world.events.push(Event::Hurt { cause, hearts });
    world.occur_at_hero(Trigger::Hurt);
    true
}
