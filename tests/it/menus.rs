//! The menus, by keyboard and by mouse.

use crossterm::event::{KeyCode, MouseButton, MouseEventKind};
use ironfan::app::{Errand, GameId, Opening, Request, Settings};
use ironfan::content::{Catalog, ItemClass};
use ironfan::input::{Control, Scheme};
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
    let mut seat = Seat::in_level(FIELD);
    for _ in 0..9 {
        seat.press(KeyCode::Tab);
        assert!(seat.shows("Charms worn"));
        seat.wait(33);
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
    assert!(line_with(&mut seat, "6 > 11").contains("Reach 6 > 11 better"));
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
fn a_boss_is_in_the_bestiary_and_the_drills_only_once_it_is_met() {
    let (id, boss) = Catalog::built_in()
        .enemies
        .iter()
        .find(|(_, kind)| kind.is_boss())
        .unwrap();
    let open_drills = |seat: &mut Seat| {
        seat.keys("p");
        seat.press(KeyCode::End);
        seat.text().matches("A boss").count()
    };
    let mut stranger = Seat::at_title();
    stranger.keys("b");
    assert!(stranger.shows("Bestiary: 0 of"));
    stranger.keys("\x1b");

    let mut opening = Opening::default();
    opening
        .profile
        .bestiary
        .entry(id.clone())
        .or_default()
        .kills = 3;
    let mut veteran = Seat::new(opening);
    veteran.keys("b");
    assert!(veteran.shows(boss.name.as_deref().unwrap()) && veteran.shows("Slain 3"));
    veteran.keys("\x1b");
    assert_eq!(open_drills(&mut veteran) + 1, open_drills(&mut stranger));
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
fn the_scores_open_on_the_last_game_and_are_leafed_through_and_watched_by_clicks() {
    let mut seat = Seat::at_title();
    crate::screens::show_scores(&mut seat);
    assert!(seat.shows(">  2") && seat.shows("killed by Kappa"));
    seat.click("next table");
    assert!(seat.shows("Your last games  2 of 2"));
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
