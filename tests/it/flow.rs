//! The game as a player meets it: starting, pausing, dying, and the time in between.

use std::sync::Arc;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use glam::Vec2;
use ironfan::app::{Answer, Entry, Link, Notice, Opening, Profile, Program, Request, Seeding};
use ironfan::content::Level;
use ironfan::run::{Course, Outcome, Run, Setup};
use ironfan::sim::Event as Happening;

use crate::screens::{last_floor, saved_run};
use crate::seat::Seat;

pub const FIELD: &str = "name = 'Field'\nsize = [80, 44]\nhero = { at = [20, 22] }\n";

/// An enemy that hits a hero who stands still, once a second.
pub const SNIPER: &str = "
    [enemies.sniper]
    name = 'Sniper'
    attack = { kind = 'target', every = 1.5, speed = 40 }
    [[spawn]]
    enemy = 'sniper'
    at = [40, 22]
";

/// One swing wins.
pub const STRAW: &str = "
    name = 'Yard'
    goal = { kind = 'clear' }
    hero = { at = [20, 22] }
    enemies.straw = { hp = 1 }
    spawn = [{ enemy = 'straw', at = [25, 22] }]
";

pub fn doomed() -> String {
    FIELD.replace("22] }", "22], hp = 1 }") + SNIPER
}

pub fn drill() -> Setup {
    let text = format!("goal = {{ kind = 'survive', seconds = 5.5 }}\n{}", doomed());
    Setup::new(Course::Drill(Arc::new(Level::parse(&text).unwrap())), 1)
}

pub fn two_floors() -> Setup {
    let levels = [STRAW, FIELD].map(|text| Level::parse(text).unwrap());
    Setup::new(Course::Levels(levels.into()), 1)
}

fn ticks_in(seat: &mut Seat, millis: u64) -> u64 {
    let before = seat.run().ticks();
    seat.wait(millis);
    seat.run().ticks() - before
}

#[test]
fn one_key_starts_a_run() {
    let mut seat = Seat::at_title();
    seat.keys("\n");
    assert_eq!(seat.run().setup().course, Course::Mountain);
    assert_eq!(ticks_in(&mut seat, 1000), 60);
}

#[test]
fn a_press_moves_the_hero_before_the_next_tick_is_due() {
    let mut seat = Seat::in_level(FIELD);
    seat.wait(2);
    seat.press(KeyCode::Char('d'));
    assert!(seat.world().hero.at.x > 20.0);
    seat.wait(998);
    assert_eq!(seat.run().ticks(), 61);
}

#[test]
fn the_game_speed_slows_the_ticks() {
    assert_eq!(
        ticks_in(&mut Seat::with_settings("speed = 50").on(FIELD), 1010),
        30
    );
}

#[test]
fn with_stillness_the_game_sleeps_until_a_key_and_catches_nothing_up() {
    let mut seat = Seat::with_settings("stillness = true").on(FIELD);
    assert_eq!((ticks_in(&mut seat, 5000), seat.wakes), (0, 0));
    seat.keys("d");
    assert_eq!(seat.run().ticks(), 6);
}

#[test]
fn a_paused_game_neither_ticks_nor_wakes_nor_draws() {
    let mut seat = Seat::in_level(FIELD);
    seat.keys("\x1b");
    assert!(seat.shows("Paused"));
    seat.wakes = 0;
    seat.notice(Notice::Link(Link {
        frames_per_second: 1.0,
        ..Link::default()
    }));
    assert_eq!(
        (ticks_in(&mut seat, 60_000), seat.wakes, seat.app.changed()),
        (0, 0, false)
    );
    seat.press(KeyCode::Esc);
    assert_eq!(seat.run().ticks(), 2);
}

#[test]
fn esc_never_quits() {
    for mut seat in [
        Seat::at_title(),
        Seat::in_level(FIELD),
        Seat::in_level(&doomed()),
    ] {
        seat.keys(&"\x1b".repeat(24));
        assert!(
            !seat
                .requests
                .iter()
                .any(|request| matches!(request, Request::Quit))
        );
    }
}

#[test]
fn ctrl_c_quits_from_any_layout() {
    for typed in ['c', 'с', 'ψ'] {
        let mut seat = Seat::in_level(FIELD);
        seat.event(Event::Key(KeyEvent::new(
            KeyCode::Char(typed),
            KeyModifiers::CONTROL,
        )));
        assert!(
            matches!(seat.requests.last(), Some(Request::Quit)),
            "{typed}"
        );
    }
}

