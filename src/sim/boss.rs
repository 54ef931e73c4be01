//! Bosses: phases that change with health, each cycling through its own patterns.

use serde::{Deserialize, Serialize};

use super::{Enemy, Event, World, itinerary};
use crate::content::{EnemyKind, Seconds, Turn};

/// How long a boss keeps to a pattern that has neither an end nor a time of its own.
const PATTERN_TICKS: u32 = Seconds(6.0).ticks();
/// How long a boss stands between two phases.
const INTERLUDE: u32 = Seconds(1.2).ticks();

/// Where a boss is in its phases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct BossState {
    pub phase: usize,
    pub pattern: usize,
    /// Ticks since the pattern began.
    age: u32,
    /// Ticks for which it still stands, unhurtable, between two phases.
    pub interlude: u32,
}

impl BossState {
    /// The pattern that it is in, unless its phase has none.
    pub fn turn(self, kind: &EnemyKind) -> Option<&Turn> {
        kind.phases.get(self.phase)?.patterns.get(self.pattern)
    }

    /// Whether its pattern is one that ends by the clock, and the time is up.
    fn is_overtime(self, kind: &EnemyKind) -> bool {
        self.turn(kind).is_some_and(|turn| match turn.seconds {
            Some(seconds) => self.age > seconds.ticks(),
            None => self.age > PATTERN_TICKS && itinerary::is_endless(turn.routine.movement()),
        })
    }
}

/// Moves a boss on to its next phase or pattern when that is due.
pub(super) fn direct(world: &mut World, enemy: &mut Enemy, kind: &EnemyKind) {
    let Some(boss) = &mut enemy.boss else { return };
    if boss.interlude > 0 {
        boss.interlude -= 1;
        return;
    }
    let share = enemy.hp / enemy.max_hp;
    let reached = kind.phases.iter().rposition(|phase| share <= phase.at);
    if let Some(phase) = reached.filter(|&phase| phase > boss.phase) {
        return begin_phase(world, enemy, kind, phase);
    }
    boss.age = boss.age.saturating_add(1);
    if boss.is_overtime(kind) {
        next_pattern(world, enemy, kind);
    }
}

/// Answers the end of a boss's movement, which ends a pattern that has no time of its own.
pub(super) fn finish_movement(world: &World, enemy: &mut Enemy, kind: &EnemyKind) {
    let turn = enemy.boss.and_then(|boss| boss.turn(kind));
    if turn.is_some_and(|turn| turn.seconds.is_none()) {
        next_pattern(world, enemy, kind);
    }
}

fn begin_phase(world: &mut World, enemy: &mut Enemy, kind: &EnemyKind, phase: usize) {
    enemy.boss = Some(BossState {
        phase,
        interlude: INTERLUDE,
        ..BossState::default()
    });
    enemy.begin_routine(kind, world.tempo());
    world.dispel(|at| enemy.bounds.contains(at));
    let enemy = enemy.id;
    world.events.push(Event::Phase { enemy, phase });
}

fn next_pattern(world: &World, enemy: &mut Enemy, kind: &EnemyKind) {
    let Some(boss) = &mut enemy.boss else { return };
    let count = kind.phases[boss.phase].patterns.len();
    // A lone pattern goes on, with its attacks keeping their time.
    if count > 1 {
        (boss.pattern, boss.age) = ((boss.pattern + 1) % count, 0);
        enemy.begin_routine(kind, world.tempo());
    }
}
