//! Ailments: the statuses that the hero's perks lay on an enemy for a while.

use serde::{Deserialize, Serialize};

use super::damage::{self, Blow};
use super::{Enemy, World};
use crate::content::{Status, TICKS_PER_SECOND};

/// How many times a second a burn takes health.
const BURN_RATE: u32 = 2;

/// Ticks left of each status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Ailments([u32; 4]);

impl Enemy {
    /// Whether a status ails it.
    pub fn has(&self, status: Status) -> bool {
        self.ailments.0[status as usize] > 0
    }

    /// The strength of a status if it ails the enemy, and otherwise 0.
    pub(super) fn suffers(&self, status: Status) -> f32 {
        if self.has(status) {
            status.strength()
        } else {
            0.0
        }
    }

    /// Makes a status last for `ticks` at least. A boss shrugs off a stun.
    pub(super) fn afflict(&mut self, status: Status, ticks: u32) {
        if status != Status::Stun || !self.is_boss() {
            let left = &mut self.ailments.0[status as usize];
            *left = ticks.max(*left);
        }
    }
}

/// Lets the statuses of the `index`-th enemy work and wear off.
pub(super) fn suffer(world: &mut World, index: usize) {
    let enemy = &mut world.enemies[index];
    let burns = enemy.has(Status::Burn) && enemy.is_hostile();
    for left in &mut enemy.ailments.0 {
        *left = left.saturating_sub(1);
    }
    if burns
        && world
            .tick
            .is_multiple_of((TICKS_PER_SECOND / BURN_RATE).into())
    {
        let blow = Blow::indirect(Status::Burn.strength() / BURN_RATE as f32);
        damage::strike(world, index, blow);
    }
}
