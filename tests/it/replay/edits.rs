//! A snapshot that was edited and given a true hash is refused, or else plays like any other.

use std::collections::BTreeMap;

use ironfan::replay::{Error, FORMAT, snapshot};
use ironfan::run::{Course, Difficulty, Run, Setup};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::forgery::{block, save_of, value_of};
use super::tour::{places, tour};
use super::{Recorded, SIEGE, game};
use crate::levels::robustness::{play_on, survive};

/// A save of the siege, as another version of the game, or an editor, might have written it.
fn edited_save(edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut game = value_of(&Recorded::of(game(SIEGE, 1), 200).end);
    edit(&mut game);
    save_of(&game)
}

/// Why a save is refused. It must never have more than 64 MB in use.
#[track_caller]
fn refusal(save: &[u8]) -> String {
    let mut outcome = Ok::<(), Error>(());
    let memory = allocation_counter::measure(|| outcome = snapshot::unpack(save).map(drop));
    assert!(memory.bytes_max < 64 << 20, "{}", memory.bytes_max);
    outcome.unwrap_err().to_string()
}

#[test]
fn a_number_that_no_level_or_play_could_give_is_refused_and_named() {
    let ring = "/world/level/enemies/ringer/attack/0";
    let edits = [
        ("/world/level/size", json!([1e6, 1e6]), "the limit is 4096"),
        ("/world/level/size", json!([-5.0, 10.0]), "the map is -5"),
        ("/world/level/tempo", json!(1e20), "`tempo` must be at most"),
        (&format!("{ring}/count"), json!(1e9 as u32), "makes up to"),
        (&format!("{ring}/every"), json!(0.0), "attack[0].every"),
        (
            "/world/level/spawn/0/count",
            json!(1e9 as u32),
            "limit is 10000",
        ),
        (
            "/setup/course/levels/0/size",
            json!([1e6, 9.0]),
            "the limit is 4096",
        ),
        (
            "/world/pack/0/item/reach",
            json!(1e20),
            "`reach` must be at most",
        ),
        (
            "/world/hero_kind/speed",
            json!(1e10),
            "`speed` must be at most",
        ),
        ("/world/rules/odds/tempo", json!(1e9), "`tempo` or `pace`"),
        ("/world/enemies/0/kind", json!(4000), "its level lacks"),
        ("/world/explored/size", json!([0, 0]), "its level lacks"),
        ("/world/enemies/0/radius", json!(1e20), "play cannot give"),
        ("/world/hero/gale", json!(f64::MAX), "play cannot give"),
        ("/world/tick", json!(u64::MAX), "play cannot give"),
        ("/ticks", json!(u64::MAX), "out of range"),
    ];
    let siege = value_of(&Recorded::of(game(SIEGE, 1), 200).end);
    for (place, value, words) in edits {
        let mut game = siege.clone();
        *game.pointer_mut(place).expect(place) = value;
        let said = refusal(&save_of(&game));
        assert!(said.contains(words), "{place}: {said}");
    }
}

#[test]
fn a_crowd_that_its_level_could_not_bring_is_refused() {
    let save = edited_save(|game| {
        game["world"]["level"]["enemies"]["ringer"]["attack"][0]["count"] = json!(50_000);
        game["world"]["enemies"] = json!(vec![json!({}); 1000]);
    });
    let said = refusal(&save);
    assert!(said.contains("those on the floor come to"), "{said}");
}

#[test]
fn a_few_bytes_cannot_ask_for_millions_of_enemies() {
    let empty_tables = |count: u32| {
        [
            &[0xdd][..],
            &count.to_be_bytes(),
            &vec![0x80; count as usize],
        ]
        .concat()
    };
    let lists = [
        (empty_tables(200_001), "200000 members of one list"),
        (
            [vec![0x96], empty_tables(190_000).repeat(6)].concat(),
            "1000000 tables and lists",
        ),
    ];
    for (enemies, limit) in lists {
        let payload = [&b"\x81\xa5world\x81\xa7enemies"[..], &enemies].concat();
        let said = refusal(&block(b'S', &payload, payload.len()));
        assert!(said.contains(limit), "{said}");
    }
}

