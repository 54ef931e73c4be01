//! The goal of a floor, and the way out.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Event, RoomState, World};
use crate::content::{EnemyKind, Goal, Room, TICKS_PER_SECOND};
use crate::geom::least;

/// How near an open exit the hero must come to go through it.
pub const EXIT_RADIUS: f32 = 3.0;

/// Whether a floor is over, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// It goes on.
    #[default]
    Playing,
    /// The hero has gone through the exit, or met the goal where there is none.
    Cleared,
    /// The hero is dead.
    Died,
}

/// How far a floor has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// Whether the goal has been met.
    pub met: bool,
    pub(super) status: Status,
    pub(super) bosses_slain: u32,
}

impl World {
    /// Whether the exit lets the hero through. Without a goal it always does.
    pub fn exit_open(&self) -> bool {
        self.progress.met || self.level.goal.is_none()
    }

    /// How many wards are broken.
    pub fn wards_broken(&self) -> u32 {
        self.zones.iter().filter(|zone| zone.broken).count() as u32
    }

    /// Whole seconds since the floor began.
    pub fn seconds(&self) -> u64 {
        self.tick / u64::from(TICKS_PER_SECOND)
    }

    /// The way on, which the HUD points to: the open exit, or else the nearest thing that the goal
    /// asks for. There is none while a room is shut.
    pub fn way_on(&self) -> Option<Vec2> {
        if self.sealed_room().is_some() {
            return None;
        }
        let goal = match &self.level.goal {
            Some(goal) if !self.progress.met => goal,
            _ => return self.level.exit,
        };
        let asks_for = |kind: &EnemyKind| match goal {
            Goal::Clear => true,
            Goal::Boss => kind.is_boss(),
            Goal::Wards { .. } | Goal::Survive { .. } => false,
        };
        let wards = self.level.zone.iter().zip(&self.zones);
        let wards = wards
            .filter(|(zone, state)| zone.ward.is_some() && !state.broken)
            .filter(|_| matches!(goal, Goal::Clear | Goal::Wards { .. }))
            .map(|(zone, _)| zone.at);
        let holds_one = |room: &Room| {
            let spawns = room.wave.iter().flat_map(|wave| &wave.spawn);
            let mut kinds = spawns.filter_map(|spawn| self.level.enemies.get(&spawn.enemy));
            *goal == Goal::Clear || kinds.any(|kind| asks_for(kind))
        };
        let rooms = self.level.room.iter().zip(&self.rooms);
        let rooms = rooms
            .filter(|(room, state)| **state == RoomState::Waiting && holds_one(room))
            .map(|(room, _)| room.at);
        let enemies = self.living().filter(|enemy| asks_for(self.kind_of(enemy)));
        let places = wards.chain(rooms).chain(enemies.map(|enemy| enemy.at));
        least(places.map(|at| (at.distance_squared(self.hero.at), at)))
    }

    fn meets(&self, goal: &Goal) -> bool {
        match *goal {
            Goal::Wards { count } => self.wards_broken() >= count,
            Goal::Survive { seconds } => self.tick >= seconds.ticks().into(),
            Goal::Boss => {
                let unsent = self.unsent();
                let unsent = unsent.filter_map(|spawn| self.level.enemies.get(&spawn.enemy));
                let mut left = self.kinds_at_large().chain(unsent.map(|kind| &**kind));
                self.progress.bosses_slain > 0 && !left.any(EnemyKind::is_boss)
            }
            Goal::Clear => {
                let mut wards = self.level.zone.iter().zip(&self.zones);
                self.origins().next().is_none()
                    && self.rooms.iter().all(|room| *room == RoomState::Cleared)
                    && wards.all(|(zone, state)| zone.ward.is_none() || state.broken)
            }
        }
    }
}

/// Notes that the goal is met, or that the hero has left.
pub(super) fn judge(world: &mut World) {
    if world.status() != Status::Playing {
        return;
    }
    let goal = world.level.goal.as_ref();
    if !world.progress.met && goal.is_some_and(|goal| world.meets(goal)) {
        world.progress.met = true;
        world.events.push(Event::GoalMet);
    }
    let out = match world.level.exit {
        Some(exit) => {
            world.exit_open()
                && world.sealed_room().is_none()
                && exit.distance(world.hero.at) <= EXIT_RADIUS
        }
        None => world.progress.met,
    };
    if out {
        world.progress.status = Status::Cleared;
    }
}
