//! Warnings. The screen and the bots read them here, so what is shown is what will hit.

use glam::Vec2;

use super::charge::Charge;
use super::route::Step;
use super::{Enemy, MARK_TICKS, World, gun, strike};
use crate::content::Pattern;
use crate::geom::Sector;

/// A warning of something that an enemy is about to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Telegraph {
    /// What is coming.
    pub threat: Threat,
    /// How far the warning has come, from 0 to 1. It stays at 1 while the attack goes on.
    pub share: f32,
    /// Ticks until it strikes.
    pub ticks: u32,
}

/// What a warning is of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Threat {
    /// Shots, shells, a summons or a healing, from the enemy itself.
    Flash,
    /// A swing over this ground.
    Swing(Sector),
    /// A laser along a line, which has already been cut short at the first wall.
    Beam {
        /// Where it ends. It begins at the enemy.
        to: Vec2,
        /// Its width.
        width: f32,
    },
    /// A dash of the enemy's whole body along a line.
    Charge {
        /// Where it ends.
        to: Vec2,
        /// Its speed, in units a second.
        speed: f32,
    },
    /// The enemy is about to appear somewhere else.
    Blink {
        /// Where.
        to: Vec2,
    },
}

impl World {
    /// Everything that an enemy is warning of.
    pub fn telegraphs<'w>(&'w self, enemy: &'w Enemy) -> impl Iterator<Item = Telegraph> + 'w {
        let guns = gun::armed(enemy, enemy.routine(self.kind_of(enemy)));
        let attacks = guns.filter_map(|(attack, gun)| {
            let going_on = attack.pattern.locks_facing() && gun.is_streaming();
            let share = gun.warning().or(going_on.then_some(1.0))?;
            let ahead = gun.twist.aim(enemy.facing);
            let threat = match &attack.pattern {
                Pattern::Sector(swing) => Threat::Swing(swing.sector(enemy.at, ahead)),
                Pattern::Laser(laser) => Threat::Beam {
                    to: strike::beam_end(self, enemy.at, ahead, laser),
                    width: laser.width,
                },
                _ => Threat::Flash,
            };
            Some(Telegraph {
                threat,
                share,
                ticks: gun.ticks_left(),
            })
        });
        attacks
            .chain(self.movement_telegraph(enemy))
            .filter(|_| enemy.is_alive())
    }

    fn movement_telegraph(&self, enemy: &Enemy) -> Option<Telegraph> {
        let charging = |charge: Charge| {
            let to = self
                .tiles
                .ray_end(enemy.at, charge.direction * charge.distance);
            Threat::Charge {
                to,
                speed: charge.speed,
            }
        };
        let (threat, length) = match enemy.route.step {
            Step::WindUp { ticks, charge } => (charging(charge), ticks),
            Step::Charge(charge) => (charging(charge), 0),
            Step::Blink { to } => (Threat::Blink { to }, MARK_TICKS),
            _ => return None,
        };
        let ticks = length.saturating_sub(enemy.route.age);
        Some(Telegraph {
            threat,
            share: 1.0 - ticks as f32 / length.max(1) as f32,
            ticks,
        })
    }
}
