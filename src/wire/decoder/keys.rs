//! Keys, as legacy terminals and the kitty keyboard protocol spell them.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyEventState, KeyModifiers};
use vte::Params;

use super::param;

/// The kitty protocol numbers its own keys within this private-use range.
const FUNCTIONAL: std::ops::RangeInclusive<u16> = 57344..=63743;
const FIRST_KEYPAD: u16 = 57399;
#[rustfmt::skip]
const KEYPAD: [KeyCode; 29] = {
    use KeyCode::*;
    [
        Char('0'), Char('1'), Char('2'), Char('3'), Char('4'), Char('5'), Char('6'), Char('7'),
        Char('8'), Char('9'), Char('.'), Char('/'), Char('*'), Char('-'), Char('+'), Enter,
        Char('='), Char(','), Left, Right, Up, Down, PageUp, PageDown, Home, End, Insert, Delete,
        KeypadBegin,
    ]
};

const MODIFIER_BITS: [(u16, KeyModifiers); 4] = [
    (1, KeyModifiers::SHIFT),
    (2, KeyModifiers::ALT),
    (4, KeyModifiers::CONTROL),
    (8, KeyModifiers::SUPER),
];
const CAPS_LOCK_BIT: u16 = 64;

/// The key that sends this character by itself.
pub fn typed(character: char) -> Option<KeyEvent> {
    let control = |letter| KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL);
    Some(match character {
        '\r' | '\n' => KeyCode::Enter.into(),
        '\t' => KeyCode::Tab.into(),
        '\x08' | '\x7f' => KeyCode::Backspace.into(),
        '\x1b' => KeyCode::Esc.into(),
        '\0' => control(' '),
        '\x01'..='\x1a' => control(char::from(character as u8 - 1 + b'a')),
        _ if character.is_control() || character == char::REPLACEMENT_CHARACTER => return None,
        _ if character.is_uppercase() => {
            KeyEvent::new(KeyCode::Char(character), KeyModifiers::SHIFT)
        }
        _ => KeyCode::Char(character).into(),
    })
}

/// The key that sends `ESC O` and this byte.
pub fn shifted(byte: u8) -> Option<KeyEvent> {
    match byte {
        b'M' => Some(KeyCode::Enter.into()),
        // The keypad in application mode: its own characters, moved up by 64.
        b'j'..=b'y' => typed(char::from(byte - 64)),
        _ => lettered(byte.into()).map(KeyEvent::from),
    }
}

/// The key that sends `ESC [ [` and this byte on the Linux console.
pub fn console_function(byte: u8) -> Option<KeyEvent> {
    (b'A'..=b'E')
        .contains(&byte)
        .then(|| KeyCode::F(byte - b'A' + 1).into())
}

/// The key of `CSI number ; modifiers : kind action`.
pub fn sequence(params: &Params, action: char) -> Option<KeyEvent> {
    let bits = param(params, 1, 0).unwrap_or(1) - 1;
    let held = MODIFIER_BITS.iter().filter(|(bit, _)| bits & bit != 0);
    let modifiers: KeyModifiers = held.map(|&(_, modifier)| modifier).collect();
    let state = if bits & CAPS_LOCK_BIT == 0 {
        KeyEventState::NONE
    } else {
        KeyEventState::CAPS_LOCK
    };
    let kind = match param(params, 1, 1) {
        Some(2) => KeyEventKind::Repeat,
        Some(3) => KeyEventKind::Release,
        _ => KeyEventKind::Press,
    };

    let shift = modifiers.contains(KeyModifiers::SHIFT);
    let code = match (action, param(params, 0, 0)) {
        ('u', _) => kitty(params, shift, state == KeyEventState::CAPS_LOCK),
        // xterm's modifyOtherKeys.
        ('~', Some(27)) => coded(param(params, 2, 0)?),
        ('~', number) => numbered(number?),
        _ => lettered(action),
    }?;
    let code = if code == KeyCode::Tab && shift {
        KeyCode::BackTab
    } else {
        code
    };
    Some(KeyEvent {
        code,
        modifiers,
        kind,
        state,
    })
}

/// The key of `CSI code : shifted : base u`. On a layout with other letters than Latin ones, a key
/// counts as the one in its place on a US keyboard.
fn kitty(params: &Params, shift: bool, caps_lock: bool) -> Option<KeyCode> {
    let own = param(params, 0, 0)?;
    let is_ascii = |code: &u16| *code < 128;
    let shifted = param(params, 0, 1).filter(|_| shift);
    let base = param(params, 0, 2).filter(|_| !is_ascii(&own) && !FUNCTIONAL.contains(&own));

    match coded(shifted.filter(is_ascii).or(base).or(shifted).unwrap_or(own))? {
        KeyCode::Char(letter) if shift || caps_lock => {
            Some(KeyCode::Char(letter.to_ascii_uppercase()))
        }
        code => Some(code),
    }
}

/// Keys such as Shift, which do nothing by themselves, give none.
fn coded(code: u16) -> Option<KeyCode> {
    if FUNCTIONAL.contains(&code) {
        KEYPAD
            .get(usize::from(code.checked_sub(FIRST_KEYPAD)?))
            .copied()
    } else {
        Some(typed(char::from_u32(code.into())?)?.code)
    }
}

fn lettered(letter: char) -> Option<KeyCode> {
    Some(match letter {
        'A' => KeyCode::Up,
        'B' => KeyCode::Down,
        'C' => KeyCode::Right,
        'D' => KeyCode::Left,
        'E' => KeyCode::KeypadBegin,
        'F' => KeyCode::End,
        'H' => KeyCode::Home,
        'P'..='S' => KeyCode::F(letter as u8 - b'P' + 1),
        'Z' => KeyCode::BackTab,
        _ => return None,
    })
}

fn numbered(number: u16) -> Option<KeyCode> {
    Some(match number {
        1 | 7 => KeyCode::Home,
        2 => KeyCode::Insert,
        3 => KeyCode::Delete,
        4 | 8 => KeyCode::End,
        5 => KeyCode::PageUp,
        6 => KeyCode::PageDown,
        11..=15 => KeyCode::F(number as u8 - 10),
        17..=21 => KeyCode::F(number as u8 - 11),
        23..=24 => KeyCode::F(number as u8 - 12),
        _ => return coded(number).filter(|_| FUNCTIONAL.contains(&number)),
    })
}
