//! What the picture tells the player.

use ironfan::sim::{Command, FanState};
use ironfan::view::{Cue, Depth, Look, Overlay};
use ratatui::style::{Color, Modifier};

use super::{ASCII, Watched, pixels, swinging};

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
    game.step(swinging());
    assert_eq!(
        [44, 47, 49, 36]
            .map(|x| game.letter_at(x, 21))
            .concat()
            .replace('.', " "),
        "/*  "
    );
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
    game.step(Command {
        aim: None,
        ..swinging()
    });
    let heard: Vec<_> = std::iter::from_fn(|| game.view.take_cue()).collect();
    assert_eq!(heard, [Cue::Swing, Cue::Turn]);
}

#[test]
fn a_hit_that_leaves_two_hearts_says_so_and_lights_the_corners() {
    let mut game = gun("kind = 'front', damage = 4, speed = 40, every = 9", ASCII);
    assert_eq!(game.letter_at(0, 0), " ");
    while game.world().hero.hp > 2 {
        game.wait(1);
    }
    assert!(game.wait(30).text().contains("Low health"));
    assert!(["!", ":"].contains(&&*game.wait(200).letter_at(0, 0)));
    assert_eq!(game.letter_at(40, 0).trim_matches('.').trim(), "");
}

#[test]
fn every_shot_shows_among_a_thousand_huge_warnings() {
    let level = "hero.at = [5, 40]\nspawn = [{ enemy = 'gun', at = [40, 21], facing = 0, count = 1000 }]\n\
                 enemies.gun.attack = [{ kind = 'sector', reach = 99 }, { kind = 'front', every = 1, heavy = true }]";
    let mut game = Watched::level(level, ASCII);
    let x = game.wait(110).world().shots.threats().next().unwrap().at.x as u16;
    assert_eq!(game.letter_at(x, 21), "O");
}

#[test]
fn on_a_slow_link_a_plain_shot_is_two_whole_cells() {
    let mut game = gun("kind = 'front', offset = 20", Look::default());
    game.view.strained = true;
    game.wait(150);
    for _ in 0..30 {
        let frame = game.wait(1).frame(80, 24);
        let amber = frame
            .content
            .iter()
            .filter(|cell| [cell.fg, cell.bg].contains(&Color::Indexed(214)));
        assert_eq!(amber.map(|cell| cell.symbol()).collect::<String>(), "  ");
    }
}

/// The bar under a hero who stands at [40.5, 21].
fn bar_underfoot(game: &mut Watched) -> String {
    (37..44).map(|x| game.letter_at(x, 24)).collect()
}

#[test]
fn after_a_miss_a_bar_fills_under_the_hero_and_lights_up_when_the_fan_is_back() {
    let mut game = Watched::level("hero.at = [40.5, 21]", ASCII);
    let ground = bar_underfoot(&mut game);
    game.step(swinging());
    while matches!(game.world().hero.fan, FanState::Striking(_)) {
        game.wait(1);
    }
    let mut bars = Vec::new();
    while game.world().hero.fan != FanState::Ready {
        bars.push(bar_underfoot(&mut game));
        game.wait(1);
    }
    bars.dedup();
    let filling = (0..=7).map(|full| "=".repeat(full) + &"-".repeat(7 - full));
    assert_eq!(bars, filling.collect::<Vec<_>>());
    assert_eq!(bar_underfoot(&mut game), "*******");
    assert_eq!(bar_underfoot(game.wait(15)), ground);
}

#[test]
fn the_hero_is_grey_while_the_fan_is_down() {
    let mut game = Watched::level("hero.at = [40.5, 21]", Look::default());
    let is_grey = |game: &mut Watched| {
        let picture = pixels(&game.frame(80, 24));
        let mut body = picture[17..23].iter().flat_map(|row| &row[38..43]);
        body.all(|colour| matches!(colour, Color::Indexed(232..)))
    };
    assert!(!is_grey(&mut game));
    game.step(swinging());
    assert!(is_grey(game.wait(20)));
    assert!(!is_grey(game.wait(60)));
}

#[test]
fn a_tired_arm_is_shown_said_and_heard_until_it_has_rested() {
    let mut game = Watched::level("hero.at = [40.5, 21]", ASCII);
    while !game.world().hero.is_tired() {
        game.step(swinging());
    }
    (0..300).for_each(|_| game.step(swinging()));
    assert!(game.text().contains("Arm tired"));
    assert!(std::iter::from_fn(|| game.view.take_cue()).any(|cue| cue == Cue::Refusal));
    while !matches!(game.world().hero.fan, FanState::Striking(_)) {
        game.step(swinging());
    }
    assert_eq!([44, 47].map(|x| game.letter_at(x, 21)).concat(), ".=");
    while game.world().hero.fan != FanState::Ready {
        game.wait(1);
    }
    assert_eq!(bar_underfoot(&mut game), "zzzzzzz");
    while game.world().hero.is_tired() {
        game.wait(1);
    }
    assert_eq!(bar_underfoot(&mut game), "*******");
    assert!(!game.wait(30).text().contains("Arm tired"));
}

#[test]
fn no_hazard_can_be_taken_for_water() {
    for hazard in ["mire", "ice", "vents", "current"] {
        let row = "^".repeat(40) + &"~".repeat(40) + "\n";
        let level = format!(
            "map = '''\n{}'''\nhazard = '{hazard}'\nhero.at = [4, 42]\npalette = {{ water = 17, hazard = 24 }}",
            row.repeat(22)
        );
        let picture = pixels(&Watched::level(&level, Look::default()).frame(80, 24));
        assert!(picture[10][40..].contains(&Color::Indexed(17)));
        let mut walkable = picture.iter().flat_map(|row| &row[..40]);
        assert!(walkable.all(|&it| it != Color::Indexed(17)), "{hazard}");
    }
}
