//! The menus, by keyboard and by mouse.

use crossterm::event::{KeyCode, MouseButton, MouseEventKind};
use ironfan::app::{Answer, Errand, GameId, Notice, Opening, Request, Saved, Settings, Slot};
use ironfan::content::{Catalog, ItemClass};
use ironfan::input::{Bindings, Control, Preset, Scheme};
use ironfan::run::{Course, Difficulty};
use ironfan::sim::Place;

use crate::flow::FIELD;
use crate::screens::saved_run;
use crate::seat::Seat;

/// The hero holds the short fan and a sling, and carries a long fan, a charm and a gem.
pub const WARDROBE: &str = "
    name = 'Wardrobe'
    hero = { at = [20, 22], coins = 5, items = ['long', 'short', 'sling', 'boots', 'ruby'] }
    [items]
    short = { name = 'Short fan', kind = 'fan', reach = 6, damage = 3 }
    long = { name = 'Long fan', kind = 'fan', reach = 11, damage = 2, price = 60 }
    sling = { name = 'Sling', kind = 'weapon' }
    boots = { name = 'Boots', kind = 'charm', boosts = [{ stat = 'speed', by = 0.25 }] }
    ruby = { name = 'Ruby', kind = 'gem', boosts = [{ stat = 'damage', by = 0.5 }] }
";

fn saved(seat: &Seat) -> &Settings {
    let mut changes = seat.requests.iter().filter_map(|request| match request {
        Request::SaveSettings(change) => Some(&change.to),
        _ => None,
    });
    changes.next_back().expect("nothing was saved")
}

fn place(seat: &Seat, id: &str) -> Option<Place> {
    let mut pieces = seat.world().pack.pieces().iter();
    pieces
        .find(|piece| &*piece.id == id)
        .map(|piece| piece.place)
}

