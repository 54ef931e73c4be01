//! The pause menu, and the keys of the map.

use super::options::dial;
use super::{Context, Deed, Screen};
use crate::app::Setting;
use crate::app::menu::{Details, Page, Row};
use crate::app::session::Session;
use crate::input::Control;
use crate::run::Course;

pub(super) fn page(context: Context, session: &Session) -> Page<Deed> {
    let level = &session.world().level;
    let place = Row::new("Resume", Deed::Back)
        .about(&level.name)
        .about(&level.about);
    let mut rows = vec![place];
    if session.is_tutorial() {
        rows.push(Row::new("Skip the tutorial", Deed::Graduate).shortcut('x'));
    }
    rows.extend([Setting::Scheme, Setting::AutoFire, Setting::Stillness].map(|s| dial(context, s)));
    rows.extend(context.players());

    let kept = if !matches!(session.run().setup().course, Course::Drill(_)) {
        "This run is kept, to continue later."
    } else {
        ""
    };
    rows.extend([
        Row::new("Options", Deed::Open(Screen::Options)).shortcut('o'),
        Row::new("Help", Deed::Open(Screen::Help)).shortcut('?'),
        Row::new("Start again", Deed::Retry).about(kept),
        context.leave().about(kept),
        Row::new("Quit", Deed::Quit).shortcut('q').about(kept),
    ]);
    Page {
        title: "Paused".into(),
        rows,
        width: 48,
        details: Details::Below,
        buttons: context.closers(Control::Pause, "resume"),
        ..Page::default()
    }
}

pub(super) fn map(context: Context) -> Page<Deed> {
    Page {
        buttons: context.closers(Control::Map, "back"),
        ..Page::default()
    }
}
