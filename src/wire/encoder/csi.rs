//! The spelling of control sequences, without the cost of `format!`.

/// Appends a number in decimal.
pub fn number(out: &mut Vec<u8>, value: usize) {
    if value >= 10 {
        number(out, value / 10);
    }
    out.push(b'0' + (value % 10) as u8);
}

/// How many digits a row or column has.
pub fn digits(value: usize) -> usize {
    1 + usize::from(value >= 10) + usize::from(value >= 100) + usize::from(value >= 1000)
}

/// Appends `CSI count action`, leaving out a count of one.
pub fn counted(out: &mut Vec<u8>, count: usize, action: u8) {
    out.extend_from_slice(b"\x1b[");
    if count != 1 {
        number(out, count);
    }
    out.push(action);
}

/// The length of what [`counted`] appends.
pub fn counted_len(count: usize) -> usize {
    2 + digits(count) + usize::from(count != 1)
}

/// Appends `CSI first ; second action`.
pub fn pair(out: &mut Vec<u8>, first: usize, second: usize, action: u8) {
    out.extend_from_slice(b"\x1b[");
    number(out, first);
    out.push(b';');
    number(out, second);
    out.push(action);
}
