//! Enemies: their bodies, shields, ailments and health.

use glam::Vec2;

use super::Scene;
use crate::content::Status;
use crate::geom::{heading, turned};
use crate::sim::{CORPSE_TICKS, Enemy, Threat};
use crate::view::canvas::Canvas;
use crate::view::effects::Flashing;
use crate::view::paint::{Medium, Paint, Role};
use crate::view::picture::{Picture, Pose};

/// How far beyond a body its shield, bar and signs may reach.
const TRAPPINGS: f32 = 5.0;
/// An enemy that faces further left than this is mirrored, so one that faces down does not flicker.
const LEFTWARD: f32 = -0.2;

pub(super) fn paint(scene: Scene, canvas: &mut Canvas) {
    let lens = canvas.lens;
    let pictured = scene
        .world
        .enemies
        .iter()
        .map(|enemy| (enemy, &scene.gallery.enemies[enemy.kind]));
    let shown = pictured.filter(|(enemy, picture)| {
        lens.shows(
            enemy.at,
            picture.half().length().max(enemy.radius) + TRAPPINGS,
        )
    });
    for (enemy, picture) in shown.clone() {
        body(scene, canvas, enemy, picture);
    }
    for (enemy, picture) in shown.filter(|(enemy, _)| enemy.is_alive()) {
        shield(scene, canvas, enemy, picture);
        ailments(scene, canvas, enemy, picture);
        if enemy.hp < enemy.max_hp && !enemy.is_boss() {
            let paints = [scene.paints[Role::Health], scene.paints[Role::BarEmpty]];
            let over = enemy.at - Vec2::Y * (picture.half().y + 1.5);
            canvas.bar(over, picture.size.x.max(5), enemy.hp / enemy.max_hp, paints);
        }
    }
}

fn body(scene: Scene, canvas: &mut Canvas, enemy: &Enemy, picture: &Picture) {
    let (world, paints) = (scene.world, scene.paints);
    let is_struck = scene.effects.is_lit(Flashing::Enemy(enemy.id));
    let is_still = enemy.asleep || enemy.has(Status::Stun) || !enemy.is_alive();
    let mut pose = Pose {
        frame: if is_still { 0 } else { scene.frame(enemy.id) },
        mirrored: enemy.facing.x < LEFTWARD,
        tint: (is_struck && !paints.look().reduced_motion).then(|| paints[Role::Flash]),
        ..Pose::default()
    };
    if !enemy.is_alive() {
        pose.faded = 1.0 - enemy.corpse as f32 / CORPSE_TICKS as f32;
        pose.tint = pose.tint.or(Some(paints[Role::Spent]));
        return picture.stamp(canvas, enemy.at, pose);
    }

    let mut warnings = world.telegraphs(enemy);
    let is_warning = warnings.any(|warning| !matches!(warning.threat, Threat::Blink { .. }));
    let elite = world
        .kind_of(enemy)
        .outline
        .map(|colour| paints.body(colour, b'*'));
    let aura = match () {
        _ if enemy.is_changing_phase() => Some(paints[Role::Ward]),
        _ if is_warning => Some(paints[Role::Danger]),
        _ if enemy.has(Status::Chill) => Some(paints[Role::Frost]),
        _ => elite,
    };
    if let Some(aura) = aura {
        picture.outline(canvas, enemy.at, pose, aura);
    }
    picture.stamp(canvas, enemy.at, pose);
    if let Some(aura) = aura.filter(|_| canvas.medium != Medium::Pixels) {
        for side in [Vec2::NEG_X, Vec2::X] {
            canvas.letter(
                canvas
                    .lens
                    .pixel(enemy.at + side * (picture.half().x + 0.5)),
                aura,
            );
        }
    }
}

/// An arc over the side that blows cannot pass. One that sends shots back is white.
fn shield(scene: Scene, canvas: &mut Canvas, enemy: &Enemy, picture: &Picture) {
    let arc = scene.world.shield_of(enemy).min(360.0);
    if arc <= 0.0 {
        return;
    }
    let reflects = scene
        .world
        .guard_of(enemy)
        .is_some_and(|guard| guard.reflects);
    let paint = scene.paints[if reflects { Role::Flash } else { Role::Steel }];
    let radius = picture.half().max_element() + 1.5;
    let steps = (arc.to_radians() * radius / canvas.solid()).ceil();
    for step in 0..=steps as u32 {
        let spoke = turned(enemy.facing, arc * (step as f32 / steps - 0.5));
        canvas.dot(enemy.at + spoke * radius, paint);
    }
}

fn ailments(scene: Scene, canvas: &mut Canvas, enemy: &Enemy, picture: &Picture) {
    let (paints, half) = (scene.paints, picture.half());
    let beat = (scene.frame(enemy.id) % 4) as f32;
    if enemy.has(Status::Burn) {
        for (side, lift) in [
            (-0.6, beat % 2.0),
            (0.0, 2.0 - beat % 2.0),
            (0.6, beat % 2.0),
        ] {
            canvas.dot(
                enemy.at + Vec2::new(half.x * side, 1.0 - half.y - lift),
                paints[Role::Ember],
            );
        }
    }
    if enemy.has(Status::Stun) {
        let star = heading(beat * 45.0) * Vec2::new(half.x, 1.0);
        for side in [star, -star] {
            canvas.dot(enemy.at - Vec2::Y * half.y + side, paints[Role::Flash]);
        }
    }
    if enemy.has(Status::Mark) {
        let cross = Paint {
            letter: b'x',
            ..paints[Role::HeroShot]
        };
        for corner in [
            Vec2::ONE,
            Vec2::NEG_ONE,
            Vec2::new(1.0, -1.0),
            Vec2::new(-1.0, 1.0),
        ] {
            canvas.dot(enemy.at + corner * (half + 0.5), cross);
        }
    }
}
