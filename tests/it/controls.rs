//! The controls, from key events to commands, as each kind of terminal sends them.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use glam::Vec2;
use ironfan::input::{Handling, Ranged, Scheme, Situation};
use ironfan::sim::{Action, Aim, Command};

use crate::typist::{Played, Script};

const RIGHT: (i8, i8) = (1, 0);
const LEFT: (i8, i8) = (-1, 0);
const UP: (i8, i8) = (0, -1);
const UP_RIGHT: (i8, i8) = (1, -1);
const STILL: (i8, i8) = (0, 0);
const END: u64 = 10_000;

/// D held until 1,500 ms in a terminal with no releases. Its last repeat is at 1,490.
fn running() -> Script {
    Script::default().hold(0..1500, 'd', 500, 33)
}

fn mouse(kind: MouseEventKind) -> Event {
    let (column, row, modifiers) = (5, 5, KeyModifiers::NONE);
    Event::Mouse(MouseEvent {
        kind,
        column,
        row,
        modifiers,
    })
}

fn click(during: std::ops::Range<u64>) -> Script {
    let down =
        Script::default().event(during.start, mouse(MouseEventKind::Down(MouseButton::Left)));
    down.event(during.end, mouse(MouseEventKind::Up(MouseButton::Left)))
}

fn in_scheme(scheme: Scheme, script: Script, to_pointer: Vec2) -> Played {
    let handling = Handling {
        scheme,
        ..Handling::default()
    };
    script.play_with(handling, |_| Situation {
        to_pointer: Some(to_pointer),
        ..Situation::default()
    })
}

/// A bow that is at full draw after 48 ticks, and something to shoot at.
fn bow(commands: &[(u64, Command)]) -> Situation {
    let drawn = commands.iter().rev().take_while(|(_, c)| c.buttons.fire);
    let ranged = if drawn.count() < 48 {
        Ranged::Drawable
    } else {
        Ranged::Drawn
    };
    Situation {
        ranged,
        has_target: true,
        to_pointer: None,
    }
}

#[test]
fn with_releases_holds_and_diagonals_are_true_and_stop_on_the_next_tick() {
    let script = Script::with_releases().press(100, 'd').press(500, 'w');
    let played = script.release(900, 'w').release(2000, 'd').play();
    assert!(played.walks(100..500, RIGHT));
    assert!(played.walks(500..900, UP_RIGHT));
    assert!(played.walks(900..2000, RIGHT));
    assert!(played.walks(2000..END, STILL));
}

#[test]
fn with_releases_the_newer_of_two_opposite_keys_wins() {
    let script = Script::with_releases().press(100, 'd').press(300, 'a');
    let played = script.release(600, 'a').release(900, 'd').play();
    assert!(played.walks(300..600, LEFT) && played.walks(600..900, RIGHT));
}

#[test]
fn a_press_and_release_between_two_ticks_still_count_once() {
    let script = Script::with_releases().press(101, 'd').release(102, 'd');
    let played = script.press(103, 'j').release(104, 'j').play();
    assert_eq!(played.times(|c| c.buttons.swing), [116]);
    assert_eq!(played.times(|c| c.walk.vector() == Vec2::X), [116]);
}

#[test]
fn the_first_release_ever_stops_the_hero_on_the_next_tick() {
    let played = Script::default().press(0, 'd').release(50, 'd').play();
    assert!(played.walks(50..END, STILL));
}

#[test]
fn a_release_that_shift_has_changed_still_lets_go() {
    for (pressed, released) in [('w', 'W'), ('W', 'w'), ('8', '*'), ('ς', 'Σ')] {
        let played = Script::with_releases()
            .press(100, pressed)
            .release(400, released)
            .play();
        assert!(
            played.walks(100..400, UP) && played.walks(400..END, STILL),
            "{pressed}"
        );
    }
}

#[test]
fn losing_the_focus_lets_go_of_everything() {
    let script = Script::with_releases().press(100, 'd').press(120, 'j');
    let played = script.event(400, Event::FocusLost).play();
    assert!(
        played
            .during(400..END)
            .iter()
            .all(|c| *c == Command::default())
    );
}

#[test]
fn a_bare_key_from_a_terminal_that_sent_releases_does_not_stick() {
    let played = Script::with_releases()
        .press(100, 'd')
        .press(3000, 'd')
        .play();
    assert!(played.walks(950..3000, STILL));
    assert!(
        played.walks(3750..END, STILL),
        "and the next one is inferred"
    );

    let used = Script::with_releases().press(0, 'd').release(10, 'd');
    assert!(used.press(100, 'd').play().walks(3200..END, STILL));

    let masked = Script::with_releases().press(100, 'd').press(150, 'j');
    assert!(masked.release(200, 'j').play().walks(3300..END, STILL));
}

