//! Shots. A plain one is solid, a heavy one is hollow, and the hero's are streaks.

use glam::{IVec2, Vec2};

use super::Scene;
use crate::sim::{Flight, Shot, Side, Source};
use crate::view::canvas::{Canvas, Lens};
use crate::view::paint::{Medium, Paint};
use crate::view::role::Role;

/// The radii of the pictures of a plain shot and of a heavy one. A larger shot is drawn its size.
const PLAIN: f32 = 1.0;
const HEAVY: f32 = 1.5;
/// The length of the streak behind a shot of the hero's.
const STREAK: f32 = 4.0;

fn shown<'s>(scene: Scene<'s>, lens: Lens) -> impl Iterator<Item = &'s Shot> {
    let view = lens.view();
    let shots = scene.world.shots.iter();
    shots.filter(move |shot| {
        (view.clamp(shot.at) - shot.at).abs().max_element() < shot.radius + STREAK
    })
}

pub(super) fn spent(scene: Scene, canvas: &mut Canvas) {
    for shot in shown(scene, canvas.lens).filter(|shot| shot.flight == Flight::Spent) {
        let paint = scene.paints[Role::Spent];
        canvas.dot(shot.at - shot.direction * 0.5, paint);
        if shot.side == Side::Hero(Source::Weapon) {
            canvas.dot(shot.at - shot.direction * 1.5, paint);
        }
    }
}

pub(super) fn friendly(scene: Scene, canvas: &mut Canvas) {
    let paints = scene.paints;
    for shot in shown(scene, canvas.lens).filter(|shot| shot.flight != Flight::Spent) {
        match shot.side {
            Side::Hostile { .. } => continue,
            Side::Scattered => {
                canvas.dot(shot.at, paints[Role::HeroTrail]);
                continue;
            }
            Side::Hero(_) => {}
        }
        if canvas.medium != Medium::Pixels {
            canvas.letter(canvas.lens.pixel(shot.at), paints[Role::HeroShot]);
            continue;
        }
        let tail = -shot.direction * (shot.speed / 12.0).clamp(-STREAK, STREAK);
        for share in [1.0, 0.75, 0.5, 0.25] {
            canvas.dot(shot.at + tail * share, paints[Role::HeroTrail]);
        }
        let least = if shot.side == Side::Hero(Source::Turned) {
            PLAIN
        } else {
            PLAIN / 2.0
        };
        ball(canvas, shot.at, shot.radius.max(least), |_| {
            paints[Role::HeroShot]
        });
    }
}

pub(super) fn hostile(scene: Scene, canvas: &mut Canvas) {
    let (paints, zoom) = (scene.paints, canvas.lens.zoom as f32);
    let glint = if scene.effects.calm {
        Role::Shot
    } else {
        Role::ShotGlint
    };
    for shot in shown(scene, canvas.lens).filter(|shot| shot.is_threat()) {
        let (role, least) = if shot.heavy {
            (Role::Heavy, HEAVY)
        } else {
            (Role::Shot, PLAIN)
        };
        let is_large =
            shot.radius > least && canvas.affords(IVec2::splat((shot.radius * 2.0 * zoom) as i32));
        let radius = if is_large { shot.radius } else { least };
        if canvas.medium != Medium::Pixels {
            if radius > HEAVY {
                canvas.disc(shot.at, shot.radius - 0.5, |_| Some(paints[role]));
            }
            canvas.letter(canvas.lens.pixel(shot.at), paints[role]);
        } else if shot.heavy {
            let hole = (radius - 0.9) * zoom;
            let core = Paint {
                colour: paints[Role::Void].colour,
                ..paints[role]
            };
            ball(canvas, shot.at, radius, |offset| {
                if offset.length() > hole {
                    paints[role]
                } else {
                    core
                }
            });
        } else {
            let shine = Vec2::splat(-0.3 * radius * zoom);
            let is_shine = |offset: Vec2| offset.distance(shine) < 0.45 * radius * zoom;
            let at = if scene.strained {
                on_whole_cells(shot.at, radius, zoom)
            } else {
                shot.at
            };
            ball(canvas, at, radius, |offset| {
                paints[if is_shine(offset) { glint } else { role }]
            });
        }
    }
}

/// The nearest point at which a ball's top is the top of a cell. It then takes far fewer bytes.
fn on_whole_cells(at: Vec2, radius: f32, zoom: f32) -> Vec2 {
    let row = ((at.y - radius) * zoom / 2.0).round();
    at.with_y(row * 2.0 / zoom + radius)
}

/// A disc on whole pixels, so that it keeps its shape as it moves. `shade` is given the offset of
/// each pixel from the centre.
fn ball(canvas: &mut Canvas, at: Vec2, radius: f32, shade: impl Fn(Vec2) -> Paint) {
    let lens = canvas.lens;
    let side = ((radius * 2.0 * lens.zoom as f32 + 0.5) as i32).min(lens.size().max_element() * 2);
    let (corner, reach) = (lens.corner(at, IVec2::splat(side)), side as f32 / 2.0);
    let (first, end) = (
        (-corner).max(IVec2::ZERO),
        (lens.size() - corner).min(IVec2::splat(side)),
    );
    for y in first.y..end.y {
        for pixel in (first.x..end.x).map(|x| IVec2::new(x, y)) {
            let offset = pixel.as_vec2() + 0.5 - reach;
            if offset.length_squared() <= reach * reach {
                canvas.plot(corner + pixel, shade(offset));
            }
        }
    }
}