fn line_with(seat: &mut Seat, words: &str) -> String {
    let (_, row) = seat.find(words);
    let text = seat.text();
    text.lines()
        .nth(row.into())
        .unwrap()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

/// Moves down to the row that begins with these words.
fn select(seat: &mut Seat, words: &str) {
    for _ in 0..99 {
        if seat.shows(&format!("> {words}")) {
            return;
        }
        seat.press(KeyCode::Down);
    }
    panic!("no row is {words:?}:\n{}", seat.text());
}

#[test]
fn a_mode_a_hero_and_a_difficulty_are_chosen_by_keys() {
    let mut seat = Seat::at_title();
    seat.keys("mddsdsa\n");
    let setup = seat.run().setup();
    let heroes = &Catalog::built_in().heroes;
    let next = (heroes.get_index_of("pilgrim").unwrap() + 1) % heroes.len();
    let next_hero = heroes.keys().nth(next).unwrap();
    assert_eq!((&setup.course, &setup.hero), (&Course::Arcade, next_hero));
    assert_eq!(
        (setup.difficulty, saved(&seat).difficulty),
        (Difficulty::Easy, Difficulty::Easy)
    );
}

#[test]
fn a_mode_a_hero_and_a_difficulty_are_chosen_by_clicks() {
    let mut seat = Seat::at_title();
    for words in ["Modes and heroes", "< Run", "Normal >", "Begin"] {
        seat.click(words);
    }
    let setup = seat.run().setup();
    assert!(matches!(&setup.course, Course::Levels(floors) if floors.len() >= 3));
    assert_eq!(setup.difficulty, Difficulty::Hard);
}

#[test]
fn a_right_click_goes_back_and_the_wheel_scrolls() {
    let mut seat = Seat::at_title();
    seat.resize(80, 22);
    seat.click("Options");
    seat.click("Keys...");
    assert!(!seat.shows("Frame rate"));
    (0..30).for_each(|_| seat.mouse(MouseEventKind::ScrollDown, (0, 0)));
    assert!(seat.shows("> Frame rate") && !seat.shows("Walk up "));
    seat.mouse(MouseEventKind::Down(MouseButton::Right), (0, 0));
    assert!(seat.shows("> Keys..."));
}

#[test]
fn the_scheme_is_switched_from_pause_and_holds_at_once() {
    let mut seat = Seat::in_level(FIELD);
    seat.keys("psdpd");
    seat.wait(1000);
    assert_eq!(saved(&seat).handling.scheme, Scheme::Steer);
    assert!(seat.world().hero.at.x > 50.0);
}

#[test]
fn a_rebound_key_works_at_once_and_shows_in_the_help() {
    let mut seat = Seat::in_level(FIELD);
    seat.keys("?k");
    select(&mut seat, "Dash");
    seat.keys("\ng+\x1b+m");
    assert!(seat.shows("M is no longer a key for \"Map\""));
    assert_eq!(
        saved(&seat).handling.bindings.keys(Control::Dash),
        ['g', 'm'].map(Into::into)
    );
    seat.keys("\x1b");
    assert!(line_with(&mut seat, "Dash  ").contains("Dash G M"));
    seat.keys("\x1b ");
    assert_eq!(seat.world().hero.at.y, 22.0);
    seat.keys("g");
    assert!((seat.world().hero.at.y - 12.0).abs() < 0.01);
}

#[test]
fn a_held_key_opens_its_screen_and_leaves_it_open() {
    for (key, words) in [
        (KeyCode::Tab, "Charms worn"),
        (KeyCode::Char('p'), "Paused"),
    ] {
        let mut seat = Seat::in_level(FIELD);
        for _ in 0..9 {
            seat.press(key);
            assert!(seat.shows(words));
            seat.wait(33);
        }
    }
}

#[test]
fn the_pack_compares_a_fan_with_the_one_in_hand_and_equips_it() {
    let mut seat = Seat::in_level(WARDROBE);
    seat.keys("\t");
    seat.click("Long fan");
    assert_eq!(
        place(&seat, "long"),
        Some(Place::Loose),
        "a first click only selects"
    );
    assert!(line_with(&mut seat, "6 > 11").contains("Fan reach 6 > 11 better"));
    assert!(line_with(&mut seat, "Fan damage").contains("4.5 > 2 worse"));
    seat.click("> Long fan");
    assert_eq!(seat.world().kit.swing().reach, 11.0);
}

#[test]
fn a_gem_is_taken_out_and_set_in_a_chosen_socket() {
    let mut seat = Seat::in_level(WARDROBE);
    seat.keys("\t");
    select(&mut seat, "Short fan");
    seat.keys("r");
    assert_eq!(place(&seat, "ruby"), Some(Place::Loose));
    select(&mut seat, "Ruby");
    seat.keys("\n");
    select(&mut seat, "Sling");
    assert!(line_with(&mut seat, "Shot damage").contains("1 > 1.5 better"));
    seat.keys("\n");
    let sling = seat.world().pack.worn(ItemClass::Weapon).next().unwrap();
    assert_eq!(place(&seat, "ruby"), Some(Place::Socket(sling)));
    assert!(seat.shows("> Ruby"));
}

#[test]
fn selling_asks_first_and_the_fan_in_hand_is_not_for_sale() {
    let mut seat = Seat::in_level(WARDROBE);
    seat.keys("\t");
    select(&mut seat, "Short fan");
    assert!(!seat.shows("sell for"));
    select(&mut seat, "Long fan");
    seat.keys("vvv\x1b");
    assert_eq!(place(&seat, "long"), Some(Place::Loose));
    seat.click("sell for 20");
    seat.click("Sell Long fan");
    assert_eq!((place(&seat, "long"), seat.world().hero.coins), (None, 25));
}

#[test]
fn a_long_pack_scrolls_to_its_last_piece() {
    let many = "'boots', ".repeat(60);
    let mut seat = Seat::in_level(&WARDROBE.replace("'boots', ", &many));
    seat.keys("\t");
    assert!(!seat.shows("  Ruby"));
    seat.press(KeyCode::End);
    assert!(seat.shows("> Ruby"));
}

#[test]
fn leaving_a_drill_returns_to_its_place_in_the_list() {
    let mut seat = Seat::at_title();
    seat.keys("psss\n");
    let name = seat.world().level.name.clone();
    seat.keys("\x1b");
    seat.click("Back to the drills");
    assert!(seat.shows(&format!("> {name}")));
}

#[test]
fn a_saved_run_is_continued_by_one_key_and_given_up_only_after_a_question() {
    let mut opening = Opening::default();
    opening.profile.saves.push(saved_run());
    let mut seat = Seat::new(opening);
    seat.keys("\nvxx\x1b");
    assert!(matches!(
        seat.requests[..],
        [Request::Store(Errand::Load(GameId(1)))]
    ));
    seat.keys("x\n");
    assert!(matches!(
        seat.requests[1..],
        [Request::Store(Errand::Abandon(GameId(1)))]
    ));
}

#[test]
fn a_mouse_button_can_be_bound_and_a_click_on_cancel_binds_nothing() {
    let mut seat = Seat::at_title();
    seat.keys("?k");
    seat.click("Dash");
    assert!(seat.shows("> Dash"), "a first click only selects");
    seat.click("Dash");
    seat.click("Esc cancel");
    assert!(seat.shows("> Dash") && seat.requests.is_empty());
    seat.click("Dash");
    seat.mouse(MouseEventKind::Down(MouseButton::Right), (0, 0));
    assert_eq!(
        saved(&seat).handling.bindings.name(Control::Dash),
        "Right click"
    );
}

#[test]
fn a_message_leaves_the_rows_of_a_menu_clear() {
    let mut seat = Seat::at_title();
    seat.keys("?k\nj");
    assert!(seat.shows("J is no longer") && seat.shows("> Walk up"));
}

#[test]
fn the_scores_open_on_the_last_game_and_are_leafed_through_and_watched_by_clicks() {
    let mut seat = Seat::at_title();
    crate::screens::show_scores(&mut seat);
    assert!(seat.shows(">  2") && seat.shows("killed by Kappa"));
    seat.click("next table");
    assert!(seat.shows("Your last games  2 of 2"));
    seat.click("91000");
    seat.click("91000");
    let asked = seat.requests.last();
    assert!(matches!(asked, Some(Request::Store(Errand::Replay(game))) if game.0 == 1));
}

#[test]
fn scores_that_come_late_do_not_cover_a_game() {
    let mut seat = Seat::at_title();
    seat.keys("tr");
    crate::screens::show_scores(&mut seat);
    assert!(seat.shows("gale") && !seat.shows("Scores"));
}

#[test]
fn a_saved_run_that_comes_late_does_not_replace_a_game() {
    let mut seat = Seat::in_level(FIELD);
    let saved = Saved {
        run: Seat::in_level(WARDROBE).run().clone(),
        marks: Default::default(),
        slot: Slot {
            game: GameId(1),
            revision: 1,
        },
    };
    seat.notice(Notice::Stored(Answer::Game(saved.into())));
    assert_eq!(seat.world().level.name, "Field");
}

#[test]
fn the_players_own_keys_are_reset_only_after_a_question() {
    for (way_there, preset) in [("?kr", Preset::Wasd), ("ossssd", Preset::Vi)] {
        let mut seat = Seat::with_settings("keys.dash = 'g'");
        seat.keys(way_there);
        assert!(seat.shows("will be lost"));
        seat.keys("\x1b");
        assert!(seat.requests.is_empty());
        seat.keys(&way_there[way_there.len() - 1..]);
        seat.keys("\n");
        assert_eq!(saved(&seat).handling.bindings, Bindings::new(preset));
        assert!(!seat.shows("will be lost") && !seat.shows("reset all"));
    }
}

#[test]
fn a_walking_key_turns_a_dial_even_if_it_is_the_shortcut_to_quit() {
    let mut seat = Seat::with_settings("preset = 'azerty'").on(FIELD);
    seat.keys("psq");
    assert_eq!(saved(&seat).handling.scheme, Scheme::Mouse);
    assert!(!line_with(&mut seat, "Quit").contains("Quit Q"));
}

#[test]
fn the_pack_opens_on_what_it_all_comes_to() {
    let mut seat = Seat::in_level(WARDROBE);
    seat.keys("\t");
    assert!(line_with(&mut seat, "Fan damage").contains("Fan damage 4.5"));
    assert!(line_with(&mut seat, "Walking speed").contains("125%"));
}

#[test]
fn a_click_on_the_scrollbar_turns_a_page() {
    let mut seat = Seat::in_level(&WARDROBE.replace("'boots', ", &"'boots', ".repeat(20)));
    seat.keys("\t");
    let (column, top) = seat.find("┃");
    seat.mouse(MouseEventKind::Down(MouseButton::Left), (column, top + 15));
    assert!(seat.shows("> Boots") && !seat.shows("Pilgrim"));
}

#[test]
fn on_a_large_screen_rows_are_spread_out_and_still_clicked() {
    let mut seat = Seat::at_title();
    seat.resize(200, 56);
    assert_eq!(seat.find("Scores").1 - seat.find("Bestiary").1, 2);
    seat.click("Options");
    seat.click("< 100%");
    assert_eq!(saved(&seat).speed, 90);
}
