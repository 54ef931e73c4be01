//! How an enemy carries out the steps of its route: round walls, and round one another.

use glam::Vec2;

use super::route::{self, Charge, Ending, Step, Way};
use super::{Enemy, HERO_RADIUS, MARK_TICKS, World, zone};
use crate::content::{EnemyKind, Movement, Pattern, Routine, Seconds, Status, TICK};

/// The most steps that one tick goes through, so that a path of no length cannot hang it.
const STEPS_PER_TICK: usize = 64;
/// Chasers all plan on the same ticks, so that they share one search.
const PLAN_EVERY: u64 = 12;
/// How long an enemy tries to reach a place that it picked on a whim.
const PATIENCE: u32 = Seconds(12.0).ticks();
/// How long it tries at least for a place that has no way to it, once a wall has stopped it.
const BALK: u32 = Seconds(0.5).ticks();
/// For this long before a charge its direction is fixed, so that a sidestep works.
const CHARGE_LOCK: u32 = Seconds(0.25).ticks();
/// A suicide that misses runs on to this many times its range, and then stands for a while.
const OVERSHOOT: f32 = 1.8;
const WINDED: u32 = Seconds(0.5).ticks();
/// The share of its reach that an enemy closes to for a swing.
const SWING_RANGE: f32 = 0.7;
/// The share of a push that is spent each tick.
const SHOVE_RATE: f32 = 0.25;
/// The most neighbours that an enemy steers round.
const NEIGHBOURS: usize = 4;

/// What an enemy's movement depends on besides the enemy.
pub(super) struct Leg<'l> {
    /// The enemy's index among the world's.
    pub index: usize,
    pub kind: &'l EnemyKind,
    pub routine: &'l Routine,
    pub movement: &'l Movement,
    pub speed: f32,
}

/// Moves an enemy by some of the push that it has been given.
pub(super) fn drift(world: &World, enemy: &mut Enemy, kind: &EnemyKind) {
    if enemy.shove == Vec2::ZERO {
        return;
    }
    let motion = if enemy.shove.length() < 0.1 {
        enemy.shove
    } else {
        enemy.shove * SHOVE_RATE
    };
    enemy.shove -= motion;
    enemy.route.way = Way::Unplanned;
    let room = enemy.bounds.shrunk(1.0);
    let inside = room.contains(enemy.at);
    // Nothing can hit what is in a wall, so not even one that flies is pushed into it.
    if kind.flies && !world.tiles.sees(enemy.at, enemy.at + motion) {
        return;
    }
    shift(world, enemy, kind, motion);
    if kind.flies && inside {
        enemy.at = room.clamp(enemy.at);
    }
}

/// Moves an enemy by one tick, and says so if its movement came to an end.
pub(super) fn advance(world: &mut World, enemy: &mut Enemy, leg: &Leg) -> Option<Ending> {
    begin_suicide(world, enemy, leg.routine);
    let time = TICK * (1.0 - enemy.suffers(Status::Chill));
    let mut stride = leg.speed * time;
    let mut ended = None;
    for _ in 0..STEPS_PER_TICK {
        if matches!(enemy.route.step, Step::Choose | Step::Landed) {
            match choose(world, enemy, leg) {
                Ok(step) => enemy.route.begin(step),
                Err(Ending::Again) if ended.is_none() => {
                    ended = Some(Ending::Again);
                    enemy.route.count = 0;
                    continue;
                }
                Err(ending) => {
                    enemy.route.begin(if ending == Ending::Again {
                        Step::Choose
                    } else {
                        Step::Stand
                    });
                    return Some(ending);
                }
            }
        }
        enemy.route.age += 1;
        if !take_step(world, enemy, leg, time, &mut stride) {
            break;
        }
        enemy.route.step = Step::Choose;
    }
    ended
}

fn choose(world: &mut World, enemy: &mut Enemy, leg: &Leg) -> Result<Step, Ending> {
    let mut step = match enemy.dweller {
        Some(_) => zone::next_step(world, enemy, leg.routine),
        None => route::next_step(world, enemy, leg.movement)?,
    };
    enemy.route.count = enemy.route.count.wrapping_add(1);
    if let Step::Walk { to, .. } = &mut step
        && !leg.kind.flies
    {
        *to = world.tiles.settle(*to).unwrap_or(enemy.at);
    }
    Ok(step)
}