#[test]
fn a_save_opens_after_fields_have_been_added_and_dropped() {
    let unedited = snapshot::unpack(&edited_save(|_| {})).unwrap();
    let save = edited_save(|game| {
        for (place, added_since) in [("/world/hero", "bombs"), ("/world/enemies/0", "flinch")] {
            let fields = game.pointer_mut(place).unwrap().as_object_mut().unwrap();
            assert_eq!(fields.remove(added_since), Some(json!(0)));
            fields.insert("dropped_since".into(), json!([1, "two"]));
        }
    });
    assert_eq!(
        snapshot::unpack(&save).unwrap().checksum(),
        unedited.checksum()
    );
}

#[test]
fn the_fastest_stages_of_the_arcade_are_not_taken_for_edits() {
    let arcade = Setup::new(Course::Arcade, 1);
    for stage in 1000..1010 {
        let setup = Setup {
            difficulty: Difficulty::Hard,
            ..Setup::of_level(arcade.floor(stage).unwrap(), 1)
        };
        snapshot::unpack(&snapshot::pack(&Run::new(setup).unwrap()).unwrap()).unwrap();
    }
}

/// The ends of what a snapshot can hold, and some numbers on the way there.
fn extremes(like: &Value) -> Vec<Value> {
    let decimals = [9e29, -9e29, 1e12, 1e9, -1e9, 1e-40, 0.0].map(Value::from);
    let wholes = [
        u32::MAX.into(),
        i32::MAX.into(),
        i32::MIN.into(),
        1_000_000_000,
        0_i64,
    ];
    match like {
        Value::Number(number) if number.is_f64() => decimals.into(),
        Value::Number(_) => wholes
            .map(Value::from)
            .into_iter()
            .chain([u64::MAX.into()])
            .collect(),
        _ => Vec::new(),
    }
}

/// Whether a game is accepted. If so, it must play for a second with no panic and no hang.
fn is_played(game: Value, seed: u64, edit: &str) -> bool {
    let case = move || snapshot::unpack(&save_of(&game)).map(|run| play_on(run, seed, 60, |_| {}));
    survive(seed, edit.as_bytes(), case).is_ok()
}

/// Sets each number of the tour in turn to each extreme. Only every `stride`-th edit is tried.
fn edit_one_number(stride: usize) {
    let tour = tour(FORMAT);
    let mut numbers = BTreeMap::new();
    for game in &tour[1..] {
        for (place, pointer) in places(game) {
            numbers.entry(place).or_insert((game, pointer));
        }
    }
    let edits = numbers.values().flat_map(|(game, pointer)| {
        let extremes = extremes(game.pointer(pointer).unwrap()).into_iter();
        extremes.map(move |extreme| (*game, pointer, extreme))
    });
    let (mut tried, mut played) = (0, 0);
    for (seed, (game, pointer, extreme)) in (0..).zip(edits).step_by(stride) {
        let (edit, mut game) = (format!("{pointer} = {extreme}"), game.clone());
        *game.pointer_mut(pointer).unwrap() = extreme;
        played += u32::from(is_played(game, seed, &edit));
        tried += 1;
    }
    println!("of {tried} edits, {played} were accepted and played");
    assert!(played > tried / 10 && played < tried);
}

/// Sets one after another of the decimals of what moves to an extreme, and keeps each edit that is
/// accepted. Together they could give a `nan` where no one of them does.
fn edit_many_numbers(games: u64) {
    let tour = tour(FORMAT);
    for seed in 0..games {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut game = tour[1..].choose(&mut dice).unwrap().clone();
        let parts = [
            "/hero",
            "/enemies",
            "/arrivals",
            "/shots",
            "/shells",
            "/loot",
        ];
        let part = format!("/world{}", parts.choose(&mut dice).unwrap());
        let mut edits = String::new();
        for pointer in places(game.pointer(&part).unwrap()).into_values() {
            let (pointer, mut edited) = (format!("{part}{pointer}"), game.clone());
            let number = edited.pointer_mut(&pointer).unwrap();
            if number.is_f64() && dice.random() {
                *number = extremes(number).choose(&mut dice).unwrap().clone();
                let edit = format!("{pointer} = {number}\n");
                if snapshot::unpack(&save_of(&edited)).is_ok() {
                    (game, edits) = (edited, edits + &edit);
                }
            }
        }
        assert!(is_played(game, seed, &edits));
    }
}

#[test]
fn a_sample_of_extreme_numbers_are_each_refused_or_harmless() {
    edit_one_number(83);
    edit_many_numbers(6);
}

#[test]
#[ignore = "takes two minutes"]
fn every_extreme_number_is_refused_or_harmless() {
    edit_many_numbers(600);
    edit_one_number(1);
}
