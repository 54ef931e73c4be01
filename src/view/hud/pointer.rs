//! The arrow that stands where the trail to the way on leaves the screen.

use glam::{IVec2, Vec2};

use super::trail::Trail;
use crate::content::Goal;
use crate::sim::World;
use crate::view::canvas::{Canvas, Lens};
use crate::view::paint::{Medium, Paints};
use crate::view::role::Role;
use crate::view::text::Page;
use crate::view::{Ink, compass};

/// How far in from the edge the arrow is, in units.
const INSET: f32 = 3.0;
/// An arrowhead that points right, and one that points down and right.
const STRAIGHT: [&str; 5] = [".#...", ".##..", ".###.", ".##..", ".#..."];
const SLANTED: [&str; 5] = ["...#.", "..##.", ".###.", "####.", "....."];

/// The arrow of one picture.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pointer {
    at: Vec2,
    /// The way that it points, as a step along each axis.
    way: IVec2,
    /// What it leads to.
    name: &'static str,
}

impl Pointer {
    /// There is none while the way on is on the screen.
    pub fn on(trail: &mut Trail, world: &World, lens: Lens) -> Option<Self> {
        let [from, to] = trail.way_out(world, lens.view())?;
        let frame = lens.view().shrunk(INSET);
        let from = frame.clamp(from);
        let (stretch, inside) = (to - from, frame.clamp(to) - from);
        let share = (inside.abs().max(Vec2::splat(1e-3)) / stretch.abs()).min_element();
        // It keeps to whole cells, so that it does not shimmer as the ground scrolls under it.
        let pixel = lens.pixel(from + stretch * share.min(1.0));
        Some(Self {
            at: lens.point(pixel.with_y(pixel.y & !1)),
            way: compass(stretch),
            name: name_of(trail.goal?, world),
        })
    }

    pub fn paint(self, paints: &Paints, canvas: &mut Canvas) {
        if canvas.medium != Medium::Pixels {
            return;
        }
        let is_slanted = self.way.x != 0 && self.way.y != 0;
        let rows = if is_slanted { SLANTED } else { STRAIGHT };
        for (row, y) in rows.into_iter().zip(-2..) {
            for (_, x) in row.bytes().zip(-2..).filter(|&(mark, _)| mark == b'#') {
                let unit = match is_slanted {
                    true => IVec2::new(x, y) * self.way,
                    false => self.way.rotate(IVec2::new(x, y)),
                };
                canvas.dot(self.at + unit.as_vec2(), paints[Role::Pointer]);
            }
        }
    }

    /// Says what it leads to. Where the arrow is not a picture, this is the arrow too.
    pub fn label(self, lens: Lens, page: &mut Page) {
        let Self { at, way, name } = self;
        if Medium::of(&page.look) == Medium::Pixels {
            let inward = -way * IVec2::new(2 * lens.zoom + 4, (lens.zoom + 1) * (1 - way.x.abs()));
            page.centre(lens.cell(at) + inward, |pen| _ = pen.put(Ink::Good, name));
        } else {
            let before = ["<", "", ""][(way.x + 1) as usize];
            let after = ["", "", ">"][(way.x + 1) as usize];
            let upright = ["^", "", "v"][(way.y + 1) as usize];
            page.centre(lens.cell(at), |pen| {
                pen.put(
                    Ink::Selected,
                    format_args!("{before}{upright} {name} {upright}{after}"),
                );
            });
        }
    }
}

fn name_of(goal: Vec2, world: &World) -> &'static str {
    let level = &world.level;
    match () {
        _ if level.exit == Some(goal) => "exit",
        _ if level.zone.iter().any(|zone| zone.at == goal) => "ward",
        _ if level.goal == Some(Goal::Boss) => "boss",
        _ if level.room.iter().any(|room| room.at == goal) => "room",
        _ => "foe",
    }
}
