//! When to swing and to fire, and where.

use glam::Vec2;
use smallvec::SmallVec;

use super::manner::Fanning;
use super::moment::Moment;
use super::scene::{Disc, Foe};
use crate::content::{TICK, Weapon};
use crate::geom::{heading, least, turn_between, turned};
use crate::sim::{FanState, HERO_RADIUS, Source, World, lead};

/// What a swing gains by meeting a shot that would hit, an enemy, and any other shot.
const WORTH_OF_PARRY: f32 = 4.0;
const WORTH_OF_CUT: f32 = 3.0;
const WORTH_OF_TURN: f32 = 0.6;
/// A shot that will pass this near counts as one that would hit.
const NEAR_MISS: f32 = 1.5;
/// How far within the fan's reach something must seem to be.
const SURE: f32 = 0.6;
/// The most directions that are tried for one swing.
const AIMS: usize = 12;
/// The furthest that any weapon is fired from.
const LONGEST_SHOT: f32 = 34.0;
/// How near an enemy must be for a weapon whose shots stay where they are dropped.
const TRAP_RANGE: f32 = 6.0;

impl Foe {
    /// Whether its shield stands between it and a point.
    pub fn is_shielded_from(&self, point: Vec2) -> bool {
        self.shield > 0.0 && turn_between(self.facing, point - self.at).abs() <= self.shield / 2.0
    }
}

/// Ticks until the fan can swing.
pub(super) fn fan_wait(world: &World) -> u32 {
    match &world.hero.fan {
        FanState::Ready => 0,
        FanState::Striking(stroke) => stroke.ticks - stroke.age + recovery(world),
        FanState::Recovering { left, .. } => *left,
    }
}

/// Ticks of recovery after a swing that meets something.
pub(super) fn recovery(world: &World) -> u32 {
    world.kit.fan_ticks(world.kit.fan().recover)
}

/// The way to swing now, if a swing is worth making. `quarry` is struck even if it is peaceful.
pub(super) fn swing(moment: &Moment, quarry: Option<&Foe>) -> Option<Vec2> {
    let (world, manner) = (moment.world, moment.manner);
    // A press is remembered for a moment, so one that comes a little early is not lost.
    if !manner.uses_fan() || fan_wait(world) > manner.lag() + manner.senses.beat / 2 {
        return None;
    }
    if matches!(manner.fanning, Fanning::Mashed | Fanning::Held) {
        let fights = quarry.is_some() || moment.scene.shots().next().is_some();
        return fights.then(|| world.fan_aim());
    }
    let shape = world.kit.swing();
    let marks = marks(moment, shape.reach - SURE, quarry);
    // A tired arm is rested, unless a shot would hit.
    if world.hero.is_tired() && marks.iter().all(|&(_, worth)| worth < WORTH_OF_PARRY) {
        return None;
    }
    let edge = heading(((shape.to - shape.from).abs() / 2.0 - manner.senses.slop).max(5.0)).x;
    let worth = |aim: Vec2| -> f32 {
        let covered = marks.iter().filter(|(way, _)| way.dot(aim) >= edge);
        covered.map(|(_, worth)| worth).sum()
    };
    let aims = marks.iter().take(AIMS).map(|&(aim, _)| (worth(aim), aim));
    let best = aims.max_by(|a, b| a.0.total_cmp(&b.0));
    let (_, aim) = best.filter(|&(worth, _)| worth >= WORTH_OF_TURN)?;
    Some(turned(aim, -shape.from.midpoint(shape.to)))
}

/// The way to each thing in reach, with the worth of meeting it. The best come first.
fn marks(moment: &Moment, reach: f32, quarry: Option<&Foe>) -> SmallVec<[(Vec2, f32); 32]> {
    let world = moment.world;
    let way_to = |at: Vec2, radius: f32| {
        let near = at.distance_squared(moment.at) <= (reach + radius) * (reach + radius);
        let way = || (at - moment.at).normalize_or(world.hero.facing);
        (near && world.tiles.sees(moment.at, at)).then(way)
    };
    let cuts = moment.scene.foes.iter().filter_map(|foe| {
        let (way, enemy) = (way_to(foe.at, foe.radius)?, world.enemy(foe.id)?);
        let fair_game = enemy.is_hostile() || quarry.is_some_and(|quarry| quarry.id == foe.id);
        let open = !foe.is_shielded_from(moment.at) && world.exposure(enemy, Source::Swing) > 0.0;
        (fair_game && open).then_some((way, WORTH_OF_CUT))
    });
    let parries = moment.scene.shots().filter_map(|shot| {
        let way = way_to(shot.at + shot.velocity * TICK, shot.radius)?;
        let stays = way_to(shot.at + shot.velocity * TICK * 5.0, 0.0).is_some();
        match would_hit(shot, moment.at) {
            true => Some((way, WORTH_OF_PARRY)),
            false => stays.then_some((way, WORTH_OF_TURN)),
        }
    });
    let mut marks: SmallVec<_> = cuts.chain(parries).collect();
    marks.sort_by(|a: &(Vec2, f32), b| b.1.total_cmp(&a.1));
    marks
}

fn would_hit(shot: &Disc, hero: Vec2) -> bool {
    let (offset, way) = (hero - shot.at, shot.velocity.normalize_or_zero());
    offset.dot(way) > 0.0 && offset.perp_dot(way).abs() <= shot.radius + HERO_RADIUS + NEAR_MISS
}

/// How far a weapon is worth firing from.
pub(super) fn range_of(weapon: &Weapon) -> f32 {
    let volley = &weapon.volley;
    let time = match volley.acceleration < 0.0 {
        true => volley.lifetime.0.min(volley.speed / -volley.acceleration),
        false => volley.lifetime.0,
    };
    let flight = (volley.speed + volley.acceleration * time / 2.0) * time;
    (flight * 0.85).clamp(TRAP_RANGE, LONGEST_SHOT)
}

/// The way to fire now, if an enemy can be hit: the quarry if it can, and else the nearest.
pub(super) fn shoot(moment: &Moment, quarry: Option<&Foe>) -> Option<Vec2> {
    let world = moment.world;
    let weapon = world.kit.weapon()?;
    if world.hero.ammo < weapon.ammo {
        return None;
    }
    let range = range_of(weapon);
    let gap = |foe: &Foe| foe.at.distance(moment.at) - foe.radius;
    let can_hit = |foe: &&Foe| {
        world.enemy(foe.id).is_some_and(|enemy| {
            // A mirror that is down now may be up again by the time that the shot lands.
            let mirror = world.guard_of(enemy).filter(|guard| guard.reflects);
            let shield = mirror.map_or(foe.shield, |guard| guard.shield);
            gap(foe) <= range
                && !Foe { shield, ..**foe }.is_shielded_from(moment.at)
                && world.exposure(enemy, Source::Weapon) > 0.0
                && !moment.is_warded(enemy)
                && world.tiles.sees(moment.at, foe.at)
        })
    };
    let hostile = |foe: &&Foe| world.enemy(foe.id).is_some_and(|enemy| enemy.is_hostile());
    let target = quarry.filter(can_hit).or_else(|| {
        let others = moment.scene.foes.iter().filter(hostile).filter(can_hit);
        least(others.map(|foe| (gap(foe), foe)))
    })?;
    let speed = weapon.volley.speed.max(range);
    lead(target.at - moment.at, target.velocity, speed, 1.0).try_normalize()
}
