//! The clock of an attack: waiting, warning, and firing at an exact rate.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::route::Step;
use super::strike::{self, Twist};
use super::{Enemy, HERO_RADIUS, World, dweller};
use crate::content::{Attack, Pattern, Routine, Seconds, Status, TICKS_PER_SECOND};
use crate::geom::turned;

/// The clock counts whole parts of a tick, so that no rounding builds up from attack to attack.
const PARTS_PER_TICK: i64 = 10_000;
/// The shortest interval that is honoured, a millisecond, and the longest, which is years.
const SHORTEST: i64 = 600;
const LONGEST: i64 = 1_000_000_000_000_000;
/// How long an enemy stays in its swing after it lands.
const FOLLOW_THROUGH: u32 = Seconds(0.2).ticks();

/// The state of one attack of one enemy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Gun {
    /// It fires when this reaches `every`.
    timer: i64,
    every: i64,
    /// The reading of the timer at which the warning begins. It is below zero for a stream.
    warn_at: i64,
    stage: Stage,
    /// Volleys of the present burst that are yet to come, and ticks until the next.
    burst: (u32, u32),
    /// Ticks for which the last strike still shows.
    striking: u32,
    pub twist: Twist,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stage {
    Waiting,
    Warning,
    /// Firing faster than it could warn, having warned once.
    Streaming,
}

/// A time in parts of a tick, when it passes at `rate` times its speed.
fn parts(time: Seconds, rate: f32) -> i64 {
    let ticks = f64::from(time.0) * f64::from(TICKS_PER_SECOND) / f64::from(rate);
    (ticks * PARTS_PER_TICK as f64)
        .round()
        .clamp(0.0, LONGEST as f64) as i64
}

impl Gun {
    pub fn new(attack: &Attack, tempo: f32) -> Self {
        let every = parts(attack.every, tempo).max(SHORTEST);
        let warn_at = every - parts(attack.warning(), 1.0);
        Self {
            timer: warn_at.min(0) - parts(attack.delay, tempo),
            every,
            warn_at,
            stage: Stage::Waiting,
            burst: (0, 0),
            striking: 0,
            twist: Twist::first(attack),
        }
    }

    /// Whether a loaded clock has readings that play could have given it.
    pub fn is_sound(&self) -> bool {
        (SHORTEST..=LONGEST).contains(&self.every)
            && (-LONGEST..=self.every).contains(&self.warn_at)
            && (-2 * LONGEST..=self.every).contains(&self.timer)
    }

    /// Makes its warning begin as soon as it may.
    pub fn prime(&mut self) {
        self.timer = self.timer.max(self.warn_at);
    }

    /// Whether it is warning or striking.
    pub fn is_busy(&self) -> bool {
        self.stage != Stage::Waiting || self.striking > 0 || self.burst.0 > 0
    }

    /// How far its warning has come, from 0 to 1, while it warns.
    pub fn warning(&self) -> Option<f32> {
        let share = (self.timer - self.warn_at) as f32 / (self.every - self.warn_at).max(1) as f32;
        (self.stage == Stage::Warning).then_some(share)
    }

    /// Ticks until it next fires, if nothing stops it.
    pub fn ticks_left(&self) -> u32 {
        ((self.every - self.timer + PARTS_PER_TICK - 1) / PARTS_PER_TICK) as u32
    }

    /// Whether it is firing faster than it could warn.
    pub fn is_streaming(&self) -> bool {
        self.stage == Stage::Streaming || self.burst.0 > 0
    }

    /// Whether a warning began in this very tick.
    fn has_just_warned(&self) -> bool {
        let warned_for = self.timer - self.warn_at;
        self.stage == Stage::Warning && warned_for < PARTS_PER_TICK
    }

    /// Breaks off. The next attack gets a whole warning again.
    fn hold(&mut self) {
        self.stage = Stage::Waiting;
        self.burst = (0, 0);
        self.timer = self.timer.min(self.warn_at);
    }

    /// Lets time pass, and returns how many attacks fall due. `may_begin` is asked only when a
    /// warning is about to start or a stream to go on. After a hold it waits for `lag` first.
    fn run(&mut self, elapsed: i64, lag: i64, may_begin: impl Fn() -> bool) -> u32 {
        let was_held = self.stage == Stage::Waiting && self.timer == self.warn_at;
        self.timer += if was_held { 0 } else { elapsed };
        if self.stage == Stage::Waiting && self.timer >= self.warn_at {
            if !may_begin() {
                self.hold();
                return 0;
            }
            if was_held && lag % self.every > 0 {
                self.timer -= lag % self.every;
                return 0;
            }
            self.stage = Stage::Warning;
        }
        if self.stage == Stage::Waiting || self.timer < self.every {
            return 0;
        }
        let due = self.timer / self.every;
        self.timer %= self.every;
        self.stage = match self.timer < self.warn_at {
            true => Stage::Waiting,
            false if self.warn_at < 0 => Stage::Streaming,
            false => Stage::Warning,
        };
        if self.stage != Stage::Waiting && !may_begin() {
            self.hold();
        }
        due as u32
    }