#[test]
fn the_game_pauses_when_the_player_cannot_see_it() {
    let blinds: [fn(&mut Seat); 4] = [
        |seat| seat.event(Event::FocusLost),
        |seat| seat.notice(Notice::Stalled),
        |seat| seat.notice(Notice::Suspended),
        |seat| {
            seat.resize(79, 21);
            assert!(seat.shows("needs 80x22") && seat.shows("is 79x21"));
            seat.keys("\x1b");
            seat.resize(80, 22);
        },
    ];
    for blind in blinds {
        let mut seat = Seat::in_level(FIELD);
        blind(&mut seat);
        seat.wait(1000);
        assert!(seat.shows("Paused"));
        assert_eq!(seat.run().ticks(), 1);
    }
}

#[test]
fn keys_pressed_in_a_menu_do_not_reach_the_hero() {
    let mut seat = Seat::in_level(FIELD);
    seat.keys("\x1bjk");
    for code in [KeyCode::Char('s'), KeyCode::Esc] {
        seat.press(code);
    }
    assert!(seat.world().events().is_empty());
    seat.wait(500);
    assert_eq!(seat.world().hero.at, Vec2::new(20.0, 22.0));
}

#[test]
fn the_space_that_resumes_does_not_dash_though_it_is_still_down() {
    let mut seat = Seat::in_level(FIELD);
    seat.notice(Notice::Releases { coming: true });
    seat.press(KeyCode::Esc);
    seat.stroke(KeyCode::Esc, KeyEventKind::Release);
    let mut hold_space = || {
        seat.press(KeyCode::Char(' '));
        seat.wait(100);
        seat.stroke(KeyCode::Char(' '), KeyEventKind::Release);
        seat.wait(400);
        seat.world().hero.at
    };
    assert_eq!(hold_space(), Vec2::new(20.0, 22.0));
    assert_ne!(hold_space(), Vec2::new(20.0, 22.0));
}

#[test]
fn a_hit_freezes_the_game_for_a_tenth_of_a_second_and_a_kill_for_half_that() {
    let mut seat = Seat::in_level(&format!("{FIELD}{SNIPER}"));
    assert_eq!(
        (ticks_in(&mut seat, 3000), seat.world().hero.tally.hits),
        (180 - 6, 1)
    );

    let mut seat = Seat::in_level(&STRAW.replace("goal", "# goal"));
    seat.press(KeyCode::Char('j'));
    seat.wait(1000);
    assert_eq!(
        (seat.run().ticks(), seat.world().hero.tally.kills),
        (61 - 3, 1)
    );
}

#[test]
fn a_tap_inside_a_freeze_goes_as_far_as_any_other() {
    let step = |hits: u32| {
        let mut seat = Seat::in_level(&format!("{FIELD}{SNIPER}"));
        while seat.world().hero.tally.hits < hits {
            seat.wait(1);
        }
        let from = seat.world().hero.at.y;
        seat.press(KeyCode::Char('s'));
        seat.wait(900);
        seat.world().hero.at.y - from
    };
    let (free, frozen) = (step(0), step(1));
    assert!((frozen - free).abs() < 0.8, "{free} and {frozen}");
}

#[test]
fn death_names_its_cause_and_one_key_tries_again_with_a_new_seed() {
    for key in ["r", "\n"] {
        let mut seat = Seat::in_level(&doomed());
        seat.wait(4000);
        seat.keys("j kx");
        assert!(seat.shows("Killed by Sniper's shot"));
        seat.keys(key);
        assert_eq!(seat.run().outcome(), Outcome::Playing);
        assert_ne!(seat.run().setup().seed, 1);
    }
}

#[test]
fn a_chosen_seed_is_tried_again_and_the_retry_need_not_wait_for_the_verdict() {
    let mut seat = Seat::at_title();
    let run = Run::new(Setup::of_level(Level::parse(STRAW).unwrap(), 7)).unwrap();
    seat.app.play(run, Seeding::Chosen, None);
    seat.keys("j");
    assert_eq!(seat.run().outcome(), Outcome::Won);
    seat.keys("r");
    assert_eq!(
        (seat.run().outcome(), seat.run().setup().seed),
        (Outcome::Playing, 7)
    );
}

#[test]
fn a_new_floor_is_named_and_waits_until_it_can_be_seen() {
    let mut seat = Seat::at_title().playing(two_floors());
    seat.keys("j");
    assert!(seat.shows("Floor 2") && seat.world().tick == 0);
    seat.wait(500);
    assert!(seat.world().tick > 0);
}

