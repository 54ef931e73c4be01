//! How an enemy goes through the steps of its route, and what each step does with a tick.

use glam::Vec2;

use super::footwork::Walker;
use super::itinerary::{self, Ending};
use super::route::{Step, Way};
use super::{Enemy, HERO_RADIUS, MARK_TICKS, World, charge, dweller};
use crate::content::{Level, Pattern, Routine, Seconds, Status, TICK};

/// The most steps that one tick goes through, so that a path of no length cannot hang it.
const STEPS_PER_TICK: usize = 64;
/// Chasers all plan on the same ticks, so that they share one search.
const PLAN_EVERY: u64 = 12;
/// How long an enemy tries to reach a place that it picked on a whim.
const PATIENCE: u32 = Seconds(12.0).ticks();
/// How long it tries at least for a place that has no way to it, once a wall has stopped it.
const BALK: u32 = Seconds(0.5).ticks();
/// The share of its reach that an enemy closes to for a swing.
const SWING_RANGE: f32 = 0.7;
/// One that circles the hero begins to at this many times its distance.
const CIRCLING_RANGE: f32 = 1.5;

/// Moves an enemy, the `index`-th, by one tick, and says so if its movement came to an end.
pub(super) fn advance(
    world: &mut World,
    level: &Level,
    enemy: &mut Enemy,
    index: usize,
) -> Option<Ending> {
    let kind = &level.enemies[enemy.kind];
    charge::begin_suicide(world, enemy, enemy.routine(kind));
    let time = TICK * (1.0 - enemy.suffers(Status::Chill));
    let stride = enemy.speed(kind) * world.pace() * time;
    let mut walker = Walker {
        index,
        kind,
        stride,
    };
    let mut ended = None;
    for _ in 0..STEPS_PER_TICK {
        if matches!(enemy.route.step, Step::Choose | Step::Landed) {
            match choose(world, level, enemy) {
                Ok(step) => enemy.route.begin(step),
                // It goes round again without a pause, but only once in a tick.
                Err(Ending::Again) if ended.is_none() => {
                    ended = Some(Ending::Again);
                    enemy.route.count = 0;
                    continue;
                }
                Err(Ending::Again) => {
                    enemy.route.begin(Step::Choose);
                    break;
                }
                Err(ending) => {
                    enemy.route.begin(Step::Stand);
                    return Some(ending);
                }
            }
        }
        enemy.route.age += 1;
        if !take_step(world, enemy, &mut walker, time) {
            break;
        }
        enemy.route.step = Step::Choose;
    }
    ended
}

fn choose(world: &mut World, level: &Level, enemy: &mut Enemy) -> Result<Step, Ending> {
    let kind = &level.enemies[enemy.kind];
    let mut step = match enemy.dweller {
        Some(_) => dweller::next_step(world, enemy, enemy.routine(kind)),
        None => itinerary::next_step(world, enemy, enemy.movement(level))?,
    };
    enemy.route.count = enemy.route.count.wrapping_add(1);
    if let Step::Walk { to, .. } = &mut step
        && !kind.flies
    {
        *to = world.tiles.settle(*to).unwrap_or(enemy.at);
    }
    Ok(step)
}

/// Spends `time` seconds on the present step. Returns true if it is over with some of them to spare.
fn take_step(world: &mut World, enemy: &mut Enemy, walker: &mut Walker, time: f32) -> bool {
    let age = enemy.route.age;
    match enemy.route.step {
        Step::Rest { ticks } => return age > ticks,
        Step::Walk { to, roams } => {
            let arrived = walker.head_for(world, enemy, to, roams);
            let balked = enemy.route.way == Way::Barred && enemy.velocity == Vec2::ZERO;
            if !arrived && (balked && age > BALK || roams && age > PATIENCE) {
                enemy.route.step = Step::Choose;
            }
            return arrived;
        }
        Step::Chase { distance } => {
            let range = stand_off(enemy, enemy.routine(walker.kind), distance);
            close_in(world, enemy, walker, range);
        }
        Step::Circle { distance } => circle(world, enemy, walker, distance),
        Step::Stalk {
            range,
            ticks,
            charge,
        } => {
            if close_in(world, enemy, walker, range) && world.may_attack_from(enemy.at) {
                charge.wind_up(world, enemy, ticks);
            }
        }
        Step::WindUp { ticks, charge } => charge.hold(world, enemy, ticks),
        Step::Charge(charge) => charge.dash(world, enemy, walker.kind, time),
        Step::Blink { to } if age >= MARK_TICKS => {
            (enemy.at, enemy.route.step) = (to, Step::Landed)
        }
        Step::Blink { .. } | Step::Choose | Step::Stand | Step::Landed | Step::Gone => {}
    }
    false
}

/// How near a chaser goes: as near as it is told to, or as its swing needs, or until it touches.
fn stand_off(enemy: &Enemy, routine: &Routine, distance: f32) -> f32 {
    let swings = routine.attack.0.iter().map(|attack| match attack.pattern {
        Pattern::Sector(swing) => swing.reach * SWING_RANGE,
        _ => 0.0,
    });
    swings.fold(distance.max(enemy.radius + HERO_RADIUS), f32::max)
}

/// Goes towards the hero, and returns true instead if they are already near enough.
fn close_in(world: &mut World, enemy: &mut Enemy, walker: &mut Walker, range: f32) -> bool {
    let is_near = world.is_hero_near(enemy.at, range);
    if is_near || world.tick.is_multiple_of(PLAN_EVERY) {
        enemy.route.way = Way::Unplanned;
    }
    if is_near {
        walker.make_room(world, enemy);
    } else {
        walker.head_for(world, enemy, world.hero.at, true);
    }
    is_near
}

/// Goes round the hero, and turns back at a wall.
fn circle(world: &mut World, enemy: &mut Enemy, walker: &mut Walker, distance: f32) {
    if !close_in(world, enemy, walker, distance * CIRCLING_RANGE) {
        return;
    }
    let (from, inward) = (enemy.at, world.towards_hero(enemy.at, enemy.facing));
    let round = inward.perp() * if enemy.route.mirrored { -1.0 } else { 1.0 };
    let error = (from.distance(world.hero.at) - distance) / 2.0;
    let direction = (round + inward * error.clamp(-2.0, 2.0)).normalize_or(round);
    walker.step_along(world, enemy, direction);
    if enemy.at.distance(from) < walker.stride / 3.0 {
        enemy.route.mirrored = !enemy.route.mirrored;
    }
}
