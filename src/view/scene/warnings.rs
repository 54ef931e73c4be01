//! The ground that is about to be struck. It is solid at once, and fills as the moment comes.

use glam::Vec2;

use super::Scene;
use crate::sim::{Enemy, Telegraph, Threat};
use crate::view::canvas::Canvas;
use crate::view::role::Role;
use crate::view::shapes::round;

/// The width of the bright edge, in units.
const EDGE: f32 = 0.9;

pub(super) fn paint(scene: Scene, canvas: &mut Canvas) {
    let world = scene.world;
    for shell in &world.shells {
        let share = 1.0 - shell.left as f32 / shell.fuse as f32;
        let shade = |distance| Some(scene.paints[filling(distance, shell.radius, share)]);
        canvas.disc(shell.at, shell.radius, shade);
    }
    for enemy in &world.enemies {
        for telegraph in world.telegraphs(enemy) {
            warn(scene, canvas, enemy, telegraph);
        }
    }
}

/// A warning that reaches `reach` out is filled to `share` of that, inside a bright edge.
fn filling(distance: f32, reach: f32, share: f32) -> Role {
    match distance {
        _ if distance > reach - EDGE => Role::Danger,
        _ if distance < reach * share => Role::Imminent,
        _ => Role::Warning,
    }
}

fn warn(
    scene: Scene,
    canvas: &mut Canvas,
    enemy: &Enemy,
    Telegraph { threat, share, .. }: Telegraph,
) {
    let (paints, tiles) = (scene.paints, &scene.world.tiles);
    let mut lane = |to: Vec2, radius: f32, [early, late]: [Role; 2]| {
        let filled = enemy.at.distance(to) * share;
        canvas.band([enemy.at, to], radius, |point, _| {
            let role = if point.distance(enemy.at) <= filled {
                late
            } else {
                early
            };
            (!tiles.under(point).is_wall()).then_some(paints[role])
        });
    };
    match threat {
        Threat::Flash => {}
        Threat::Beam { to, width } if width < 2.0 => {
            lane(to, width / 2.0, [Role::Imminent, Role::Danger])
        }
        Threat::Beam { to, width } => lane(to, width / 2.0, [Role::Warning, Role::Imminent]),
        Threat::Charge { to, .. } => lane(to, enemy.radius, [Role::Warning, Role::Imminent]),
        Threat::Swing(sector) => canvas.sector(&sector, tiles, |_, from_rim| {
            Some(paints[filling(sector.reach - from_rim, sector.reach, share)])
        }),
        Threat::Blink { to } => {
            for point in round(to, enemy.radius + 3.0 - 2.0 * share, 2.0) {
                canvas.dot(point, paints[Role::Ward]);
            }
        }
    }
}
