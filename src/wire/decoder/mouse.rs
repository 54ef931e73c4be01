//! Mouse reports, in the SGR form and in the old one that some terminals fall back to.

use crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use vte::Params;

use super::param;

const BUTTON_BITS: u16 = 0b11;
const MODIFIER_BITS: [(u16, KeyModifiers); 3] = [
    (4, KeyModifiers::SHIFT),
    (8, KeyModifiers::ALT),
    (16, KeyModifiers::CONTROL),
];
const MOTION_BIT: u16 = 32;
const WHEEL_BIT: u16 = 64;
const FIRST_EXTRA_BUTTON: u16 = 128;

/// The report `CSI < code ; column ; row M`, or with `m` for a release.
pub fn sgr(params: &Params, action: char) -> Option<MouseEvent> {
    let code = param(params, 0, 0).unwrap_or(0);
    let mut event = report(code, param(params, 1, 0)?, param(params, 2, 0)?)?;
    if let ('m', MouseEventKind::Down(button) | MouseEventKind::Drag(button)) = (action, event.kind)
    {
        event.kind = MouseEventKind::Up(button);
    }
    Some(event)
}

/// The three bytes after `CSI M`.
pub fn old(bytes: [u8; 3]) -> Option<MouseEvent> {
    let [code, column, row] = bytes.map(|byte| u16::from(byte.saturating_sub(b' ')));
    report(code, column, row)
}

fn report(code: u16, column: u16, row: u16) -> Option<MouseEvent> {
    use MouseEventKind::*;

    let number = usize::from(code & BUTTON_BITS);
    let button = [MouseButton::Left, MouseButton::Middle, MouseButton::Right]
        .get(number)
        .copied();
    let kind = match button {
        _ if code >= FIRST_EXTRA_BUTTON => return None,
        _ if code & WHEEL_BIT != 0 => [ScrollUp, ScrollDown, ScrollLeft, ScrollRight][number],
        _ if code & MOTION_BIT != 0 => button.map_or(Moved, Drag),
        Some(button) => Down(button),
        // The old form does not say which button came up.
        None => Up(MouseButton::Left),
    };
    let held = MODIFIER_BITS.iter().filter(|(bit, _)| code & bit != 0);
    Some(MouseEvent {
        kind,
        column: column.checked_sub(1)?,
        row: row.checked_sub(1)?,
        modifiers: held.map(|&(_, modifier)| modifier).collect(),
    })
}
