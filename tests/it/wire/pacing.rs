//! Frames stay fresh on slow links and plentiful on fast ones. All times here are simulated.

use std::ops::Range;
use std::time::Duration;

use ironfan::wire::Route;
use ratatui::layout::Size;

use super::link::{Conditions, Simulation, ms};

const FAST: f64 = 1e7;

struct Figures {
    frames_per_second: f64,
    /// The lag that 95% of frames stay within.
    lag: Duration,
    link_used: f64,
}

fn figures(simulation: &mut Simulation, span: Range<Duration>) -> Figures {
    simulation.run_until(span.end);
    let seconds = (span.end - span.start).as_secs_f64();
    let mut frames = simulation.frames_in(span);
    frames.sort_by_key(|frame| frame.lag);
    let bytes: usize = frames.iter().map(|frame| frame.bytes).sum();
    Figures {
        frames_per_second: frames.len() as f64 / seconds,
        lag: frames[frames.len() * 95 / 100].lag,
        link_used: bytes as f64 / seconds / simulation.conditions.bytes_per_second,
    }
}

fn remote(bytes_per_second: f64, round_trip: u64) -> Simulation {
    Simulation::new(
        Route::Remote,
        Conditions::new(bytes_per_second, ms(round_trip)),
    )
}

#[test]
fn a_slow_link_is_kept_busy_with_fresh_frames_and_no_effects() {
    for (speed, freshness) in [(16e3, ms(150)), (4e3, ms(500))] {
        for jitter in [0, 40] {
            let mut simulation = remote(speed, 100);
            simulation.conditions.jitter = ms(jitter);
            let Figures { lag, link_used, .. } = figures(&mut simulation, ms(0)..ms(20_000));
            assert!(
                lag < freshness && link_used > 0.7,
                "{speed} B/s, {jitter} ms: {lag:?}, {link_used}"
            );
            assert!(simulation.program.link.strained);
            assert_eq!(simulation.program.stalls, []);
        }
    }
}

#[test]
fn frames_that_take_long_to_send_do_not_also_queue_however_long_the_game() {
    for speed in [1.5e3, 3e3] {
        let mut simulation = remote(speed, 100);
        let span = ms(100_000)..ms(120_000);
        let Figures { link_used, .. } = figures(&mut simulation, span.clone());
        let frames = simulation.frames_in(span);
        let queued: Duration = frames.iter().map(|frame| frame.queued).sum();
        let mean = queued / frames.len() as u32;
        assert!(
            mean < ms(25) && link_used > 0.8,
            "{speed} B/s: {mean:?}, {link_used}"
        );
    }
}

#[test]
fn the_game_keeps_its_sixty_ticks_however_slow_the_link() {
    let mut simulation = remote(1e3, 100);
    simulation.run_until(ms(10_001));
    assert_eq!(simulation.program.ticks, 601);
}

#[test]
fn a_fast_link_gets_every_frame_however_far_away() {
    for (jitter, least) in [(0, 59.9), (30, 57.0)] {
        let mut simulation = remote(FAST, 200);
        simulation.conditions.jitter = ms(jitter);
        let rate = figures(&mut simulation, ms(500)..ms(10_500)).frames_per_second;
        assert!(rate > least, "{jitter} ms of jitter: {rate}");
    }
}

#[test]
fn a_slow_link_is_found_out_even_if_nothing_said_that_it_is_remote() {
    let mut simulation = Simulation::new(Route::Local, Conditions::new(16e3, ms(100)));
    let Figures { lag, link_used, .. } = figures(&mut simulation, ms(2000)..ms(10_000));
    assert!(lag < ms(150) && link_used > 0.7, "{lag:?}, {link_used}");
}

#[test]
fn a_stall_is_reported_once_and_full_rate_is_back_within_two_seconds() {
    for length in [ms(1000), ms(5000), ms(30_000)] {
        let mut simulation = remote(FAST, 100);
        simulation.run_until(ms(2000));
        simulation.stall(length);
        simulation.run_until(ms(2800));
        assert_eq!(simulation.program.stalls.len(), 1);
        assert!(simulation.frames_in(ms(2000)..ms(2800)).len() <= 20);

        let end = ms(2000) + length;
        let rate = figures(&mut simulation, end + ms(1000)..end + ms(2000)).frames_per_second;
        assert!(rate >= 59.0, "{length:?}: {rate}");
        assert_eq!(simulation.program.stalls.len(), 1);
    }
}

