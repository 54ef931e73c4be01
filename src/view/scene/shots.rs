//! Shots. A plain one is solid, a heavy one is hollow, and the hero's are streaks.

use glam::{IVec2, Vec2};

use super::Scene;
use crate::sim::{Flight, Shot, Side, Source};
use crate::view::canvas::{Canvas, Lens};
use crate::view::paint::{Layer, Medium, Paint};
use crate::view::role::Role;

/// The radii of the pictures of a plain shot and of a heavy one. A larger shot is drawn its size.
const PLAIN: f32 = 1.0;
const HEAVY: f32 = 1.5;
/// The width of the ring that a heavy shot is.
const HEAVY_RIM: f32 = 0.9;
/// The length of the streak behind a shot of the hero's.
const STREAK: f32 = 4.0;

/// The shots that pass a test and may be on the screen.
fn shown<'s>(
    scene: Scene<'s>,
    lens: Lens,
    test: impl Fn(&Shot) -> bool,
) -> impl Iterator<Item = &'s Shot> {
    let view = lens.view();
    let shots = scene.world.shots.iter().filter(move |shot| test(shot));
    shots.filter(move |shot| {
        (view.clamp(shot.at) - shot.at).abs().max_element() < shot.radius + STREAK
    })
}

pub(super) fn spent(scene: Scene, canvas: &mut Canvas) {
    for shot in shown(scene, canvas.lens, |shot| shot.flight == Flight::Spent) {
        let paint = scene.paints[Role::Spent];
        canvas.dot(shot.at - shot.direction * 0.5, paint);
        if shot.side == Side::Hero(Source::Weapon) {
            canvas.dot(shot.at - shot.direction * 1.5, paint);
        }
    }
}

pub(super) fn friendly(scene: Scene, canvas: &mut Canvas) {
    let paints = scene.paints;
    let is_friendly =
        |shot: &Shot| shot.flight != Flight::Spent && !matches!(shot.side, Side::Hostile { .. });
    for shot in shown(scene, canvas.lens, is_friendly) {
        if shot.side == Side::Scattered {
            canvas.dot(shot.at, paints[Role::HeroTrail]);
            continue;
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
    for shot in shown(scene, canvas.lens, Shot::is_threat) {
        let (paint, least) = match shot.heavy {
            true => (paints[Role::Heavy], HEAVY),
            false => (paints[Role::Shot], PLAIN),
        };
        let is_large =
            shot.radius > least && canvas.affords(IVec2::splat((shot.radius * 2.0 * zoom) as i32));
        let radius = if is_large { shot.radius } else { least };
        if canvas.medium != Medium::Pixels {
            if radius > HEAVY {
                canvas.disc(shot.at, shot.radius - 0.5, |_| Some(paint));
            }
            canvas.letter(canvas.lens.pixel(shot.at), paint);
            continue;
        }
        let at = match scene.strained && !shot.heavy {
            true => on_whole_cells(shot.at, radius, zoom),
            false => shot.at,
        };
        set_off(scene, canvas, at, radius);
        match shot.heavy {
            true => heavy(scene, canvas, at, radius),
            false => plain(scene, canvas, at, radius),
        }
    }
}

/// Gives a shot that is over something bright a dark margin, which keeps its contrast.
fn set_off(scene: Scene, canvas: &mut Canvas, at: Vec2, radius: f32) {
    let is_bright = |under: Paint| under.layer != Layer::Vital && under.is_bright();
    let (lens, dark) = (canvas.lens, scene.paints[Role::Void]);
    if canvas.get(lens.pixel(at)).is_some_and(is_bright) {
        ball_pixels(lens, at, radius + 1.0 / lens.zoom as f32, |pixel, _| {
            canvas.plot_over(pixel, dark, is_bright)
        });
    }
}

fn heavy(scene: Scene, canvas: &mut Canvas, at: Vec2, radius: f32) {
    let hole = (radius - HEAVY_RIM) * canvas.lens.zoom as f32;
    let rim = scene.paints[Role::Heavy];
    let core = Paint {
        colour: scene.paints[Role::Void].colour,
        ..rim
    };
    ball(canvas, at, radius, |offset| {
        if offset.length() > hole { rim } else { core }
    });
}

/// A shot of only four pixels is a square, which is quick to draw. It has no glint, which would be a
/// second colour to send for every one.
fn plain(scene: Scene, canvas: &mut Canvas, at: Vec2, radius: f32) {
    let (paints, pixels) = (scene.paints, radius * canvas.lens.zoom as f32);
    if pixels <= PLAIN {
        let size = IVec2::splat(2);
        return canvas.block(canvas.lens.corner(at, size), size, paints[Role::Shot]);
    }
    if scene.effects.calm {
        return ball(canvas, at, radius, |_| paints[Role::Shot]);
    }
    ball(canvas, at, radius, |offset| {
        match offset.distance(Vec2::splat(-0.3 * pixels)) < 0.45 * pixels {
            true => paints[Role::ShotGlint],
            false => paints[Role::Shot],
        }
    });
}

/// The nearest point at which a ball's top is the top of a cell. It then takes far fewer bytes.
fn on_whole_cells(at: Vec2, radius: f32, zoom: f32) -> Vec2 {
    let row = ((at.y - radius) * zoom / 2.0).round();
    at.with_y(row * 2.0 / zoom + radius)
}

/// Paints a ball. `shade` is given the offset of each pixel from the centre.
fn ball(canvas: &mut Canvas, at: Vec2, radius: f32, shade: impl Fn(Vec2) -> Paint) {
    ball_pixels(canvas.lens, at, radius, |pixel, offset| {
        canvas.plot(pixel, shade(offset))
    });
}

/// Visits each pixel of a disc, with its offset from the centre. The disc lies on whole pixels, so
/// that it keeps its shape as it moves.
fn ball_pixels(lens: Lens, at: Vec2, radius: f32, mut visit: impl FnMut(IVec2, Vec2)) {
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
                visit(corner + pixel, offset);
            }
        }
    }
}
