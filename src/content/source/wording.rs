//! Comparing the words of a file with the known ones, and quoting them safely.

/// The most characters of a name that are quoted or compared.
const LONGEST_NAME: usize = 60;
/// The most choices that advice lists.
const MOST_CHOICES: usize = 40;

/// Whether a character would act on a terminal, or reorder the text round it, and not be shown.
pub(super) fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with `�` for each character that a terminal would act on.
pub fn printable(text: &str) -> String {
    text.replace(is_control, "\u{fffd}")
}

/// A name from a file, in backticks and fit for a message.
pub fn quoted(name: &str) -> String {
    let mut characters = name.chars();
    let start: String = characters.by_ref().take(LONGEST_NAME).collect();
    let rest = characters.next().map_or("", |_| "...");
    format!("`{}{rest}`", printable(&start))
}

/// A word without the differences that people do not mean.
pub(super) fn folded(word: &str) -> String {
    let plain = word.trim().to_lowercase().replace(['_', ' '], "-");
    plain.replace("center", "centre")
}

/// Whether two spellings are of one word, as `Hero_Until_Still` and `hero-until-still` are.
pub fn same_word(a: &str, b: &str) -> bool {
    a == b || folded(a) == folded(b)
}

/// The known name that `name` is most likely a slip for, if one is close.
pub fn nearest<'k>(name: &str, known: impl Iterator<Item = &'k str>) -> Option<&'k str> {
    let clipped = |word: &str| folded(&word[..word.floor_char_boundary(LONGEST_NAME)]);
    let name = clipped(name);
    let allowed = (name.chars().count() / 3).max(1);
    let scored = known.filter_map(|candidate| {
        let plain = clipped(candidate);
        let slips = strsim::osa_distance(&name, &plain);
        let is_part = |part: &str, whole: &str| part.len() >= 3 && whole.contains(part);
        let close = slips <= allowed || is_part(&name, &plain) || is_part(&plain, &name);
        close.then_some((slips, candidate))
    });
    let best = scored.min_by_key(|&(slips, _)| slips);
    best.map(|(_, candidate)| candidate)
}

/// Advice that lists the known names, if there are any.
pub fn choices<'k>(mut known: impl Iterator<Item = &'k str>) -> Option<String> {
    let listed: Vec<_> = known.by_ref().take(MOST_CHOICES).map(quoted).collect();
    let rest = known.next().map_or("", |_| ", ...");
    (!listed.is_empty()).then(|| format!("the choices are {}{rest}", listed.join(", ")))
}