#[test]
fn the_rate_follows_a_link_that_slows_down_and_recovers() {
    let mut simulation = remote(FAST, 100);
    simulation.run_until(ms(2000));
    assert!(!simulation.program.link.strained);

    simulation.conditions.bytes_per_second = 4e3;
    let Figures { lag, link_used, .. } = figures(&mut simulation, ms(5000)..ms(10_000));
    assert!(lag < ms(500) && link_used > 0.7, "{lag:?}, {link_used}");

    simulation.conditions.bytes_per_second = FAST;
    assert!(figures(&mut simulation, ms(12_000)..ms(14_000)).frames_per_second >= 59.0);
    assert!(!simulation.program.link.strained);
}

#[test]
fn a_longer_route_is_not_taken_for_a_queue_for_long() {
    let mut simulation = remote(FAST, 20);
    simulation.run_until(ms(2000));
    simulation.conditions.round_trip = ms(250);
    assert!(figures(&mut simulation, ms(10_000)..ms(12_000)).frames_per_second >= 59.0);
}

#[test]
fn a_terminal_that_never_answers_still_gets_every_frame() {
    for route in [Route::Local, Route::Remote, Route::Console] {
        let mut simulation = Simulation::new(
            route,
            Conditions {
                answers: false,
                ..Conditions::new(FAST, ms(50))
            },
        );
        assert!(figures(&mut simulation, ms(1100)..ms(5100)).frames_per_second > 59.9);
        assert!(simulation.frames[0].drawn <= ms(20));
        assert_eq!(simulation.program.stalls, []);
    }
}

#[test]
fn a_first_frame_that_takes_seconds_is_neither_a_stall_nor_silence() {
    let mut simulation = remote(4e3, 100);
    simulation
        .connection
        .resize(Size::new(160, 48), &mut simulation.program, ms(0));
    let Figures { lag, link_used, .. } = figures(&mut simulation, ms(100)..ms(8000));
    assert!(simulation.frames[0].lag > ms(1900));
    assert!(lag < ms(500) && link_used > 0.6, "{lag:?}, {link_used}");
    assert_eq!(simulation.program.stalls, []);
}

#[test]
fn a_terminal_that_is_late_with_its_first_answer_is_measured_from_then_on() {
    let mut simulation = remote(16e3, 100);
    simulation.stall(ms(2000));
    let Figures { lag, link_used, .. } = figures(&mut simulation, ms(8000)..ms(12_000));
    assert!(lag < ms(150) && link_used > 0.7, "{lag:?}, {link_used}");
}

#[test]
fn lost_answers_cost_one_pause_and_no_more() {
    for silence in [ms(300), ms(60_000)] {
        let mut simulation = remote(FAST, 50);
        simulation.run_until(ms(2000));
        simulation.conditions.answers = false;
        simulation.run_until((ms(2000) + silence).min(ms(15_000)));
        simulation.conditions.answers = silence < ms(15_000);
        assert!(figures(&mut simulation, ms(15_000)..ms(17_000)).frames_per_second >= 59.0);
        assert_eq!(simulation.program.stalls.len(), 1);
    }
}

#[test]
fn a_still_picture_costs_no_bytes_and_no_wake_ups() {
    let mut simulation = remote(16e3, 100);
    simulation.run_until(ms(3000));
    simulation.program.paused = true;
    simulation.run_until(ms(4000));
    let before = (simulation.bytes, simulation.wake_ups + 1);
    simulation.run_until(ms(60_000));
    assert_eq!((simulation.bytes, simulation.wake_ups), before);
}

#[test]
fn a_goodbye_leaves_no_answer_on_its_way_to_the_shell() {
    for (speed, played) in [(FAST, 10), (FAST, 3000), (4e3, 10), (4e3, 3000)] {
        let mut simulation = remote(speed, 200);
        simulation.run_until(ms(played));
        assert_eq!(simulation.close(), 0, "{speed} B/s after {played} ms");
        assert!(simulation.now < ms(played + 1000));
    }
}