/// Returns true if the step is over with some of the tick to spare. `stride` is what is left of it.
fn take_step(world: &mut World, enemy: &mut Enemy, leg: &Leg, time: f32, stride: &mut f32) -> bool {
    let age = enemy.route.age;
    match enemy.route.step {
        Step::Choose | Step::Stand | Step::Landed | Step::Gone => {}
        Step::Rest { ticks } => return age > ticks,
        Step::Walk { to, roams } => {
            let arrived = head_for(world, enemy, leg, to, stride, roams);
            let balked = enemy.route.way == Way::Barred && enemy.velocity == Vec2::ZERO;
            if !arrived && (balked && age > BALK || roams && age > PATIENCE) {
                enemy.route.step = Step::Choose;
            }
            return arrived;
        }
        Step::Chase { distance } => {
            close_in(
                world,
                enemy,
                leg,
                stand_off(enemy, leg.routine, distance),
                *stride,
            );
        }
        Step::Circle { distance } => circle(world, enemy, leg, distance, *stride),
        Step::Stalk {
            range,
            ticks,
            charge,
        } => {
            if close_in(world, enemy, leg, range, *stride) && world.may_attack_from(enemy.at) {
                wind_up(world, enemy, ticks, charge);
            }
        }
        Step::WindUp { ticks, charge } if age >= ticks => enemy.route.begin(Step::Charge(charge)),
        Step::WindUp { ticks, mut charge } => {
            if ticks - age > CHARGE_LOCK {
                charge.direction = world.towards_hero(enemy.at, charge.direction);
                enemy.route.step = Step::WindUp { ticks, charge };
            }
        }
        Step::Charge(charge) => dash(world, enemy, leg.kind, charge, time),
        Step::Blink { to } if age >= MARK_TICKS => {
            (enemy.at, enemy.route.step) = (to, Step::Landed)
        }
        Step::Blink { .. } => {}
    }
    false
}

fn begin_suicide(world: &World, enemy: &mut Enemy, routine: &Routine) {
    let Some((attack, suicide)) = routine.suicide() else {
        return;
    };
    let free = match enemy.route.step {
        Step::WindUp { .. } | Step::Charge(_) => false,
        Step::Rest { .. } => enemy.route.age >= WINDED,
        _ => true,
    };
    if free
        && enemy.is_hostile()
        && world.may_attack_from(enemy.at)
        && is_near(world, enemy, suicide.range)
    {
        let (speed, distance) = (
            suicide.charge_speed * world.pace(),
            suicide.range * OVERSHOOT,
        );
        let charge = Charge {
            direction: enemy.facing,
            speed,
            distance,
            rest: WINDED,
        };
        wind_up(world, enemy, attack.warning().ticks(), charge);
    }
}

fn wind_up(world: &World, enemy: &mut Enemy, ticks: u32, charge: Charge) {
    let direction = world.towards_hero(enemy.at, charge.direction);
    enemy.route.begin(Step::WindUp {
        ticks,
        charge: Charge {
            direction,
            ..charge
        },
    });
}

fn dash(world: &World, enemy: &mut Enemy, kind: &EnemyKind, mut charge: Charge, time: f32) {
    let (from, length) = (enemy.at, charge.distance.min(charge.speed * time));
    shift(world, enemy, kind, charge.direction * length);
    if kind.flies {
        enemy.at = enemy.bounds.shrunk(1.0).clamp(enemy.at);
    }
    charge.distance -= length;
    let stopped = (enemy.at - from).dot(charge.direction) <= length / 2.0;
    if stopped || charge.distance <= 0.0 {
        enemy.route.begin(Step::Rest { ticks: charge.rest });
    } else {
        enemy.route.step = Step::Charge(charge);
    }
}

/// How near a chaser goes: as near as it is told to, or as its swing needs, or until it touches.
fn stand_off(enemy: &Enemy, routine: &Routine, distance: f32) -> f32 {
    let swings = routine
        .attack
        .0
        .iter()
        .filter_map(|attack| match attack.pattern {
            Pattern::Sector(swing) => Some(swing.reach * SWING_RANGE),
            _ => None,
        });
    swings
        .fold(distance, f32::max)
        .max(enemy.radius + HERO_RADIUS)
}

