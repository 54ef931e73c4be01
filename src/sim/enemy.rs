//! An enemy's state. What it does with it is in `mind`.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::ailment::Ailments;
use super::boss::BossState;
use super::dweller::Dweller;
use super::gun::Gun;
use super::route::Route;
use super::{Origin, Source, World};
use crate::content::{EnemyKind, Level, Movement, Routine, Seconds};
use crate::geom::Area;

/// How long a corpse lies.
pub const CORPSE_TICKS: u32 = Seconds(0.4).ticks();
/// How long a hit stops a zone's dweller.
const FLINCH: u32 = Seconds(0.2).ticks();
/// How far inside the edge of its room an enemy is kept.
const MARGIN: f32 = 1.0;

/// The one state machine that serves every enemy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum EnemyState {
    /// Standing: asleep, resting between walks, or waiting for its next attack.
    #[default]
    Idle,
    /// Walking to a waypoint: along its path, about its zone, or home.
    Patrol,
    /// Closing on the hero.
    Chase,
    /// Warning, then striking.
    Attack,
    /// A corpse for a moment. It blocks nothing, counts for nothing and cannot be hit.
    Dead,
}

/// An enemy on the floor.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Enemy {
    /// Its id on this floor.
    pub id: u32,
    /// Its kind's index in the level's `enemies`.
    pub kind: usize,
    /// What put it there.
    pub origin: Origin,
    /// What it is doing.
    pub state: EnemyState,
    /// Its centre.
    pub at: Vec2,
    /// How it moved of its own accord in the last tick, in units a second.
    pub velocity: Vec2,
    /// The unit vector that it faces along.
    pub facing: Vec2,
    /// The radius of its body.
    pub radius: f32,
    /// Health left.
    pub hp: f32,
    /// Health when whole.
    pub max_hp: f32,
    /// Whether it is waiting to be seen or hit.
    pub asleep: bool,
    /// Ticks until its corpse is gone, once it is dead.
    pub corpse: u32,
    /// The facing that it spawned with.
    pub(super) front: Vec2,
    /// Its room, or the whole map.
    pub(super) bounds: Area,
    pub(super) route: Route,
    /// One for each attack of its present routine.
    pub(super) guns: SmallVec<[Gun; 2]>,
    pub(super) boss: Option<BossState>,
    pub(super) dweller: Option<Dweller>,
    /// The distance that it has yet to be pushed.
    pub(super) shove: Vec2,
    /// What multiplies a push: 0 for one that cannot be moved.
    pub(super) give: f32,
    pub(super) flinch: u32,
    pub(super) ailments: Ailments,
    /// The source and the direction of the hero's last blow on it.
    pub(super) last_blow: Option<(Source, Vec2)>,
}

impl Enemy {
    /// Whether it has health left.
    pub fn is_alive(&self) -> bool {
        self.hp > 0.0
    }

    /// Whether it is alive, and not a dweller that is leaving the hero in peace.
    pub fn is_hostile(&self) -> bool {
        self.is_alive() && self.dweller.is_none_or(|dweller| dweller.is_hostile())
    }

    /// Whether it is a boss.
    pub fn is_boss(&self) -> bool {
        self.boss.is_some()
    }

    /// The phase that a boss is in, from 0.
    pub fn phase(&self) -> Option<usize> {
        self.boss.map(|boss| boss.phase)
    }

    /// Whether it is a boss between two phases, which nothing hurts.
    pub fn is_changing_phase(&self) -> bool {
        self.boss.is_some_and(|boss| boss.interlude > 0)
    }

    /// The waypoint that it is walking to.
    pub fn waypoint(&self) -> Option<Vec2> {
        self.route.waypoint()
    }

    /// What its kind has it do just now.
    pub fn routine<'k>(&self, kind: &'k EnemyKind) -> &'k Routine {
        self.boss
            .map_or(&kind.routine, |boss| kind.routine(boss.phase, boss.pattern))
    }

    /// How it moves. A spawn's own movement comes before its kind's, but not before a boss's patterns.
    pub(super) fn movement<'l>(&self, level: &'l Level) -> &'l Movement {
        let spawn = self.origin.spawn(level).filter(|_| !self.is_boss());
        let own = spawn.and_then(|spawn| spawn.movement.as_ref());
        own.unwrap_or(self.routine(&level.enemies[self.kind]).movement())
    }

    /// Its pace as its kind gives it, in units a second.
    pub(super) fn speed(&self, kind: &EnemyKind) -> f32 {
        let own = self.boss.and_then(|boss| boss.turn(kind)?.speed);
        own.unwrap_or(kind.speed)
    }

    /// Starts the movement and the attacks of the routine that it is now in.
    pub(super) fn begin_routine(&mut self, kind: &EnemyKind, tempo: f32) {
        self.route = Route::new(self.at, self.route.mirrored);
        let attacks = self.routine(kind).attack.0.iter();
        self.guns.clear();
        self.guns.extend(attacks.map(|it| Gun::new(it, tempo)));
    }

    /// The ground that no push or dash takes its centre out of.
    pub(super) fn confines(&self) -> Area {
        self.bounds.shrunk(MARGIN)
    }

    /// The ground where its whole body is in its room, and where it picks its waypoints.
    pub(super) fn range(&self) -> Area {
        self.bounds.shrunk(self.radius.max(MARGIN))
    }

    pub(super) fn is_attacking(&self) -> bool {
        self.state == EnemyState::Attack
    }

    /// Whether the enemy with an id summoned it.
    pub(super) fn serves(&self, master: u32) -> bool {
        self.origin.master() == Some(master)
    }

    /// Takes the push of a blow.
    pub(super) fn recoil(&mut self, push: Vec2) {
        self.shove += push * self.give;
        if self.dweller.is_some() && !self.is_attacking() {
            self.flinch = FLINCH;
        }
    }

    /// Dies by no deed of the hero's.
    pub(super) fn perish(&mut self) {
        self.hp = 0.0;
        self.last_blow = None;
    }
}

impl World {
    /// An enemy's kind.
    pub fn kind_of(&self, enemy: &Enemy) -> &EnemyKind {
        &self.level.enemies[enemy.kind]
    }

    /// The id of an enemy's kind.
    pub fn kind_id(&self, enemy: &Enemy) -> &str {
        self.level
            .enemies
            .get_index(enemy.kind)
            .map_or("", |(id, _)| id)
    }

    /// The name that players see for the level's `kind`-th kind of enemy.
    pub fn kind_name(&self, kind: usize) -> Option<&str> {
        let (id, kind) = self.level.enemies.get_index(kind)?;
        Some(kind.name.as_deref().unwrap_or(id))
    }
}
