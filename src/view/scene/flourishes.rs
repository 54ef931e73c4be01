//! How each effect looks at each age.

use glam::{IVec2, Vec2};

use super::{Scene, hero};
use crate::view::canvas::Canvas;
use crate::view::effect::{Effect, Form};
use crate::view::paint::Medium;
use crate::view::picture::{Pose, Tone};
use crate::view::role::Role;
use crate::view::shapes::noise;

/// The length of each straight stretch of lightning, and how far it strays.
const FORK: f32 = 3.0;

/// Quick at first, and slowing to a stop.
fn eased(share: f32) -> f32 {
    1.0 - (1.0 - share) * (1.0 - share)
}

pub(super) fn under_bodies(scene: Scene, canvas: &mut Canvas) {
    let (paints, tiles) = (scene.paints, &scene.world.tiles);
    for effect in scene.effects.iter() {
        let share = effect.share();
        let [core, body] = match effect.form {
            Form::Burst { hostile: false, .. } if effect.muted => [Role::Wind; 2],
            Form::Burst { hostile: false, .. } => [Role::Rim, Role::Rib],
            _ if effect.muted => [Role::Imminent; 2],
            _ => [Role::Strike, Role::Danger],
        };
        match effect.form {
            Form::Ripple { at, radius, role } => {
                canvas.ring(at, radius * eased(share), paints[role])
            }
            Form::Afterimage { at } if canvas.medium == Medium::Pixels => {
                let pose = Pose {
                    tone: Tone::Flat(if share < 0.5 { Role::Rib } else { Role::Wind }),
                    ..hero::pose(scene)
                };
                hero::figure(scene, canvas, at, pose);
            }
            Form::Afterimage { at } => canvas.dot(at, paints[Role::HeroTrail]),
            Form::Wake(sector) => {
                let gone = (sector.to - sector.from).abs() * share;
                canvas.sector(&sector, tiles, |degrees, from_rim| {
                    (degrees > gone && from_rim < 1.5).then_some(paints[Role::Rib])
                });
            }
            Form::Slash(sector) => canvas.sector(&sector, tiles, |_, from_rim| {
                let role = if from_rim < 1.5 { core } else { body };
                (from_rim <= sector.reach * (1.0 - share)).then_some(paints[role])
            }),
            Form::Beam { ends, width } => {
                let radius = (width / 2.0 + 0.6) * (1.0 - share * share);
                canvas.band(ends, radius, |_, distance| {
                    Some(paints[if distance < radius - 0.6 { core } else { body }])
                });
            }
            Form::Burst { at, radius, .. } => {
                canvas.disc(at, radius, |distance| {
                    let role = if distance > radius - 1.0 { core } else { body };
                    (distance >= radius * eased(share)).then_some(paints[role])
                });
            }
            _ => {}
        }
    }
}

pub(super) fn over_bodies(scene: Scene, canvas: &mut Canvas) {
    let paints = scene.paints;
    for effect in scene.effects.iter() {
        let share = effect.share();
        match effect.form {
            Form::Spark { at, travel, role } if canvas.medium == Medium::Pixels => {
                let paint = paints[if share < 0.7 { role } else { Role::Spent }];
                canvas.dot(at + travel * eased(share), paint);
            }
            Form::Parry { at } => {
                let [inner, outer] = [share * 3.0, 2.0 + share * 1.5];
                for arm in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
                    canvas.line(
                        at + arm * inner,
                        at + arm * outer,
                        canvas.solid(),
                        paints[Role::Flash],
                    );
                }
            }
            Form::Lightning { ends } => lightning(scene, canvas, ends, effect),
            _ => {}
        }
    }
}

fn lightning(scene: Scene, canvas: &mut Canvas, [from, to]: [Vec2; 2], effect: &Effect) {
    let forks = (from.distance(to) / FORK).clamp(1.0, 64.0) as i32;
    let across = (to - from).normalize_or_zero().perp();
    let joint = |index: i32| {
        let stray = (noise(IVec2::new(index, effect.age as i32 / 4)) % 16) as f32 / 15.0 - 0.5;
        let stray = if index % forks == 0 {
            0.0
        } else {
            stray * FORK
        };
        from.lerp(to, index as f32 / forks as f32) + across * stray
    };
    for index in 0..forks {
        canvas.line(
            joint(index),
            joint(index + 1),
            canvas.solid(),
            scene.paints[Role::Rim],
        );
    }
}
