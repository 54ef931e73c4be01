//! The hero's fan: its sweep, and whether it is ready, down after a miss, or held by a tired arm.

use glam::Vec2;

use super::Scene;
use crate::sim::FanState;
use crate::view::canvas::Canvas;
use crate::view::effect::Form;
use crate::view::is_fan_down;
use crate::view::paint::Medium;
use crate::view::role::Role;

/// Degrees from one rib of the fan to the next, and the degrees that its leading edge covers.
const RIB: f32 = 20.0;
const LEADING_EDGE: f32 = 14.0;
/// The open fan in the hand of a hero who faces right.
const IN_HAND: [(Vec2, Role); 3] = [
    (Vec2::new(2.0, 0.5), Role::Rib),
    (Vec2::new(3.0, 0.5), Role::Rim),
    (Vec2::new(3.0, -0.5), Role::Rim),
];
/// Where the bar of the fan's recovery is from the hero, and how wide.
const UNDERFOOT: Vec2 = Vec2::new(0.0, 3.5);
const BAR: i32 = 7;

/// The whole sector strikes at once, so all of it shows at once, and an edge of light crosses it.
pub(super) fn sweep(scene: Scene, canvas: &mut Canvas) {
    let hero = &scene.world.hero;
    let FanState::Striking(stroke) = &hero.fan else {
        return;
    };
    let arc = (stroke.sector.to - stroke.sector.from).abs();
    let edge = arc * stroke.age as f32 / stroke.ticks as f32;
    let rib = arc / (arc / RIB).round().max(1.0);
    let is_plain = scene.effects.calm || canvas.medium != Medium::Pixels;
    canvas.sector(&stroke.sector, &scene.world.tiles, |degrees, from_rim| {
        let role = match edge - degrees {
            _ if hero.is_tired() && from_rim < 1.0 => Role::Steel,
            _ if hero.is_tired() => Role::Spent,
            _ if from_rim < 1.0 => Role::Rim,
            _ if is_plain => Role::Wind,
            0.0..LEADING_EDGE => Role::Rim,
            0.0.. if (degrees / rib) as u32 % 2 == 1 => Role::Rib,
            _ => Role::Wind,
        };
        Some(scene.paints[role])
    });
}

/// A ready fan is in the hand. One that is down has a bar underfoot, which fills, and which lights
/// up as the fan comes back.
pub(super) fn readiness(scene: Scene, canvas: &mut Canvas) {
    let (hero, kit, paints) = (&scene.world.hero, &scene.world.kit, scene.paints);
    let mut bar = |share: f32, role: Role| {
        let paints = [paints[role], paints[Role::BarEmpty]];
        canvas.bar(hero.at + UNDERFOOT, BAR, share, paints);
    };
    if is_fan_down(hero) {
        let share = match hero.fan {
            FanState::Ready => 1.0,
            FanState::Striking(_) => 0.0,
            FanState::Recovering { left, missed } => {
                let fan = kit.fan();
                let wait = kit.fan_ticks(if missed { fan.miss } else { fan.recover });
                1.0 - left as f32 / wait.max(1) as f32
            }
        };
        let role = match hero.is_tired() {
            true => Role::Strain,
            false => Role::Recovery,
        };
        return bar(share, role);
    }
    if hero.fan != FanState::Ready {
        return;
    }
    if scene.effects.iter().any(|it| it.form == Form::FanBack) {
        bar(1.0, Role::Rim);
    }
    if canvas.medium == Medium::Pixels {
        let side = Vec2::new(if hero.facing.x < 0.0 { -1.0 } else { 1.0 }, 1.0);
        for (offset, role) in IN_HAND {
            canvas.dot(hero.at + offset * side, paints[role]);
        }
    }
}
