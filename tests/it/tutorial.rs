//! The tutorial: it teaches by doing, in the player's own keys, and is skipped only on purpose.

use crossterm::event::{KeyCode, KeyEventKind};
use glam::Vec2;
use ironfan::app::Opening;
use ironfan::run::Course;
use ironfan::sim::World;

use crate::seat::Seat;

/// Walks to the right, or up to the nearest enemy, and presses what the sign of the place names.
fn follow_the_signs(seat: &mut Seat, presses: &str, until: fn(&World) -> bool) {
    let mut held = Vec::new();
    while seat.now.as_secs() < 60
        && seat.run().setup().course != Course::Mountain
        && !until(seat.world())
    {
        let (world, at) = (seat.world(), seat.world().hero.at);
        let foes = world.living().filter(|foe| foe.at.distance(at) < 25.0);
        let foe = foes.min_by_key(|foe| foe.at.distance(at) as u32);
        let turns = foe.is_some_and(|foe| world.kind_id(foe) == "mirror");
        let goal = foe.map_or(Vec2::new(at.x + 20.0, 16.0), |foe| foe.at);
        let way = if turns && goal.distance(at) < 16.0 {
            Vec2::ZERO
        } else {
            goal - at
        };
        let shot = world.shots.threats().any(|shot| shot.at.distance(at) < 6.0);
        let wishes = [
            ('d', way.x > 2.0),
            ('a', way.x < -2.0),
            ('s', way.y > 2.0),
            ('w', way.y < -2.0),
            ('j', shot || foe.is_some() && goal.distance(at) < 7.0),
            (' ', (118.0..121.0).contains(&at.x)),
        ];
        for key in held.drain(..) {
            seat.stroke(KeyCode::Char(key), KeyEventKind::Release);
        }
        held.extend(
            wishes
                .iter()
                .filter(|(key, wished)| *wished && presses.contains(*key))
                .map(|w| w.0),
        );
        held.iter().for_each(|&key| seat.press(KeyCode::Char(key)));
        seat.wait(100);
    }
    for key in held {
        seat.stroke(KeyCode::Char(key), KeyEventKind::Release);
    }
}

#[test]
fn the_first_run_teaches_by_doing_in_under_a_minute_and_then_begins() {
    let mut seat = Seat::new(Opening::default());
    seat.keys("\n");
    follow_the_signs(&mut seat, "wasdj ", |_| false);
    assert_eq!(seat.run().setup().course, Course::Mountain);
    assert!(seat.now.as_secs() < 40, "{:?}", seat.now);
}

#[test]
fn the_tutorial_cannot_be_walked_through_without_the_fan_or_the_dash() {
    for (presses, furthest) in [("wasd ", 64.0), ("wasdj", 125.0)] {
        let mut seat = Seat::new(Opening::default());
        seat.keys("\n");
        follow_the_signs(&mut seat, presses, |_| false);
        assert!(
            (furthest - 30.0..furthest).contains(&seat.world().hero.at.x),
            "{presses}"
        );
    }
}

#[test]
fn the_tutorial_names_the_players_own_keys_and_is_skipped_for_good_by_one_key() {
    let mut seat = Seat::with_settings("preset = 'vi'");
    seat.keys("\n");
    assert!(seat.shows("KHJL or the arrows"));
    seat.wait(500);
    seat.keys("\n");
    assert_eq!(seat.run().setup().course, Course::Mountain);
    seat.keys("\x1btr");
    assert_eq!(seat.run().setup().course, Course::Mountain);
}

#[test]
fn the_enter_that_begins_the_tutorial_does_not_skip_it_when_held() {
    let mut seat = Seat::new(Opening::default());
    for gap in [0, 660].into_iter().chain([33; 20]) {
        seat.wait(gap);
        seat.press(KeyCode::Enter);
    }
    assert!(seat.shows("Enter skips"));
}

#[test]
fn the_lesson_that_a_tired_arm_cannot_pass_says_so() {
    let mut seat = Seat::new(Opening::default());
    seat.keys("\n");
    follow_the_signs(&mut seat, "wasdj", |world| world.hero.at.x > 72.0);
    for _ in 0..40 {
        seat.press(KeyCode::Char('j'));
        seat.stroke(KeyCode::Char('j'), KeyEventKind::Release);
        seat.wait(100);
    }
    assert!(seat.shows("Mashing"), "{}", seat.text());
}

#[test]
fn the_tutorial_says_how_to_walk_in_this_terminal_and_how_to_skip_with_these_keys() {
    for (config, words) in [
        ("", "tap twice to run"),
        ("scheme = 'mouse'", "Hold the left button"),
        ("scheme = 'steer'\nkeys.stop = 'g'", "another, or G"),
        ("keys.swing = 'enter'", "Esc pauses, to skip"),
    ] {
        let mut seat = Seat::with_settings(config);
        seat.keys("\n");
        assert!(seat.shows(words), "{}", seat.text());
    }
}
