//! Sealed rooms: they shut, send their waves, and open with a reward.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{Event, Origin, World, arrival, spoils};
use crate::content::{Room, Spawn, Trigger};
use crate::geom::{Area, Tile, TileMap};

/// How far from every gate the hero must be for a room to shut.
const WELL_INSIDE: f32 = 5.0;
/// How thick the gates are.
const GATE: f32 = 2.0;

/// How a sealed room stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoomState {
    /// The hero has not been well inside.
    Waiting,
    /// It is shut.
    Sealed {
        /// How many of its waves have been sent.
        sent: usize,
    },
    /// Its last wave is dead.
    Cleared,
}

impl World {
    /// The index of the room that is shut, if one is.
    pub fn sealed_room(&self) -> Option<usize> {
        self.rooms
            .iter()
            .position(|room| matches!(room, RoomState::Sealed { .. }))
    }

    /// The ground of the room that is shut, if one is.
    pub fn sealed_area(&self) -> Option<Area> {
        self.sealed_room().map(|room| self.level.room[room].area())
    }

    /// The spawns of every wave that has not been sent.
    pub(super) fn unsent(&self) -> impl Iterator<Item = &Spawn> {
        let rooms = self.level.room.iter().zip(&self.rooms);
        let waves = rooms.flat_map(|(room, state)| {
            room.wave.iter().skip(match *state {
                RoomState::Waiting => 0,
                RoomState::Sealed { sent } => sent,
                RoomState::Cleared => room.wave.len(),
            })
        });
        waves.flat_map(|wave| &wave.spawn)
    }
}

/// Shuts a room, sends its next wave once the last is dead, or opens it.
pub(super) fn run(world: &mut World) {
    let Some(index) = world.sealed_room().or_else(|| seal(world)) else {
        return;
    };
    if world.origins().any(|origin| origin.room() == Some(index)) {
        return;
    }
    let level = world.level.clone();
    let room = &level.room[index];
    match world.rooms[index] {
        RoomState::Sealed { sent } if sent < room.wave.len() => send(world, index, sent),
        _ => open(world, index, room),
    }
}

fn send(world: &mut World, room: usize, wave: usize) {
    world.rooms[room] = RoomState::Sealed { sent: wave + 1 };
    world.events.push(Event::Wave { room, wave });
    let level = world.level.clone();
    for (spawn, members) in level.room[room].wave[wave].spawn.iter().enumerate() {
        arrival::schedule(world, members, Origin::Wave { room, wave, spawn });
    }
    arrival::release_waiting(world);
}

/// Shuts the waiting room that the hero is well inside, if there is one.
fn seal(world: &mut World) -> Option<usize> {
    let index = (0..world.rooms.len()).find(|&index| {
        world.rooms[index] == RoomState::Waiting && is_well_inside(world, &world.level.room[index])
    })?;
    world.rooms[index] = RoomState::Sealed { sent: 0 };
    shut_gates(&mut world.tiles, world.level.room[index].area());
    world.events.push(Event::Sealed { room: index });
    Some(index)
}

/// Only gates are kept clear of, so that nobody can steal through a room along its wall.
fn is_well_inside(world: &World, room: &Room) -> bool {
    let (ground, at) = (room.area(), world.hero.at);
    let margin = WELL_INSIDE.min(room.size.min_element() / 4.0);
    let is_near = |cell: IVec2| (cell.as_vec2() + 0.5 - at).abs().max_element() < margin + 0.5;
    let mut band = world.tiles.cells_in(ground.shrunk(-GATE));
    ground.contains(at) && !band.any(|cell| is_near(cell) && is_opening(&world.tiles, ground, cell))
}

fn is_opening(tiles: &TileMap, ground: Area, cell: IVec2) -> bool {
    !ground.contains(cell.as_vec2() + 0.5) && !matches!(tiles.get(cell), Tile::Wall | Tile::Tree)
}

/// Walls off every opening in the band just outside a room's ground.
pub(super) fn shut_gates(tiles: &mut TileMap, ground: Area) {
    for cell in tiles.cells_in(ground.shrunk(-GATE)) {
        if is_opening(tiles, ground, cell) {
            tiles.cover(cell, Tile::Gate);
        }
    }
}

fn open(world: &mut World, index: usize, room: &Room) {
    world.rooms[index] = RoomState::Cleared;
    world.tiles.uncover();
    let area = room.area();
    world.dispel(|at| area.contains(at));
    spoils::offer_rewards(world, room);
    world.events.push(Event::Opened { room: index });
    world.occur_at_hero(Trigger::Clear);
}