#[test]
fn a_drill_cannot_kill_and_counts_hits_by_cause() {
    let mut seat = Seat::at_title().playing(drill());
    seat.wait(4000);
    assert!(seat.shows("Sniper's shot 2"));
    seat.wait(4000);
    assert!(seat.shows("Drill done"));
    let (_, row) = seat.find("Sniper's shot");
    assert!(seat.text().lines().nth(row.into()).unwrap().contains(" 3 "));
}

#[test]
fn the_daily_run_takes_the_seed_of_the_day_on_which_it_begins() {
    let time = "2031-05-06T23:59:00Z".parse().unwrap();
    let mut seat = Seat::new(Opening {
        time,
        ..Opening::default()
    });
    seat.keys("md");
    seat.wait(60_000);
    seat.keys("\n");
    assert_eq!(
        (&seat.run().setup().course, seat.run().setup().seed),
        (&Course::Daily, 20310507)
    );
}

#[test]
fn a_click_swings_towards_the_place_under_the_pointer() {
    for (column, kills) in [(5, 0), (50, 1)] {
        let mut seat = Seat::in_level(STRAW);
        seat.picture();
        seat.mouse(MouseEventKind::Down(MouseButton::Left), (column, 12));
        assert!(seat.world().events().contains(&Happening::Swung));
        seat.wait(200);
        assert_eq!(seat.world().hero.tally.kills, kills);
    }
}

#[test]
fn one_press_looses_a_fully_drawn_arrow() {
    let target = "enemies.butt = { hp = 50 }\nspawn = [{ enemy = 'butt', at = [40, 22] }]\n";
    let bow = "items.bow = { kind = 'weapon', draw = 0.9, damage = 8 }\n";
    let mut seat = Seat::in_level(&format!(
        "{}{target}{bow}",
        FIELD.replace("22] }", "22], items = ['bow'] }")
    ));
    seat.keys("dk");
    seat.wait(2000);
    assert_eq!(seat.world().enemies[0].hp, 42.0);
}

#[test]
fn an_input_method_gets_a_hint_that_goes_away() {
    let mut seat = Seat::in_level(FIELD);
    seat.keys("\x1bあ");
    assert!(seat.shows("input method"));
    seat.wait(7000);
    assert!(!seat.shows("input method"));
}

#[test]
fn a_key_shows_the_figures_of_the_link() {
    let mut seat = Seat::in_level(FIELD);
    let lag = Some(std::time::Duration::from_millis(87));
    seat.notice(Notice::Link(Link {
        frames_per_second: 59.6,
        bytes_per_second: 12_340.0,
        lag,
        strained: false,
    }));
    seat.press(KeyCode::F(3));
    assert!(seat.shows("60 frames/s  12.3 KB/s  lag 87 ms"));
}

#[test]
fn the_bot_behind_the_title_plays_until_nobody_is_watching() {
    let mut seat = Seat::at_title();
    let bare = seat.picture().clone();
    seat.wait(1000);
    assert!(*seat.picture() != bare);
    assert!(seat.app.wake_at().is_some());
    seat.now += std::time::Duration::from_secs(60);
    seat.wait(0);
    assert_eq!(seat.app.wake_at(), None);
    seat.keys("s");
    assert!(seat.app.wake_at().is_some());
    seat.keys("o");
    assert_eq!(seat.app.wake_at(), None);
}

#[test]
fn the_ending_outlasts_the_fighting_keys_and_leads_to_the_games_place_in_the_table() {
    let mut seat = Seat::at_title();
    seat.app.play(last_floor(), Seeding::Fresh, None);
    seat.keys("j");
    seat.keys("jk jk jk");
    assert!(seat.shows("The last shot flies home") && !seat.shows("Victory"));
    seat.keys("\n");
    assert!(seat.shows("Victory") && !seat.shows("Place in the table"));

    let (seed, ticks) = (seat.run().setup().seed, seat.run().ticks());
    let latest = Some(Entry {
        seed,
        ticks,
        rank: Some(2),
        ..saved_run()
    });
    seat.notice(Notice::Stored(Answer::Profile(Box::new(Profile {
        latest,
        ..Profile::default()
    }))));
    assert!(seat.shows("Place in the table"));
}

#[test]
fn shots_that_a_menu_has_covered_wait_a_moment_when_it_closes() {
    let mut seat = Seat::in_level(&format!("{FIELD}{SNIPER}"));
    seat.wait(1600);
    seat.keys("p");
    let paused = seat.run().ticks();
    seat.keys("p");
    assert!(!seat.shows("Paused") && seat.run().ticks() == paused);
    assert!(ticks_in(&mut seat, 100) > 0);
}
