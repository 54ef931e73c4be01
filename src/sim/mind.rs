//! An enemy's tick: wake, move, face, attack, and for a boss, go from pattern to pattern.

use glam::Vec2;

use super::damage::{self, Blow};
use super::enemy::BossState;
use super::gait::{self, Leg};
use super::gun::{self, Gun};
use super::route::{Ending, Route, Step};
use super::{Enemy, EnemyState, Event, Source, World, strike, zone};
use crate::content::{
    EnemyKind, Facing, Level, Movement, Routine, Seconds, Status, TICK, TICKS_PER_SECOND,
};
use crate::geom::{Body, turn_towards};

/// How long a boss keeps to a pattern that has neither an end nor a time of its own.
const PATTERN_TICKS: u32 = Seconds(6.0).ticks();
/// How long a boss stands between two phases.
const INTERLUDE: u32 = Seconds(1.2).ticks();
/// The seconds of turning that an enemy gets between two attacks that leave it no time to turn.
const HURRIED_TURN: f32 = 0.25;
/// A burn takes this much health, twice a second.
const BURN_DAMAGE: f32 = Status::Burn.strength() / 2.0;

/// Removes old corpses, and indexes the living for this tick.
pub(super) fn clear_away(world: &mut World) {
    world.enemies.retain_mut(|enemy| {
        enemy.corpse = enemy.corpse.saturating_sub(1);
        enemy.state != EnemyState::Dead || enemy.corpse > 0
    });
    let living = world
        .enemies
        .iter()
        .enumerate()
        .filter(|(_, enemy)| enemy.is_alive());
    let bodies = living.map(|(index, enemy)| Body {
        index,
        at: enemy.at,
        radius: enemy.radius,
    });
    world.grid.rebuild(world.enemies.len(), bodies);
}

pub(super) fn think(world: &mut World) {
    let level = world.level.clone();
    for index in 0..world.enemies.len() {
        suffer(world, index);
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

/// Lets an enemy's statuses work and wear off.
fn suffer(world: &mut World, index: usize) {
    let enemy = &mut world.enemies[index];
    let burns = enemy.has(Status::Burn) && enemy.is_hostile();
    enemy
        .ailments
        .0
        .iter_mut()
        .for_each(|left| *left = left.saturating_sub(1));
    if burns && world.tick.is_multiple_of((TICKS_PER_SECOND / 2).into()) {
        let blow = Blow {
            source: Source::Perk,
            damage: BURN_DAMAGE,
            direction: Vec2::ZERO,
            push: 0.0,
        };
        damage::strike(world, index, blow);
    }
}

fn act(world: &mut World, level: &Level, enemy: &mut Enemy, index: usize) {
    let kind = &level.enemies[enemy.kind];
    direct_boss(world, enemy, kind);
    zone::steer(world, enemy, kind);
    let routine = enemy.routine(kind);
    gait::drift(world, enemy, kind);

    let reeling = enemy.flinch > 0 || enemy.has(Status::Stun) || enemy.is_changing_phase();
    enemy.flinch = enemy.flinch.saturating_sub(1);
    let before = enemy.at;
    let charging = !reeling && matches!(enemy.route.step, Step::Charge(_));
    let mut ending = None;
    if !reeling && !gun::roots(enemy, routine) {
        let movement = movement_of(level, enemy, routine);
        let speed = speed_of(enemy, kind) * world.pace();
        ending = gait::advance(
            world,
            enemy,
            &Leg {
                index,
                kind,
                routine,
                movement,
                speed,
            },
        );
    }
    enemy.velocity = if enemy.route.has_jumped() {
        Vec2::ZERO
    } else {
        (enemy.at - before) / TICK
    };
    let locked = gun::locks_facing(enemy, routine);
    if !reeling && !locked {
        turn(world, enemy, kind, routine, TICK);
    }
    gun::work(world, enemy, routine, reeling);
    if locked && gun::takes_new_aim(enemy, routine) {
        turn(world, enemy, kind, routine, HURRIED_TURN);
    }
    if !enemy.has(Status::Stun) {
        strike::collide(world, enemy, kind, routine, charging);
    }
    enemy.state = state_of(enemy);

    match (ending, enemy.boss) {
        _ if is_overdue(world, enemy) => leave(enemy),
        (Some(Ending::Leave), None) => leave(enemy),
        (Some(_), Some(boss)) if turn_of(kind, boss).is_some_and(|turn| turn.seconds.is_none()) => {
            next_pattern(world, enemy, kind);
        }
        _ => {}
    }
}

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

/// A spawn's own movement comes before its kind's, but not before a boss's patterns.
pub(super) fn movement_of<'l>(
    level: &'l Level,
    enemy: &Enemy,
    routine: &'l Routine,
) -> &'l Movement {
    let spawn = enemy.origin.spawn(level).filter(|_| !enemy.is_boss());
    spawn
        .and_then(|spawn| spawn.movement.as_ref())
        .unwrap_or(routine.movement())
}

