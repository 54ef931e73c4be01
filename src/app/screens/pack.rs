//! The pack: equip, socket and sell, with what each would change.

use super::numbers::{comparison, numbers};
use super::{Context, Deed, Question, Screen};
use crate::app::menu::{Button, Details, Page, Phrase, Row};
use crate::content::ItemClass;
use crate::input::Control;
use crate::sim::{Action, Pack, Piece, Place, World};
use crate::view::Ink;

/// Wide enough for the longest built-in name, with its sockets and "in hand".
const LIST: u16 = 33;

pub(super) fn page(context: Context, world: &World) -> Page<Deed> {
    let pack = &world.pack;
    let charms = format!(
        "{} of {}",
        pack.worn(ItemClass::Charm).count(),
        world.hero_kind.charms
    );
    let purse = Phrase::new(Ink::Dim, "Hearts ")
        .and(Ink::Bad, format!("{} of {}", world.hero.hp, world.max_hp()))
        .and(Ink::Dim, "   Coins ")
        .and(Ink::Warn, world.hero.coins)
        .and(Ink::Dim, "   Charms worn ")
        .and(Ink::Text, charms);
    // By class alone, so that a piece stays under the selection when it is put on or taken off.
    let mut order: Vec<_> = (0..=u16::MAX).zip(pack.pieces()).collect();
    order.sort_by_key(|(_, piece)| piece.item.class());
    let pieces = order
        .into_iter()
        .map(|(index, piece)| row(world, index, piece));
    Page {
        title: "Pack".into(),
        width: 80,
        intro: vec![purse],
        rows: [hero(world)].into_iter().chain(pieces).collect(),
        details: Details::Beside(LIST),
        buttons: context.closers(Control::Pack, "back"),
    }
}

/// The hero, with the numbers that the whole pack comes to.
fn hero(world: &World) -> Row<Deed> {
    let kind = &world.hero_kind;
    Row {
        details: numbers(world),
        picture: Some(kind.sprite.clone()),
        ..Row::text(&kind.name).value(Phrase::new(Ink::Dim, "you"))
    }
}

fn row(world: &World, index: u16, piece: &Piece) -> Row<Deed> {
    let (pack, class) = (&world.pack, piece.item.class());
    let equip = Action::Equip(index);
    let (verb, choice) = match (class, piece.place) {
        (ItemClass::Gem, Place::Loose) => ("socket", Some(Deed::Open(Screen::Socket(index)))),
        (ItemClass::Gem, _) => ("take out", Some(Deed::Act(equip))),
        (ItemClass::Charm, Place::Worn) => ("take off", Some(Deed::Act(equip))),
        (_, Place::Loose) => ("equip", Some(Deed::Act(equip))),
        _ => ("", None),
    };

    let mut buttons = Vec::new();
    if pack.gems_in(index.into()).next().is_some() {
        buttons.push(Button::new(
            'r',
            "remove gems",
            Deed::Act(Action::Unsocket(index)),
        ));
    }
    if let Ok((_, coins)) = pack.after(Action::Sell(index), world.hero_kind.charms) {
        buttons.push(Button::new(
            'v',
            format!("sell for {coins}"),
            Deed::Open(Screen::Question(Question::Sell(index))),
        ));
    }

    let mut details = description(pack, index.into(), piece);
    if choice.is_some() {
        details.extend(comparison(world, equip, &format!("If you {verb} it")));
    }
    Row {
        choice,
        verb,
        buttons,
        details,
        ..heading(pack, index.into(), piece)
    }
}

/// A piece's name, its sockets, and where it is.
fn heading(pack: &Pack, index: usize, piece: &Piece) -> Row<Deed> {
    let class = piece.item.class();
    let (gems, free) = (pack.gems_in(index).count(), pack.free_sockets(index));
    let mut label = Phrase::from(piece.name());
    if gems + free > 0 {
        label = label.and(
            Ink::Dim,
            format!(" [{}{}]", "*".repeat(gems), "-".repeat(free)),
        );
    }
    let place = match (piece.place, class) {
        (Place::Loose, _) | (_, ItemClass::Boon) => Phrase::new(Ink::Dim, class),
        (Place::Worn, ItemClass::Charm) => Phrase::new(Ink::Good, "worn"),
        (Place::Worn, _) => Phrase::new(Ink::Good, "in hand"),
        (Place::Socket(_), _) => Phrase::new(Ink::Good, "set"),
    };
    Row {
        picture: Some(piece.item.picture()),
        ..Row::text(label).value(place)
    }
}

fn description(pack: &Pack, index: usize, piece: &Piece) -> Vec<Phrase> {
    let title =
        Phrase::new(Ink::Title, piece.name()).and(Ink::Dim, format!("  {}", piece.item.class()));
    let mut lines = vec![title];
    lines.extend(piece.item.describe().into_iter().map(Phrase::from));
    if !piece.item.about.is_empty() {
        lines.push(Phrase::new(Ink::Dim, &piece.item.about));
    }
    let named = |index: usize| pack.pieces().get(index).map(Piece::name);
    let gems: Vec<_> = pack.gems_in(index).filter_map(named).collect();
    if !gems.is_empty() {
        lines.push(Phrase::new(Ink::Dim, "Holds ").and(Ink::Text, gems.join(", ")));
    }
    if let free @ 1.. = pack.free_sockets(index) {
        lines.push(Phrase::new(Ink::Dim, "Empty sockets for gems ").and(Ink::Text, free));
    }
    if let Place::Socket(host) = piece.place {
        lines.extend(named(host).map(|host| Phrase::new(Ink::Dim, "Set in ").and(Ink::Text, host)));
    }
    lines
}

pub(super) fn socket(world: &World, gem: u16) -> Page<Deed> {
    let pack = &world.pack;
    let mut hosts: Vec<_> = (0..=u16::MAX)
        .zip(pack.pieces())
        .filter(|(_, piece)| piece.item.sockets() > 0)
        .collect();
    hosts.sort_by_key(|&(host, piece)| {
        (
            pack.free_sockets(host.into()) == 0,
            piece.place == Place::Loose,
        )
    });
    let rows = hosts.into_iter().map(|(host, piece)| {
        let action = Action::Socket { gem, host };
        let mut details = description(pack, host.into(), piece);
        details.extend(comparison(world, action, "With the gem in it"));
        let choice = (pack.free_sockets(host.into()) > 0).then_some(Deed::Act(action));
        Row {
            choice,
            verb: "set it here",
            details,
            ..heading(pack, host.into(), piece)
        }
    });
    let gem = pack.pieces().get(usize::from(gem)).map_or("", Piece::name);
    Page {
        title: "Socket".into(),
        width: 80,
        intro: vec![
            Phrase::from("Where does ")
                .and(Ink::Title, gem)
                .and(Ink::Text, " go?"),
        ],
        rows: rows.collect(),
        details: Details::Beside(LIST),
        buttons: vec![Button::back(Deed::Back)],
    }
}
