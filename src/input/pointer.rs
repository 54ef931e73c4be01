//! The mouse: where it points and which of its buttons are down.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::{Key, Motion, Stroke};

/// Every terminal that reports the mouse reports its releases, so there is nothing to infer.
#[derive(Clone, Debug, Default)]
pub(super) struct Pointer {
    cell: Option<Position>,
    down: Vec<MouseButton>,
}

impl Pointer {
    pub fn cell(&self) -> Option<Position> {
        self.cell
    }

    pub fn held(&self) -> impl Iterator<Item = Key> {
        self.down.iter().copied().map(Key::Mouse)
    }

    pub fn let_go(&mut self) {
        self.down.clear();
    }

    pub fn hear(&mut self, event: &MouseEvent) -> Option<Stroke> {
        self.cell = Some(Position::new(event.column, event.row));
        let (button, motion) = match event.kind {
            MouseEventKind::Down(button) => (button, Motion::Press),
            MouseEventKind::Up(button) => (button, Motion::Release),
            // Only a mouse with every button up moves without dragging.
            MouseEventKind::Moved => {
                self.let_go();
                return None;
            }
            _ => return None,
        };
        self.down.retain(|&other| other != button);
        self.down
            .extend((motion == Motion::Press).then_some(button));
        let key = Key::Mouse(button);
        Some(Stroke { key, motion })
    }
}
