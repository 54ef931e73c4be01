//! The hero: their body, their barrier, the bow and their wounds.

use glam::{FloatExt, IVec2, Vec2};

use super::{Scene, fan};
use crate::geom::turned;
use crate::sim::{FanState, Flight};
use crate::view::canvas::Canvas;
use crate::view::effect::{Flashing, Form};
use crate::view::paint::{Layer, Medium, Paint};
use crate::view::picture::{Pose, Tone};
use crate::view::role::Role;
use crate::view::shapes::round;
use crate::view::{is_faint, is_fan_down};

/// The sprite is drawn this far up, which puts the hitbox in its chest.
const LIFT: Vec2 = Vec2::new(0.0, -1.0);
const STEP_TICKS: u64 = 7;
/// Ticks for which the hero is pale, and then is not, while safe after a hit.
const BLINK_TICKS: u32 = 11;
/// Ticks from one heartbeat to the next, at low health.
const PULSE: u64 = 50;
/// How far from the hero the bow is held.
const ARM: f32 = 4.5;
/// How far from the hero the line of sight of a fully drawn bow begins and ends.
const SIGHT_LINE: [f32; 2] = [7.0, 21.0];
/// The radius of a barrier.
const BARRIER: f32 = 5.0;

pub(super) fn paint(scene: Scene, canvas: &mut Canvas) {
    let (hero, paints) = (&scene.world.hero, scene.paints);
    wounds(scene, canvas);
    let is_pale = hero.mercy > 0
        && (paints.look().reduced_motion || (hero.mercy / BLINK_TICKS).is_multiple_of(2));
    let tone = match () {
        _ if !hero.is_alive() => Tone::Flat(Role::Spent),
        _ if scene.effects.is_lit(Flashing::Hero) => Tone::Flat(Role::Flash),
        _ if hero.is_dodging() => Tone::Flat(Role::Rim),
        _ if is_pale => Tone::Flat(Role::Frost),
        _ if is_fan_down(hero) => Tone::Drained,
        _ => Tone::Own,
    };
    let pose = Pose {
        tone,
        vital: true,
        ..pose(scene)
    };
    if canvas.medium != Medium::Letters {
        // A margin of bare ground keeps the hero apart from the bodies and the light round them.
        let (picture, bare) = (&scene.gallery.hero, paints[Role::Ground]);
        picture.outline(canvas, hero.at + LIFT, pose, bare, |under| {
            under.layer == Layer::Body || under.layer == Layer::Mark && under.is_bright()
        });
    }
    if hero.is_alive() {
        barrier(scene, canvas);
        fan::readiness(scene, canvas);
        bow(scene, canvas);
    }
    figure(scene, canvas, hero.at, pose);
    if canvas.medium == Medium::Silhouettes {
        let badge = Paint {
            letter: b'@',
            layer: Layer::Vital,
            ..paints[Role::Flash]
        };
        canvas.letter(canvas.lens.pixel(hero.at), badge);
    }
}

/// Draws the hero's picture for a hero who is at a point.
pub(super) fn figure(scene: Scene, canvas: &mut Canvas, at: Vec2, pose: Pose) {
    let lift = if canvas.medium == Medium::Letters {
        Vec2::ZERO
    } else {
        LIFT
    };
    scene
        .gallery
        .hero
        .stamp(canvas, scene.paints, at + lift, pose);
}

/// The first frame is the stance, and the others are the walk.
pub(super) fn pose(scene: Scene) -> Pose {
    let (hero, steps) = (
        &scene.world.hero,
        scene.gallery.hero.frames().saturating_sub(1),
    );
    let facing = match &hero.fan {
        FanState::Striking(stroke) => stroke.sector.facing,
        _ => hero.facing,
    };
    let is_walking = hero.velocity != Vec2::ZERO && steps > 0;
    Pose {
        frame: if is_walking {
            1 + scene.world.tick / STEP_TICKS % steps
        } else {
            0
        },
        mirrored: facing.x < 0.0,
        ..Pose::default()
    }
}

fn barrier(scene: Scene, canvas: &mut Canvas) {
    let hero = &scene.world.hero;
    if hero.barrier {
        for point in round(hero.at + LIFT, BARRIER, BARRIER / 2.0) {
            canvas.dot(point, scene.paints[Role::Frost]);
        }
    }
}

/// A bow that is being drawn, and a dotted line of sight that grows with the draw.
fn bow(scene: Scene, canvas: &mut Canvas) {
    let (world, hero) = (scene.world, &scene.world.hero);
    let Some(draw) = hero.draw else { return };
    let mut shots = world.shots.hero.values().iter();
    let arrow = shots.find(|shot| shot.flight == Flight::Loaded);
    let aim = arrow.map_or(hero.facing, |arrow| arrow.direction);
    let paint = match draw >= 1.0 {
        true => scene.paints[Role::Flash],
        false => scene.paints[Role::HeroTrail],
    };
    for degrees in [-45.0, -30.0, -15.0, 0.0, 15.0, 30.0, 45.0] {
        canvas.dot(hero.at + turned(aim, degrees) * ARM, paint);
    }
    let [near, far] = SIGHT_LINE;
    let end = world.tiles.ray_end(hero.at, aim * near.lerp(far, draw));
    canvas.line(hero.at.move_towards(end, near), end, 2.0, paint);
}

/// A hit lights the edge of the screen. At low health its corners beat like a heart.
fn wounds(scene: Scene, canvas: &mut Canvas) {
    let (size, zoom) = (canvas.lens.size(), canvas.lens.zoom);
    let beats = scene.effects.calm || scene.world.tick % PULSE < PULSE / 2;
    let wound = scene
        .effects
        .iter()
        .find(|effect| effect.form == Form::Wound);
    let (arms, role) = match wound {
        Some(wound) => (
            size,
            if wound.muted {
                Role::Imminent
            } else {
                Role::Danger
            },
        ),
        None if is_faint(scene.world) => (
            IVec2::new(16, 10) * zoom,
            if beats { Role::Danger } else { Role::Warning },
        ),
        None => return,
    };
    for arm in [arms.with_y(zoom), arms.with_x(zoom)] {
        for corner in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            canvas.block((size - arm) * corner, arm, scene.paints[role]);
        }
    }
}
