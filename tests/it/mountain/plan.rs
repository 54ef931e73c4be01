//! The shape of a run: its regions, their rosters, and what changes from seed to seed.

use std::collections::BTreeSet;

use ironfan::content::{Catalog, Goal, Level, Purpose, Region, Role, Stand, drawn_rows};
use ironfan::floor::mountain;
use ironfan::sim::Command;
use strum::IntoEnumIterator;

use super::{begin, floors};

#[test]
fn every_third_floor_and_the_summit_have_a_shop_and_a_boss_of_their_own() {
    let run: Vec<Level> = floors(3).collect();
    let mut bosses = BTreeSet::new();
    for (depth, level) in (1..).zip(&run) {
        let is_boss_floor = depth % 3 == 0 || depth == 13;
        assert_eq!(level.goal == Some(Goal::Boss), is_boss_floor, "{depth}");
        assert_eq!(level.exit.is_none(), depth == 13);
        if is_boss_floor {
            assert!(level.prize.iter().any(|it| it.stand == Stand::Shop));
            bosses.insert(&level.room[0].wave[0].spawn[0].enemy);
        }
    }
    assert_eq!((run.len(), bosses.len()), (13, 5));
}

#[test]
fn there_is_no_floor_below_the_first_or_far_above_the_last() {
    assert_eq!(mountain(u64::MAX, 0), None);
    assert_eq!(mountain(u64::MAX, u32::MAX), None);
    assert!(mountain(u64::MAX, 1).is_some());
}

#[test]
fn the_four_regions_differ_in_land_hazard_and_colour() {
    let regions: Vec<&Region> = Region::built_in().take(4).collect();
    for (index, region) in regions.iter().enumerate() {
        for lower in &regions[..index] {
            assert_ne!(region.landform, lower.landform);
            assert_ne!(region.hazard, lower.hazard);
            assert_ne!(region.palette, lower.palette);
        }
    }
}

#[test]
fn a_region_with_fights_can_fill_every_role_from_its_first_floor() {
    for region in Region::built_in() {
        let mut places = region.floor.iter().flat_map(|floor| &floor.places);
        let has_fights = places.any(|it| matches!(it.kind, Purpose::Zone | Purpose::Sealed));
        for role in Role::iter().filter(|_| has_fights) {
            let mut recruits = region.roster.values();
            let is_filled = recruits.any(|it| it.from <= 1 && it.roles.contains(&role));
            assert!(is_filled, "{} has no {role:?}", region.name);
        }
        for (id, recruit) in &region.roster {
            assert!(Catalog::built_in().enemies.contains_key(id), "{id}");
            assert!(recruit.threat > 0.0, "{id}");
        }
    }
}

#[test]
fn no_sealed_room_comes_twice_in_a_run() {
    let mut seen = BTreeSet::new();
    for level in floors(11).filter(|level| level.goal != Some(Goal::Boss)) {
        let rows: Vec<&str> = drawn_rows(level.map.as_ref().unwrap()).collect();
        for area in level.room.iter().map(|room| room.area()) {
            let (min, max) = (area.min.as_usizevec2(), area.max.as_usizevec2());
            let ground = rows[min.y / 2..max.y / 2].iter();
            let drawn: String = ground.clone().map(|row| &row[min.x..max.x]).collect();
            let mirrored = ground.flat_map(|row| row[min.x..max.x].chars().rev());
            assert!(seen.insert(drawn.min(mirrored.collect())), "{}", level.name);
        }
    }
    assert!(seen.len() >= 8);
}

#[test]
fn waves_keep_to_their_budgets_their_limits_and_their_number_of_elites() {
    let plans = Region::built_in().flat_map(|it| it.floor.iter().map(move |plan| (it, plan)));
    for (level, (region, plan)) in floors(5).zip(plans) {
        let waves = level
            .room
            .iter()
            .flat_map(|it| it.wave.iter().zip(&plan.waves));
        for (wave, budget) in waves {
            let recruits = || wave.spawn.iter().map(|it| &region.roster[&it.enemy]);
            let threat: f32 = recruits().map(|it| it.threat).sum();
            // Each of a wave's letters gets one enemy, whatever is left.
            assert!(threat <= *budget || wave.spawn.len() <= 3, "{}", level.name);
            for (spawn, recruit) in wave.spawn.iter().zip(recruits()) {
                let count = wave
                    .spawn
                    .iter()
                    .filter(|it| it.enemy == spawn.enemy)
                    .count();
                assert!(count <= recruit.limit.unwrap_or(count), "{}", spawn.enemy);
            }
        }
        for room in level.room.iter().filter(|_| !plan.waves.is_empty()) {
            let spawns = room.wave.iter().flat_map(|wave| &wave.spawn);
            let elites = spawns.filter(|spawn| spawn.elite.is_some()).count();
            assert_eq!(elites, plan.elites, "{}", level.name);
        }
    }
}

#[test]
fn spoils_scale_the_coins_that_a_kill_leaves() {
    let text = "spoils = 0.25
                hero.at = [40, 26]
                enemies.purse = { hp = 1, coins = 40 }
                spawn = [{ enemy = 'purse', at = [40, 22] }]";
    let mut run = begin(Level::parse(text).unwrap());
    let (mut command, before) = (Command::default(), run.world().hero.coins);
    command.buttons.swing = true;
    for _ in 0..60 {
        run.step(command);
    }
    assert_eq!(run.world().hero.coins - before, 10);
}

#[test]
fn a_markup_scales_what_a_shop_asks_but_not_a_price_that_is_given() {
    let text = "markup = 1.5
                items.fan = { kind = 'fan', price = 40 }
                prize = [
                    { at = [10, 10], item = 'fan', stand = 'shop' },
                    { at = [20, 10], item = 'fan', stand = 'shop', price = 7 },
                ]";
    let run = begin(Level::parse(text).unwrap());
    let prices = run.world().loot.iter().map(|it| run.world().price_of(it));
    assert_eq!(prices.collect::<Vec<_>>(), [60, 7]);
}
