//! The pictures of the screens that only a server has.

use std::time::Duration;

use crossterm::event::{Event, KeyCode};
use ironfan::app::lobby::{Feed, Lobby, News, Presence, Standing};
use ironfan::app::{App, Program};
use ironfan::view;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::flow::{FIELD, SNIPER};
use crate::seat::Seat;

const NOW: Duration = Duration::ZERO;

fn lobby(app: App, number: u64, standing: Standing) -> Lobby {
    let me = Presence {
        number,
        standing,
        watchable: true,
        watchers: 0,
        progress: None,
    };
    Lobby::new(app, me, "crane")
}

fn press(lobby: &mut Lobby, code: KeyCode) {
    lobby.event(&Event::Key(code.into()), NOW);
    while lobby.request().is_some() {}
}

/// The symbols and the colours of a screen that shows `words`, once it has been drawn small too.
#[track_caller]
fn picture(lobby: &mut Lobby, (width, height): (u16, u16), words: &str) -> String {
    let mut buffer = Buffer::default();
    for (width, height) in [(0, 0), (1, 1), (40, 10), (width, height)] {
        buffer = Buffer::empty(Rect::new(0, 0, width, height));
        lobby.event(&Event::Resize(width, height), NOW);
        lobby.draw(&mut buffer);
    }
    let symbols = view::symbols(&buffer);
    assert!(symbols.contains(words), "{symbols}");
    symbols + &view::colours(&buffer)
}

#[test]
fn naming_listing_and_watching_look_as_they_should() {
    for size @ (width, height) in [(80, 24), (152, 42)] {
        let name = |screen| format!("{screen}_{width}x{height}");
        let mut visitor = lobby(Seat::at_title().app, 1, Standing::Newcomer);
        insta::assert_snapshot!(name("naming"), picture(&mut visitor, size, "crane"));

        let game = Seat::in_level(&format!("{FIELD}{SNIPER}"));
        let mut player = lobby(game.app, 2, Standing::Guest);
        visitor.hear(News::Named(Ok("crane".parse().unwrap())), NOW);
        press(&mut visitor, KeyCode::Char('l'));
        visitor.hear(
            News::Players(vec![visitor.presence(), player.presence()]),
            NOW,
        );
        insta::assert_snapshot!(name("players"), picture(&mut visitor, size, "guest"));

        press(&mut visitor, KeyCode::Up);
        press(&mut visitor, KeyCode::Enter);
        let mut feed = Feed::default();
        player.film(&mut feed, 1);
        visitor.hear(News::Feed(feed), NOW);
        insta::assert_snapshot!(name("watching"), picture(&mut visitor, size, "gale"));
        assert!(!picture(&mut visitor, size, "gale").contains("pack"));
    }
}
