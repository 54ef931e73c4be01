//! An enemy's tick: wake, move, face and attack.

use glam::Vec2;

use super::gun::{self, Gun};
use super::itinerary::Ending;
use super::route::Step;
use super::{Enemy, EnemyState, World, ailment, boss, charge, dweller, footwork, gait};
use crate::content::{EnemyKind, Facing, Level, Routine, Status, TICK};
use crate::geom::{Body, turn_towards};

/// The seconds of turning that an enemy gets between two attacks that leave it no time to turn.
const HURRIED_TURN: f32 = 0.25;

/// Removes old corpses, and indexes the living for this tick.
pub(super) fn clear_away(world: &mut World) {
    world.enemies.retain_mut(|enemy| {
        enemy.corpse = enemy.corpse.saturating_sub(1);
        enemy.state != EnemyState::Dead || enemy.corpse > 0
    });
    let all = world.enemies.iter().enumerate();
    let living = all.filter(|(_, enemy)| enemy.is_alive());
    let bodies = living.map(|(index, enemy)| Body {
        index,
        at: enemy.at,
        radius: enemy.radius,
    });
    world.grid.rebuild(world.enemies.len(), bodies);
}

/// Gives each enemy that is awake its tick.
pub(super) fn think(world: &mut World) {
    let level = world.level.clone();
    for index in 0..world.enemies.len() {
        ailment::suffer(world, index);
        let enemy = &world.enemies[index];
        let sleeps = enemy.asleep && !world.in_sight(enemy.at) && !is_overdue(world, enemy);
        if !enemy.is_alive() || sleeps {
            continue;
        }
        // A blank stands in while it acts. Having no health, the blank counts for nothing.
        let mut enemy = std::mem::take(&mut world.enemies[index]);
        enemy.asleep = false;
        act(world, &level, &mut enemy, index);
        world.enemies[index] = enemy;
    }
}

/// Removes the enemies that have left, which leave no corpse. It ends the tick's indices.
pub(super) fn see_off(world: &mut World) {
    world.enemies.retain(|enemy| enemy.route.step != Step::Gone);
}

fn act(world: &mut World, level: &Level, enemy: &mut Enemy, index: usize) {
    let kind = &level.enemies[enemy.kind];
    boss::direct(world, enemy, kind);
    dweller::steer(world, enemy, kind);
    footwork::drift(world, enemy, kind);

    let stunned = enemy.has(Status::Stun);
    let reeling = stunned || enemy.flinch > 0 || enemy.is_changing_phase();
    enemy.flinch = enemy.flinch.saturating_sub(1);
    let charging = !reeling && matches!(enemy.route.step, Step::Charge(_));

    let (from, held) = (enemy.at, reeling || gun::roots(enemy, enemy.routine(kind)));
    let ending = (!held)
        .then(|| gait::advance(world, level, enemy, index))
        .flatten();
    enemy.velocity = match enemy.route.step {
        Step::Landed => Vec2::ZERO,
        _ => (enemy.at - from) / TICK,
    };
    face_and_attack(world, enemy, kind, reeling);
    if !stunned {
        charge::collide(world, enemy, kind, charging);
    }
    enemy.state = state_of(enemy);

    if is_overdue(world, enemy) || ending == Some(Ending::Leave) && !enemy.is_boss() {
        leave(enemy);
    } else if ending.is_some() {
        boss::finish_movement(world, enemy, kind);
    }
}

fn face_and_attack(world: &mut World, enemy: &mut Enemy, kind: &EnemyKind, reeling: bool) {
    let routine = enemy.routine(kind);
    let locked = gun::locks_facing(enemy, routine);
    if !reeling && !locked {
        turn(world, enemy, kind, routine, TICK);
    }
    gun::work(world, enemy, routine, reeling);
    if locked && gun::takes_new_aim(enemy, routine) {
        turn(world, enemy, kind, routine, HURRIED_TURN);
    }
}

/// Whether the time that its spawn gives it is up.
fn is_overdue(world: &World, enemy: &Enemy) -> bool {
    let spawn = enemy.origin.spawn(&world.level);
    let until = spawn.and_then(|spawn| spawn.until);
    until.is_some_and(|until| world.tick >= until.ticks().into())
}

fn leave(enemy: &mut Enemy) {
    enemy.route.step = Step::Gone;
    enemy.perish();
}

fn state_of(enemy: &Enemy) -> EnemyState {
    let moving = enemy.velocity != Vec2::ZERO;
    match enemy.route.step {
        _ if enemy.guns.iter().any(Gun::is_busy) => EnemyState::Attack,
        Step::WindUp { .. } | Step::Charge(_) => EnemyState::Attack,
        Step::Chase { .. } | Step::Stalk { .. } | Step::Circle { .. } if moving => {
            EnemyState::Chase
        }
        Step::Walk { .. } => EnemyState::Patrol,
        _ => EnemyState::Idle,
    }
}

/// Turns an enemy as far as it can in `time` seconds.
fn turn(world: &World, enemy: &mut Enemy, kind: &EnemyKind, routine: &Routine, time: f32) {
    let wanted = wanted_facing(world, enemy, routine, enemy.velocity != Vec2::ZERO);
    enemy.facing = match kind.turn {
        Some(rate) => turn_towards(enemy.facing, wanted, rate * time).normalize_or(wanted),
        None => wanted,
    };
}

/// The way that an enemy would face if it could turn at once.
pub(super) fn wanted_facing(world: &World, enemy: &Enemy, routine: &Routine, moving: bool) -> Vec2 {
    if let Step::WindUp { charge, .. } | Step::Charge(charge) = enemy.route.step {
        return charge.direction;
    }
    let face = match enemy.dweller {
        Some(_) if enemy.is_hostile() => Facing::Hero,
        Some(_) => Facing::Travel,
        None => routine.face,
    };
    match face {
        Facing::Front => enemy.front,
        Facing::Back => -enemy.front,
        Facing::HeroUntilStill if !moving => enemy.facing,
        Facing::Hero | Facing::HeroUntilStill => world.towards_hero(enemy.at, enemy.facing),
        Facing::Travel => enemy.velocity.normalize_or(enemy.facing),
        Facing::Centre => (enemy.bounds.centre() - enemy.at).normalize_or(enemy.facing),
    }
}
