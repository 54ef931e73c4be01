//! The tutorial: it teaches by doing, in the player's own keys, and is skipped only on purpose.

use crossterm::event::{KeyCode, KeyEventKind};
use glam::Vec2;
use ironfan::app::Opening;
use ironfan::run::Course;

use crate::seat::Seat;

/// Walks to the right, or up to the nearest enemy, and presses what the sign of the place names.
fn follow_the_signs(seat: &mut Seat, presses: &str) {
    let mut held = Vec::new();
    while seat.now.as_secs() < 60 && seat.run().setup().course != Course::Mountain {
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
}

#[test]
fn the_first_run_teaches_by_doing_in_under_a_minute_and_then_begins() {
    let mut seat = Seat::new(Opening::default());
    seat.keys("\n");
    follow_the_signs(&mut seat, "wasdj ");
    assert_eq!(seat.run().setup().course, Course::Mountain);
    assert!(seat.now.as_secs() < 40, "{:?}", seat.now);
}

#[test]
fn the_tutorial_cannot_be_walked_through_without_the_fan_or_the_dash() {
    for (presses, furthest) in [("wasd ", 64.0), ("wasdj", 125.0)] {
        let mut seat = Seat::new(Opening::default());
        seat.keys("\n");
        follow_the_signs(&mut seat, presses);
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
