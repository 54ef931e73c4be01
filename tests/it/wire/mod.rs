//! What goes over the line, checked against an independent emulator and a simulated link.

mod exactness;
pub mod likeness;
mod link;
#[cfg(unix)]
mod multiplexers;
mod pacing;
mod pictures;
mod real_play;

/// The parameters of every SGR sequence that names a colour, the default ones included.
pub fn color_codes(bytes: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(bytes);
    let sequences = text.split("\x1b[").skip(1).filter_map(|rest| {
        let (parameters, action) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != ';')?);
        action.starts_with('m').then_some(parameters)
    });
    let is_color = |number: &str| matches!(number.parse(), Ok(30..=49 | 58 | 90..=107));
    sequences
        .filter(|parameters| parameters.split(';').any(is_color))
        .map(String::from)
        .collect()
}
