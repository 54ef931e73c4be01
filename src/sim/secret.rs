//! Secret rooms: the hollows behind cracked walls, which neither the screen nor a bot sees into.

use glam::IVec2;

use super::World;
use crate::content::ONE_SCREEN;
use crate::geom::{SIDES, Tile, TileMap};

/// Ground of more square units than a screen shows is part of the level, and no secret.
const LARGEST_SECRET: usize = (ONE_SCREEN.x * ONE_SCREEN.y) as usize;

/// The secret rooms of one floor. The rules of play do not depend on them.
#[derive(Clone, Debug, Default)]
pub struct Secrets {
    /// The revision of the map that the rest belongs to.
    revision: Option<u32>,
    cracks: Vec<IVec2>,
    /// For each tile, row by row, what hides it. It is empty on a floor with no cracked wall.
    covers: Vec<Option<Tile>>,
}

impl Secrets {
    /// Looks for them again, if the map has changed.
    pub fn of(&mut self, world: &World) -> &Self {
        let tiles = &world.tiles;
        if self.revision.replace(tiles.revision()) != Some(tiles.revision()) {
            let is_cracked = |&cell: &IVec2| tiles.get(cell) == Tile::Cracked;
            self.cracks = tiles.cells().filter(is_cracked).collect();
            self.covers = covers(world, &self.cracks);
        }
        self
    }

    /// The wall or wood that a tile of a secret room looks like.
    pub fn cover(&self, tiles: &TileMap, cell: IVec2) -> Option<Tile> {
        *self.covers.get(tiles.index(cell)?)?
    }

    /// The hidden tiles that lie right behind a cracked wall.
    pub fn thresholds(&self, tiles: &TileMap) -> impl Iterator<Item = IVec2> {
        let behind = self
            .cracks
            .iter()
            .flat_map(|crack| SIDES.map(|side| crack + side));
        behind.filter(|&cell| self.cover(tiles, cell).is_some())
    }
}

/// Covers each small hollow behind a cracked wall. One that holds the hero, the exit or anything
/// that fights is left in view, since the player must see those.
fn covers(world: &World, cracks: &[IVec2]) -> Vec<Option<Tile>> {
    let (tiles, level) = (&world.tiles, &world.level);
    if cracks.is_empty() {
        return Vec::new();
    }
    let count = tiles.size().element_product() as usize;
    let (mut shown, mut covers) = (vec![false; count], vec![None; count]);
    let spawns = level.spawn.iter().map(|spawn| spawn.at);
    let zones = level.zone.iter().map(|zone| zone.at);
    let rooms = level.room.iter().map(|room| room.at);
    let sites = spawns.chain(zones).chain(rooms).chain(level.exit);
    let sites = sites.chain([world.hero.at]);
    for index in sites.filter_map(|site| tiles.index(site.as_ivec2())) {
        shown[index] = true;
    }
    for start in cracks
        .iter()
        .flat_map(|crack| SIDES.map(|side| crack + side))
    {
        cover_hollow(tiles, start, &mut shown, &mut covers);
    }
    covers
}

/// Covers the hollow at `start` with whichever of wall and wood most of its rim is. If it proves
/// too large, or meets anything that is shown, it is marked as shown instead.
fn cover_hollow(tiles: &TileMap, start: IVec2, shown: &mut [bool], covers: &mut [Option<Tile>]) {
    let (mut pending, mut hollow, mut woodiness) = (vec![start], Vec::new(), 0);
    while let Some(cell) = pending.pop() {
        match (tiles.get(cell), tiles.index(cell)) {
            (Tile::Tree, _) => woodiness += 1,
            (Tile::Wall | Tile::Cracked, _) | (_, None) => woodiness -= 1,
            (_, Some(index)) if covers[index].is_some() => {}
            (_, Some(index)) if shown[index] || hollow.len() == LARGEST_SECRET => {
                for index in hollow {
                    (shown[index], covers[index]) = (true, None);
                }
                return;
            }
            (_, Some(index)) => {
                covers[index] = Some(Tile::Wall);
                hollow.push(index);
                pending.extend(SIDES.map(|side| cell + side));
            }
        }
    }
    if woodiness > 0 {
        for index in hollow {
            covers[index] = Some(Tile::Tree);
        }
    }
}
