//! The fan: a swing cuts what is in its sector, and sends plain shots back.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::damage::{self, Blow, Landing};
use super::hit_list::HitList;
use super::{Event, Shot, Side, Source, World, aim, breach, gale, weapon};
use crate::content::{Hand, Seconds, Stat, Trigger};
use crate::geom::{Sector, TileMap, turned};

/// How many of the shots that one swing turns are sent back. The rest are only scattered.
pub const TURN_LIMIT: u32 = 5;
/// A shot that is sent back flies this many times as fast, and at least at `TURNED_SPEED`.
const TURNED_BOOST: f32 = 2.0;
const TURNED_SPEED: f32 = 36.0;
/// The share of its damage that a swing of a tired arm does.
const TIRED_DAMAGE: f32 = 0.5;
const SCATTERED_LIFE: u32 = Seconds(0.4).ticks();
/// Ammunition won by cutting an enemy, and by sending a shot back.
const AMMO_PER_CUT: f32 = 1.0;
const AMMO_PER_TURN: f32 = 0.5;

/// What the fan is doing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FanState {
    /// It can swing.
    #[default]
    Ready,
    /// It is cutting and turning.
    Striking(Stroke),
    /// It cannot swing yet.
    Recovering {
        /// Ticks until it can.
        left: u32,
        /// Whether the swing met nothing, which makes the wait long.
        missed: bool,
    },
}

impl FanState {
    /// Makes it ready, unless it is striking.
    pub(super) fn cut_recovery(&mut self) {
        if matches!(self, Self::Recovering { .. }) {
            *self = Self::Ready;
        }
    }
}

/// One swing, while it strikes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stroke {
    /// The ground that it covers. It moves with the hero.
    pub sector: Sector,
    /// Ticks for which it has struck.
    pub age: u32,
    /// Ticks for which it strikes in all.
    pub ticks: u32,
    sent_back: u32,
    met: bool,
    cut: HitList,
}

/// Strikes, recovers, or begins a swing. Without an `aim` the hero picks a target.
pub(super) fn wield(world: &mut World, aim: Option<Vec2>) {
    let mut state = match std::mem::take(&mut world.hero.fan) {
        FanState::Striking(stroke) if stroke.age >= stroke.ticks => recover(world, stroke),
        FanState::Recovering { left: 0 | 1, .. } => FanState::Ready,
        FanState::Recovering { left, missed } => FanState::Recovering {
            left: left - 1,
            missed,
        },
        state => state,
    };
    if state == FanState::Ready {
        if world.hero.presses.swing.take() {
            state = FanState::Striking(begin(world, aim));
        } else {
            world.hero.strain.rest();
        }
    }
    if let FanState::Striking(stroke) = &mut state {
        stroke.sector.origin = world.hero.at;
        stroke.age += 1;
        cut_enemies(world, stroke);
        meet_shots(world, stroke);
        stroke.met |= breach::sweep(world, &stroke.sector);
    }
    world.hero.fan = state;
}

fn begin(world: &mut World, aim: Option<Vec2>) -> Stroke {
    let facing = aim.unwrap_or_else(|| world.fan_aim());
    world.events.push(Event::Swung);
    world.occur(Trigger::Attack, world.hero.at, facing).hand = Some(Hand::Fan);
    Stroke {
        sector: world.kit.swing().sector(world.hero.at, facing),
        age: 0,
        ticks: world.kit.fan().strike.ticks().max(1),
        sent_back: 0,
        met: false,
        cut: HitList::default(),
    }
}

fn recover(world: &mut World, mut stroke: Stroke) -> FanState {
    stroke.cut.retire(&mut world.long_lists);
    let missed = !stroke.met;
    if missed {
        world.events.push(Event::Missed);
        world.occur(Trigger::Miss, world.hero.at, stroke.sector.facing);
    }
    let was_tired = world.hero.is_tired();
    world.hero.strain.swing(missed);
    if world.hero.is_tired() && !was_tired {
        world.events.push(Event::Tired);
    }
    let fan = world.kit.fan();
    let left = world
        .kit
        .fan_ticks(if missed { fan.miss } else { fan.recover });
    FanState::Recovering { left, missed }
}