#[test]
fn releases_of_arrows_say_nothing_about_letters() {
    let arrow = Script::default().key(0, KeyCode::Up, KeyEventKind::Press);
    let script = arrow.key(0, KeyCode::Up, KeyEventKind::Release);
    assert!(script.press(100, 'd').play().travel().x < 5.0);
}

#[test]
fn a_keyboard_that_never_repeats_is_believed_after_one_late_release() {
    let script = Script::with_releases().press(0, 'd').release(1500, 'd');
    assert!(script.press(2000, 'w').play().walks(2000..END, UP));
}

#[test]
fn repeats_sent_as_presses_keep_a_true_hold() {
    let played = Script::with_releases()
        .hold(0..6000, 'd', 500, 33)
        .release(6000, 'd')
        .play();
    assert!(played.walks(0..6000, RIGHT) && played.walks(6000..END, STILL));
}

#[test]
fn a_held_key_never_stands_still_and_stops_within_120_ms_of_its_last_repeat() {
    for (delay, interval) in (250..=660)
        .step_by(10)
        .flat_map(|d| [(d, 25), (d, 33), (d, 85)])
    {
        let first = Script::default().hold(0..2000, 'd', delay, interval);
        let played = first.hold(4000..6000, 'd', delay, interval).play();
        // The first hold is met with no knowledge of the terminal, and the second with some.
        for start in [0, 4000] {
            let last = (start + delay..start + 2000)
                .step_by(interval)
                .last()
                .unwrap();
            let waiting = played.during(start..last);
            assert!(
                waiting.iter().all(|c| c.walk.vector().x > 0.0),
                "{delay} {interval}"
            );
            assert!(
                played.walks(start + delay..last, RIGHT),
                "{delay} {interval}"
            );
            assert!(
                played.walks(last + 120..start + 4000, STILL),
                "{delay} {interval}"
            );
        }
    }
}

#[test]
fn one_tap_moves_one_to_five_units_the_first_at_full_speed() {
    let taught = |delay| Script::default().hold(0..1500, 'w', delay, 33);
    for script in [Script::default(), taught(250), taught(660)] {
        let played = script.press(3000, 'd').play();
        assert!(
            (1.0..=5.0).contains(&played.travel().x),
            "{}",
            played.travel()
        );
        assert!(played.walks(3000..3050, RIGHT));
    }
}

#[test]
fn a_tap_ends_sooner_once_a_short_delay_is_learned() {
    let played = Script::default()
        .hold(0..1000, 'w', 250, 33)
        .press(3000, 'd')
        .play();
    assert!(played.walks(3310..END, STILL));
}

#[test]
fn a_double_tap_runs_at_once() {
    let played = Script::default()
        .press(0, 'd')
        .hold(150..2000, 'd', 500, 33)
        .play();
    assert!(played.walks(150..2000, RIGHT));
}

#[test]
fn a_turn_to_the_side_keeps_full_speed_and_a_tap_backwards_brakes() {
    assert!(
        running()
            .hold(1550..3000, 'w', 500, 33)
            .play()
            .walks(1550..3000, UP)
    );
    let braked = running().press(1500, 'a').play();
    assert!(braked.walks(1500..1550, LEFT));
    assert!(
        braked
            .during(1600..END)
            .iter()
            .all(|c| c.walk.vector().length() < 0.2)
    );
}

#[test]
fn a_run_carries_on_through_an_attack_or_a_dash_and_each_one_renews_it() {
    for key in ['j', 'k', ' '] {
        let once = running().press(1500, key).play();
        assert!(once.walks(1500..2001, RIGHT) && once.walks(2200..END, STILL));
        let thrice = running().press(1500, key).press(1950, key).press(2400, key);
        assert!(thrice.play().walks(1500..2901, RIGHT));
    }
    assert!(
        running()
            .hold(1500..4000, 'j', 500, 33)
            .play()
            .walks(1500..4400, RIGHT)
    );
}

#[test]
fn a_direction_or_the_stop_key_overrides_a_carried_run_at_once() {
    let carried = running().press(1500, 'j');
    assert!(
        carried
            .clone()
            .press(1700, 'f')
            .play()
            .walks(1700..END, STILL)
    );
    assert!(
        carried
            .clone()
            .press(1700, 'w')
            .play()
            .walks(1700..2000, UP)
    );
    assert!(carried.press(1700, 'a').play().walks(1700..1750, LEFT));
}

#[test]
fn a_hero_who_taps_and_then_fights_does_not_drift_away() {
    let swings = (300..9000).step_by(400);
    let script = swings.fold(Script::default().press(0, 'd'), |s, at| s.press(at, 'j'));
    assert!(script.play().walks(1100..END, STILL));
}

