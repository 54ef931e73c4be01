//! What is wrong with a [`Level`] beyond its form: names, places, sense and limits.

mod census;
mod ground;
mod keys;
mod names;
mod saved;
mod sense;

pub use crate::content::SIDE_LIMIT;
pub use census::{CARRIED_LIMIT, ENEMY_LIMIT, RATE_LIMIT, SHOT_LIMIT};
pub(crate) use saved::Definitions;

use crate::content::{Catalog, KeyPath, Level, Mistake, Report, Source};

/// Reads a level file, and reports all its mistakes of form and of meaning in one go.
///
/// ```
/// let report = ironfan::check::load(b"[hero]\nat = [90, 10]\nhpp = 3").unwrap_err();
/// assert_eq!(report.count(), 2);
/// ```
pub fn load(bytes: impl AsRef<[u8]>) -> Result<Level, Report> {
    let source = Source::parse(bytes.as_ref())?;
    let reading = source.read::<Level>(Level::shape(), Catalog::built_in())?;
    let is_doubted = |path: &KeyPath| reading.doubts.iter().any(|doubt| doubt.overlaps(path));

    let mut found = of_definitions(&reading.value);
    if !is_doubted(&KeyPath::top("size")) && !is_doubted(&KeyPath::top("map")) {
        ground::check(&reading.value, &mut found);
    }
    found.retain(|mistake| !is_doubted(&mistake.path));
    found.extend(reading.mistakes);
    match found.is_empty() {
        true => Ok(reading.value),
        false => Err(source.report(found)),
    }
}

/// The mistakes of meaning in a level, whether it was read or generated.
pub fn mistakes(level: &Level) -> Vec<Mistake> {
    let mut found = of_definitions(level);
    ground::check(level, &mut found);
    found
}

/// The mistakes that can be found without the map.
fn of_definitions(level: &Level) -> Vec<Mistake> {
    let mut found = Vec::new();
    names::check(level, &mut found);
    sense::check(level, &mut found);
    let difficulties = Catalog::built_in().difficulties.values();
    let difficulties: Vec<_> = difficulties.map(|odds| &**odds).collect();
    found.extend(census::mistakes(level, &difficulties));
    found
}
