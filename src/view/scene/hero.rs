//! The hero: their body, the fan's sweep and its recovery, the bow, and their wounds.

use glam::{IVec2, Vec2};

use super::Scene;

use crate::geom::turned;
use crate::sim::{FanState, Flight};
use crate::view::canvas::Canvas;
use crate::view::effect::{Flashing, Form};
use crate::view::is_faint;
use crate::view::paint::{Layer, Medium, Paint};
use crate::view::picture::{Picture, Pose};
use crate::view::role::Role;
use crate::view::shapes::round;

/// The sprite is drawn this far up, which puts the hitbox in its chest.
const LIFT: Vec2 = Vec2::new(0.0, -1.0);
const STEP_TICKS: u64 = 7;
/// Ticks for which the hero is pale, and then is not, while safe after a hit.
const BLINK_TICKS: u32 = 11;
/// Ticks from one heartbeat to the next, at low health.
const PULSE: u64 = 50;
/// Degrees from one rib of the fan to the next, and the degrees that its leading edge covers.
const RIB: f32 = 20.0;
const LEADING_EDGE: f32 = 14.0;
/// How far from the hero the fan and the bow are held.
const ARM: f32 = 3.5;

/// The whole sector strikes at once, so all of it shows at once, and an edge of light crosses it.
pub(super) fn swing(scene: Scene, canvas: &mut Canvas) {
    let FanState::Striking(stroke) = &scene.world.hero.fan else {
        return;
    };
    let arc = (stroke.sector.to - stroke.sector.from).abs();
    let edge = arc * stroke.age as f32 / stroke.ticks as f32;
    let rib = arc / (arc / RIB).round().max(1.0);
    let is_plain = scene.effects.calm || canvas.medium != Medium::Pixels;
    canvas.sector(&stroke.sector, &scene.world.tiles, |degrees, from_rim| {
        let role = match edge - degrees {
            _ if from_rim < 1.0 => Role::Rim,
            _ if is_plain => Role::Wind,
            0.0..LEADING_EDGE => Role::Rim,
            0.0.. if (degrees / rib) as u32 % 2 == 1 => Role::Rib,
            _ => Role::Wind,
        };
        Some(scene.paints[role])
    });
}

pub(super) fn paint(scene: Scene, canvas: &mut Canvas) {
    let (hero, paints) = (&scene.world.hero, scene.paints);
    wounds(scene, canvas);
    let is_pale = hero.mercy > 0
        && (paints.look().reduced_motion || (hero.mercy / BLINK_TICKS).is_multiple_of(2));
    let tint = match () {
        _ if !hero.is_alive() => Some(Role::Spent),
        _ if scene.effects.is_lit(Flashing::Hero) => Some(Role::Flash),
        _ if hero.is_dodging() => Some(Role::Rim),
        _ => is_pale.then_some(Role::Frost),
    };
    let pose = Pose {
        tint: tint.map(|role| paints[role]),
        vital: true,
        ..pose(scene)
    };
    if canvas.medium != Medium::Letters {
        // A margin of bare ground keeps the hero apart from the bodies that they stand among.
        let (picture, bare) = (&scene.gallery.hero, paints[Role::Ground]);
        picture.outline(canvas, hero.at + LIFT, pose, bare, |layer| {
            layer == Layer::Body
        });
    }
    if hero.is_alive() {
        trappings(scene, canvas);
    }
    figure(&scene.gallery.hero, canvas, hero.at, pose);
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
pub(super) fn figure(picture: &Picture, canvas: &mut Canvas, at: Vec2, pose: Pose) {
    let lift = if canvas.medium == Medium::Letters {
        Vec2::ZERO
    } else {
        LIFT
    };
    picture.stamp(canvas, at + lift, pose);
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

fn trappings(scene: Scene, canvas: &mut Canvas) {
    let (world, hero, paints) = (scene.world, &scene.world.hero, scene.paints);
    let underfoot = hero.at + Vec2::Y * 3.5;
    if hero.barrier {
        for point in round(hero.at + LIFT, 5.0, 2.5) {
            canvas.dot(point, paints[Role::Frost]);
        }
    }
    match hero.fan {
        FanState::Ready if canvas.medium == Medium::Pixels => {
            let side = Vec2::new(if hero.facing.x < 0.0 { -1.0 } else { 1.0 }, 1.0);
            for (x, y, role) in [
                (2.0, 0.0, Role::Rib),
                (3.0, 0.0, Role::Rim),
                (3.0, -1.0, Role::Rim),
            ] {
                canvas.dot(hero.at + Vec2::new(x, y + 0.5) * side, paints[role]);
            }
        }
        FanState::Recovering { left, missed: true } => {
            let share = left as f32 / world.kit.fan().miss.ticks().max(1) as f32;
            canvas.bar(
                underfoot,
                5,
                share,
                [paints[Role::Steel], paints[Role::BarEmpty]],
            );
        }
        _ => {}
    }
    if let Some(draw) = hero.draw {
        let aim = world
            .shots
            .hero
            .values()
            .iter()
            .find(|shot| shot.flight == Flight::Loaded);
        let aim = aim.map_or(hero.facing, |arrow| arrow.direction);
        let role = if draw >= 1.0 {
            Role::Flash
        } else {
            Role::HeroTrail
        };
        for degrees in [-45.0, -30.0, -15.0, 0.0, 15.0, 30.0, 45.0] {
            canvas.dot(hero.at + turned(aim, degrees) * (ARM + 1.0), paints[role]);
        }
        let sight = world
            .tiles
            .ray_end(hero.at, aim * (ARM * 2.0 + 14.0 * draw));
        canvas.line(
            hero.at.move_towards(sight, ARM * 2.0),
            sight,
            2.0,
            paints[role],
        );
    }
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
