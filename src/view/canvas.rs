//! The raster: two square pixels to a cell, and how they become the cells of a buffer.

use glam::{IVec2, Vec2};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;

use super::Depth;
use super::colour::numbered;
use super::paint::{Layer, Medium, Paint, Paints};
use super::role::Role;
use super::surface::{Pixels, Surface, half_blocks};
use super::text::{blank_if_wide, cells_of};
use crate::geom::{Area, cell_of};

/// How many times over large shapes may cover the screen in one picture.
const OVERDRAW: usize = 16;

/// Where the world is on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lens {
    /// The cells that show the world.
    pub area: Rect,
    /// Pixels to a unit.
    pub zoom: i32,
    /// The pixel of the world that is at the top left. Its y is even, so cells scroll whole.
    pub origin: IVec2,
}

impl Default for Lens {
    fn default() -> Self {
        Self {
            area: Rect::ZERO,
            zoom: 1,
            origin: IVec2::ZERO,
        }
    }
}

impl Lens {
    /// The width and height in pixels.
    pub fn size(&self) -> IVec2 {
        IVec2::new(self.area.width.into(), i32::from(self.area.height) * 2)
    }

    /// The pixel that shows a point.
    pub fn pixel(&self, point: Vec2) -> IVec2 {
        cell_of(point * self.zoom as f32) - self.origin
    }

    /// The top left pixel of a block of `size` pixels that is centred on a point.
    pub fn corner(&self, point: Vec2, size: IVec2) -> IVec2 {
        self.pixel(point - (size - 1).as_vec2() / (2 * self.zoom) as f32)
    }

    /// The point at the middle of a pixel.
    pub fn point(&self, pixel: IVec2) -> Vec2 {
        ((pixel + self.origin).as_vec2() + 0.5) / self.zoom as f32
    }

    /// The column and row of the buffer that show a point, though they may be outside it.
    pub fn cell(&self, point: Vec2) -> IVec2 {
        let pixel = self.pixel(point);
        IVec2::new(
            pixel.x + i32::from(self.area.x),
            (pixel.y >> 1) + i32::from(self.area.y),
        )
    }

    /// The point at the middle of a cell of the buffer.
    pub fn point_of_cell(&self, cell: Position) -> Vec2 {
        let offset = |at: u16, start: u16| i32::from(at) - i32::from(start);
        let top = IVec2::new(offset(cell.x, self.area.x), offset(cell.y, self.area.y) * 2);
        self.point(top).midpoint(self.point(top + IVec2::Y))
    }

    /// The part of the world that is shown.
    pub fn view(&self) -> Area {
        let in_units = |pixel: IVec2| pixel.as_vec2() / self.zoom as f32;
        Area {
            min: in_units(self.origin),
            max: in_units(self.origin + self.size()),
        }
    }

    /// Whether any part of a circle might be shown.
    pub fn shows(&self, centre: Vec2, radius: f32) -> bool {
        self.view().clamp(centre).distance_squared(centre) <= radius * radius
    }
}

/// The pixels of one picture.
#[derive(Clone, Debug, Default)]
pub(super) struct Canvas {
    pub lens: Lens,
    pub medium: Medium,
    depth: Depth,
    /// The background of a letter.
    paper: u8,
    size: IVec2,
    pixels: Vec<Paint>,
    /// How many more pixels large shapes may cover in this picture.
    budget: usize,
    /// The row that is being printed, kept for its memory.
    row: Vec<Pixels>,
}

impl Canvas {
    /// Begins a picture, whose pixels come row by row from `ground` for as long as it lasts.
    pub fn begin(&mut self, lens: Lens, paints: &Paints, ground: impl Iterator<Item = Paint>) {
        (self.lens, self.size) = (lens, lens.size());
        (self.medium, self.depth) = (Medium::of(paints.look()), paints.look().depth);
        self.paper = paints[Role::Void].colour;
        self.pixels.clear();
        self.pixels.extend(ground);
        self.pixels.resize(
            self.size.x as usize * self.size.y as usize,
            paints[Role::Void],
        );
        self.budget = self.pixels.len() * OVERDRAW;
    }

    /// Whether there is time to fill a rectangle of a size. A level with thousands of huge warnings
    /// or shots must not stop the game, and one screenful of them looks much like the next.
    pub fn affords(&mut self, size: IVec2) -> bool {
        let size = size.clamp(IVec2::ZERO, self.size);
        self.budget = self
            .budget
            .saturating_sub(size.x as usize * size.y as usize);
        self.budget > 0
    }

