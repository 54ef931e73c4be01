//! Enemies: their bodies, shields, ailments and health.

use glam::Vec2;

use super::Scene;
use crate::content::Status;
use crate::geom::{heading, turned};
use crate::sim::{CORPSE_TICKS, Enemy, Source, Telegraph, Threat};
use crate::view::canvas::Canvas;
use crate::view::effect::Flashing;
use crate::view::paint::{Layer, Medium, Paint};
use crate::view::picture::{Picture, Pose, Tone};
use crate::view::role::Role;

/// How far beyond a body its shield, bar and signs may reach.
const TRAPPINGS: f32 = 5.0;
/// An enemy that faces further left than this is mirrored, so one that faces down does not flicker.
const LEFTWARD: f32 = -0.2;

/// The share of a warning after which its outline is at its brightest.
const LAST_MOMENT: f32 = 0.5;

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
    let paints = scene.paints;
    let is_struck =
        scene.effects.is_lit(Flashing::Enemy(enemy.id)) && !paints.look().reduced_motion;
    let is_still = enemy.asleep || enemy.has(Status::Stun) || !enemy.is_alive();
    let mut pose = Pose {
        frame: if is_still { 0 } else { scene.frame(enemy.id) },
        mirrored: enemy.facing.x < LEFTWARD,
        tone: match is_struck {
            true => Tone::Struck,
            false if enemy.is_alive() => Tone::Own,
            false => Tone::Flat(Role::Spent),
        },
        ..Pose::default()
    };
    if !enemy.is_alive() {
        pose.faded = 1.0 - enemy.corpse as f32 / CORPSE_TICKS as f32;
        return picture.stamp(canvas, paints, enemy.at, pose);
    }

    match aura(scene, enemy) {
        Some(aura) if canvas.medium == Medium::Pixels => {
            picture.outline(canvas, enemy.at, pose, aura, |_| true)
        }
        Some(aura) => {
            for side in [Vec2::NEG_X, Vec2::X] {
                let beside = enemy.at + side * (picture.half().x + 0.5);
                canvas.letter(
                    canvas.lens.pixel(beside),
                    Paint {
                        layer: Layer::Body,
                        ..aura
                    },
                );
            }
        }
        None => {}
    }
    picture.stamp(canvas, paints, enemy.at, pose);
}

/// What an enemy is outlined in, or without colour flanked by: the most pressing thing about it.
fn aura(scene: Scene, enemy: &Enemy) -> Option<Paint> {
    let (world, paints) = (scene.world, scene.paints);
    let is_bodily =
        |warning: &Telegraph| matches!(warning.threat, Threat::Flash | Threat::Charge { .. });
    let warning = world
        .telegraphs(enemy)
        .filter(is_bodily)
        .map(|warning| warning.share)
        .reduce(f32::max);
    let exposure = world.exposure(enemy, Source::Swing);
    let (role, letter) = match warning {
        _ if enemy.is_changing_phase() => (Role::Ward, b'"'),
        Some(LAST_MOMENT..) if !enemy.is_boss() => (Role::Danger, b'!'),
        Some(_) => (Role::Imminent, b'!'),
        None if exposure > 1.0 => (Role::HeroShot, b'x'),
        None if exposure < 1.0 => (Role::Steel, b'='),
        None if enemy.has(Status::Chill) => (Role::Frost, b'~'),
        None => {
            return world
                .kind_of(enemy)
                .outline
                .map(|colour| paints.body(colour, b'*'));
        }
    };
    Some(Paint {
        letter,
        ..paints[role]
    })
}

/// An arc over the side that blows cannot pass. One that sends shots back is pale blue.
fn shield(scene: Scene, canvas: &mut Canvas, enemy: &Enemy, picture: &Picture) {
    let arc = scene.world.shield_of(enemy).min(360.0);
    if arc <= 0.0 {
        return;
    }
    let reflects = scene
        .world
        .guard_of(enemy)
        .is_some_and(|guard| guard.reflects);
    let paint = scene.paints[if reflects { Role::Mirror } else { Role::Steel }];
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
}