/// Whether the hero is within `range` of an enemy, with no wall between.
pub(super) fn is_near(world: &World, enemy: &Enemy, range: f32) -> bool {
    enemy.at.distance(world.hero.at) <= range && world.tiles.sees(enemy.at, world.hero.at)
}

/// Goes towards the hero, and returns true instead if they are already near enough.
fn close_in(world: &mut World, enemy: &mut Enemy, leg: &Leg, range: f32, mut stride: f32) -> bool {
    if is_near(world, enemy, range) {
        enemy.route.way = Way::Unplanned;
        return true;
    }
    if world.tick.is_multiple_of(PLAN_EVERY) {
        enemy.route.way = Way::Unplanned;
    }
    head_for(world, enemy, leg, world.hero.at, &mut stride, true);
    false
}

fn circle(world: &mut World, enemy: &mut Enemy, leg: &Leg, distance: f32, stride: f32) {
    if !close_in(world, enemy, leg, distance * 1.5, stride) {
        return;
    }
    let inward = world.towards_hero(enemy.at, enemy.facing);
    let round = if enemy.route.mirrored {
        -inward.perp()
    } else {
        inward.perp()
    };
    let error = (enemy.at.distance(world.hero.at) - distance) / 2.0;
    let motion = (round + inward * error.clamp(-2.0, 2.0)).normalize_or(round) * stride;
    let from = enemy.at;
    shift(
        world,
        enemy,
        leg.kind,
        jostled(world, enemy, leg.index, motion),
    );
    enemy.at = enemy.bounds.shrunk(1.0).clamp(enemy.at);
    if enemy.at.distance(from) < stride / 3.0 {
        enemy.route.mirrored = !enemy.route.mirrored;
    }
}

/// Spends `stride` on the way to a point, round walls, and returns whether it got there.
fn head_for(
    world: &mut World,
    enemy: &mut Enemy,
    leg: &Leg,
    to: Vec2,
    stride: &mut f32,
    jostles: bool,
) -> bool {
    for _ in 0..STEPS_PER_TICK {
        if enemy.route.way == Way::Unplanned {
            enemy.route.way = plan(world, enemy, leg.kind, to);
        }
        let target = if let Way::Via(corner) = enemy.route.way {
            corner
        } else {
            to
        };
        let (from, distance) = (enemy.at, enemy.at.distance(target));
        let mut motion = (target - from).clamp_length_max(*stride);
        if jostles && distance > *stride {
            motion = jostled(world, enemy, leg.index, motion);
        }
        shift(world, enemy, leg.kind, motion);
        if distance > *stride || enemy.at.distance(target) > 0.01 {
            let stuck = enemy.at.distance(from) < motion.length() / 4.0;
            if stuck && enemy.route.way != Way::Barred {
                enemy.route.way = Way::Unplanned;
            }
            return false;
        }
        *stride -= distance;
        if target == to {
            return true;
        }
        enemy.route.way = Way::Unplanned;
    }
    false
}

fn plan(world: &mut World, enemy: &Enemy, kind: &EnemyKind, to: Vec2) -> Way {
    if kind.flies {
        return Way::Straight;
    }
    match world.router.waypoint(&world.tiles, enemy.at, to) {
        Some(point) if point == to => Way::Straight,
        Some(corner) => Way::Via(corner),
        None => Way::Barred,
    }
}

/// `motion`, bent away from and round the enemies that this one overlaps.
fn jostled(world: &World, enemy: &Enemy, index: usize, motion: Vec2) -> Vec2 {
    let (mut away, mut met) = (Vec2::ZERO, 0);
    world
        .grid
        .each_touching(enemy.at, enemy.radius + 0.5, |other| {
            if other.index != index {
                let apart = if other.index < index {
                    Vec2::X
                } else {
                    Vec2::NEG_X
                };
                let from_other = (enemy.at - other.at).normalize_or(apart);
                // The sideways part takes two that meet head on past each other.
                away +=
                    from_other + from_other.perp() * 0.5f32.copysign(from_other.perp_dot(motion));
                met += 1;
            }
            met < NEIGHBOURS
        });
    let stride = motion.length();
    if met == 0 {
        motion
    } else {
        (motion + away * stride).clamp_length_max(stride)
    }
}

fn shift(world: &World, enemy: &mut Enemy, kind: &EnemyKind, motion: Vec2) {
    enemy.at = if kind.flies {
        enemy.at + motion
    } else {
        world.tiles.slide(enemy.at, motion)
    };
}
