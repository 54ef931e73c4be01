//! The ground and the walls. Every pattern is fixed to the world, so that a terminal can scroll it.

use glam::IVec2;

use super::canvas::Lens;
use super::role::Role;
use super::shapes::noise;
use super::terrain::Terrain;
use crate::content::{Hazard, Level, Trees};
use crate::geom::{SIDES, Tile};

/// How many units of a wall's south face show.
const FACE: i32 = 3;
/// How many units of the wall round a map show. Beyond them is the dark.
const SURROUND: f32 = 4.0;

/// The scenery of the last picture. Only what scrolls into view is worked out again.
#[derive(Clone, Debug, Default)]
pub(super) struct Scenery {
    /// What `roles` was made for, with the revision of the map.
    made_for: Option<(Lens, (u32, bool))>,
    roles: Vec<Role>,
    /// The picture before it, kept for its memory.
    spare: Vec<Role>,
}

impl Scenery {
    pub fn forget(&mut self) {
        self.made_for = None;
    }

    /// The role of each pixel, row by row.
    pub fn through(&mut self, lens: Lens, tiles: Terrain, level: &Level) -> &[Role] {
        let wanted = (lens, tiles.revision());
        let before = self.made_for.replace(wanted);
        if before == Some(wanted) {
            return &self.roles;
        }
        let size = lens.size();
        // How far the old picture has scrolled. If anything else has changed, none of it is kept.
        let shift = match before {
            Some((old, revision))
                if (old.area, old.zoom, revision) == (lens.area, lens.zoom, wanted.1) =>
            {
                lens.origin - old.origin
            }
            _ => size,
        };
        std::mem::swap(&mut self.roles, &mut self.spare);
        self.roles.clear();
        self.roles.reserve(size.element_product() as usize);
        self.spare
            .reserve(self.roles.capacity().saturating_sub(self.spare.len()));
        for y in 0..size.y {
            let unit = |x| (lens.origin + IVec2::new(x, y)).div_euclid(IVec2::splat(lens.zoom));
            let fresh = |x| role(tiles, level, unit(x));
            let [start, end] = [-shift.x, size.x - shift.x].map(|x| x.clamp(0, size.x));
            if (0..size.y).contains(&(y + shift.y)) && start < end {
                let old = ((y + shift.y) * size.x + start + shift.x) as usize;
                self.roles.extend((0..start).map(fresh));
                self.roles
                    .extend(&self.spare[old..][..(end - start) as usize]);
                self.roles.extend((end..size.x).map(fresh));
            } else {
                self.roles.extend((0..size.x).map(fresh));
            }
        }
        &self.roles
    }
}

fn role(tiles: Terrain, level: &Level, at: IVec2) -> Role {
    match tiles.get(at) {
        Tile::Wall if !tiles.area().shrunk(-SURROUND).contains(at.as_vec2() + 0.5) => Role::Void,
        Tile::Wall => wall(tiles, at),
        Tile::Cracked if (at.x + [0, 1, 2, 1][at.y as usize % 4]) % 4 == 0 => Role::Crack,
        Tile::Cracked => wall(tiles, at),
        Tile::Gate if (at.x + at.y).rem_euclid(4) < 2 => Role::GateBar,
        Tile::Gate => Role::Gate,
        Tile::Tree => tree(tiles, at, level.palette.trees),
        Tile::Water if tiles.get(at - IVec2::Y).is_ground() => Role::Bank,
        Tile::Water if is_rim(tiles, at, Tile::is_ground) => Role::Shore,
        Tile::Water if scattered(at, IVec2::new(11, 5), 2).is_some_and(is_dash) => Role::Ripple,
        Tile::Water => Role::Water,
        Tile::Hazard if is_marked(&level.hazard, at) => Role::HazardMark,
        Tile::Hazard => Role::Hazard,
        _ if tiles.get(at - IVec2::Y).is_wall() => Role::Shadow,
        Tile::Paving if at.y % 6 == 5 || (at.x + at.y / 6 * 5) % 10 == 9 => Role::Joint,
        Tile::Paving => Role::Paving,
        Tile::Grass => match scattered(at, IVec2::new(7, 5), 2).map(|spot| spot.to_array()) {
            Some([0 | 2, 0] | [1, 1]) => Role::Tuft,
            _ => Role::Ground,
        },
        Tile::Ground => match scattered(at, IVec2::new(13, 9), 2).map(|spot| spot.to_array()) {
            Some([0, 0]) => Role::Speck,
            Some([1, 0]) => Role::Grit,
            _ => Role::Ground,
        },
    }
}

/// Where a point is from the motif of its `patch` of ground. One patch in `rarity` has a motif.
fn scattered(at: IVec2, patch: IVec2, rarity: u32) -> Option<IVec2> {
    let chance = noise(at.div_euclid(patch));
    let motif = IVec2::new(
        (chance >> 8) as i32 % (patch.x - 2),
        (chance >> 16) as i32 % (patch.y - 1),
    );
    chance
        .is_multiple_of(rarity)
        .then(|| at.rem_euclid(patch) - motif)
}

