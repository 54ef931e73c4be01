//! The content under `levels/`, which is built into the binary.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Elite, EnemyKind, HeroKind, Item, Level, Odds, Table, read_trusted};

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// The definitions that every level can use.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Catalog {
    /// Kinds of enemy, bosses included.
    pub enemies: Table<EnemyKind>,
    /// Elite variants.
    pub elites: Table<Elite>,
    /// Items.
    pub items: Table<Item>,
    /// Heroes.
    pub heroes: Table<HeroKind>,
    /// What each difficulty changes.
    pub difficulties: Table<Odds>,
}

impl Catalog {
    /// The files of `levels/catalog/` and `levels/bosses/`, read on first use.
    pub fn built_in() -> &'static Self {
        static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
            let mut catalog = Catalog::default();
            for (name, text) in built_in_files("catalog").chain(built_in_files("bosses")) {
                let added = catalog.add(text);
                added.unwrap_or_else(|error| panic!("the built-in {name} is broken: {error}"));
            }
            catalog
        });
        &CATALOG
    }

    fn add(&mut self, text: &str) -> Result<(), toml::de::Error> {
        let Self {
            enemies,
            elites,
            items,
            heroes,
            difficulties,
        } = read_trusted(text, self)?;
        self.enemies.extend(enemies);
        self.elites.extend(elites);
        self.items.extend(items);
        self.heroes.extend(heroes);
        self.difficulties.extend(difficulties);
        Ok(())
    }
}

/// The name, without `.toml`, and the text of each file in a folder of `levels/`, by name.
pub fn built_in_files(folder: &str) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
    let files = LEVELS.get_dir(folder).into_iter().flat_map(Dir::files);
    files.filter_map(|file| {
        let name = file.path().file_name()?.to_str()?.strip_suffix(".toml")?;
        Some((name, file.contents_utf8()?))
    })
}

impl Level {
    /// A level of `levels/`, by its path from there without `.toml`, such as `drills/orbit`.
    pub fn built_in(path: &str) -> Option<Self> {
        let text = LEVELS.get_file(format!("{path}.toml"))?.contents_utf8()?;
        let level = read_trusted(text, Catalog::built_in());
        Some(level.unwrap_or_else(|error| panic!("the built-in {path} is broken: {error}")))
    }
}
