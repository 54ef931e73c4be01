//! What a level has placed: zones, the exit, signs, loot, and the marks of what is to come.

use glam::Vec2;

use super::Scene;
use crate::content::{Prop, Stand};
use crate::sim::{Find, Loot};
use crate::view::canvas::Canvas;
use crate::view::effect::Flashing;
use crate::view::paint::Medium;
use crate::view::picture::{Picture, Pose, Tone};
use crate::view::role::Role;
use crate::view::shapes::round;

/// The distance between the dots of a zone's edge. It is halved while the alarm is up.
const EDGE_SPACING: f32 = 4.0;
/// No prop reaches further from its centre.
const PROP_RADIUS: f32 = 12.0;
/// This many coins are a hoard.
const HOARD: u32 = 10;
const WARD_BAR: i32 = 9;

pub(super) fn zones(scene: Scene, canvas: &mut Canvas) {
    let world = scene.world;
    for (index, (zone, state)) in world.level.zone.iter().zip(&world.zones).enumerate() {
        if state.broken || !canvas.lens.shows(zone.at, zone.leash_radius + 1.0) {
            continue;
        }
        let (role, spacing) = match state.alarmed && state.entered {
            _ if scene.effects.is_lit(Flashing::Zone(index)) => (Role::WardFlash, 0.9),
            true => (Role::ZoneEdge, EDGE_SPACING / 2.0),
            false => (Role::ZoneEdge, EDGE_SPACING),
        };
        for point in round(zone.at, zone.leash_radius, spacing) {
            if !world.tiles.under(point).is_wall() {
                canvas.dot(point, scene.paints[role]);
            }
        }
        if let Some(ward) = zone.ward {
            let left = 1.0 - state.kills as f32 / ward as f32;
            let paints = [scene.paints[Role::Ward], scene.paints[Role::BarEmpty]];
            canvas.bar(zone.at + Vec2::Y * 3.5, WARD_BAR, left, paints);
        }
    }
}

pub(super) fn props(scene: Scene, canvas: &mut Canvas) {
    let level = &scene.world.level;
    let exit = if scene.world.exit_open() {
        Prop::OpenExit
    } else {
        Prop::ShutExit
    };
    let exits = level.exit.map(|at| (exit, at - Vec2::Y * 2.0));
    let signs = level.sign.iter().map(|sign| (Prop::Sign, sign.at));
    for (prop, at) in signs
        .filter(|&(_, at)| !scene.terrain.hides(at))
        .chain(exits)
    {
        stamp(scene, canvas, &scene.gallery.props[prop], at);
    }
}

/// Where the picture of a piece of loot is: over its stand, if it has one.
fn ware_at(loot: &Loot) -> Vec2 {
    match loot.stand {
        Stand::Shop | Stand::Shrine => loot.at - Vec2::Y * 2.0,
        Stand::Ground | Stand::Chest => loot.at,
    }
}

pub(super) fn loot(scene: Scene, canvas: &mut Canvas) {
    let (world, props) = (scene.world, &scene.gallery.props);
    for loot in scene.loot() {
        let ware = match (loot.stand, world.showing(loot)) {
            (Stand::Chest, _) if loot.lock.is_some() => &props[Prop::LockedChest],
            (Stand::Chest, _) => &props[Prop::Chest],
            (_, Find::Coins(..HOARD)) => &props[Prop::Coin],
            (_, Find::Coins(_)) => &props[Prop::Hoard],
            (_, Find::Item(index)) => &scene.gallery.items[index],
        };
        match loot.stand {
            Stand::Shop => stamp(
                scene,
                canvas,
                &props[Prop::Counter],
                loot.at + Vec2::Y * 1.5,
            ),
            Stand::Shrine => stamp(scene, canvas, &props[Prop::Altar], loot.at + Vec2::Y * 2.0),
            Stand::Ground | Stand::Chest => {}
        }
        stamp(scene, canvas, ware, ware_at(loot));
    }
}

fn stamp(scene: Scene, canvas: &mut Canvas, picture: &Picture, at: Vec2) {
    if canvas
        .lens
        .shows(at, PROP_RADIUS.max(picture.half().length()))
    {
        let pose = Pose {
            frame: scene.frame(0),
            ..Pose::default()
        };
        picture.stamp(canvas, scene.paints, at, pose);
    }
}

/// A ring closes on the place, and the shape of what is coming gathers in it.
pub(super) fn arrivals(scene: Scene, canvas: &mut Canvas) {
    for arrival in &scene.world.arrivals {
        let picture = &scene.gallery.enemies[arrival.kind];
        let size = picture.half().max_element() + 1.0;
        let Some(share) = arrival
            .mark()
            .filter(|_| canvas.lens.shows(arrival.at, size + 3.0))
        else {
            continue;
        };
        for point in round(arrival.at, size + 2.0 * (1.0 - share), 2.5) {
            canvas.dot(point, scene.paints[Role::Ward]);
        }
        if canvas.medium == Medium::Pixels {
            let pose = Pose {
                tone: Tone::Flat(Role::ZoneEdge),
                faded: 0.8 - share,
                ..Pose::default()
            };
            picture.stamp(canvas, scene.paints, arrival.at, pose);
        }
    }
}
