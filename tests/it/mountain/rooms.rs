//! Each authored room keeps the rules that the generator relies on.

use std::collections::BTreeSet;

use glam::Vec2;
use ironfan::content::{Blueprint, Level, Purpose, drawn_rows, drawn_tiles};
use ironfan::geom::{Router, Tile};
use ironfan::sim::Command;
use strum::IntoEnumIterator;

use super::begin;

fn rooms() -> impl Iterator<Item = (String, Purpose, Blueprint)> {
    Purpose::iter().flat_map(|purpose| {
        let files = purpose.rooms().into_iter();
        files.map(move |file| (format!("{purpose}/{}", file.name), purpose, file.read()))
    })
}

/// Each character of a room that is no tile, and where it is.
fn marks(room: &Blueprint) -> Vec<(char, Vec2)> {
    let symbols = drawn_rows(&room.map).enumerate().flat_map(|(y, row)| {
        let at = move |x| Vec2::new(x as f32 + 0.5, y as f32 * 2.0 + 1.0);
        row.chars().enumerate().map(move |(x, it)| (it, at(x)))
    });
    let marks = symbols.filter(|&(it, _)| Tile::from_symbol(it).is_none());
    marks.collect()
}

#[test]
fn forty_different_rooms_hold_fights() {
    let fights = rooms().filter(|(_, it, _)| matches!(it, Purpose::Sealed | Purpose::Zone));
    let maps: BTreeSet<String> = fights.map(|(.., room)| room.map).collect();
    assert!(maps.len() >= 40, "{}", maps.len());
}

#[test]
fn a_room_has_a_middle_between_characters_and_fits_the_screen_if_it_shuts() {
    for (name, purpose, room) in rooms() {
        let size = drawn_tiles(&room.map).size();
        assert!(size.x % 2 == 0, "{name} needs an even number of columns");
        assert!(size.y % 4 == 0, "{name} needs an even number of rows");
        let fits = size.x <= 76 && size.y <= 40;
        assert!(fits || !purpose.is_walled(), "{name} is {size}");
    }
}

#[test]
fn every_door_and_mark_can_be_walked_to_from_the_centre() {
    for (name, _, room) in rooms() {
        let tiles = drawn_tiles(&room.map);
        let (centre, half) = (tiles.area().centre(), tiles.area().size() / 2.0);
        let doors = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| {
            [-3.0, 0.0, 3.0].map(|aside| centre + way * (half - 1.0) + way.perp() * aside)
        });
        let marks = marks(&room).into_iter().map(|(_, at)| at);
        let mut router = Router::default();
        for at in marks.chain(doors.into_iter().flatten()).chain([centre]) {
            let is_reached = tiles.fits(at) && router.connects(&tiles, at, centre);
            assert!(is_reached, "{name} is blocked at {at}");
        }
    }
}

#[test]
fn every_mark_that_is_drawn_is_used_and_every_mark_that_is_used_is_drawn() {
    for (name, purpose, room) in rooms() {
        let drawn: BTreeSet<char> = marks(&room).into_iter().map(|(mark, _)| mark).collect();
        let in_waves = room.waves.iter().flat_map(|wave| wave.keys());
        let used: BTreeSet<char> = in_waves.chain(room.prizes.keys()).copied().collect();
        assert_eq!(drawn, used, "{name}");
        let waves = if purpose == Purpose::Sealed { 3 } else { 0 };
        assert_eq!(room.waves.len(), waves, "waves of {name}");
    }
}

#[test]
fn a_sealed_room_has_safe_ground_for_a_choice_of_two_rewards() {
    for (name, _, room) in rooms().filter(|(_, it, _)| *it == Purpose::Sealed) {
        let tiles = drawn_tiles(&room.map);
        for at in [-6.0, 0.0, 6.0].map(|x| tiles.area().centre() + Vec2::X * x) {
            let is_safe = tiles.fits(at) && tiles.under(at) != Tile::Hazard;
            assert!(is_safe, "{name} at {at}");
        }
    }
}

#[test]
fn a_room_shuts_on_a_hero_by_its_wall_but_not_on_one_in_its_doorway() {
    let shuts_at = |at: [u32; 2]| {
        let (wall, hall) = ("#".repeat(44), format!("##{}##\n", ".".repeat(40)));
        let doorway = ".".repeat(42) + "##\n";
        let map = [&wall, "\n", &hall.repeat(8), &doorway.repeat(2), &wall].concat();
        let text = format!(
            "map = '''\n{map}'''\nhero.at = {at:?}\n[[room]]\nat = [22, 12]\nsize = [40, 20]\n\
             wave = [{{ spawn = [{{ enemy = 'lantern', at = [36, 12] }}] }}]"
        );
        let mut run = begin(Level::parse(&text).unwrap());
        run.step(Command::default());
        run.world().sealed_room().is_some()
    };
    assert!(shuts_at([20, 21]));
    assert!(!shuts_at([4, 20]));
}