    /// Returns whether the next volley of a burst falls due.
    fn run_burst(&mut self, gap: u32) -> bool {
        let (left, wait) = self.burst;
        let due = left > 0 && wait <= 1;
        self.burst = if due {
            (left - 1, gap)
        } else {
            (left, wait.saturating_sub(1))
        };
        due
    }
}

/// Runs each attack of an enemy for one tick.
pub(super) fn work(world: &mut World, enemy: &mut Enemy, routine: &Routine, reeling: bool) {
    let elapsed = (PARTS_PER_TICK as f32 * (1.0 - enemy.suffers(Status::Chill))) as i64;
    for (index, attack) in routine.attack.0.iter().enumerate().take(enemy.guns.len()) {
        if attack.pattern.is_bodily() {
            continue;
        }
        let mut gun = enemy.guns[index];
        gun.striking = gun.striking.saturating_sub(1);
        let unsteady = attack.pattern.needs_stillness() && enemy.velocity != Vec2::ZERO;
        if reeling || unsteady || !enemy.is_hostile() || is_outflanked(world, enemy, attack, &gun) {
            gun.timer += if reeling { 0 } else { elapsed };
            gun.hold();
        } else {
            let gap = attack.burst_gap.ticks();
            let follow_up = gun.run_burst(gap);
            let lag = parts(lag(attack, routine), world.tempo());
            let due = gun.run(elapsed, lag, || may_begin(world, enemy, attack));
            if due > 0 {
                gun.burst = (attack.burst.saturating_sub(1), gap);
            }
            for _ in 0..due + u32::from(follow_up) {
                strike::execute(world, enemy, attack, gun.twist);
                gun.twist = gun.twist.next(attack);
                gun.striking = if is_swing(attack) { FOLLOW_THROUGH } else { 1 };
            }
        }
        enemy.guns[index] = gun;
    }
}

/// How long an attack comes after the first of its routine. Attacks that were held up together
/// keep this distance, or they would fall on the same tick from then on.
fn lag(attack: &Attack, routine: &Routine) -> Seconds {
    let delays = routine.attack.0.iter().map(|other| other.delay.0);
    Seconds(attack.delay.0 - delays.fold(attack.delay.0, f32::min))
}

/// One that is after the hero waits until it can hit. The others attack whenever their time comes.
fn may_begin(world: &World, enemy: &Enemy, attack: &Attack) -> bool {
    let range = match attack.pattern {
        Pattern::Sector(swing) if is_chasing(enemy) => Some(swing.reach + HERO_RADIUS),
        _ => enemy
            .dweller
            .map(|_| dweller::firing_range(attack).max(enemy.radius + HERO_RADIUS)),
    };
    world.may_attack_from(enemy.at) && range.is_none_or(|range| world.is_hero_near(enemy.at, range))
}

/// Whether the hero has got round a chaser's stream of swings, which would never turn to them.
fn is_outflanked(world: &World, enemy: &Enemy, attack: &Attack, gun: &Gun) -> bool {
    let Pattern::Sector(swing) = attack.pattern else {
        return false;
    };
    let sector = || swing.sector(enemy.at, turned(enemy.facing, attack.offset));
    gun.stage == Stage::Streaming
        && is_chasing(enemy)
        && !sector().overlaps(world.hero.at, HERO_RADIUS)
}

fn is_chasing(enemy: &Enemy) -> bool {
    matches!(enemy.route.step, Step::Chase { .. } | Step::Circle { .. })
}

fn is_swing(attack: &Attack) -> bool {
    matches!(attack.pattern, Pattern::Sector(_))
}

/// Each attack of an enemy's routine, with its gun.
pub(super) fn armed<'e>(
    enemy: &'e Enemy,
    routine: &'e Routine,
) -> impl Iterator<Item = (&'e Attack, &'e Gun)> {
    routine.attack.0.iter().zip(&enemy.guns)
}

/// Whether a swing keeps the enemy where it is. Movement goes on during a ranged attack.
pub(super) fn roots(enemy: &Enemy, routine: &Routine) -> bool {
    armed(enemy, routine).any(|(attack, gun)| is_swing(attack) && gun.is_busy())
}

/// Whether the warning of a swing or a laser keeps the enemy from turning.
pub(super) fn locks_facing(enemy: &Enemy, routine: &Routine) -> bool {
    armed(enemy, routine).any(|(attack, gun)| attack.pattern.locks_facing() && gun.is_busy())
}

/// Whether a new warning of a swing or a laser has begun, and no older one is still to be kept to.
pub(super) fn takes_new_aim(enemy: &Enemy, routine: &Routine) -> bool {
    let locking = || {
        armed(enemy, routine)
            .filter_map(|(attack, gun)| attack.pattern.locks_facing().then_some(gun))
    };
    let is_bound =
        |gun: &Gun| gun.is_streaming() || gun.warning().is_some() && !gun.has_just_warned();
    locking().any(Gun::has_just_warned) && !locking().any(is_bound)
}
