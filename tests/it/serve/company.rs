//! Players together: what they share, what they do not, and watching.

use ironfan::host::clock::today;
use ironfan::host::store::Player;
use ironfan::run::{Course, Run, Setup, daily_date};

use super::{DOWN, ESC, Host, TITLE, UP, make_key, meadow, serve};
use crate::pty::{CTRL_C, Pty, eventually};

fn lost(mut run: Run) -> Run {
    let hero = &mut run.world_mut().hero;
    (hero.hp, hero.lives) = (0, 0);
    run.step(Default::default());
    run
}

fn rows(host: &Host, table: &str) -> u32 {
    let store = rusqlite::Connection::open(host.path("ironfan.db")).unwrap();
    let sql = format!("SELECT count(*) FROM {table}");
    store.query_row(&sql, [], |row| row.get(0)).unwrap()
}

fn arcade() -> Run {
    Run::new(Setup::new(Course::Arcade, 1)).unwrap()
}

/// Opens the list of players from a menu, and watches whoever came first.
#[track_caller]
fn watch_the_first(watcher: &Pty) {
    watcher.send("l");
    watcher.wait_for("Players: 2");
    watcher.send(format!("{DOWN}{DOWN}\r"));
}

#[test]
fn two_players_cannot_see_each_others_saves() {
    let Some(host) = serve(&[]) else { return };
    for (name, run) in [("crane", meadow()), ("heron", arcade())] {
        host.regular(name, &run);
    }
    for (name, own, other) in [("crane", "Meadow", "Arcade"), ("heron", "Arcade", "Meadow")] {
        let player = host.paused(name);
        player.send("tv");
        player.wait_for("give up");
        player.wait_for(own);
        assert!(!player.screen().text().contains(other));
    }
    let guest = host.guest();
    guest.wait_for("Quit");
    assert!(!guest.screen().text().contains("Continue"));
}

#[test]
fn a_name_is_checked_and_nobody_else_may_have_it() {
    let Some(host) = serve(&[]) else { return };
    let crane = host.regular("crane", &meadow());
    let newcomer = make_key(&host.path("newcomer"), "ed25519");
    let terminal = host.ssh(Some("newcomer"), &[]).start();
    terminal.wait_for("Your name");
    terminal.send("CRANE\r");
    terminal.wait_for("That name is taken.");
    terminal.send("\x1b[200~h\u{202e}er'on\u{430}\x1b[201~");
    terminal.wait_for("Use only a to z");
    terminal.send("\r");
    terminal.wait_for(TITLE);
    let name = |player: &Player| host.store().profile(player).unwrap().name.unwrap();
    assert_eq!([name(&crane), name(&newcomer)], ["crane", "heron"]);
}

#[test]
fn one_players_score_is_in_anothers_table() {
    let Some(host) = serve(&[]) else { return };
    host.enrol(&Player::new("somebody"), "heron", &lost(arcade()));
    let guest = host.guest();
    guest.send("t");
    guest.wait_for("heron");
}

#[test]
fn everybody_climbs_the_same_daily_mountain_and_shares_its_table() {
    let Some(host) = serve(&[]) else { return };
    let first_day = today();
    let [crane, heron] = ["crane", "heron"].map(|name| {
        let player = host.regular(name, &lost(meadow()));
        host.store().set_tutorial_seen(&player).unwrap();
        let mut terminal = host.ssh(Some(name), &[]).start();
        terminal.wait_for(TITLE);
        terminal.send("m\x1b[C\r");
        terminal.wait_for_play();
        terminal.send(CTRL_C);
        terminal.wait_exit();
        host.store().load(&player, None).unwrap().run
    });
    let day = daily_date(crane.setup().seed).unwrap();
    assert!((first_day..=today()).contains(&day));
    assert_eq!(crane.setup().course, Course::Daily);
    // Unless midnight fell between them.
    assert!(crane.world().level == heron.world().level || today() != first_day);

    host.enrol(&Player::new("one"), "egret", &lost(crane.clone()));
    host.enrol(&Player::new("other"), "stork", &lost(crane));
    let guest = host.guest();
    guest.send("t");
    for shown in [&format!("Daily {day}"), "egret", "stork"] {
        guest.wait_for(shown);
    }
}

#[test]
fn a_guest_leaves_nothing_behind_but_a_place_in_a_table() {
    let Some(mut host) = serve(&[]) else { return };
    host.enrol(&Player::guest(1), "unseen", &lost(arcade()));
    let mut guest = host.guest();
    guest.send("m\x1b[C\x1b[C\r");
    guest.wait_until("the arcade has begun", |screen| screen.hero().is_some());
    let count = |table| rows(&host, table);
    assert!(eventually(|| (count("saves") == 1).then_some(())).is_some());
    guest.send(CTRL_C);
    guest.wait_exit();
    assert_eq!([count("games"), count("saves")], [1, 0]);

    // As a server that was killed would leave them.
    host.stop();
    host.enrol(&Player::guest(2), "stranded", &meadow());
    host.restart();
    let count = |table| rows(&host, table);
    assert_eq!(
        [count("games"), count("saves"), count("players")],
        [1, 0, 0]
    );
    let scores = host.store().scores(&Player::local()).unwrap();
    assert_eq!(scores.tables[0].entries[0].player.as_deref(), Some("guest"));
}

#[test]
fn a_watcher_sees_a_live_game_and_cannot_steer_it() {
    let Some(host) = serve(&[]) else { return };
    let crane = host.regular("crane", &meadow());
    let mut player = host.paused("crane");
    let watcher = host.guest();
    watch_the_first(&watcher);
    watcher.wait_for("stop watching crane (paused)");
    let start = watcher.column();

    watcher.send(format!("wwww{UP}{UP}p"));
    player.stroll();
    watcher.send(format!("wwww{UP}{UP}p"));
    watcher.wait_for_column(start + 3);
    watcher.send(ESC);
    watcher.wait_for("floor 1");
    watcher.wait_for("playing");
    watcher.send("\r");
    watcher.wait_for("stop watching crane");

    player.send(CTRL_C);
    player.wait_exit();
    watcher.wait_for("They have left.");
    let saved = host.store().load(&crane, None).unwrap();
    assert_eq!(saved.run.world().hero.at.y, meadow().world().hero.at.y);
}

#[test]
fn a_player_can_turn_watching_off_for_good() {
    let Some(host) = serve(&[]) else { return };
    host.regular("crane", &meadow());
    let player = host.paused("crane");
    let watcher = host.guest();
    watch_the_first(&watcher);
    watcher.wait_for("gale");
    player.send("l");
    player.wait_for("1 watching");
    player.send(format!("{DOWN}\r"));
    watcher.wait_for("They have turned watching off.");

    let _again = host.paused("crane");
    watcher.send(ESC);
    watcher.wait_for("private");
}
