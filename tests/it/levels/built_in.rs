//! The files under `levels/` skip the checks when the game starts, so they get them here.

use std::fs;
use std::path::{Path, PathBuf};

use ironfan::check;
use ironfan::content::{Catalog, Level, Shape, Source, Table, built_in_files};

/// The folders of `levels/` whose files are not levels.
const NOT_LEVELS: [&str; 5] = ["art", "bosses", "catalog", "regions", "rooms"];

fn level_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let paths = paths.filter(|path| !NOT_LEVELS.iter().any(|name| path.ends_with(name)));
    let inside = |path: PathBuf| match path.is_dir() {
        true => level_files(&path),
        false => vec![path],
    };
    paths.flat_map(inside).collect()
}

#[test]
fn every_built_in_level_passes_the_checks_and_reads_the_same_without_them() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels");
    let files = level_files(&root);
    assert!(!files.is_empty());
    for path in files {
        let name = path.strip_prefix(&root).unwrap().with_extension("");
        let name = name.to_str().unwrap().replace('\\', "/");
        let checked = check::load(fs::read(&path).unwrap());
        let checked = checked.unwrap_or_else(|report| panic!("\n{}", report.in_file(&name)));
        assert_eq!(Level::built_in(&name), Some(checked), "{name}");
    }
}

#[test]
fn every_file_of_the_catalog_passes_the_checks_and_reads_the_same_without_them() {
    fn assert_within<T: PartialEq + std::fmt::Debug>(part: &Table<T>, whole: &Table<T>) {
        for (id, definition) in part {
            assert_eq!(Some(definition), whole.get(id), "{id}");
        }
    }
    let (whole, shape) = (Catalog::built_in(), Shape::of::<Catalog>());
    for (name, text) in built_in_files("catalog").chain(built_in_files("bosses")) {
        let part = Source::parse(text.as_bytes()).and_then(|it| it.read_strictly(&shape, whole));
        let part: Catalog = part.unwrap_or_else(|report| panic!("\n{}", report.in_file(name)));
        assert_within(&part.enemies, &whole.enemies);
        assert_within(&part.elites, &whole.elites);
        assert_within(&part.items, &whole.items);
        assert_within(&part.heroes, &whole.heroes);
    }
}

#[test]
fn the_catalog_has_no_mistake_of_meaning() {
    let catalog = Catalog::built_in().clone();
    let level = Level {
        enemies: catalog.enemies,
        elites: catalog.elites,
        items: catalog.items,
        ..Level::default()
    };
    assert_eq!(check::mistakes(&level), []);
}