/// Whether a tile on any side passes a test.
fn is_rim(tiles: Terrain, at: IVec2, test: impl Fn(Tile) -> bool) -> bool {
    SIDES.into_iter().any(|side| test(tiles.get(at + side)))
}

fn is_dash(spot: IVec2) -> bool {
    spot.y == 0 && (0..3).contains(&spot.x)
}

/// Each hazard has a pattern of its own, so that none depends on its colour.
fn is_marked(hazard: &Hazard, at: IVec2) -> bool {
    match hazard {
        Hazard::Mire(_) => scattered(at, IVec2::new(5, 3), 1).is_some_and(is_dash),
        Hazard::Ice(_) => (at.x + at.y) % 7 == 0 && (at.y + (at.x + at.y) / 7 * 2) % 5 < 3,
        Hazard::Vents(_) => at.y % 2 == 0 && (at.x + at.y) % 4 < 2,
        Hazard::Current(current) => {
            let flow = super::compass(current.flow);
            let (along, across) = if flow.x == 0 {
                (at.y * flow.y, at.x)
            } else {
                (at.x * flow.x, at.y)
            };
            let (lane, side) = (across / 4, across % 4 - 1);
            side < 2 && (along + side.abs() + lane * 3).rem_euclid(6) == 0
        }
    }
}

/// A wall is seen from the south and above: a face of masonry, a lit ledge, and a dark top.
fn wall(tiles: Terrain, at: IVec2) -> Role {
    let is_open = |x, y| !matches!(tiles.get(at + IVec2::new(x, y)), Tile::Wall | Tile::Cracked);
    let is_face = |x| (1..=FACE).any(|y| is_open(x, y));
    if is_open(0, -1) {
        Role::Ledge
    } else if is_face(0) {
        let is_joint = (at.x + at.y * 3).rem_euclid(6) == 0;
        if is_joint {
            Role::Mortar
        } else {
            Role::WallFace
        }
    } else if [-1, 0, 1]
        .into_iter()
        .any(|x| is_open(x, FACE + 1) || is_open(x, -1) || is_open(x, 0) || is_face(x))
    {
        Role::Ledge
    } else if scattered(at, IVec2::new(8, 6), 2).is_some_and(is_dash) {
        Role::Rubble
    } else {
        Role::WallTop
    }
}

/// A wood is lit only near open ground. Deeper in it is dark, so that it does not shout.
fn tree(tiles: Terrain, at: IVec2, trees: Trees) -> Role {
    let is_open = |x, y| tiles.get(at + IVec2::new(x, y)).is_ground();
    let is_edge = |x, y| tiles.get(at + IVec2::new(x, y)) != Tile::Tree;
    let near = |x: i32, y| is_open(0, y) || is_open(0, -x) || is_open(x, 0) || is_open(-x, 0);
    let stagger = (noise(at.with_y(0)) % 5) as i32;
    let is_lit = (1..=4).any(|step| near(step, step)) || is_open(0, 4 + stagger);
    match trees {
        Trees::Bamboo => bamboo(at, stagger, is_lit, is_edge(-1, 0) || is_edge(1, 0)),
        Trees::Pines => pine(at, is_lit, is_rim(tiles, at, Tile::is_ground)),
        Trees::Pillars if is_edge(0, -1) || is_edge(-1, 0) => Role::Ledge,
        Trees::Pillars if is_edge(0, 1) || noise(at).is_multiple_of(9) => Role::Plant,
        Trees::Pillars if at.x % 2 == 0 => Role::WallFace,
        Trees::Pillars => Role::Mortar,
        Trees::Crags if is_edge(0, -1) => Role::Leaf,
        Trees::Crags if is_lit && !is_edge(0, 1) && (at.x + at.y) % 5 != 0 => Role::Plant,
        Trees::Crags => Role::Thicket,
    }
}

fn bamboo(at: IVec2, stagger: i32, is_lit: bool, is_side: bool) -> Role {
    let is_stalk = at.x % 2 == 0 || is_side && at.y % 3 == 0;
    match (is_stalk, (at.y + stagger) % 5) {
        (true, 0) if is_lit => Role::Leaf,
        (true, _) if is_lit => Role::Plant,
        (true, 1..) if noise(IVec2::new(at.x, (at.y + stagger) / 15)).is_multiple_of(3) => {
            Role::Plant
        }
        (true, _) => Role::Understory,
        (false, 1) if is_lit && noise(at).is_multiple_of(2) => Role::Plant,
        _ => Role::Thicket,
    }
}

/// Rows of small pines, each row set half a tree along from the last.
fn pine(at: IVec2, is_lit: bool, is_edge: bool) -> Role {
    let (tier, side) = (at.y % 6, (at.x + at.y / 6 * 3) % 6 - 2);
    let breadth = [0, 1, 1, 2, 2, 0][tier as usize];
    match side.abs() <= breadth {
        true if !is_lit => Role::Understory,
        true if tier < 5 && (side == -breadth || tier == 1) => Role::Leaf,
        true => Role::Plant,
        false if is_edge => Role::Plant,
        false => Role::Thicket,
    }
}
