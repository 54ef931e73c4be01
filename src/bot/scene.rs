//! What a bot has seen of a fight. It acts on a scene that is as old as its reaction is slow,
//! with everything in it moved on along a straight line.

use std::collections::VecDeque;

use glam::Vec2;

use super::manner::{Manner, Senses};
use crate::content::{Hazard, Seconds, TICK, VentStage};
use crate::geom::{Dice, Sector};
use crate::sim::{Enemy, Threat, World};

/// Seconds to either side of a warned blow for which its ground is kept clear of.
const DOUBT: f32 = 0.08;
/// Seconds before vents erupt at which they are left, since a field of them can be wide.
const VENT_HASTE: f32 = 0.3;

/// An enemy as it was seen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Foe {
    pub id: u32,
    pub at: Vec2,
    pub velocity: Vec2,
    pub facing: Vec2,
    pub radius: f32,
    /// The degrees that its shield covers.
    pub shield: f32,
}

/// Something that hurts between two times, which are in seconds from now.
#[derive(Clone, Copy, Debug)]
pub(super) struct Danger {
    pub shape: Shape,
    pub from: f32,
    pub until: f32,
    /// The id of the shot, or of the enemy that makes it. It is 0 for marked ground.
    pub source: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Shape {
    Shot(Disc),
    /// A charging enemy, or a shell.
    Body(Disc),
    Swing(Sector),
    Beam {
        from: Vec2,
        to: Vec2,
        width: f32,
    },
    /// All of the level's hazard.
    Vents,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Disc {
    pub at: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
}

/// The enemies and the dangers in view at one tick.
#[derive(Clone, Debug, Default)]
pub(super) struct Scene {
    tick: u64,
    pub foes: Vec<Foe>,
    pub dangers: Vec<Danger>,
}

impl Scene {
    pub fn shots(&self) -> impl Iterator<Item = &Disc> {
        self.dangers
            .iter()
            .filter_map(|danger| match &danger.shape {
                Shape::Shot(disc) => Some(disc),
                _ => None,
            })
    }

    fn observe(&mut self, world: &World) {
        self.tick = world.tick;
        self.foes.clear();
        self.dangers.clear();
        let view = world.on_screen();
        for enemy in world.living().filter(|enemy| view.contains(enemy.at)) {
            self.observe_enemy(world, enemy);
        }
        for shot in world.shots.threats().filter(|shot| view.contains(shot.at)) {
            let disc = Disc {
                at: shot.at,
                velocity: shot.velocity(),
                radius: shot.radius,
            };
            self.add(Shape::Shot(disc), 0.0, f32::INFINITY, shot.id);
        }
        for shell in world.shells.iter().filter(|shell| view.contains(shell.at)) {
            let disc = Disc {
                at: shell.at,
                velocity: Vec2::ZERO,
                radius: shell.radius,
            };
            let due = shell.left as f32 * TICK;
            self.add(Shape::Body(disc), due - DOUBT, due + DOUBT, 0);
        }
        if let Hazard::Vents(vents) = &world.level.hazard {
            let quiet = |ticks: &u64| vents.stage(world.tick + ticks) == VentStage::Quiet;
            let warning = |ticks: &u64| vents.stage(world.tick + ticks) == VentStage::Warning;
            if !quiet(&0) {
                let [warned, erupts] = [vents.warn, vents.erupt].map(|time| time.ticks().into());
                let start = (0..warned).take_while(warning).count() as u64;
                let length = (start..start + erupts).take_while(|ticks| !quiet(ticks));
                let [from, until] = [start, start + length.count() as u64].map(|t| t as f32 * TICK);
                self.add(Shape::Vents, from - VENT_HASTE, until + DOUBT, 0);
            }
        }
    }

    fn observe_enemy(&mut self, world: &World, enemy: &Enemy) {
        self.foes.push(Foe {
            id: enemy.id,
            at: enemy.at,
            velocity: enemy.velocity,
            facing: enemy.facing,
            radius: enemy.radius,
            shield: world.shield_of(enemy),
        });
        if !enemy.is_hostile() {
            return;
        }
        let body = |at, velocity| {
            Shape::Body(Disc {
                at,
                velocity,
                radius: enemy.radius,
            })
        };
        if enemy.routine(world.kind_of(enemy)).suicide().is_some() {
            self.add(body(enemy.at, enemy.velocity), 0.0, f32::INFINITY, enemy.id);
        }
        for telegraph in world.telegraphs(enemy) {
            let due = telegraph.ticks as f32 * TICK;
            let (from, until) = match telegraph.share < 1.0 {
                true => (due - DOUBT, due + DOUBT),
                false => (0.0, f32::INFINITY),
            };
            match telegraph.threat {
                Threat::Flash | Threat::Blink { .. } => {}
                Threat::Swing(sector) => self.add(Shape::Swing(sector), from, until, enemy.id),
                Threat::Beam { to, width } => {
                    let beam = Shape::Beam {
                        from: enemy.at,
                        to,
                        width,
                    };
                    self.add(beam, from, until, enemy.id);
                }
                Threat::Charge { to, speed } => {
                    let (direction, length) = (to - enemy.at).normalize_and_length();
                    let velocity = direction * speed;
                    let shape = body(enemy.at - velocity * due, velocity);
                    self.add(shape, due, due + length / speed.max(1.0), enemy.id);
                }
            }
        }
    }

    fn add(&mut self, shape: Shape, from: f32, until: f32, source: u32) {
        self.dangers.push(Danger {
            shape,
            from,
            until,
            source,
        });
    }

    /// Moves everything on by `seconds`, with the errors of an eye: a screen shows no velocities
    /// and no timers. Those two errors stay the same for as long as a danger lasts.
    fn extrapolate(&mut self, seconds: f32, senses: &Senses, dice: &mut Dice) {
        let (blur, seen) = (senses.blur, self.tick);
        for foe in &mut self.foes {
            foe.at += foe.velocity * seconds + dice.offset(blur);
        }
        self.dangers.retain_mut(|danger| {
            let is_warned = danger.from > 0.0;
            let due = if is_warned {
                seen + Seconds(danger.from).ticks() as u64
            } else {
                0
            };
            let mut bias = Dice::new(due << 32 | u64::from(danger.source));
            let seconds = seconds + f32::from(is_warned) * bias.error(senses.mistiming);
            if let Shape::Shot(disc) | Shape::Body(disc) = &mut danger.shape {
                if !is_warned {
                    disc.velocity += bias.offset(senses.drift) * disc.velocity.length();
                }
                disc.at += disc.velocity * seconds + dice.offset(blur);
            }
            danger.from -= seconds;
            danger.until -= seconds;
            danger.until > 0.0
        });
    }
}

/// The scenes that a bot has seen but not yet taken in.
#[derive(Clone, Debug, Default)]
pub(super) struct Eyes {
    /// Oldest first.
    pending: VecDeque<Scene>,
    spare: Scene,
    flying: Vec<u32>,
}

impl Eyes {
    /// Looks at the world, if a decision falls due in exactly the time that it takes to react.
    pub fn glance(&mut self, world: &World, manner: &Manner) {
        let senses = &manner.senses;
        if (world.tick + u64::from(senses.reaction)).is_multiple_of(senses.beat.into()) {
            let mut scene = std::mem::take(&mut self.spare);
            scene.observe(world);
            self.pending.push_back(scene);
        }
    }

    /// Replaces `scene` by the one that the bot has now had time to take in, as it expects it to
    /// stand when its next command lands. What has gone is left out: it foresees what its own blows do.
    pub fn take_in(&mut self, world: &World, manner: &Manner, dice: &mut Dice, scene: &mut Scene) {
        let is_due = |seen: &Scene| seen.tick + u64::from(manner.senses.reaction) <= world.tick;
        let due = self.pending.front().is_some_and(is_due);
        let seen = due.then(|| self.pending.pop_front()).flatten();
        self.spare = std::mem::replace(scene, seen.unwrap_or_default());

        self.flying.clear();
        self.flying
            .extend(world.shots.threats().map(|shot| shot.id));
        self.flying.sort_unstable();
        let lives = |id| world.enemy(id).is_some_and(Enemy::is_alive);
        scene.foes.retain(|foe| lives(foe.id));
        scene.dangers.retain(|danger| match danger.shape {
            Shape::Shot(_) => self.flying.binary_search(&danger.source).is_ok(),
            _ => danger.source == 0 || lives(danger.source),
        });
        let age = (manner.senses.reaction + manner.lag()) as f32 * TICK;
        scene.extrapolate(age, &manner.senses, dice);
    }
}