/// Whether a swing, the hero's or an enemy's, meets a body.
pub(super) fn meets(tiles: &TileMap, sector: &Sector, at: Vec2, radius: f32) -> bool {
    sector.overlaps(at, radius) && tiles.sees(sector.origin, at)
}

fn cut_enemies(world: &mut World, stroke: &mut Stroke) {
    let strength = if world.hero.is_tired() {
        TIRED_DAMAGE
    } else {
        1.0
    };
    for index in 0..world.enemies.len() {
        let enemy = &world.enemies[index];
        if !enemy.is_alive()
            || !meets(&world.tiles, &stroke.sector, enemy.at, enemy.radius)
            || stroke.cut.has(enemy.id)
        {
            continue;
        }
        stroke.cut.add(enemy.id, &mut world.long_lists);
        stroke.met = true;
        let (fan, kit) = (world.kit.fan(), &world.kit);
        let blow = Blow {
            source: Source::Swing,
            damage: fan.damage * kit.of(Hand::Fan, Stat::Damage) * strength,
            direction: (enemy.at - world.hero.at).normalize_or(stroke.sector.facing),
            push: fan.push + kit.of(Hand::Fan, Stat::Push),
        };
        if damage::strike(world, index, blow) == Landing::Hurt {
            weapon::win_ammo(world, AMMO_PER_CUT);
        }
    }
}

fn meet_shots(world: &mut World, stroke: &mut Stroke) {
    let limit = match world.hero.is_tired() {
        true => 0.0,
        false => TURN_LIMIT as f32 + world.kit.stat(Stat::TurnLimit),
    };
    for index in 0..world.shots.count() {
        let shot = world.shots.nth_mut(index);
        if !shot.is_threat() || !meets(&world.tiles, &stroke.sector, shot.at, shot.radius) {
            continue;
        }
        let mut shot = shot.clone();
        stroke.met = true;
        if !world.kit.can_turn(&shot) {
            shot.spend();
            world.events.push(Event::Broke { at: shot.at });
        } else if (stroke.sent_back as f32) < limit {
            stroke.sent_back += 1;
            send_back(world, &mut shot);
        } else {
            scatter(world, &mut shot);
        }
        *world.shots.nth_mut(index) = shot;
    }
}

fn send_back(world: &mut World, shot: &mut Shot) {
    let Side::Hostile { owner, .. } = shot.side else {
        return;
    };
    let speed = (shot.speed.abs() * TURNED_BOOST).max(TURNED_SPEED);
    let back = -shot.velocity().normalize_or(shot.direction);
    let owner = world.enemy(owner).filter(|owner| owner.is_alive());
    let led = owner.map(|owner| aim::lead(owner.at - shot.at, owner.velocity, speed, 1.0));
    let direction = led.map_or(back, |led| led.normalize_or(back));
    shot.change_side(Side::Hero(Source::Turned), direction, speed);
    shot.damage *= world.kit.stat(Stat::TurnedDamage);
    world.kit.empower(shot, Hand::Fan);
    for degrees in weapon::flanks(world.kit.extra_shots(Hand::Fan)) {
        world.launch(shot.twin(), shot.at, turned(direction, degrees));
    }
    world.hero.tally.turned += 1;
    gale::charge(world, world.kit.stat(Stat::GaleGain));
    weapon::win_ammo(world, AMMO_PER_TURN);
    world.events.push(Event::Turned {
        at: shot.at,
        sent_back: true,
    });
    world.occur(Trigger::Turn, shot.at, direction);
}

fn scatter(world: &mut World, shot: &mut Shot) {
    let away = -world.towards_hero(shot.at, shot.direction);
    shot.change_side(Side::Scattered, away, shot.speed.abs() * TURNED_BOOST);
    shot.left = SCATTERED_LIFE;
    world.events.push(Event::Turned {
        at: shot.at,
        sent_back: false,
    });
}
