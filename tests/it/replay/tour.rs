//! Snapshots that between them hold every saved type, as a version of the game wrote them.
//!
//! They guard the rules for changing a saved type, which `docs/formats.md` gives.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::sync::Arc;

use ironfan::bot::{Bot, Skill};
use ironfan::content::{Catalog, Level};
use ironfan::replay::{FORMAT, LARGEST_BLOCK, snapshot};
use ironfan::run::{Outcome, Run, Setup};
use serde_json::Value;

use super::forgery::{save_of, value_of};
use crate::store::fixtures::{HINT, fixture};

/// The places of saved fields that the game has since dropped on purpose.
const DROPPED: [&str; 0] = [];

/// The snapshots of a format's tour. The first holds the whole catalog, and no play.
pub fn tour(format: u8) -> Vec<Value> {
    let packed = fs::read(fixture(format!("format-{format}.tour"))).unwrap();
    rmp_serde::from_slice(&zstd::bulk::decompress(&packed, LARGEST_BLOCK).unwrap()).unwrap()
}

/// One plain value for each kind of place in a game: by the place, with `*` for every index and
/// with any word that it holds, its JSON pointer.
pub fn places(game: &Value) -> BTreeMap<String, String> {
    fn visit(value: &Value, place: String, pointer: String, found: &mut BTreeMap<String, String>) {
        match value {
            Value::Array(list) => list.iter().enumerate().for_each(|(index, item)| {
                visit(
                    item,
                    format!("{place}/*"),
                    format!("{pointer}/{index}"),
                    found,
                );
            }),
            Value::Object(table) => table.iter().for_each(|(key, item)| {
                visit(
                    item,
                    format!("{place}/{key}"),
                    format!("{pointer}/{key}"),
                    found,
                );
            }),
            Value::Null => {}
            Value::String(word) => _ = found.insert(format!("{place}={word}"), pointer),
            _ => _ = found.entry(place).or_insert(pointer),
        }
    }
    let mut found = BTreeMap::new();
    visit(game, String::new(), String::new(), &mut found);
    found
}

#[test]
fn every_type_that_an_earlier_version_saved_still_opens_and_loses_no_field() {
    for old in (1..=FORMAT).flat_map(tour) {
        let new = places(&value_of(&snapshot::unpack(&save_of(&old)).expect(HINT)));
        for place in places(&old).keys() {
            let is_dropped = DROPPED.iter().any(|dropped| place.starts_with(dropped));
            assert!(new.contains_key(place) || is_dropped, "{place}: {HINT}");
        }
    }
}

#[test]
#[ignore = "rewrites a file under tests/fixtures"]
fn make_the_fixtures() {
    let Catalog {
        enemies, elites, ..
    } = Catalog::built_in().clone();
    let catalog = Level {
        enemies,
        elites,
        ..Level::default()
    };
    let mut tour = vec![value_of(&Run::new(Setup::of_level(catalog, 0)).unwrap())];

    let level = ironfan::check::load(include_str!("tour.toml")).unwrap();
    let mut seen = BTreeSet::new();
    for seed in 0..4 {
        let mut run = Run::new(Setup::of_level(level.clone(), seed)).unwrap();
        // Without the built-in items, a snapshot is a tenth of the size.
        let items = &mut Arc::make_mut(&mut run.world_mut().level).items;
        items.truncate(level.items.len());
        let mut bot = Bot::new(Skill::Novice, seed);
        while run.outcome() == Outcome::Playing && run.ticks() < 1800 {
            let (mut command, tick) = (bot.command(run.world()), run.ticks());
            command.buttons.fire = tick % 90 < 20;
            command.buttons.dash |= tick % 200 == 100;
            if tick < seed * 120 {
                command = Default::default();
            }
            run.step(command);
            let (game, known) = (value_of(&run), seen.len());
            seen.extend(places(&game).into_keys());
            tour.extend((seen.len() > known).then_some(game));
        }
    }
    println!("{} snapshots hold {seen:#?}", tour.len());
    let packed = zstd::bulk::compress(&rmp_serde::to_vec(&tour).unwrap(), 19).unwrap();
    fs::write(fixture(format!("format-{FORMAT}.tour")), packed).unwrap();
}
