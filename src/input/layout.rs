//! Keyboard layouts: which Latin letter lies under a key that types another script.
//!
//! Terminals send the character and not the key, so this goes by where layouts put their letters.

/// What each layout types on the keys of [`LATIN`]. A space is a key with no letter of its own.
const LAYOUTS: [&str; 4] = [
    "йцукенгшщзфывапролдячсмить",
    "           і              ",
    " ςερτυθιοπασδφγηξκλζχψωβνμ",
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",
];

const LATIN: &str = "qwertyuiopasdfghjklzxcvbnm";

/// The small Latin letter on the key that typed this, or else the character itself in lower case.
pub(super) fn by_position(typed: char) -> char {
    let small = typed.to_lowercase().next().unwrap_or(typed);
    if small.is_ascii() {
        return small;
    }
    LAYOUTS
        .iter()
        .flat_map(|layout| layout.chars().zip(LATIN.chars()))
        .find_map(|(letter, latin)| (letter == small).then_some(latin))
        .unwrap_or(small)
}

/// Whether a character is of a kind that input methods compose. They hold keys back while they do.
pub fn from_input_method(typed: char) -> bool {
    // Chinese, Japanese, Korean and full-width Latin are exactly what is drawn two cells wide.
    unicode_width::UnicodeWidthChar::width(typed) == Some(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layout_has_a_place_for_each_letter() {
        for layout in LAYOUTS {
            assert_eq!(layout.chars().count(), 26, "{layout}");
        }
    }

    #[test]
    fn the_walking_keys_are_found_in_every_script_and_case() {
        for typed in ["WASD", "цфыв", "ЦФЫВ", "цфів", "ςασδ", "ㅈㅁㄴㅇ"] {
            assert_eq!(typed.chars().map(by_position).collect::<String>(), "wasd");
        }
    }

    #[test]
    fn composed_scripts_suggest_an_input_method_and_alphabets_do_not() {
        assert!("あｄ的한".chars().all(from_input_method));
        assert!(!"dвδé ".chars().any(from_input_method));
    }
}
