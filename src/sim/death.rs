//! What follows when health runs out: corpses, rewards, last attacks, and the hero's own end.

use glam::Vec2;

use super::{
    Arrival, CORPSE_TICKS, Enemy, EnemyState, Event, FanState, Status, World, arrival, gale,
    spoils, strike, weapon, zone,
};
use crate::content::{Seconds, Trigger};

/// How long the hero is safe after getting up again.
const REVIVAL_MERCY: u32 = Seconds(2.5).ticks();

/// Sees to everyone whose health has run out since the last time.
pub(super) fn resolve(world: &mut World) {
    for index in 0..world.enemies.len() {
        let enemy = &world.enemies[index];
        if !enemy.is_alive() && enemy.state != EnemyState::Dead {
            fell(world, index);
        }
    }
    if !world.hero.is_alive() && world.status() == Status::Playing {
        fell_hero(world);
    }
}

fn fell(world: &mut World, index: usize) {
    let enemy = &mut world.enemies[index];
    enemy.state = EnemyState::Dead;
    enemy.velocity = Vec2::ZERO;
    enemy.corpse = CORPSE_TICKS;
    let enemy = enemy.clone();
    if enemy.origin.tag(&world.level).is_some() {
        arrival::release_waiting(world);
    }
    if enemy.is_boss() {
        end_boss(world, &enemy);
    }
    // One that destroyed itself, or fell with its master, earns and leaves nothing.
    let Some((source, direction)) = enemy.last_blow else {
        return;
    };

    let level = world.level.clone();
    let kind = &level.enemies[enemy.kind];
    for attack in &kind.on_death.0 {
        strike::execute(world, &enemy, attack, strike::Twist::first(attack));
    }
    let rewarded = zone::count_kill(world, &enemy) && !enemy.origin.is_endless();
    let mut score = 0;
    if rewarded {
        let worth = kind.score as f32 * world.rules.odds.score;
        score = world.hero.tally.count_kill(worth);
        spoils::leave(world, kind, enemy.at);
    }
    let kill = world.occur(Trigger::Kill, enemy.at, direction.normalize_or(Vec2::X));
    (kill.hand, kill.enemy, kill.barren) = (source.hand(), Some(index), !rewarded);
    world.events.push(Event::Killed {
        enemy: enemy.id,
        kind: enemy.kind,
        at: enemy.at,
        score,
    });
}

/// A boss takes its servants and every hostile shot with it.
fn end_boss(world: &mut World, boss: &Enemy) {
    world.progress.bosses_slain += 1;
    world.dispel(|_| true);
    let is_coming = |arrival: &Arrival| arrival.origin.master() != Some(boss.id);
    world.arrivals.retain(is_coming);
    let living = world.enemies.iter_mut().filter(|enemy| enemy.is_alive());
    living
        .filter(|enemy| enemy.serves(boss.id))
        .for_each(Enemy::perish);
}

fn fell_hero(world: &mut World) {
    weapon::unload(world);
    world.hero.fan = FanState::Ready;
    if world.hero.lives == 0 {
        world.hero.velocity = Vec2::ZERO;
        world.progress.status = Status::Died;
        world.events.push(Event::Died);
        return;
    }
    world.hero.lives -= 1;
    world.hero.hp = world.max_hp();
    world.hero.mercy = REVIVAL_MERCY;
    world.events.push(Event::Revived);
    gale::blow(world);
}
