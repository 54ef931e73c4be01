//! Every screen of the game: its picture, and that it holds at any size and in any look.

use crossterm::event::{KeyCode, KeyEventKind, MouseButton, MouseEventKind};
use ironfan::app::{
    Answer, Entry, GameId, Mark, Notice, Opening, Program, ScoreTable, Scores, Seeding,
};
use ironfan::content::Level;
use ironfan::replay::{Replay, Writer};
use ironfan::run::{Difficulty, Mode, Outcome, Run, Setup};
use ironfan::sim::Command;
use ironfan::view::{self, Depth, Look};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::flow::{FIELD, SNIPER, STRAW, doomed, drill, two_floors};
use crate::menus::WARDROBE;
use crate::seat::Seat;

/// A screen's name, and the way to it from the title.
type Way = (&'static str, fn(&mut Seat));

const SCREENS: [Way; 28] = [
    ("title", |_| {}),
    ("new_game", |seat| tap(seat, "m")),
    ("saves", |seat| tap(seat, "v")),
    ("give_up", |seat| tap(seat, "vx")),
    ("drills", |seat| tap(seat, "p")),
    ("bestiary", |seat| tap(seat, "b")),
    ("scores", show_scores),
    ("history", |seat| {
        show_scores(seat);
        seat.press(KeyCode::Tab);
    }),
    ("replay", |seat| {
        show_scores(seat);
        let mut run = Run::new(level(&format!("{FIELD}{SNIPER}"))).unwrap();
        let mut writer = Writer::new(Vec::new(), &run).unwrap();
        for _ in 0..300 {
            run.step(Command::default());
            writer.step(&run, Command::default()).unwrap();
        }
        let replay = Replay::read(writer.finish(&run).unwrap()).unwrap();
        seat.notice(Notice::Stored(Answer::Replay(replay.into())));
        seat.wait(1700);
    }),
    ("options", |seat| tap(seat, "o")),
    ("keys", |seat| tap(seat, "?k")),
    ("capture", |seat| tap(seat, "?k+")),
    ("reset_keys", |seat| tap(seat, "?k+gr")),
    ("help", |seat| tap(seat, "?")),
    ("tutorial", |seat| tap(seat, "p ")),
    ("play", |seat| {
        play(seat, level(&format!("{FIELD}{SNIPER}")), "", 1700);
        seat.press(KeyCode::F(3));
    }),
    ("pause", |seat| play(seat, level(FIELD), "p", 0)),
    ("map", |seat| play(seat, level(FIELD), "m", 0)),
    ("hero", |seat| play(seat, level(WARDROBE), "\t", 0)),
    ("pack", |seat| play(seat, level(WARDROBE), "\tss", 0)),
    ("socket", |seat| play(seat, level(WARDROBE), "\tw\n\n", 0)),
    ("sale", |seat| play(seat, level(WARDROBE), "\tssv", 0)),
    ("curtain", |seat| play(seat, two_floors(), "j", 0)),
    ("drill", |seat| play(seat, drill(), "", 4000)),
    ("drill_done", |seat| play(seat, drill(), "", 8000)),
    ("death", |seat| play(seat, level(&doomed()), "", 4000)),
    ("victory", |seat| play(seat, level(STRAW), "j", 1500)),
    ("ending", |seat| {
        seat.app.play(last_floor(), Seeding::Fresh, None);
        seat.keys("j");
        seat.wait(9000);
    }),
];

fn level(text: &str) -> Setup {
    Setup::of_level(Level::parse(text).unwrap(), 1)
}

/// The last floor of the mountain, with one enemy of straw on it.
pub fn last_floor() -> Run {
    on_floor(level(STRAW), "mountain", 13)
}

/// A game whose first floor passes for this floor of another course.
pub fn on_floor(setup: Setup, course: &str, floor: u32) -> Run {
    let mut run = serde_json::to_value(Run::new(setup).unwrap()).unwrap();
    (run["floor"], run["setup"]["course"]) = (floor.into(), course.into());
    serde_json::from_value(run).unwrap()
}

/// Presses keys with no time between them, so that the bot behind the title never starts.
fn tap(seat: &mut Seat, keys: &str) {
    keys.chars().for_each(|key| seat.press(KeyCode::Char(key)));
}

fn play(seat: &mut Seat, setup: Setup, keys: &str, millis: u64) {
    seat.app
        .play(Run::new(setup).unwrap(), Seeding::Fresh, None);
    seat.keys(keys);
    seat.wait(millis);
}

pub fn saved_run() -> Entry {
    Entry {
        id: GameId(1),
        rank: None,
        player: None,
        own: true,
        mode: Mode::Run,
        hero: Setup::DEFAULT_HERO.into(),
        difficulty: Difficulty::Normal,
        seed: 7,
        outcome: Outcome::Playing,
        floor: 3,
        place: "Grove".into(),
        score: 4200,
        ticks: 15_120,
        kills: 31,
        killer: None,
        marks: Default::default(),
        played: "2031-05-06T12:00:00Z".parse().unwrap(),
    }
}

/// Opens the scores on a table of two games, of which the second was played last.
pub fn show_scores(seat: &mut Seat) {
    let best = Entry {
        rank: Some(1),
        outcome: Outcome::Won,
        floor: 13,
        score: 91_000,
        marks: [Mark::Slowed].into(),
        ..saved_run()
    };
    let last = Entry {
        id: GameId(2),
        rank: Some(2),
        outcome: Outcome::Died,
        killer: Some("Kappa".into()),
        ..saved_run()
    };
    let table = ScoreTable {
        mode: last.mode,
        hero: last.hero.clone(),
        difficulty: last.difficulty,
        date: None,
        entries: vec![best.clone(), last.clone()],
    };
    let (tables, history) = (vec![table], vec![last, best]);
    seat.notice(Notice::Stored(Answer::Scores(Scores { tables, history })));
}

fn seat_at((_, way): Way, look: Look) -> Seat {
    let mut opening = Opening {
        look,
        ..Opening::default()
    };
    let boss = Level::built_in("drills/boss-moth-queen").unwrap().spawn[0]
        .enemy
        .clone();
    opening.profile.bestiary.entry(boss).or_default().kills = 2;
    opening.profile.saves.push(saved_run());
    let mut seat = Seat::new(opening);
    way(&mut seat);
    seat
}

fn transcript(seat: &mut Seat) -> String {
    let picture = seat.picture();
    format!("{}\n{}", view::symbols(picture), view::colours(picture))
}

#[test]
fn every_screen_is_as_it_was() {
    for screen in SCREENS {
        let mut seat = seat_at(screen, Look::default());
        for (width, height) in [(80, 24), (152, 42)] {
            seat.resize(width, height);
            insta::assert_snapshot!(
                format!("{}_{width}x{height}", screen.0),
                transcript(&mut seat)
            );
        }
    }
    let mut seat = Seat::at_title();
    seat.resize(60, 12);
    insta::assert_snapshot!("too_small", transcript(&mut seat));
}

#[test]
fn every_screen_is_drawn_at_any_size() {
    let sizes = [
        (0, 0),
        (1, 1),
        (0, 30),
        (90, 0),
        (7, 3),
        (79, 22),
        (80, 21),
        (80, 22),
        (81, 23),
        (251, 61),
    ];
    for screen in SCREENS {
        let mut seat = seat_at(screen, Look::default());
        for (width, height) in sizes {
            let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
            seat.app.draw(&mut buffer);
            let painted = buffer.content.iter().all(|cell| cell.bg != Color::Reset);
            assert!(
                painted,
                "a light theme would show through {} at {width}x{height}",
                screen.0
            );
        }
    }
}

#[test]
fn every_screen_keeps_to_ascii_and_to_no_colour_and_still_shows_its_selection() {
    let look = Look {
        ascii: true,
        depth: Depth::None,
        ..Look::default()
    };
    for screen in SCREENS {
        let mut seat = seat_at(screen, look);
        let text = seat.text();
        assert!(text.is_ascii(), "{text}");
        assert!(
            !text.contains("Enter choose") || text.contains("| > "),
            "{text}"
        );
        let mut colours = seat
            .picture()
            .content
            .iter()
            .flat_map(|cell| [cell.fg, cell.bg]);
        assert!(colours.all(|colour| colour == Color::Reset), "{}", screen.0);
    }
}

#[test]
fn every_menu_shows_its_way_out_and_a_key_or_either_button_takes_it() {
    let not_menus = ["title", "tutorial", "play", "curtain", "drill", "ending"];
    for screen @ (name, _) in SCREENS {
        if not_menus.contains(&name) {
            continue;
        }
        let ways: [fn(&mut Seat); 3] = [
            |seat| seat.press(KeyCode::Esc),
            |seat| {
                let words = if seat.shows("Esc back") {
                    "Esc back"
                } else {
                    "Esc "
                };
                seat.click(words);
            },
            |seat| seat.mouse(MouseEventKind::Down(MouseButton::Right), (0, 0)),
        ];
        // While a key is being asked for, the right button is one that can be bound.
        let count = if name == "capture" { 2 } else { 3 };
        let before = seat_at(screen, Look::default()).text();
        let after = ways[..count].iter().map(|way| {
            let mut seat = seat_at(screen, Look::default());
            way(&mut seat);
            seat.text()
        });
        let after: Vec<_> = after.collect();
        assert!(
            after
                .iter()
                .all(|text| *text != before && *text == after[0]),
            "{name}"
        );
    }
}

#[test]
fn random_keys_and_clicks_from_any_screen_never_leave_the_player_stuck() {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(3);
    let typed = "wasdjkervxmop?+ é".chars().map(KeyCode::Char);
    let named = [
        KeyCode::Enter,
        KeyCode::Esc,
        KeyCode::Tab,
        KeyCode::End,
        KeyCode::PageUp,
    ];
    let keys: Vec<_> = typed.chain(named).collect();
    for screen in SCREENS {
        let mut seat = seat_at(screen, Look::default());
        for _ in 0..40 {
            let (key, cell) = (
                *keys.choose(&mut dice).unwrap(),
                (dice.random_range(0..90), dice.random_range(0..30)),
            );
            match dice.random_range(0..10) {
                0 => seat.resize(cell.0 + 70, cell.1 + 19),
                1 => seat.stroke(key, KeyEventKind::Release),
                2 | 3 => seat.mouse(MouseEventKind::Down(MouseButton::Left), cell),
                _ => seat.press(key),
            }
            seat.wait(dice.random_range(0..40));
            if dice.random_bool(0.2) {
                seat.picture();
            }
        }
        seat.resize(80, 24);
        let escapes = (0..8).any(|_| {
            seat.keys("\x1b");
            seat.shows("Climb the mountain") || seat.shows("Paused")
        });
        assert!(escapes, "from {}:\n{}", screen.0, seat.text());
    }
}
