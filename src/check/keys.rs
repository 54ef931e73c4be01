//! The parts of a level, each with the path of its key.

use crate::content::{Attack, Catalog, EnemyKind, Item, KeyPath, Level, Reward, Room, Spawn, Turn};

/// The items of the list at `path`.
pub(super) fn each<T>(path: KeyPath, list: &[T]) -> impl Iterator<Item = (KeyPath, &T)> {
    let items = list.iter().enumerate();
    items.map(move |(index, item)| (path.to(index), item))
}

/// The items of a list at the top of the file.
pub(super) fn top<'l, T>(
    key: &str,
    list: &'l [T],
) -> impl Iterator<Item = (KeyPath, &'l T)> + use<'l, T> {
    each(KeyPath::top(key), list)
}

/// The kind that an id names: the level's own, or else a built-in one.
pub(super) fn kind<'l>(level: &'l Level, id: &str) -> Option<&'l EnemyKind> {
    let found = level.enemies.get(id);
    Some(found.or_else(|| Catalog::built_in().enemies.get(id))?)
}

/// The level's own kinds.
pub(super) fn kinds(level: &Level) -> impl Iterator<Item = (KeyPath, &EnemyKind)> {
    let kinds = level.enemies.iter();
    kinds.map(|(id, kind)| (KeyPath::top("enemies").to(&**id), &**kind))
}

/// The level's own items.
pub(super) fn items(level: &Level) -> impl Iterator<Item = (KeyPath, &Item)> {
    let items = level.items.iter();
    items.map(|(id, item)| (KeyPath::top("items").to(&**id), &**item))
}

/// The patterns of every phase of the kind at `path`.
pub(super) fn turns<'k>(
    path: &KeyPath,
    kind: &'k EnemyKind,
) -> impl Iterator<Item = (KeyPath, &'k Turn)> + use<'k> {
    let phases = each(path.to("phases"), &kind.phases);
    phases.flat_map(|(path, phase)| each(path.to("patterns"), &phase.patterns))
}

/// Every attack of the level's own kinds and elites.
pub(super) fn attacks(level: &Level) -> impl Iterator<Item = (KeyPath, &Attack)> {
    let of_elites = level.elites.iter().flat_map(|(id, elite)| {
        let path = KeyPath::top("elites").to(&**id);
        each(path.to("attack"), &elite.attack.0).chain(each(path.to("on_death"), &elite.on_death.0))
    });
    let of_kinds = kinds(level).flat_map(|(path, kind)| attacks_of(&path, kind));
    of_kinds.chain(of_elites)
}

fn attacks_of<'k>(
    path: &KeyPath,
    kind: &'k EnemyKind,
) -> impl Iterator<Item = (KeyPath, &'k Attack)> + use<'k> {
    turns(path, kind)
        .flat_map(|(path, turn)| each(path.to("attack"), &turn.routine.attack.0))
        .chain(each(path.to("attack"), &kind.routine.attack.0))
        .chain(each(path.to("on_death"), &kind.on_death.0))
}

/// Every spawn, with the sealed room that it is for.
pub(super) fn spawns(level: &Level) -> impl Iterator<Item = (KeyPath, &Spawn, Option<&Room>)> {
    let in_rooms = top("room", &level.room).flat_map(|(path, room)| {
        each(path.to("wave"), &room.wave)
            .flat_map(|(path, wave)| each(path.to("spawn"), &wave.spawn))
            .map(move |(path, spawn)| (path, spawn, Some(room)))
    });
    let in_the_open = top("spawn", &level.spawn).map(|(path, spawn)| (path, spawn, None));
    in_the_open.chain(in_rooms)
}

/// Every reward: of prizes, zones and rooms.
pub(super) fn rewards(level: &Level) -> impl Iterator<Item = (KeyPath, &Reward)> {
    let prizes = top("prize", &level.prize).map(|(path, prize)| (path, &prize.reward));
    let zones = top("zone", &level.zone)
        .filter_map(|(path, zone)| Some((path.to("prize"), zone.prize.as_ref()?)));
    let rooms =
        top("room", &level.room).flat_map(|(path, room)| each(path.to("rewards"), &room.rewards));
    prizes.chain(zones).chain(rooms)
}
