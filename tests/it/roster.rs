//! What the built-in spirits, bosses, drills and foothills promise.

use std::collections::BTreeSet;

use ironfan::content::{
    Catalog, EnemyKind, Facing, Level, Movement, Pattern, Routine, TICKS_PER_SECOND,
    built_in_files, drawn_rows,
};
use ironfan::floor;
use ironfan::run::{Outcome, Run, Setup};
use ironfan::sim::Command;
use schemars::{JsonSchema, schema_for};
use serde::Serialize;
use serde_json::Value;

type Named = (String, &'static EnemyKind);

/// The kinds that the files of `folder` whose names begin with `prefix` define.
fn defined_in(folder: &str, prefix: &str) -> Vec<Named> {
    let files = built_in_files(folder).filter(|(name, _)| name.starts_with(prefix));
    let ids = files.flat_map(|(_, text)| {
        let file: toml::Table = text.parse().unwrap();
        file["enemies"].as_table().unwrap().clone().into_iter()
    });
    ids.map(|(id, _)| (id.clone(), &*Catalog::built_in().enemies[id.as_str()]))
        .collect()
}

fn spirits() -> Vec<Named> {
    defined_in("catalog", "enemies-")
}

fn bosses() -> Vec<Named> {
    defined_in("bosses", "")
}

fn everyone() -> Vec<Named> {
    [spirits(), bosses(), defined_in("catalog", "arcade")].concat()
}

/// The name by which a file asks for a variant of an enum.
fn name_of(variant: &impl Serialize) -> String {
    let value = serde_json::to_value(variant).unwrap();
    let name = value.get("kind").unwrap_or(&value);
    name.as_str().unwrap().to_owned()
}

/// The names of all an enum's variants, from its schema, so that a new one cannot be forgotten.
fn names_of<T: JsonSchema>() -> BTreeSet<String> {
    let schema = schema_for!(T).to_value();
    let name = |variant: &Value| {
        let name = &variant.pointer("/properties/kind").unwrap_or(variant)["const"];
        name.as_str().unwrap().to_owned()
    };
    let variants = schema["oneOf"].as_array().unwrap();
    variants.iter().map(name).collect()
}

#[test]
fn each_region_has_nine_spirits_or_more() {
    for region in ["grove", "temple", "forge", "peak"] {
        let kinds = defined_in("catalog", &format!("enemies-{region}"));
        assert!(kinds.len() >= 9, "{region}");
    }
}

#[test]
fn the_spirits_use_every_attack_movement_and_facing() {
    let kinds = || spirits().into_iter().map(|(_, kind)| kind);
    let attacks = kinds().flat_map(EnemyKind::attacks);
    let attacks: BTreeSet<_> = attacks.map(|attack| name_of(&attack.pattern)).collect();
    assert_eq!(attacks, names_of::<Pattern>());
    let moves = kinds().map(|kind| name_of(kind.routine.movement()));
    assert_eq!(moves.collect::<BTreeSet<_>>(), names_of::<Movement>());
    let faces = kinds().map(|kind| name_of(&kind.routine.face));
    assert_eq!(faces.collect::<BTreeSet<_>>(), names_of::<Facing>());
}

#[test]
fn every_kind_has_a_name_a_line_and_pictures_of_its_own() {
    let (mut shapes, mut texts) = (BTreeSet::new(), BTreeSet::new());
    for (id, kind) in everyone() {
        assert!(kind.name.is_some() && !kind.about.is_empty(), "{id}");
        let sprite = &kind.sprite;
        assert!(
            sprite.frames.len() == 2 && sprite.frames[0] != sprite.frames[1],
            "{id}"
        );
        let shape = sprite.frames[0].replace(char::is_alphabetic, "x");
        assert!(shapes.insert(shape), "{id} has another's silhouette");
        assert!(texts.insert(&sprite.ascii), "{id} has another's ASCII");
        assert!(!sprite.ascii.contains(['o', 'O', '@', '#']), "{id}");
    }
}

#[test]
fn every_picture_is_fully_coloured_and_about_as_wide_as_its_body() {
    for (id, kind) in everyone() {
        let sprite = &kind.sprite;
        let widths = if kind.is_boss() { 11..=20 } else { 5..=7 };
        for row in sprite.frames.iter().flat_map(|frame| drawn_rows(frame)) {
            assert!(widths.contains(&row.len()), "{id}");
            assert!(
                (2.0..=4.0).contains(&(row.len() as f32 / kind.radius)),
                "{id}"
            );
            let mut pixels = row.chars().filter(|&pixel| pixel != '.');
            assert!(pixels.all(|key| sprite.colours.contains_key(&key)), "{id}");
        }
    }
}

#[test]
fn every_item_that_can_be_drawn_at_random_has_a_picture_of_its_own_that_fits_a_counter() {
    let mut seen = BTreeSet::new();
    let items = Catalog::built_in().items.iter();
    for (id, item) in items.filter(|(_, item)| item.frequency > 0.0) {
        let sprite = &item.sprite;
        assert!(!sprite.frames.is_empty(), "{id}");
        assert!(seen.insert(&sprite.frames), "{id} has another's picture");
        for row in drawn_rows(&sprite.frames[0]) {
            let mut pixels = row.chars().filter(|&pixel| pixel != '.');
            assert!(pixels.all(|key| sprite.colours.contains_key(&key)), "{id}");
            assert!(row.len() <= 7, "{id}");
        }
    }
}

#[test]
fn no_shot_sets_out_faster_than_nine_tenths_of_the_hero() {
    for (id, kind) in everyone() {
        assert!(kind.attacks().all(|attack| attack.speed <= 23.4), "{id}");
    }
}

#[test]
fn no_shot_that_can_be_turned_takes_more_than_one_heart() {
    for (id, kind) in everyone() {
        let mut plain = kind
            .attacks()
            .filter(|it| it.pattern.shots() > 0 && !it.heavy);
        assert!(plain.all(|attack| attack.damage == 1), "{id}");
    }
}

#[test]
fn every_shot_in_the_first_region_can_be_turned() {
    let mut kinds = defined_in("catalog", "enemies-grove");
    kinds.extend(defined_in("bosses", "moth-queen"));
    for (id, kind) in kinds {
        for attack in kind.attacks() {
            let is_beam = matches!(attack.pattern, Pattern::Laser(_));
            assert!(!attack.heavy && !is_beam && attack.damage == 1, "{id}");
        }
    }
}

#[test]
fn every_boss_of_the_mountain_and_the_arcade_has_three_phases_and_a_drill() {
    let floors = (1..).map_while(|depth| floor::mountain(0, depth));
    let stages = (1..=built_in_files("arcade").count() as u32).flat_map(|n| floor::arcade(0, n));
    let mut met = BTreeSet::new();
    for mut level in floors.chain(stages).chain(foothills()) {
        level.bind(Catalog::built_in());
        let bosses = level.enemies.iter().filter(|(_, kind)| kind.is_boss());
        for (id, kind) in bosses {
            assert!(kind.phases.len() >= 3, "{id}");
            let drill = Level::built_in(&format!("drills/boss-{id}")).expect(id);
            assert_eq!(drill.spawn[0].enemy, *id);
            met.insert(id.clone());
        }
    }
    assert_eq!((met.len(), bosses().len()), (7, 7));
}

#[test]
fn the_first_boss_opens_with_the_figure_of_eight() {
    let opening: &Routine = Catalog::built_in().enemies["moth-queen"].routine(0, 0);
    assert!(matches!(opening.movement(), Movement::Infinity(_)));
}

#[test]
fn each_drill_of_a_mechanic_shows_it_for_half_a_minute_untouched() {
    let drills =
        "suicide front target spread orbit laser wave angle sector pool zigzag infinity zone";
    for name in drills.split(' ') {
        let level = Level::built_in(&format!("drills/{name}")).expect(name);
        assert!(!level.name.is_empty() && !level.about.is_empty(), "{name}");
        let shown = level.enemies.values().any(|kind| {
            let mut attacks = kind.attacks().map(|attack| name_of(&attack.pattern));
            attacks.any(|attack| attack == name) || name_of(kind.routine.movement()) == name
        });
        assert!(shown || ["pool", "zone"].contains(&name), "{name}");

        let mut run = Run::new(Setup::of_level(level, 1)).unwrap();
        for _ in 0..30 * TICKS_PER_SECOND {
            run.step(Command::default());
        }
        assert_eq!(run.outcome(), Outcome::Playing, "{name}");
    }
}

pub fn foothills() -> [Level; 3] {
    [1, 2, 3].map(|floor| Level::built_in(&format!("foothills/{floor}")).unwrap())
}

#[test]
fn the_foothills_hold_eight_kinds_and_end_with_a_boss() {
    let mut floors = foothills();
    for floor in &mut floors {
        floor.bind(Catalog::built_in());
    }
    let kinds = floors.iter().flat_map(|floor| floor.enemies.keys());
    assert!(kinds.collect::<BTreeSet<_>>().len() >= 8);
    assert!(floors.iter().all(|floor| !floor.room.is_empty()));
    assert!(floors[..2].iter().all(|floor| !floor.zone.is_empty()));
    assert!(floors[2].enemies.values().any(|kind| kind.is_boss()));
}
