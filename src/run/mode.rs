//! The kinds of game by name, and the seed of a day.

use jiff::civil::Date;
use serde::Serialize;

use super::Course;

/// The kind of a game, without its levels.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display, strum::EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    /// The mountain.
    Run,
    /// The mountain of a day.
    Daily,
    /// The arcade.
    Arcade,
    /// Practice.
    Drill,
    /// Written levels.
    Level,
}

impl Mode {
    /// Its name as a heading.
    pub fn title(self) -> &'static str {
        match self {
            Self::Run => "Run",
            Self::Daily => "Daily",
            Self::Arcade => "Arcade",
            Self::Drill => "Drill",
            Self::Level => "Level",
        }
    }

    /// Whether its scores can be compared.
    pub fn has_tables(self) -> bool {
        matches!(self, Self::Run | Self::Daily | Self::Arcade)
    }
}

impl Course {
    /// Its kind.
    pub fn mode(&self) -> Mode {
        match self {
            Self::Mountain => Mode::Run,
            Self::Daily => Mode::Daily,
            Self::Arcade => Mode::Arcade,
            Self::Drill(_) => Mode::Drill,
            Self::Levels(_) => Mode::Level,
        }
    }
}

/// The seed of a day's run: the date's digits, as in 20270102.
pub fn daily_seed(date: Date) -> u64 {
    let [year, month, day] = [date.year(), date.month().into(), date.day().into()]
        .map(|part| u64::from(part.unsigned_abs()));
    year * 10_000 + month * 100 + day
}

/// The day that has a seed, if one has.
pub fn daily_date(seed: u64) -> Option<Date> {
    let year = i16::try_from(seed / 10_000).ok()?;
    Date::new(year, (seed / 100 % 100) as i8, (seed % 100) as i8).ok()
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn a_daily_seed_reads_as_its_date() {
        assert_eq!(daily_seed(date(2028, 2, 29)), 20_280_229);
        assert_eq!(daily_date(20_280_229), Some(date(2028, 2, 29)));
        assert_eq!(daily_date(20_270_229), None);
        assert_eq!(daily_date(u64::MAX), None);
    }
}
