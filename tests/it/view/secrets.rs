//! What lies behind a cracked wall.

use ironfan::geom::{Router, Tile};
use ironfan::view::{Overlay, symbols};

use super::{ASCII, Watched, swinging};

/// The hero faces a cracked wall, and beyond it is a hollow with a pool and a ware.
fn hollow(more: &str) -> Watched {
    let solid = "#".repeat(80) + "\n";
    let row = ".".repeat(40) + "%%" + &".".repeat(12) + "~~~~" + &"#".repeat(22) + "\n";
    let map = solid.repeat(6) + &row.repeat(10) + &solid.repeat(6);
    let level = format!(
        "map = '''\n{map}'''\nhero.at = [37, 22]\n\
         prize = [{{ at = [48, 22], item = 'heart', stand = 'shop' }}]\n{more}"
    );
    Watched::level(&level, ASCII)
}

#[test]
fn a_secret_room_is_wall_on_the_screen_and_the_map_until_it_is_broken_into() {
    let mut game = hollow("sign = [{ at = [50, 14], text = 'Found', radius = 30 }]");
    for picture in [game.text(), game.map(80, 24)] {
        assert!(!picture.contains(['~', '$', '+', '?']), "{picture}");
        assert!(
            picture.contains('%') && !picture.contains("Found"),
            "{picture}"
        );
    }
    assert!((42..58).all(|x| game.letter_at(x, 22) == "#"));
    game.step(swinging());
    for picture in [game.wait(30).text(), game.map(80, 24)] {
        assert!(picture.contains('~') && picture.contains('$'), "{picture}");
    }
}

#[test]
fn a_hollow_with_an_enemy_or_the_exit_in_it_is_no_secret() {
    for site in [
        "exit = [50, 28]",
        "spawn = [{ enemy = 'lantern', at = [50, 28] }]",
    ] {
        assert!(hollow(site).text().contains('~'), "{site}");
    }
}

#[test]
fn an_overlay_of_the_lab_shows_secret_rooms() {
    let mut game = hollow("");
    for is_on in [false, true, false] {
        game.view.overlays[Overlay::Zones] = is_on;
        assert_eq!(game.text().contains('~'), is_on);
    }
}

#[test]
fn every_cracked_wall_of_the_mountain_has_only_wall_or_wood_behind_it() {
    let mut hidden = 0;
    for floor in 1..=12 {
        let mut game = Watched::drill(ironfan::floor::mountain(5, floor).unwrap(), ASCII);
        let (world, mut router) = (game.world().clone(), Router::default());
        let tiles = &world.tiles;
        let cracks = tiles.cells().filter(|&at| tiles.get(at) == Tile::Cracked);
        let mut doorsteps = cracks.filter_map(|crack| tiles.settle(crack.as_vec2()));
        let mut is_reached = |at| router.connects(tiles, at, world.hero.at);
        let Some(doorstep) = doorsteps.find(|&at| is_reached(at)) else {
            continue;
        };
        game.run.world_mut().hero.at = doorstep;
        let frame = game.wait(1).frame(151, 100);
        for loot in world.loot.iter().filter(|loot| !is_reached(loot.at)) {
            let is_there = |&cell: &_| game.view.world_at(cell).distance(loot.at) < 1.5;
            let cell = frame.area.positions().find(is_there).unwrap();
            assert!("#T".contains(frame[cell].symbol()), "{}", symbols(&frame));
            hidden += 1;
        }
    }
    assert!(hidden > 0);
}
