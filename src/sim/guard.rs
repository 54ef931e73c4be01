//! Guards: the shields and the armour that stand between a blow and an enemy's health.

use glam::Vec2;

use super::{Enemy, Source, World};
use crate::content::{Guard, Status};
use crate::geom::turn_between;

impl World {
    /// What protects an enemy just now.
    pub fn guard_of(&self, enemy: &Enemy) -> Option<&Guard> {
        let kind = self.kind_of(enemy);
        let own = enemy.routine(kind).guard.as_ref();
        own.or(kind.routine.guard.as_ref())
    }

    /// The degrees, centred on its facing, that an enemy's shield covers just now.
    pub fn shield_of(&self, enemy: &Enemy) -> f32 {
        let lowered =
            |guard: &Guard| guard.opens && enemy.is_attacking() || enemy.has(Status::Stun);
        self.guard_of(enemy)
            .filter(|guard| !lowered(guard))
            .map_or(0.0, |guard| guard.shield)
    }

    /// Whether an enemy's shield would stop a blow that travels along `direction`.
    pub fn is_shielded(&self, enemy: &Enemy, direction: Vec2) -> bool {
        let shield = self.shield_of(enemy);
        shield > 0.0 && turn_between(enemy.facing, -direction).abs() <= shield / 2.0
    }

    /// The share of the damage from a source that an enemy takes just now, its shield aside.
    pub fn exposure(&self, enemy: &Enemy, source: Source) -> f32 {
        if enemy.is_changing_phase() {
            return 0.0;
        }
        let marked = 1.0 + enemy.suffers(Status::Mark);
        let Some(guard) = self.guard_of(enemy) else {
            return marked;
        };
        let by_source = match source {
            Source::Swing => guard.fan,
            Source::Turned => guard.turned,
            Source::Weapon => guard.ranged,
            Source::Perk => guard.fan.max(guard.ranged).min(1.0),
        };
        let escorted = guard.escorted != 1.0 && self.living().any(|other| other.serves(enemy.id));
        marked * by_source * if escorted { guard.escorted } else { 1.0 }
    }
}