    /// Paints a pixel, if it is on the canvas.
    pub fn plot(&mut self, pixel: IVec2, paint: Paint) {
        self.plot_over(pixel, paint, |_| true);
    }

    /// Paints a pixel, if it is on the canvas and its paint passes a test.
    pub fn plot_over(&mut self, pixel: IVec2, paint: Paint, test: impl Fn(Paint) -> bool) {
        if let Some(index) = self.index(pixel)
            && test(self.pixels[index])
        {
            self.pixels[index] = paint;
        }
    }

    /// The paint of a pixel, if it is on the canvas.
    pub fn get(&self, pixel: IVec2) -> Option<Paint> {
        self.index(pixel).map(|index| self.pixels[index])
    }

    fn index(&self, pixel: IVec2) -> Option<usize> {
        let is_inside = pixel.as_uvec2().cmplt(self.size.as_uvec2()).all();
        is_inside.then(|| pixel.y as usize * self.size.x as usize + pixel.x as usize)
    }

    /// Paints a rectangle of pixels.
    pub fn block(&mut self, corner: IVec2, size: IVec2, paint: Paint) {
        let (first, end) = (corner.max(IVec2::ZERO), (corner + size).min(self.size));
        for y in first.y..end.y {
            for x in first.x..end.x {
                self.plot(IVec2::new(x, y), paint);
            }
        }
    }

    /// Paints the whole cell that a pixel is in.
    pub fn letter(&mut self, pixel: IVec2, paint: Paint) {
        self.block(pixel.with_y(pixel.y & !1), IVec2::new(1, 2), paint);
    }

    /// Writes every cell.
    pub fn print(&mut self, surface: &mut dyn Surface) {
        let mut pixels = std::mem::take(&mut self.row);
        for row in self.lens.area.rows() {
            if self.medium == Medium::Pixels {
                pixels.clear();
                pixels.extend(self.pairs(row).map(colours));
                surface.put(row, &pixels);
            } else {
                let cells = cells_of(row, surface.cells(row)).iter_mut();
                (cells.zip(self.pairs(row))).for_each(|(cell, pair)| *cell = self.lettered(pair));
            }
        }
        self.row = pixels;
    }

    /// Writes the hero and the hostile shots again in part of a row, where text has hidden them.
    pub fn print_vitals(&self, place: Rect, buffer: &mut Buffer) {
        for (x, pair) in (place.x..place.right()).zip(self.pairs(place)) {
            if pair.iter().any(|paint| paint.layer == Layer::Vital) {
                if x > place.x {
                    blank_if_wide(&mut buffer[(x - 1, place.y)]);
                }
                let cell = &mut buffer[(x, place.y)];
                match self.medium {
                    Medium::Pixels => half_blocks(colours(pair), cell),
                    _ => *cell = self.lettered(pair),
                }
            }
        }
    }

    /// The top and the bottom pixel of each cell in part of a row of the buffer.
    fn pairs(&self, place: Rect) -> impl Iterator<Item = [Paint; 2]> {
        let (area, width) = (self.lens.area, self.size.x as usize);
        let start = usize::from(place.y - area.y) * 2 * width + usize::from(place.x - area.x);
        let [tops, bottoms] =
            [start, start + width].map(|start| &self.pixels[start..][..place.width.into()]);
        tops.iter()
            .zip(bottoms)
            .map(|(&top, &bottom)| [top, bottom])
    }

    /// The cell for two pixels where it can show only one of them.
    fn lettered(&self, [top, bottom]: [Paint; 2]) -> Cell {
        let rank = |paint: Paint| (paint.layer, paint.letter != b' ');
        let shown = if rank(bottom) > rank(top) {
            bottom
        } else {
            top
        };
        let mut cell = Cell::EMPTY;
        cell.set_char(
            match [shown, top, bottom].map(|paint| paint.letter == Paint::SOLID) {
                [false, ..] => shown.letter.into(),
                [_, true, true] => '█',
                [_, true, false] => '▀',
                _ => '▄',
            },
        );
        if self.depth != Depth::None {
            cell.bg = numbered(self.paper);
            if shown.letter != b' ' {
                cell.fg = numbered(shown.colour);
            }
        }
        cell.modifier = match (shown.layer, shown.letter) {
            (Layer::Vital, b'@') if self.depth == Depth::None => {
                Modifier::BOLD | Modifier::REVERSED
            }
            (Layer::Vital, b'!'..) => Modifier::BOLD,
            _ => Modifier::empty(),
        };
        cell
    }
}

fn colours(pair: [Paint; 2]) -> Pixels {
    pair.map(|paint| paint.colour)
}
