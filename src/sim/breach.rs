//! Cracked walls, which a swing of the fan brings down.

use glam::IVec2;

use super::shot::fan_out;
use super::{Event, World};
use crate::geom::{SIDES, Sector, Tile, cell_of};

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
            crumble(world, cell_of(at));
            world.events.push(Event::Breached { at });
        }
    }
    world.breaches.len() > before
}

/// Brings down the whole stretch of cracked wall that a tile belongs to, as far as any gate.
fn crumble(world: &mut World, cell: IVec2) {
    let mut pending = vec![cell];
    while let Some(cell) = pending.pop() {
        if world.tiles.get(cell) == Tile::Cracked {
            world.tiles.set(cell, Tile::Ground);
            world.breaches.push(cell);
            pending.extend(SIDES.map(|side| cell + side));
        }
    }
}
