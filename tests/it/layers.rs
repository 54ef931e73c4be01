//! The architecture, as `docs/architecture.md` gives it, holds in the source.

use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The layers in the table of the architecture page, from the top down.
fn layers() -> Vec<String> {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let names = page
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split_once("/`"));
    names.map(|(name, _)| name.to_owned()).collect()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
}

/// Each source file under a path, with its code: no comments, and no tests.
fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    if path.is_dir() {
        return entries(path).flat_map(|entry| sources(&entry)).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text.lines().take_while(|line| *line != "mod tests {");
    let code: Vec<&str> = code
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect();
    vec![(path.to_owned(), code.join("\n"))]
}

/// The places in some layers where any of some words stands.
fn mentions(layers: &[String], words: &[impl AsRef<str>]) -> Vec<String> {
    let mut found = Vec::new();
    for (path, code) in layers
        .iter()
        .flat_map(|layer| sources(&Path::new(ROOT).join("src").join(layer)))
    {
        let used = words
            .iter()
            .map(AsRef::as_ref)
            .filter(|word| code.contains(word));
        found.extend(used.map(|word| format!("{word} in {}", path.display())));
    }
    found
}

fn layers_from(top: &str) -> Vec<String> {
    layers()
        .into_iter()
        .skip_while(|layer| layer != top)
        .collect()
}

#[test]
fn the_page_lists_every_layer() {
    let folders = entries(&Path::new(ROOT).join("src")).filter(|path| path.is_dir());
    let mut folders: Vec<_> = folders
        .map(|path| path.file_name().unwrap().to_owned())
        .collect();
    let mut listed = layers();
    folders.sort();
    listed.sort();
    assert_eq!(
        folders,
        listed.iter().map(String::as_str).collect::<Vec<_>>()
    );
}

#[test]
fn imports_point_down_only() {
    let layers = layers();
    for (index, layer) in layers.iter().enumerate() {
        // A grouped import could hide a layer's name from this search, so there are none.
        let upward = [
            format!("crate::{layer}"),
            format!("super::super::{layer}"),
            "crate::{".into(),
        ];
        assert_eq!(mentions(&layers[index + 1..], &upward), [""; 0]);
    }
}

#[test]
fn only_the_top_two_layers_touch_clocks_files_sockets_or_the_environment() {
    let words = [
        "std::fs",
        "std::net",
        "std::env",
        "std::process",
        "Instant::",
        "SystemTime",
        "SysRng",
    ];
    assert_eq!(mentions(&layers_from("wire"), &words), [""; 0]);
}

#[test]
fn nothing_that_decides_a_game_depends_on_the_platform() {
    let words = [
        "HashMap",
        "HashSet",
        "StdRng",
        "SmallRng",
        ".sin()",
        ".cos()",
        ".tan()",
        ".sin_cos()",
        ".atan2(",
        ".asin()",
        ".acos()",
        ".hypot(",
        ".powf(",
        ".powi(",
        ".exp()",
        ".ln()",
    ];
    assert_eq!(mentions(&layers_from("bot"), &words), [""; 0]);
}
