//! What the programs have in common about their window: its least size, a picture with no cell
//! left out, and a view of the world that hints at no menu.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::captions::paragraph;
use super::menu::Phrase;
use crate::input::Bindings;
use crate::view::{Ink, Look, MIN_SIZE, Surface, View};

pub(super) fn fits(size: Size) -> bool {
    size.width >= MIN_SIZE.width && size.height >= MIN_SIZE.height
}

/// Draws a whole frame: the picture where it fits, and otherwise what it needs.
pub(super) fn draw(look: Look, surface: &mut dyn Surface, paint: impl FnOnce(&mut dyn Surface)) {
    let area = surface.area();
    surface.clear();
    if fits(area.as_size()) {
        paint(surface);
    } else {
        draw_too_small(&look, surface.buffer());
    }
    look.conform(area, surface);
}

fn draw_too_small(look: &Look, buffer: &mut Buffer) {
    let area = buffer.area;
    let lines = [
        Phrase::new(
            Ink::Title,
            format!("ironfan needs {}x{}", MIN_SIZE.width, MIN_SIZE.height),
        ),
        Phrase::from(format!("This window is {}x{}.", area.width, area.height)),
        Phrase::new(Ink::Dim, "The game is paused."),
        Phrase::new(Ink::Key, "Ctrl-C").and(Ink::Dim, " saves and quits"),
    ];
    let y = area.y + area.height.saturating_sub(lines.len() as u16) / 2;
    paragraph(&lines, look, Rect { y, ..area }.intersection(area), buffer);
}

/// A view for where there is no pack or help to open. Signs in the world name these keys.
pub(super) fn view_without_menus(look: Look, keys: Bindings) -> View {
    let mut view = View::new(look);
    view.name_keys(move |text| keys.fill_in(text));
    view.omit_menus();
    view
}
