//! Cracked walls, which a swing of the fan brings down.

use glam::IVec2;

use super::shot::fan_out;
use super::{Event, World};
use crate::geom::{SIDES, Sector, Tile, TileMap};

/// How many rays across a sector feel for cracked walls.
const RAYS: u32 = 9;

/// Brings down the cracked walls that a swing meets, and returns whether there were any.
pub(super) fn sweep(world: &mut World, sector: &Sector) -> bool {
    let before = world.breaches.len();
    for degrees in fan_out(RAYS, sector.to - sector.from) {
        let ray = sector.rim(sector.from.midpoint(sector.to) + degrees) - sector.origin;
        let Some(impact) = world.tiles.cast(sector.origin, ray) else {
            continue;
        };
        let at = sector.origin + ray * impact.share - impact.normal / 2.0;
        if world.tiles.under(at) == Tile::Cracked {
            let cell = at.floor().as_ivec2();
            crumble(&mut world.tiles, cell);
            world.breaches.push(cell);
            world.events.push(Event::Breached { at });
        }
    }
    world.breaches.len() > before
}

/// Brings down the whole stretch of cracked wall that a tile belongs to.
pub(super) fn crumble(tiles: &mut TileMap, cell: IVec2) {
    let mut pending = vec![cell];
    while let Some(cell) = pending.pop() {
        if tiles.get(cell) == Tile::Cracked {
            tiles.set(cell, Tile::Ground);
            pending.extend(SIDES.map(|side| cell + side));
        }
    }
}
