//! The fan: a swing cuts what is in its sector, and sends plain shots back.

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::damage::{self, Blow, Landing};
use super::shot::fan_out;
use super::{Event, Shot, Side, Source, World, gale, weapon};
use crate::content::{Hand, Seconds, Stat, Trigger};
use crate::geom::{Sector, Tile, TileMap, turned};

/// How many of the shots that one swing turns are sent back. The rest are only scattered.
pub const TURN_LIMIT: u32 = 5;
/// A shot that is sent back flies this many times as fast, and at least at `TURNED_SPEED`.
const TURNED_BOOST: f32 = 2.0;
const TURNED_SPEED: f32 = 36.0;
const SCATTERED_LIFE: u32 = Seconds(0.4).ticks();
/// Ammunition won by cutting an enemy, and by sending a shot back.
const AMMO_PER_CUT: f32 = 1.0;
const AMMO_PER_TURN: f32 = 0.5;
/// How many rays across the sector feel for cracked walls.
const WALL_RAYS: u32 = 9;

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
    cut: SmallVec<[u32; 16]>,
}

pub(super) fn wield(world: &mut World, aim: Option<Vec2>) {
    let mut state = match std::mem::take(&mut world.hero.fan) {
        FanState::Striking(stroke) if stroke.age >= stroke.ticks => recover(world, &stroke),
        FanState::Recovering { left: 0 | 1, .. } => FanState::Ready,
        FanState::Recovering { left, missed } => FanState::Recovering {
            left: left - 1,
            missed,
        },
        state => state,
    };
    if state == FanState::Ready && world.hero.presses.swing.take() {
        state = FanState::Striking(begin(world, aim));
    }
    if let FanState::Striking(stroke) = &mut state {
        stroke.sector.origin = world.hero.at;
        stroke.age += 1;
        cut_enemies(world, stroke);
        meet_shots(world, stroke);
        break_walls(world, stroke);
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
        cut: SmallVec::new(),
    }
}

fn recover(world: &mut World, stroke: &Stroke) -> FanState {
    let missed = !stroke.met;
    if missed {
        world.events.push(Event::Missed);
        world.occur(Trigger::Miss, world.hero.at, stroke.sector.facing);
    }
    let fan = world.kit.fan();
    let wait = if missed { fan.miss } else { fan.recover };
    let left = Seconds(wait.0 / world.kit.of(Hand::Fan, Stat::Haste)).ticks();
    FanState::Recovering { left, missed }
}

/// Whether a swing, the hero's or an enemy's, meets a body.
pub(super) fn meets(tiles: &TileMap, sector: &Sector, at: Vec2, radius: f32) -> bool {
    sector.overlaps(at, radius) && tiles.sees(sector.origin, at)
}

fn cut_enemies(world: &mut World, stroke: &mut Stroke) {
    for index in 0..world.enemies.len() {
        let enemy = &world.enemies[index];
        if !enemy.is_alive()
            || !meets(&world.tiles, &stroke.sector, enemy.at, enemy.radius)
            || stroke.cut.contains(&enemy.id)
        {
            continue;
        }
        stroke.cut.push(enemy.id);
        stroke.met = true;
        let (fan, kit) = (world.kit.fan(), &world.kit);
        let blow = Blow {
            source: Source::Swing,
            damage: fan.damage * kit.of(Hand::Fan, Stat::Damage),
            direction: (enemy.at - world.hero.at).normalize_or(stroke.sector.facing),
            push: fan.push + kit.of(Hand::Fan, Stat::Push),
        };
        if damage::strike(world, index, blow) == Landing::Hurt {
            weapon::win_ammo(world, AMMO_PER_CUT);
        }
    }
}

fn meet_shots(world: &mut World, stroke: &mut Stroke) {
    let limit = TURN_LIMIT as f32 + world.kit.stat(Stat::TurnLimit);
    let mut sent_back: SmallVec<[Shot; TURN_LIMIT as usize]> = SmallVec::new();
    let splits = world.kit.extra_shots(Hand::Fan);
    let mut shots = std::mem::take(&mut world.shots);
    for shot in shots.iter_mut().filter(|shot| shot.is_threat()) {
        if !meets(&world.tiles, &stroke.sector, shot.at, shot.radius) {
            continue;
        }
        stroke.met = true;
        if !world.kit.can_turn(shot) {
            shot.spend();
            world.events.push(Event::Broke { at: shot.at });
        } else if (stroke.sent_back as f32) < limit {
            stroke.sent_back += 1;
            send_back(world, shot);
            sent_back.extend((splits > 0).then(|| shot.clone()));
        } else {
            scatter(world, shot);
        }
    }
    world.shots = shots;
    for shot in sent_back {
        for degrees in weapon::flanks(splits) {
            world.launch(
                Shot {
                    id: 0,
                    ..shot.clone()
                },
                shot.at,
                Vec2::ZERO,
                turned(shot.direction, degrees),
            );
        }
    }
}

fn send_back(world: &mut World, shot: &mut Shot) {
    let Side::Hostile { owner, .. } = shot.side else {
        return;
    };
    let speed = (shot.speed.abs() * TURNED_BOOST).max(TURNED_SPEED);
    let back = -shot.velocity().normalize_or(shot.direction);
    let direction = world
        .enemy(owner)
        .filter(|owner| owner.is_alive())
        .map_or(back, |owner| {
            super::aim::lead(owner.at - shot.at, owner.velocity, speed, 1.0).normalize_or(back)
        });
    shot.change_side(Side::Hero(Source::Turned), direction, speed);
    shot.damage *= world.kit.stat(Stat::TurnedDamage);
    world.kit.empower(shot, Hand::Fan);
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

fn break_walls(world: &mut World, stroke: &mut Stroke) {
    let sector = stroke.sector;
    for degrees in fan_out(WALL_RAYS, sector.to - sector.from) {
        let ray = sector.rim(sector.from.midpoint(sector.to) + degrees) - sector.origin;
        let Some(impact) = world.tiles.cast(sector.origin, ray) else {
            continue;
        };
        let at = sector.origin + ray * impact.share - impact.normal / 2.0;
        if world.tiles.under(at) == Tile::Cracked {
            let cell = at.floor().as_ivec2();
            crumble(&mut world.tiles, cell);
            world.breaches.push(cell);
            world.events.push(Event::Breached { at });
            stroke.met = true;
        }
    }
}

/// Brings down the whole stretch of cracked wall that a tile belongs to.
pub(super) fn crumble(tiles: &mut TileMap, cell: IVec2) {
    let mut pending = vec![cell];
    while let Some(cell) = pending.pop() {
        if tiles.get(cell) == Tile::Cracked {
            tiles.set(cell, Tile::Ground);
            pending
                .extend([IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].map(|side| cell + side));
        }
    }
}