fn speed_of(enemy: &Enemy, kind: &EnemyKind) -> f32 {
    let own = enemy.boss.and_then(|boss| turn_of(kind, boss)?.speed);
    own.unwrap_or(kind.speed)
}

fn turn(world: &World, enemy: &mut Enemy, kind: &EnemyKind, routine: &Routine, time: f32) {
    let wanted = wanted_facing(world, enemy, routine, enemy.velocity != Vec2::ZERO);
    enemy.facing = match kind.turn {
        Some(rate) => turn_towards(enemy.facing, wanted, rate * time).normalize_or(wanted),
        None => wanted,
    };
}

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

fn turn_of(kind: &EnemyKind, boss: BossState) -> Option<&crate::content::Turn> {
    kind.phases.get(boss.phase)?.patterns.get(boss.pattern)
}

/// Moves a boss on to its next phase or pattern when that is due.
fn direct_boss(world: &mut World, enemy: &mut Enemy, kind: &EnemyKind) {
    let Some(boss) = &mut enemy.boss else { return };
    if boss.interlude > 0 {
        boss.interlude -= 1;
        return;
    }
    let share = enemy.hp / enemy.max_hp;
    let phase = kind
        .phases
        .iter()
        .rposition(|phase| share <= phase.at)
        .unwrap_or(0);
    if phase > boss.phase {
        *boss = BossState {
            phase,
            interlude: INTERLUDE,
            ..BossState::default()
        };
        world.dispel(|at| enemy.bounds.contains(at));
        world.events.push(Event::Phase {
            enemy: enemy.id,
            phase,
        });
        return begin_routine(world, enemy, kind);
    }
    boss.age = boss.age.saturating_add(1);
    let limit = turn_of(kind, *boss).and_then(|turn| {
        let endless = Route::is_endless(turn.routine.movement());
        turn.seconds
            .map(Seconds::ticks)
            .or(endless.then_some(PATTERN_TICKS))
    });
    if limit.is_some_and(|limit| boss.age > limit) {
        next_pattern(world, enemy, kind);
    }
}

fn next_pattern(world: &World, enemy: &mut Enemy, kind: &EnemyKind) {
    let Some(boss) = &mut enemy.boss else { return };
    let count = kind
        .phases
        .get(boss.phase)
        .map_or(1, |phase| phase.patterns.len());
    // A lone pattern goes on, with its attacks keeping their time.
    if count > 1 {
        (boss.pattern, boss.age) = ((boss.pattern + 1) % count, 0);
        begin_routine(world, enemy, kind);
    }
}

/// Starts the movement and the attacks of the routine that the enemy is now in.
pub(super) fn begin_routine(world: &World, enemy: &mut Enemy, kind: &EnemyKind) {
    enemy.route = Route::new(enemy.at, enemy.route.mirrored);
    let attacks = &enemy.routine(kind).attack.0;
    enemy.guns.clear();
    enemy
        .guns
        .extend(attacks.iter().map(|attack| Gun::new(attack, world.tempo())));
}
