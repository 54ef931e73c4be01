//! From the text of a level file to a [`Level`].

use super::{Catalog, Level, inherit};

impl Level {
    /// Reads the text of a level file.
    pub fn parse(text: &str) -> Result<Self, toml::de::Error> {
        let mut file: toml::Table = text.parse()?;
        inherit::expand(&mut file, Catalog::built_in());
        file.try_into()
    }
}
