//! Clients and games that go wrong, and the player beside them who never notices.

use rustix::termios::Action;

use super::{UP, game_on, meadow, serve};
use crate::pty::CTRL_C;

/// Pauses. Esc would instead resume a game that a stall has already paused.
const FOCUS_LOST: &str = "\x1b[O";

#[test]
#[cfg_attr(not(debug_assertions), ignore = "only a debug build panics on request")]
fn a_game_that_panics_ends_alone_with_its_terminal_restored() {
    let Some(host) = serve(&[]) else { return };
    host.regular("doomed", &meadow());
    host.regular("crane", &meadow());

    let bystander = host.paused("crane");
    let mut unlucky = host.paused("doomed");
    unlucky.send("\x1b_panic\x1b\\");
    assert!(!unlucky.wait_exit().success());
    unlucky.wait_for("your game crashed");
    unlucky.assert_restored();
    host.wait_for_log("panicked");
    bystander.stroll();
}

#[test]
fn a_flood_of_keys_and_sizes_is_dropped_and_the_flooder_stays() {
    let Some(host) = serve(&[]) else { return };
    host.regular("crane", &meadow());
    let (bystander, flooder) = (host.paused("crane"), host.guest());
    for round in 0..200 {
        flooder.send([b'1'; 5000]);
        flooder.resize(80 + round % 50, 24 + round % 7);
    }
    bystander.stroll();
    flooder.resize(40, 10);
    flooder.wait_for("This window is 40x10");
    flooder.wait_until("its keys count again", |screen| {
        flooder.send(CTRL_C);
        screen.changed_modes().is_empty()
    });
    host.wait_for_log("ending=Quit");
}

#[test]
fn a_client_that_stops_reading_is_paused_and_holds_up_nobody() {
    let Some(mut host) = serve(&[]) else { return };
    let storm = game_on(include_str!("../../../benches/wire/storm.toml"));
    host.regular("heron", &storm);
    host.regular("crane", &meadow());
    let (deaf, bystander) = (host.paused("heron"), host.paused("crane"));
    deaf.send("\r");
    deaf.wait_for_play();
    deaf.flow(Action::OOff);

    bystander.stroll();
    bystander.send("pl");
    bystander.wait_until("the deaf player's game is paused", |screen| {
        let mut rows = screen.rows().into_iter();
        rows.any(|row| row.contains("heron") && row.contains("paused"))
    });
    assert!(host.stop().success());
}

#[test]
fn starting_again_and_again_discards_no_save() {
    let Some(host) = serve(&[]) else { return };
    let (crane, heron) = (
        host.regular("crane", &meadow()),
        host.regular("heron", &meadow()),
    );
    let mut player = host.paused("crane");
    let start_again = format!("{UP}{UP}{UP}\r{FOCUS_LOST}");
    player.send(start_again.repeat(60) + CTRL_C);
    assert!(player.wait_exit().success());
    let saves = |player| host.store().profile(player).unwrap().saves.len();
    assert_eq!([saves(&crane), saves(&heron)], [61, 1]);
}

#[test]
fn a_player_at_the_limit_of_saves_is_told_so_and_loses_none() {
    let Some(host) = serve(&["--max-saves", "1"]) else {
        return;
    };
    let crane = host.regular("crane", &meadow());
    let mut player = host.paused("crane");
    player.send(format!("{UP}{UP}{UP}\r"));
    player.wait_for("Cannot save: the limit on saved runs is 1");
    player.send(CTRL_C);
    player.wait_exit();
    player.wait_for("Your game was not saved");
    assert_eq!(host.store().profile(&crane).unwrap().saves.len(), 1);
}
