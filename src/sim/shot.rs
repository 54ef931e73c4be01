//! Projectiles, and the two pools that hold them.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::hit_list::HitList;
use super::{Event, Handle, Pool, Source, World};
use crate::content::{Attack, Seconds, Volley};

/// The most shots that a pool holds, far above what a checked level can ask for.
pub const MAX_SHOTS: usize = 1_000_000;

/// Whose a shot is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// It hurts the hero.
    Hostile {
        /// The id of the enemy that fired it.
        owner: u32,
        /// That enemy's index in the level's `enemies`.
        kind: usize,
    },
    /// It hurts enemies.
    Hero(Source),
    /// It was swept aside by the fan, and hurts nobody.
    Scattered,
}

/// Where a shot is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flight {
    /// On the bow, moving with it.
    Loaded,
    /// In the air.
    Flying,
    /// Harmless, and about to vanish.
    Spent,
}

/// A projectile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    /// Its id on this floor.
    pub id: u32,
    /// Its centre.
    pub at: Vec2,
    /// The unit vector along which it points.
    pub direction: Vec2,
    /// Units a second along that. It is below zero once a slowing shot is on its way back.
    pub speed: f32,
    /// Its radius.
    pub radius: f32,
    /// Whose it is.
    pub side: Side,
    /// Where it is in its life.
    pub flight: Flight,
    /// Whether the fan only breaks it.
    pub heavy: bool,
    /// Whether it flies on after a hit.
    pub pierce: bool,
    /// Hearts or health that a hit takes.
    pub damage: f32,
    /// Ticks until it is spent or, once it is, until it vanishes.
    pub left: u32,
    pub(super) lifetime: u32,
    pub(super) linger: u32,
    pub(super) quirks: Quirks,
    /// The bodies that it has pierced. The hero is id 0.
    pub(super) pierced: HitList,
}

/// How a shot differs from one that flies straight and only hits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Quirks {
    pub curve: f32,
    pub homing: f32,
    pub acceleration: f32,
    pub bounces: u32,
    pub blast: f32,
    pub push: f32,
    /// The share of its damage that it gains with each body.
    pub gain: f32,
}

impl Shot {
    /// A harmless point that is yet to be launched.
    fn blank(side: Side, lifetime: u32, linger: Seconds) -> Self {
        Self {
            id: 0,
            at: Vec2::ZERO,
            direction: Vec2::X,
            speed: 0.0,
            radius: 0.0,
            side,
            flight: Flight::Flying,
            heavy: false,
            pierce: false,
            damage: 0.0,
            left: lifetime,
            lifetime,
            linger: linger.ticks(),
            quirks: Quirks::default(),
            pierced: HitList::default(),
        }
    }

    /// A shot of an enemy's attack, at `pace` times its speed and over the same ground.
    pub(super) fn of_attack(attack: &Attack, side: Side, pace: f32) -> Self {
        let lifetime = (attack.lifetime.ticks() as f32 / pace) as u32;
        Self {
            speed: attack.speed * pace,
            radius: attack.shot_radius,
            heavy: attack.heavy,
            pierce: attack.pierce,
            damage: attack.damage as f32,
            quirks: Quirks {
                curve: attack.curve * pace,
                homing: attack.homing * pace,
                acceleration: attack.acceleration * pace * pace,
                bounces: attack.bounces,
                ..Quirks::default()
            },
            ..Self::blank(side, lifetime, attack.linger)
        }
    }

    /// A shot of one of the hero's volleys.
    pub(super) fn of_volley(volley: &Volley, source: Source) -> Self {
        Self {
            speed: volley.speed,
            radius: volley.shot_radius,
            pierce: volley.pierce,
            damage: volley.damage,
            quirks: Quirks {
                homing: volley.homing,
                acceleration: volley.acceleration,
                bounces: volley.bounces,
                blast: volley.blast,
                push: volley.push,
                ..Quirks::default()
            },
            ..Self::blank(Side::Hero(source), volley.lifetime.ticks(), volley.linger)
        }
    }

    /// Another like it, which gets an id of its own when it is launched.
    pub(super) fn twin(&self) -> Self {
        Self {
            id: 0,
            ..self.clone()
        }
    }

    /// Its velocity, in units a second.
    pub fn velocity(&self) -> Vec2 {
        self.direction * self.speed
    }

    /// Whether it is in the air, and hurts the hero.
    pub fn is_threat(&self) -> bool {
        self.flight == Flight::Flying && matches!(self.side, Side::Hostile { .. })
    }

