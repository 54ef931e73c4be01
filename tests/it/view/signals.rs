//! What the picture and the HUD tell the player.

use glam::Vec2;
use ironfan::sim::{Aim, Buttons, Command};
use ironfan::view::{Cue, Depth, Look, Overlay, symbols};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;

use super::{ASCII, Watched, pixels, walking};

fn pressing(buttons: Buttons) -> Command {
    Command {
        buttons,
        aim: Some(Aim::degrees(0.0)),
        ..Command::default()
    }
}

fn gun(attack: &str, look: Look) -> Watched {
    let level = format!(
        "hero.at = [60.5, 21]\nspawn = [{{ enemy = 'gun', at = [20.5, 20.5], facing = 0 }}]\n\
         enemies.gun.attack = {{ {attack} }}"
    );
    Watched::level(&level, look)
}

#[test]
fn a_plain_shot_is_two_by_two_and_a_heavy_one_is_a_hollow_three_by_three() {
    for (heavy, shape) in [
        (false, [".....", "..##.", "..##.", "....."]),
        (true, [".###.", ".#.#.", ".###.", "....."]),
    ] {
        let mut game = gun(&format!("kind = 'front', heavy = {heavy}"), Look::default());
        while game.world().shots.threats().all(|shot| shot.at.x < 30.6) {
            game.wait(1);
        }
        let picture = pixels(&game.frame(80, 24));
        let mark = |&colour| {
            if super::luminance(colour) > 0.4 {
                '#'
            } else {
                '.'
            }
        };
        let rows: Vec<String> = picture[19..23]
            .iter()
            .map(|row| row[28..33].iter().map(mark).collect())
            .collect();
        assert_eq!(rows, shape);
    }
}

#[test]
fn without_colour_shots_and_the_hero_are_bold_letters() {
    for (heavy, letter) in [(false, "o"), (true, "O")] {
        let look = Look {
            depth: Depth::None,
            ..Look::default()
        };
        let mut game = gun(&format!("kind = 'front', heavy = {heavy}"), look);
        let x = game.wait(180).world().shots.threats().next().unwrap().at.x as u16;
        let frame = game.frame(80, 24);
        for (cell, letter) in [(&frame[(x, 11)], letter), (&frame[(60, 11)], "@")] {
            assert_eq!(
                (cell.symbol(), cell.modifier.contains(Modifier::BOLD)),
                (letter, true)
            );
        }
    }
}

#[test]
fn a_warning_is_drawn_up_to_a_wall_and_not_beyond() {
    let row = format!("{}##{}\n", ".".repeat(30), ".".repeat(48));
    for attack in ["kind = 'laser'", "kind = 'sector', reach = 20"] {
        let level = format!(
            "map = '''\n{}'''\nhero.at = [70, 40]\nspawn = [{{ enemy = 'gun', at = [20, 21], facing = 0 }}]\n\
             enemies.gun.attack = {{ {attack} }}",
            row.repeat(22)
        );
        let mut game = Watched::level(&level, ASCII);
        let text = game.wait(110).text();
        let row = text.lines().nth(11).unwrap();
        assert!(
            row[24..30].chars().all(|letter| ":;!".contains(letter)),
            "{text}"
        );
        assert!(
            row[30..].chars().all(|letter| "#. ".contains(letter)),
            "{text}"
        );
    }
}

#[test]
fn the_swing_is_drawn_where_it_strikes() {
    let mut game = Watched::level("hero.at = [40, 21]", ASCII);
    game.step(pressing(Buttons {
        swing: true,
        ..Buttons::default()
    }));
    assert_eq!(
        [44, 47, 49, 36]
            .map(|x| game.letter_at(x, 21))
            .concat()
            .replace('.', " "),
        "/*  "
    );
}

#[test]
fn a_hostile_shot_shows_through_a_sign() {
    let level = "hero.at = [40, 10]\nsign = [{ at = [40, 4], text = 'All is well in this land' }]\n\
                 spawn = [{ enemy = 'gun', at = [10, 41], facing = 0 }]\nenemies.gun.attack = { kind = 'front', every = 4 }";
    let mut game = Watched::level(level, ASCII);
    assert!(
        game.text()
            .lines()
            .nth(21)
            .unwrap()
            .contains("All is well in this land")
    );
    assert_eq!(game.wait(240 + 152).letter_at(40, 41), "o");
}

#[test]
fn signs_and_hints_name_the_players_keys() {
    let mut game = Watched::level(
        "sign = [{ at = [40, 14], text = 'Press {swing} now' }]",
        ASCII,
    );
    for key in ["J", "F7"] {
        game.view
            .name_keys(move |text| text.replace("{swing}", key));
        let text = game.text();
        assert!(
            text.contains(&format!("Press {key} now")) && text.contains(&format!(" {key} fan")),
            "{text}"
        );
    }
}

#[test]
fn a_ware_shows_its_price_and_up_close_what_it_does() {
    let level = "hero = { at = [30, 20], coins = 9 }\nprize = [{ at = [40, 20], item = 'x', stand = 'shop' }]\n\
                 items.x = { name = 'Lucky bell', kind = 'charm', price = 8, boosts = [{ stat = 'speed', by = 0.25 }] }";
    let mut game = Watched::level(level, ASCII);
    assert!(game.text().contains("$8") && !game.text().contains("Lucky bell"));
    (0..15).for_each(|_| game.step(walking(Vec2::X)));
    for words in ["Lucky bell (charm)", "25%", "use: pay 8 coins"] {
        assert!(game.text().contains(words), "{}", game.text());
    }
}

