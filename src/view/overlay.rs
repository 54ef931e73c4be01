//! What the level lab can draw over the picture, to show the rules at work.

use enum_map::{Enum, EnumMap};
use glam::{IVec2, Vec2};

use super::Ink;
use super::canvas::{Canvas, Lens};
use super::paint::{Layer, Paint};
use super::role::Role;
use super::scene::Scene;
use super::text::Page;
use crate::content::Pattern;
use crate::geom::Sector;
use crate::sim::{HERO_RADIUS, World};

/// Something that the level lab can draw over the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, strum::Display, strum::EnumIter)]
#[strum(serialize_all = "lowercase")]
pub enum Overlay {
    /// The circles of bodies and shots.
    Hitboxes,
    /// The ground that each swing would cover.
    Sectors,
    /// Paths, and the point that each enemy is walking to.
    Waypoints,
    /// The spawn, roam and leash circles.
    Zones,
    /// Each enemy's state and health.
    States,
    /// How much of each pool of shots is in use.
    Pools,
}

pub(super) fn paint(overlays: &EnumMap<Overlay, bool>, scene: Scene, canvas: &mut Canvas) {
    let world = scene.world;
    let pencil = |role: Role, letter| Paint {
        letter,
        layer: Layer::Body,
        ..scene.paints[role]
    };
    if overlays[Overlay::Zones] {
        for zone in &world.level.zone {
            canvas.ring(zone.at, zone.spawn_radius, pencil(Role::Health, b's'));
            canvas.ring(zone.at, zone.roam_radius, pencil(Role::Frost, b'r'));
            canvas.ring(zone.at, zone.leash_radius, pencil(Role::Ward, b'l'));
        }
    }
    if overlays[Overlay::Waypoints] {
        for enemy in world.living() {
            let legs = world.itinerary(enemy).zip(world.itinerary(enemy).skip(1));
            for (from, to) in legs.chain(enemy.waypoint().map(|to| (enemy.at, to))) {
                canvas.line(from, to, 2.0, pencil(Role::Frost, b'.'));
            }
            for point in world.itinerary(enemy).chain(enemy.waypoint()) {
                canvas.dot(point, pencil(Role::Pointer, b'x'));
            }
        }
    }
    if overlays[Overlay::Sectors] {
        let mut outline = |sector: Sector, paint| {
            canvas.sector(&sector, &world.tiles, |_, from_rim| {
                (from_rim < 1.0).then_some(paint)
            });
            for edge in [sector.from, sector.to] {
                canvas.line(sector.origin, sector.rim(edge), canvas.solid(), paint);
            }
        };
        outline(
            world.kit.swing().sector(world.hero.at, world.fan_aim()),
            pencil(Role::Rim, b'/'),
        );
        for enemy in world.living() {
            for attack in &enemy.routine(world.kind_of(enemy)).attack.0 {
                if let Pattern::Sector(swing) = attack.pattern {
                    outline(
                        swing.sector(enemy.at, enemy.facing),
                        pencil(Role::Danger, b'/'),
                    );
                }
            }
        }
    }
    if overlays[Overlay::Hitboxes] {
        let bodies = world.living().map(|enemy| (enemy.at, enemy.radius));
        let shots = world.shots.threats().map(|shot| (shot.at, shot.radius));
        for (at, radius) in bodies.chain(shots).chain([(world.hero.at, HERO_RADIUS)]) {
            canvas.ring(at, radius, pencil(Role::Pointer, b'+'));
        }
    }
}

pub(super) fn write(overlays: &EnumMap<Overlay, bool>, world: &World, lens: Lens, page: &mut Page) {
    if overlays[Overlay::States] {
        for enemy in world
            .enemies
            .iter()
            .filter(|enemy| lens.shows(enemy.at, 0.0))
        {
            page.centre(
                lens.cell(enemy.at + Vec2::Y * (enemy.radius + 3.0)),
                |pen| {
                    pen.put(Ink::Key, enemy.state)
                        .put(Ink::Text, format_args!(" {}", enemy.hp.ceil()));
                },
            );
        }
    }
    if overlays[Overlay::Pools] {
        let [left, top, ..] = page.edges();
        let pools = [("enemy", &world.shots.enemy), ("hero ", &world.shots.hero)];
        for ((name, pool), y) in pools.into_iter().zip(top..) {
            page.write(IVec2::new(left, y), |pen| {
                pen.put(Ink::Dim, format_args!(" {name} shots "));
                pen.put(
                    Ink::Text,
                    format_args!("{}/{} ", pool.in_use(), pool.size()),
                );
            });
        }
    }
}
