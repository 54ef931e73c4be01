//! Which part of the world is shown, and how large.

use glam::{IVec2, Vec2};
use ratatui::layout::Rect;

use super::canvas::Lens;
use crate::geom::Area;
use crate::sim::World;

/// How far the hero may walk from the middle before the camera follows.
const DEAD_ZONE: Vec2 = Vec2::new(4.0, 2.0);
/// The ground of the largest sealed room. The picture zooms as far as this still fits.
const ROOM: IVec2 = IVec2::new(76, 40);
/// How much of the wall round a large map or room is shown.
const BORDER: f32 = 3.0;
/// Ticks that the camera takes to settle on a room, or to leave it.
const GLIDE: u32 = 20;

/// What the camera follows. It knows no screen, so skipped frames and resizes do not change it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Camera {
    focus: Vec2,
    /// The room that is sealed, or last was.
    room: Area,
    /// How far the camera has settled on that room, up to [`GLIDE`].
    settled: u32,
}

impl Camera {
    /// A camera that is already where it belongs.
    pub fn on(world: &World) -> Self {
        let room = world.sealed_area();
        Self {
            focus: world.hero.at,
            room: room.unwrap_or_default(),
            settled: room.map_or(0, |_| GLIDE),
        }
    }

    pub fn follow(&mut self, world: &World) {
        self.focus = Area::around(world.hero.at, DEAD_ZONE).clamp(self.focus);
        match world.sealed_area() {
            Some(room) => (self.room, self.settled) = (room, (self.settled + 1).min(GLIDE)),
            None => self.settled = self.settled.saturating_sub(1),
        }
    }

    /// How the world lies in an area of the screen, pushed `jolt` units to the side.
    pub fn lens(&self, world: &World, area: Rect, jolt: i32) -> Lens {
        let mut lens = Lens {
            area,
            ..Lens::default()
        };
        lens.zoom = (lens.size() / ROOM).min_element().max(1);
        let half = lens.view().size() / 2.0;
        let share = self.settled as f32 / GLIDE as f32;
        let centre = self.within(world.tiles.area(), half);
        let centre = centre.lerp(
            self.within(self.room, half),
            share * share * (3.0 - 2.0 * share),
        );
        let corner = lens.pixel(centre - half);
        lens.origin = IVec2::new(corner.x + jolt * lens.zoom, (corner.y + 1) & !1);
        lens
    }

    /// The middle of a view of `half` its size: on the focus, but showing little beyond `bounds`.
    fn within(&self, bounds: Area, half: Vec2) -> Vec2 {
        let spare = bounds.size() / 2.0 - half;
        let play = spare.map(|spare| {
            if spare > DEAD_ZONE.y {
                spare + BORDER
            } else {
                spare.max(0.0)
            }
        });
        Area::around(bounds.centre(), play).clamp(self.focus)
    }
}
