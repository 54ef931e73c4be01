//! The goal of a floor, and the way out.

use serde::{Deserialize, Serialize};

use super::{Event, RoomState, World};
use crate::content::{Goal, TICKS_PER_SECOND};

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

    fn meets(&self, goal: &Goal) -> bool {
        match *goal {
            Goal::Wards { count } => self.wards_broken() >= count,
            Goal::Survive { seconds } => self.tick >= seconds.ticks().into(),
            Goal::Boss => {
                let present = self.living().map(|enemy| enemy.kind);
                let mut kinds = present.chain(self.arrivals.iter().map(|arrival| arrival.kind));
                self.progress.bosses_slain > 0
                    && !kinds.any(|kind| self.level.enemies[kind].is_boss())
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

pub(super) fn judge(world: &mut World) {
    if world.status() != Status::Playing {
        return;
    }
    if !world.progress.met
        && world
            .level
            .goal
            .as_ref()
            .is_some_and(|goal| world.meets(goal))
    {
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