#[test]
fn two_directions_together_make_a_diagonal_and_so_do_the_diagonal_keys() {
    for script in [
        Script::default(),
        Script::default().hold(0..1000, 's', 500, 33),
    ] {
        let played = script
            .press(2000, 'w')
            .hold(2030..4000, 'd', 500, 33)
            .play();
        assert!(played.walks(2030..2090, UP_RIGHT) && played.walks(2530..4000, UP_RIGHT));
    }
    for key in ['u', '9'] {
        assert!(
            Script::default()
                .press(0, key)
                .play()
                .walks(0..90, UP_RIGHT)
        );
    }
}

#[test]
fn caps_lock_and_other_scripts_walk_as_d_does() {
    for key in ['D', 'в', 'В', 'δ'] {
        assert!(
            Script::default().press(0, key).play().walks(0..90, RIGHT),
            "{key}"
        );
    }
}

#[test]
fn a_paste_and_a_key_with_ctrl_do_nothing() {
    let ctrl_d = Event::Key(KeyEvent::new(KeyCode::Char('d'), KeyModifiers::CONTROL));
    let script = Script::default().event(0, Event::Paste("ddd jjj".into()));
    assert!(
        script
            .event(9, ctrl_d)
            .play()
            .times(|c| *c != Command::default())
            .is_empty()
    );
}

#[test]
fn a_held_use_key_buys_one_thing() {
    let played = Script::with_releases().hold(100..2000, 'e', 500, 33).play();
    assert_eq!(played.times(|c| c.action == Some(Action::Use)), [100]);
}

#[test]
fn steering_keeps_a_direction_until_another_or_stop() {
    for script in [Script::default(), Script::with_releases()] {
        let script = script
            .press(100, 'd')
            .press(1000, 'j')
            .press(3000, 'w')
            .press(6000, 'f');
        let played = in_scheme(Scheme::Steer, script, Vec2::ZERO);
        assert!(played.walks(100..3000, RIGHT) && played.walks(3000..6000, UP));
        assert!(played.walks(6000..END, STILL));
    }
}

#[test]
fn in_the_mouse_scheme_a_held_button_walks_to_the_pointer_and_does_not_swing() {
    let played = in_scheme(Scheme::Mouse, click(100..900), Vec2::new(20.0, -20.0));
    assert!(played.walks(100..900, UP_RIGHT) && played.walks(900..END, STILL));
    assert!(played.times(|c| c.buttons.swing).is_empty());
    let arrived = in_scheme(Scheme::Mouse, click(100..900), Vec2::new(0.5, 0.0));
    assert!(arrived.walks(0..END, STILL));
}

#[test]
fn a_click_aims_at_the_pointer_and_a_key_leaves_the_aim_to_the_hero() {
    let played = in_scheme(Scheme::Hold, click(100..140).press(200, 'j'), Vec2::Y);
    let [clicked, keyed] = [100, 200].map(|at| played.during(at..at + 1)[0]);
    assert!(clicked.buttons.swing && keyed.buttons.swing);
    assert_eq!((clicked.aim, keyed.aim), (Some(Aim::degrees(90.0)), None));
}

#[test]
fn without_releases_one_press_draws_a_bow_until_full_draw_or_a_second_press() {
    let drawn = |script: Script| {
        script
            .play_with(Handling::default(), bow)
            .times(|c| c.buttons.fire)
    };
    assert_eq!(drawn(Script::default().press(0, 'k')).len(), 48);
    assert_eq!(
        drawn(Script::default().press(0, 'k').press(400, 'k')).len(),
        24
    );
    let held = Script::with_releases()
        .hold(0..2000, 'k', 500, 33)
        .release(2000, 'k');
    assert_eq!(drawn(held).len(), 120);
    assert_eq!(
        Script::default()
            .press(0, 'k')
            .play()
            .times(|c| c.buttons.fire),
        [0]
    );
}

#[test]
fn auto_fire_needs_a_target_and_looses_a_bow_at_full_draw() {
    let handling = Handling {
        auto_fire: true,
        ..Handling::default()
    };
    let idle = Script::default().play_with(handling.clone(), |_| Situation::default());
    assert!(idle.times(|c| c.buttons.fire).is_empty());
    let loosed = Script::default()
        .play_with(handling, bow)
        .times(|c| !c.buttons.fire);
    assert_eq!(loosed[..2], [800, 1616]);
}

#[test]
fn with_stillness_time_moves_only_while_the_player_acts() {
    let handling = Handling {
        stillness: true,
        auto_fire: true,
        ..Handling::default()
    };
    let script = Script::default()
        .press(1000, 'd')
        .press(3000, 'j')
        .press(5000, 'f');
    let ticks = script.play_with(handling, bow).times(|_| true);
    let around = |at: u64| {
        ticks
            .iter()
            .filter(|tick| (at..at + 1000).contains(tick))
            .count()
    };
    assert_eq!([1000, 3000, 5000].map(around), [6, 15, 15]);
    assert_eq!(ticks.len(), 36);
}