#[test]
fn the_top_row_says_how_things_stand() {
    let level = "name = 'Test'\ngoal = { kind = 'survive', seconds = 75 }\n\
                 hero = { hp = 4, gale = 20, coins = 46, lives = 2 }";
    let mut game = Watched::level(level, ASCII);
    game.run.world_mut().hero.hp = 3;
    game.run.world_mut().hero.tally.score = 1_012_480;
    let text = game.wait(120).text();
    let words: Vec<_> = text.lines().next().unwrap().split_whitespace().collect();
    assert_eq!(
        words.join(" "),
        "hp ###- lives 2 gale ====---- Test survive 1:13 $46 1,012,480"
    );
}

#[test]
fn a_refusal_is_explained_for_a_while_on_any_screen() {
    let mut game = Watched::level("", ASCII);
    game.step(pressing(Buttons {
        gale: true,
        ..Buttons::default()
    }));
    for height in [22, 24] {
        assert!(symbols(&game.frame(80, height)).contains("Turn more shots"));
    }
    while game.view.is_animating() {
        game.view.observe(game.run.world());
    }
    assert!(!game.text().contains("Turn more shots"));
}

#[test]
fn a_boss_has_an_entrance_a_bar_and_titles_for_its_phases() {
    let level = "spawn = [{ enemy = 'oni', at = [40, 10] }]\n[enemies.oni]\nname = 'Red Oni'\nhp = 100\n\
                 phases = [{ patterns = [{}] }, { name = 'Fury', at = 0.5, patterns = [{}] }]";
    let mut game = Watched::level(level, ASCII);
    assert!(game.text().contains("RED ONI"));
    game.wait(200).run.world_mut().enemies[0].hp = 25.0;
    let text = game.wait(2).text();
    let rows: Vec<_> = text.lines().collect();
    assert!(
        rows[0].contains("Red Oni") && text.contains("Fury"),
        "{text}"
    );
    assert_eq!(rows[1].matches('=').count(), 15, "a quarter of 60");
}

#[test]
fn the_pointer_shows_the_way_until_it_is_in_view() {
    let mut game = Watched::level(
        "size = [300, 44]\nhero.at = [100, 22]\nexit = [170, 22]",
        ASCII,
    );
    assert!(game.text().contains("exit >"));
    (0..100).for_each(|_| game.step(walking(Vec2::X)));
    assert!(!game.text().contains("exit") && game.text().contains("|^^^|"));
}

#[test]
fn the_map_has_only_what_has_been_seen() {
    let level = "size = [300, 44]\nhero.at = [20, 22]\nprize = [{ at = [90, 10], item = 'heart', stand = 'shop' }]";
    let mut game = Watched::level(level, ASCII);
    let has_shop = |game: &mut Watched| {
        let mut map = Buffer::empty(Rect::new(0, 0, 80, 24));
        game.view.draw_map(game.run.world(), map.area, &mut map);
        symbols(&map).matches('$').count() == 2
    };
    assert!(!has_shop(&mut game));
    (0..300).for_each(|_| game.step(walking(Vec2::X)));
    assert!(has_shop(&mut game), "on the map and in its legend");
}

#[test]
fn each_overlay_of_the_lab_shows_its_rule() {
    let level = "hero.at = [70.5, 41]\nzone = [{ enemy = 'post', at = [22.5, 21], count = 0 }]\n\
                 spawn = [{ enemy = 'post', at = [60.5, 11], facing = 0 }]\n\
                 [enemies.post]\nradius = 4\nsprite.ascii = 'P'\nattack = { kind = 'sector', reach = 12 }\n\
                 move = { kind = 'path', points = [[60.5, 21], [50.5, 31]] }";
    for (overlay, marks) in [
        (
            Overlay::Zones,
            &[(32, 21, "s"), (37, 21, "r"), (42, 21, "l")][..],
        ),
        (Overlay::Waypoints, &[(60, 21, "x"), (50, 31, "x")]),
        (Overlay::Sectors, &[(71, 11, "/")]),
        (Overlay::Hitboxes, &[(64, 11, "+"), (56, 11, "+")]),
        (Overlay::States, &[(57, 18, "i"), (58, 18, "d")]),
        (Overlay::Pools, &[(13, 0, "0"), (14, 0, "/")]),
    ] {
        let mut game = Watched::level(level, ASCII);
        for &(x, y, letter) in marks {
            game.view.overlays[overlay] = false;
            assert_ne!(game.letter_at(x, y), letter);
            game.view.overlays[overlay] = true;
            assert_eq!(game.letter_at(x, y), letter, "{overlay}\n{}", game.text());
        }
    }
}

#[test]
fn a_turned_shot_is_heard_once() {
    let mut game = gun("kind = 'orbit', every = 5", ASCII);
    while game.world().shots.threats().all(|shot| shot.at.x < 55.0) {
        game.wait(1);
    }
    assert_eq!(game.view.take_cue(), Some(Cue::Volley));
    let swing = pressing(Buttons {
        swing: true,
        ..Buttons::default()
    });
    game.step(Command { aim: None, ..swing });
    let heard: Vec<_> = std::iter::from_fn(|| game.view.take_cue()).collect();
    assert_eq!(heard, [Cue::Swing, Cue::Turn]);
}
