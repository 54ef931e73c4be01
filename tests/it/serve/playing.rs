//! One player: the game as it is at a local terminal, and what becomes of it when they go.

use ironfan::host::store::Player;
use rustix::process::Signal;

use super::{ESC, Host, TITLE, make_key, meadow, serve};
use crate::pty::CTRL_C;

/// How far right the hero stands in a player's one saved game.
fn saved_x(host: &Host, player: &Player) -> f32 {
    let store = host.store();
    assert_eq!(store.profile(player).unwrap().saves.len(), 1);
    store.load(player, None).unwrap().run.world().hero.at.x
}

#[test]
fn a_guest_is_asked_nothing_plays_and_leaves_the_terminal_as_it_was() {
    let Some(host) = serve(&[]) else { return };
    let mut guest = host.ssh(None, &[]).env("LANG", "C.UTF-8").start();
    guest.wait_for("You are a guest");
    guest.wait_for("▀");
    guest.send("r");
    guest.wait_for_play();
    guest.send(CTRL_C);
    assert!(guest.wait_exit().success());
    guest.assert_restored();
}

#[test]
fn each_kind_of_key_is_a_player_who_chooses_a_name_once() {
    let Some(host) = serve(&[]) else { return };
    for kind in ["ed25519", "ecdsa", "rsa"] {
        let player = make_key(&host.path(kind), kind);
        let first = host.ssh(Some(kind), &[]).start();
        first.wait_for("> walker_");
        first.send(format!("{kind}\r"));
        first.wait_for(TITLE);
        assert_eq!(host.store().profile(&player).unwrap().name.unwrap(), kind);

        let second = host.ssh(Some(kind), &[]).start();
        second.wait_for(TITLE);
    }
}

#[test]
fn the_game_plays_with_compression_and_with_each_cipher() {
    let Some(host) = serve(&[]) else { return };
    host.regular("crane", &meadow());
    for option in ["-C", "-caes128-ctr", "-caes256-gcm@openssh.com"] {
        let player = host.ssh(Some("crane"), &[option]).start();
        player.wait_for_pause();
        player.stroll();
    }
    let (_, said) = host.ssh_piped(None, &["-v", "-C"]);
    assert!(said.contains("compression: zlib@openssh.com"), "{said}");
}

#[test]
fn the_picture_follows_the_window_and_an_odd_size_is_clamped() {
    let Some(host) = serve(&[]) else { return };
    host.regular("crane", &meadow());
    let player = host.paused("crane");
    player.resize(40, 10);
    player.wait_for("This window is 40x10");
    player.resize(2000, 5);
    player.wait_for("This window is 400x5");
    player.resize(120, 36);
    player.wait_until("the menu is in the middle", |screen| {
        let mut rows = screen.rows().into_iter();
        rows.find_map(|row| row.find("Paused"))
            .is_some_and(|column| column > 38)
    });
    player.stroll();
}

#[test]
fn the_mouse_chooses_from_a_menu() {
    let Some(host) = serve(&[]) else { return };
    let guest = host.guest();
    guest.wait_for("Options");
    let rows = guest.screen().rows();
    let mut places = (1..)
        .zip(rows)
        .filter_map(|(y, row)| Some((row.find("Options")? + 1, y)));
    let (x, y) = places.next().unwrap();
    guest.send(format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"));
    guest.wait_for("Reduced motion");
}

#[test]
fn an_arrow_key_may_be_split_at_every_byte() {
    let Some(host) = serve(&[]) else { return };
    // Up goes round to Quit, and if it is missed then Enter begins a game.
    let quits_after = |arrow: &str| {
        let guest = host.guest();
        for byte in arrow.bytes() {
            guest.send([byte]);
            guest.wait_until_read();
        }
        guest.send("\r");
        guest.wait_until("Enter has done something", |screen| {
            !screen.text().contains(TITLE)
        });
        guest.screen().changed_modes().is_empty()
    };
    for arrow in ["\x1b[A", "\x1bOA", "\x1b[1;1:1A"] {
        // A machine that stalls just after the first byte makes a real Esc of it.
        assert!((0..3).any(|_| quits_after(arrow)), "{arrow:?}");
    }
}

#[test]
fn a_dropped_connection_saves_and_the_next_goes_on_from_there() {
    let Some(host) = serve(&[]) else { return };
    let crane = host.regular("crane", &meadow());
    let first = host.paused("crane");
    first.stroll();
    let column = first.column();
    first.signal(Signal::KILL);
    host.wait_for_log("Dropped");
    assert!(saved_x(&host, &crane) > 8.0);

    let second = host.paused("crane");
    second.send(ESC);
    second.wait_for_column(column);
}

#[test]
fn connecting_again_takes_over_from_a_stale_connection() {
    let Some(host) = serve(&[]) else { return };
    let crane = host.regular("crane", &meadow());
    let mut stale = host.paused("crane");
    stale.stroll();
    let column = stale.column();
    stale.signal(Signal::STOP);

    let fresh = host.paused("crane");
    stale.signal(Signal::CONT);
    fresh.send(ESC);
    fresh.wait_for_column(column);
    assert!(saved_x(&host, &crane) > 8.0);
    assert!(!stale.wait_exit().success());
    stale.wait_for("You have connected again");
    assert_eq!(stale.screen().changed_modes(), [""; 0]);
}

#[test]
fn sigterm_saves_every_run_and_restores_every_terminal() {
    let Some(mut host) = serve(&[]) else { return };
    let players = ["crane", "heron"].map(|name| (host.regular(name, &meadow()), host.paused(name)));
    players.iter().for_each(|(_, terminal)| terminal.stroll());
    assert!(host.stop().success());
    for (player, mut terminal) in players {
        terminal.wait_exit();
        terminal.assert_restored();
        terminal.wait_for("The server is stopping.\nYour runs are saved");
        assert!(saved_x(&host, &player) > 8.0);
    }
    host.restart();
    host.paused("crane");
}

#[test]
fn settings_belong_to_the_key() {
    let Some(host) = serve(&[]) else { return };
    let is_still = |name| {
        let player = host.paused(name);
        player.wait_for("Quit");
        let rows = player.screen().rows();
        let row = rows.iter().find(|row| row.contains("Stillness")).unwrap();
        row.contains("On")
    };
    host.regular("crane", &meadow());
    host.regular("heron", &meadow());
    let mut crane = host.paused("crane");
    crane.send(format!("\x1b[B\x1b[B\x1b[B\r{CTRL_C}"));
    crane.wait_exit();
    assert_eq!([is_still("crane"), is_still("heron")], [true, false]);
}
