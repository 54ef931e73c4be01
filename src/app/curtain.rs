//! The passage from one floor to the next: two screens that slide apart.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::widgets::{Clear, Widget};

use super::menu::Phrase;
use crate::run::{Course, Run};
use crate::view::{Ink, Look};

/// The share of its time, at the end, in which the curtain opens.
const OPENING: f32 = 0.4;

/// Covers the picture of a new floor. `left` runs from 1 down to 0.
pub(super) fn draw(run: &Run, left: f32, look: &Look, buffer: &mut Buffer) {
    let area = buffer.area;
    let shut = if look.reduced_motion {
        1.0
    } else {
        (left / OPENING).min(1.0)
    };
    let width = (f32::from(area.width) / 2.0 * shut).ceil() as u16;
    for x in [area.left(), area.right() - width] {
        Clear.render(Rect { x, width, ..area }, buffer);
    }
    if shut < 1.0 {
        return;
    }
    let unit = if run.setup().course == Course::Arcade {
        "Stage"
    } else {
        "Floor"
    };
    let lines = [
        Phrase::new(Ink::Dim, format!("{unit} {}", run.floor())),
        Phrase::new(Ink::Title, &run.world().level.name),
    ];
    for (phrase, row) in lines
        .iter()
        .zip(area.centered_vertically(Constraint::Length(2)).rows())
    {
        phrase.line(look).centered().render(row, buffer);
    }
}
