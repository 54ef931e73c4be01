//! What the HUD, the captions and the map tell the player.

use glam::Vec2;
use ironfan::sim::Buttons;
use ironfan::view::symbols;

use super::{ASCII, Watched, pressing, walking};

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
fn coins_that_are_picked_up_together_show_as_one_sum() {
    let level = "hero.at = [40, 22]
        prize = [{ at = [38, 22], coins = 3 }, { at = [42, 22], coins = 4 }]";
    let text = Watched::level(level, ASCII).wait(2).text();
    assert!(text.contains("+7") && !text.contains("+3"), "{text}");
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
fn a_prize_that_is_not_put_on_at_once_says_where_it_went() {
    for (item, is_stowed) in [
        ("repeater", true),
        ("storm-drum", false),
        ("deers-legs", false),
    ] {
        let level =
            format!("hero = {{ at = [30, 20] }}\nprize = [{{ at = [30, 20], item = '{item}' }}]");
        let text = Watched::level(&level, ASCII).wait(60).text();
        assert_eq!(text.contains("waits in your pack"), is_stowed, "{text}");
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
        "hp ###- lives 2 gale ====---- Test survive 1:13 $46 1,012,480 pts"
    );
}

#[test]
fn a_name_with_no_room_is_left_out_rather_than_cut() {
    let name = "The very long way round the north side of the mountain";
    let mut game = Watched::level(&format!("name = '{name}'"), ASCII);
    assert!(symbols(&game.frame(100, 24)).contains(name));
    assert!(!symbols(&game.frame(80, 24)).contains("The very"));
}

#[test]
fn a_row_that_was_drawn_follows_new_keys_and_a_new_look() {
    let mut game = Watched::level("", ASCII);
    assert!(game.text().contains("swing fan") && game.text().contains("help"));
    game.view.name_keys(|text| text.replace("{swing}", "G"));
    assert!(game.text().contains("G fan"));
    game.view.omit_menus();
    assert!(!game.text().contains("help"));
    game.view.look.ascii = false;
    assert!(game.text().contains('♥'));
}

#[test]
fn the_gale_counts_its_bombs_and_its_charge_together() {
    for (charge, words) in [(0, "gale x2"), (40, "gale x3")] {
        let level = format!("hero = {{ bombs = 2, gale = {charge} }}");
        assert!(
            Watched::level(&level, ASCII).text().contains(words),
            "{words}"
        );
    }
}

#[test]
fn two_hearts_are_low_health_only_if_they_are_half_or_fewer() {
    for (most, is_low) in [(3, false), (4, true)] {
        let mut game = Watched::level(&format!("hero.hp = {most}"), ASCII);
        game.run.world_mut().hero.hp = 2;
        assert_eq!(game.wait(1).text().contains("!!!!"), is_low, "{most}");
    }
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
    let has_shop = |game: &mut Watched| game.map(80, 24).matches('$').count() == 2;
    assert!(!has_shop(&mut game));
    (0..300).for_each(|_| game.step(walking(Vec2::X)));
    assert!(has_shop(&mut game), "on the map and in its legend");
}

#[test]
fn the_hero_shows_over_a_bosss_bar() {
    let level = "hero.at = [30.5, 1]\nspawn = [{ enemy = 'oni', at = [40, 10] }]\n\
                 enemies.oni.phases = [{ patterns = [{}] }]";
    let mut game = Watched::level(level, ASCII);
    game.wait(60);
    assert_eq!([29, 30, 31].map(|x| game.letter_at(x, 0)).concat(), "=@=");
}

#[test]
fn the_pointer_leads_round_a_wall() {
    // The exit is due east, beyond a wall whose only gap is far to the south.
    let [walled, open] = ['#', '.'].map(|tile| format!("{0}{tile}{0}\n", ".".repeat(100)));
    let map = walled.repeat(70) + &open.repeat(5);
    let level = format!("map = '''\n{map}'''\nhero.at = [90, 40]\nexit = [190, 40]");
    let text = Watched::level(&level, ASCII).text();
    assert!(text.lines().nth(21).unwrap().contains("v exit v"), "{text}");
}

#[test]
fn the_map_zooms_by_whole_numbers_to_fill_a_large_screen() {
    let mut game = Watched::level("size = [40, 20]", ASCII);
    for (width, height, ground) in [(80, 24, 40), (150, 40, 80), (400, 100, 120)] {
        let map = game.map(width, height);
        let widest = map.lines().map(|row| row.matches(['.', '@']).count()).max();
        assert_eq!(widest, Some(ground), "{map}");
    }
}

#[test]
fn an_arena_is_pointed_to_as_the_boss_and_counts_no_waves() {
    let level = "size = [300, 44]\nhero.at = [100, 22]\ngoal.kind = 'boss'\n\
                 room = [{ at = [180, 22], wave = [{ spawn = [{ enemy = 'oni', at = [190, 10], after = 9 }] }] }]\n\
                 enemies.oni.phases = [{ patterns = [{}] }]";
    let mut game = Watched::level(level, ASCII);
    assert!(game.text().contains("boss >"), "{}", game.text());
    (0..150).for_each(|_| game.step(walking(Vec2::X)));
    assert!(game.world().sealed_area().is_some() && !game.text().contains("wave"));
}