    /// Ends its flight where it is.
    pub(super) fn spend(&mut self) {
        self.flight = Flight::Spent;
        self.left = self.linger;
    }

    /// Gives it to another side, to fly straight along `direction` with a fresh lifetime.
    pub(super) fn change_side(&mut self, side: Side, direction: Vec2, speed: f32) {
        (self.side, self.direction, self.speed) = (side, direction, speed);
        self.left = self.lifetime;
        self.quirks = Quirks::default();
        self.pierce = false;
        self.pierced.clear();
    }
}

/// Every projectile of a floor. A shot stays in the pool of whoever fired it, even when turned,
/// so no barrage can take a slot that the hero's weapon needs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Shots {
    /// Shots that enemies fired.
    pub enemy: Pool<Shot>,
    /// Shots that the hero fired.
    pub hero: Pool<Shot>,
    #[serde(skip)]
    pub(super) loaded: Option<Handle>,
}

impl Shots {
    /// Every shot: loaded, flying or spent.
    pub fn iter(&self) -> impl Iterator<Item = &Shot> {
        self.enemy.values().iter().chain(self.hero.values())
    }

    /// The shots in the air that hurt the hero.
    pub fn threats(&self) -> impl Iterator<Item = &Shot> {
        self.iter().filter(|shot| shot.is_threat())
    }

    fn iter_mut(&mut self) -> impl Iterator<Item = &mut Shot> {
        self.enemy
            .values_mut()
            .iter_mut()
            .chain(self.hero.values_mut())
    }

    /// How many there are: loaded, flying or spent.
    pub(super) fn count(&self) -> usize {
        self.enemy.in_use() + self.hero.in_use()
    }

    /// The shot that comes `index`-th. Adding a shot of the hero's moves no other.
    pub(super) fn nth_mut(&mut self, index: usize) -> &mut Shot {
        match index.checked_sub(self.enemy.in_use()) {
            None => &mut self.enemy.values_mut()[index],
            Some(index) => &mut self.hero.values_mut()[index],
        }
    }

    pub(super) fn find_loaded(&mut self) {
        self.loaded = self.hero.find(|shot| shot.flight == Flight::Loaded);
    }

    /// Pools are sized for what feeds them. Should one fill all the same, as when a shot is
    /// turned to and fro, it grows: a shot is never dropped.
    pub(super) fn add(&mut self, shot: Shot) -> Option<Handle> {
        let pool = match shot.side {
            Side::Hostile { .. } => &mut self.enemy,
            Side::Hero(_) | Side::Scattered => &mut self.hero,
        };
        if pool.free() == 0 {
            pool.grow_to((pool.size() * 2 + 1).min(MAX_SHOTS));
        }
        pool.take(shot).ok()
    }
}

impl World {
    /// Puts a shot in the air. One whose id is still 0 gets a new one.
    pub(super) fn launch(&mut self, shot: Shot, at: Vec2, direction: Vec2) {
        self.launch_from_muzzle(shot, at, Vec2::ZERO, direction);
    }

    /// The same, at `offset` from its owner, or spent in the wall that is between.
    pub(super) fn launch_from_muzzle(
        &mut self,
        mut shot: Shot,
        owner: Vec2,
        offset: Vec2,
        direction: Vec2,
    ) {
        if shot.id == 0 {
            shot.id = self.new_id();
        }
        shot.direction = direction;
        shot.at = owner + offset;
        if let Some(impact) = self.tiles.cast(owner, offset) {
            shot.at = owner + offset * impact.share;
            shot.spend();
        }
        self.shots.add(shot);
    }

    /// Breaks the hostile shots, and puts out the shells, whose place passes a test.
    pub(super) fn dispel(&mut self, test: impl Fn(Vec2) -> bool) {
        let threats = self.shots.iter_mut().filter(|shot| shot.is_threat());
        for shot in threats.filter(|shot| test(shot.at)) {
            shot.spend();
            self.events.push(Event::Broke { at: shot.at });
        }
        self.shells.retain(|shell| !test(shell.at));
    }
}

/// The angles of `count` shots over `arc` degrees: one on each edge, or evenly round a full circle.
pub(super) fn fan_out(count: u32, arc: f32) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| match count {
        1 => 0.0,
        _ if arc >= 360.0 => 360.0 * index as f32 / count as f32,
        _ => arc * (index as f32 / (count - 1) as f32 - 0.5),
    })
}
