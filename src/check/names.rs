//! Names that refer to nothing, or round in a circle.

use std::collections::{BTreeMap, BTreeSet};

use super::keys;
use crate::content::{Catalog, Form, Id, KeyPath, Level, Mistake, Pattern, Table, quoted};

/// Past this many mistakes an unknown name gets no suggestion, which costs a search of all names.
const MOST_SUGGESTIONS: usize = 200;

/// The names of one sort that a level can use.
struct Known<'l> {
    sort: &'static str,
    names: BTreeSet<&'l str>,
}

impl<'l> Known<'l> {
    fn new(sort: &'static str, ids: impl Iterator<Item = &'l Id>) -> Self {
        let names = ids.map(|id| &**id).collect();
        Self { sort, names }
    }

    fn expect(&self, path: KeyPath, id: &str, found: &mut Vec<Mistake>) {
        if !self.names.contains(id) {
            let offered = match found.len() < MOST_SUGGESTIONS {
                true => self.names.len(),
                false => 0,
            };
            let names = self.names.iter().copied().take(offered);
            found.push(Mistake::unknown(path, self.sort, id, names));
        }
    }
}

pub(super) fn check(level: &Level, found: &mut Vec<Mistake>) {
    let catalog = Catalog::built_in();
    let enemies = Known::new("enemy", level.enemies.keys().chain(catalog.enemies.keys()));
    let items = Known::new("item", level.items.keys().chain(catalog.items.keys()));
    let elites = Known::new("elite", level.elites.keys().chain(catalog.elites.keys()));
    let tags = Known::new("tag", level.spawns().filter_map(|spawn| spawn.tag.as_ref()));

    for (path, spawn, _) in keys::spawns(level) {
        enemies.expect(path.to("enemy"), &spawn.enemy, found);
        if let Some(elite) = &spawn.elite {
            elites.expect(path.to("elite"), elite, found);
        }
        if let Some(tag) = &spawn.after_death {
            tags.expect(path.to("after_death"), tag, found);
        }
    }
    for (path, zone) in keys::top("zone", &level.zone) {
        enemies.expect(path.to("enemy"), &zone.enemy, found);
    }
    for (path, kind) in keys::kinds(level) {
        if let Some(parent) = &kind.like {
            enemies.expect(path.to("like"), parent, found);
        }
        if let Some(item) = &kind.drop {
            items.expect(path.to("drop"), item, found);
        }
    }
    for (path, attack) in keys::attacks(level) {
        if let Pattern::Summon(summon) = &attack.pattern {
            enemies.expect(path.to("enemy"), &summon.enemy, found);
        }
    }
    for (path, id) in named_items(level) {
        items.expect(path, id, found);
    }
    circles(
        "enemies",
        &level.enemies,
        &catalog.enemies,
        |it| it.like.as_ref(),
        found,
    );
    circles(
        "items",
        &level.items,
        &catalog.items,
        |it| it.like.as_ref(),
        found,
    );
    endless_waits(level, &tags, found);
}

/// The items that the hero, rewards and other items name.
fn named_items(level: &Level) -> impl Iterator<Item = (KeyPath, &Id)> {
    let carried = keys::each(KeyPath::top("hero").to("items"), &level.hero.items);
    let rewards = keys::rewards(level)
        .filter_map(|(path, reward)| Some((path.to("item"), reward.item.as_ref()?)));
    let related = keys::items(level).flat_map(|(path, item)| {
        let cycle = match &item.form {
            Form::Pickup(pickup) => &pickup.cycle[..],
            _ => &[],
        };
        let parent = item.like.as_ref().map(|parent| (path.to("like"), parent));
        keys::each(path.to("cycle"), cycle).chain(parent)
    });
    carried.chain(rewards).chain(related)
}

/// Finds each circle of definitions that are `like` one another, once.
fn circles<T>(
    section: &str,
    own: &Table<T>,
    built_in: &Table<T>,
    like: impl Fn(&T) -> Option<&Id>,
    found: &mut Vec<Mistake>,
) {
    let parent = |id: &Id| like(own.get(id)?).filter(|it| *it != id || !built_in.contains_key(id));
    let mut first_reached_from = BTreeMap::new();
    for start in own.keys() {
        for id in std::iter::successors(Some(start), |id| parent(id)) {
            let Some(&earlier) = first_reached_from.get(id) else {
                first_reached_from.insert(id, start);
                continue;
            };
            if earlier == start {
                let through = parent(id).filter(|parent| *parent != id);
                let through =
                    through.map_or(String::new(), |it| format!(", through {}", quoted(it)));
                let message = format!("{} inherits from itself{through}", quoted(id));
                found.push(Mistake::new(
                    KeyPath::top(section).to(&**id).to("like"),
                    message,
                ));
            }
            break;
        }
    }
}

/// Finds the spawns that wait for a death that can only come after their own.
fn endless_waits(level: &Level, tags: &Known, found: &mut Vec<Mistake>) {
    // For each tag: how many of its spawns are still waiting, and the tags of those that await it.
    let mut waiting: BTreeMap<&str, usize> = tags.names.iter().map(|&tag| (tag, 0)).collect();
    let mut followers: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for spawn in level.spawns() {
        if let (Some(tag), Some(awaited)) = (&spawn.tag, &spawn.after_death)
            && tags.names.contains(&**awaited)
        {
            *waiting.entry(tag).or_default() += 1;
            followers.entry(awaited).or_default().push(tag);
        }
    }
    let free = waiting.iter().filter(|(_, count)| **count == 0);
    let mut free: Vec<&str> = free.map(|(&tag, _)| tag).collect();
    while let Some(tag) = free.pop() {
        for follower in followers.remove(tag).unwrap_or_default() {
            let count = waiting.entry(follower).or_insert(1);
            *count -= 1;
            free.extend((*count == 0).then_some(follower));
        }
    }
    for (path, spawn, _) in keys::spawns(level).filter(|(_, spawn, _)| spawn.tag.is_some()) {
        if let Some(tag) = spawn
            .after_death
            .as_deref()
            .filter(|it| followers.contains_key(it))
        {
            let message = format!(
                "this never appears: the wait for {} goes round in a circle",
                quoted(tag)
            );
            found.push(Mistake::new(path.to("after_death"), message));
        }
    }
}
