//! The sequences that set a terminal up for the game, put it back, and ask it questions.

/// Enters the alternate screen, hides the cursor, and turns on the input reports.
///
/// The keyboard flags (1 + 2 + 4 + 8: unambiguous, with releases and layout keys, for every key)
/// are a stack for each screen, so they are pushed after the switch and popped before it.
pub const ENTER: &[u8] =
    b"\x1b[?1049h\x1b[?25l\x1b[?1002h\x1b[?1006h\x1b[?1004h\x1b[?2004h\x1b[>15u";

/// Undoes [`ENTER`], and whatever an [`Encoder`](super::Encoder) leaves behind, even in mid-frame.
///
/// It wipes the picture first, for terminals with no alternate screen, as GNU screen is by default.
pub const LEAVE: &[u8] = b"\x1b[?2026l\x1b[<u\x1b[?2004l\x1b[?1004l\x1b[?1006l\x1b[?1002l\
    \x1b[m\x1b[H\x1b[J\x1b[?7h\x1b[?25h\x1b[?1049l";

/// Asks for a [`Reply::Status`](super::Reply::Status), which shows that all before it has arrived.
pub const ASK_STATUS: &[u8] = b"\x1b[5n";

/// Asks for [`Reply::Attributes`](super::Reply::Attributes), which nearly every terminal sends.
pub const ASK_ATTRIBUTES: &[u8] = b"\x1b[c";

/// Asks for a [`Reply::Cursor`](super::Reply::Cursor).
pub const ASK_CURSOR: &[u8] = b"\x1b[6n";

/// Asks for [`Reply::Keyboard`](super::Reply::Keyboard), which only the kitty protocol has.
pub const ASK_KEYBOARD: &[u8] = b"\x1b[?u";
