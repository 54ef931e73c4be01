//! The viewer's keys and clock, and the last ten seconds.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ironfan::app::{Journal, Program, Request, Viewer};
use ironfan::input::Bindings;
use ironfan::replay::Playback;
use ironfan::sim::Command;
use ironfan::view::Look;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{Recorded, SIEGE, game};

struct Audience {
    viewer: Viewer,
    now: Duration,
}

impl Audience {
    fn of(recorded: &Recorded) -> Self {
        let playback = Playback::new(recorded.replay()).unwrap();
        let viewer = Viewer::new(playback, Look::default(), Bindings::default());
        Self {
            viewer,
            now: Duration::ZERO,
        }
    }

    fn tick(&self) -> u64 {
        self.viewer.playback().tick()
    }

    fn press(&mut self, key: KeyCode) -> u64 {
        self.viewer.event(&Event::Key(key.into()), self.now);
        self.tick()
    }

    /// The ticks that pass in 990 ms.
    fn watch(&mut self) -> u64 {
        let before = self.tick();
        for _ in 0..100 {
            self.viewer.advance(self.now);
            self.now += Duration::from_millis(10);
        }
        self.tick() - before
    }

    fn rows(&mut self, width: u16, height: u16) -> Vec<String> {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        self.viewer.draw(&mut buffer);
        let text = |row: Rect| row.positions().map(|cell| buffer[cell].symbol()).collect();
        buffer.area.rows().map(text).collect()
    }
}

fn twenty_seconds() -> Audience {
    Audience::of(&Recorded::of(game(SIEGE, 1), 1200))
}

#[test]
fn it_plays_sixty_ticks_a_second_and_each_speed_is_twice_the_last() {
    let mut audience = twenty_seconds();
    assert_eq!(audience.watch(), 60);
    audience.press(KeyCode::Up);
    assert_eq!(audience.watch(), 119);
    audience.press(KeyCode::Down);
    audience.press(KeyCode::Down);
    assert_eq!(audience.watch(), 30);
    audience.press(KeyCode::Char(' '));
    assert_eq!((audience.watch(), audience.viewer.wake_at()), (0, None));
}

#[test]
fn its_keys_step_and_seek_within_the_replay() {
    use KeyCode::{Char, End, Home, Left, Right};
    let mut audience = twenty_seconds();
    let keys = [
        Right,
        Char('.'),
        Char(','),
        Char(','),
        Left,
        Char('5'),
        End,
        Right,
        Home,
    ];
    assert_eq!(
        keys.map(|key| audience.press(key)),
        [300, 301, 300, 299, 0, 600, 1200, 1200, 0]
    );
    audience.press(KeyCode::Esc);
    assert!(matches!(audience.viewer.request(), Some(Request::Quit)));
}

#[test]
fn it_stops_at_the_end_and_plays_again_from_the_start() {
    let mut audience = Audience::of(&Recorded::of(game(SIEGE, 1), 40));
    assert_eq!((audience.watch(), audience.viewer.wake_at()), (40, None));
    assert_eq!(audience.press(KeyCode::Char(' ')), 0);
    assert_eq!(audience.watch(), 40);
}

#[test]
fn the_timeline_shows_the_place_and_a_click_on_it_seeks() {
    let mut audience = twenty_seconds();
    audience.press(KeyCode::Right);
    audience.press(KeyCode::Char('.'));
    assert_eq!(
        audience.rows(80, 24)[22..],
        [
            "    Space play   ← → 5 s  ↓ ↑ speed  , . step  [ ] floor  0-9 jump  Esc back    ",
            " || tick 301    ━━━━━━━━━━━█────────────────────────────────────    0:05 / 0:20 ",
        ]
    );
    let kind = MouseEventKind::Down(MouseButton::Left);
    let click = MouseEvent {
        kind,
        column: 63,
        row: 23,
        modifiers: KeyModifiers::NONE,
    };
    audience.viewer.event(&Event::Mouse(click), audience.now);
    assert_eq!(audience.tick(), 1200);
}

#[test]
fn it_says_when_a_replay_was_made_under_other_rules() {
    let mut audience = Audience::of(&Recorded::under_other_rules());
    assert!(!audience.rows(80, 24).concat().contains("other rules"));
    audience.press(KeyCode::Right);
    assert!(audience.rows(80, 24).concat().contains("other rules"));
}

#[test]
fn it_draws_at_any_size() {
    let mut audience = twenty_seconds();
    for (width, height) in [(0, 0), (1, 1), (79, 50), (80, 22), (80, 23), (200, 60)] {
        let shows_time = audience
            .rows(width, height)
            .concat()
            .contains("0:00 / 0:20");
        assert_eq!(shows_time, width >= 80 && height >= 22);
    }
}

#[test]
fn the_last_moments_are_the_last_ten_seconds_or_all_that_there_are() {
    let mut run = game(SIEGE, 1);
    let mut journal = Journal::begin(&run);
    for (end, start) in [(50, 0), (600, 0), (1199, 599), (1201, 601)] {
        while run.ticks() < end {
            let mut command = Command::default();
            command.buttons.swing = run.ticks().is_multiple_of(70);
            run.step(command);
            journal.step(&run, command);
        }
        let replay = journal.last_moments().unwrap();
        assert_eq!(replay.ticks(), start..=end);
        assert_eq!(replay.verify().unwrap().checksum(), run.checksum());
    }
}

#[test]
fn the_keys_at_the_foot_can_be_clicked_and_work_with_caps_lock() {
    let mut audience = twenty_seconds();
    let foot = audience.rows(80, 24).remove(22);
    let click = Event::Mouse(MouseEvent {
        kind: MouseEventKind::Down(MouseButton::Left),
        column: foot.chars().position(|it| it == '→').unwrap() as u16,
        row: 22,
        modifiers: KeyModifiers::NONE,
    });
    audience.viewer.event(&click, audience.now);
    assert_eq!(audience.tick(), 300);
    audience.press(KeyCode::Char('Q'));
    assert!(matches!(audience.viewer.request(), Some(Request::Quit)));
}
