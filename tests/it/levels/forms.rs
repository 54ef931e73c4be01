//! A file as people save or type it gives the same level as a clean one.

use ironfan::content::{Level, Movement, Pattern};

use super::{assert_mistake, loaded};

const CLEAN: &str = r#"name = "First light"
goal = { kind = "clear" }
map = """
############
#..........#
#....##.....
#..........#
############
"""

[hero]
at = [3.0, 5.0]
hp = 6

[enemies.lamp]
move = { kind = "rush" }
face = "hero-until-still"
attack = [{ kind = "orbit", every = 2.0, count = 60 }, { kind = "front" }]

[[spawn]]
enemy = "lamp"
at = [9.0, 5.0]
"#;

#[track_caller]
fn assert_same_game(text: &str) {
    assert_ne!(text, CLEAN);
    let (level, clean) = (loaded(text), loaded(CLEAN));
    assert_eq!(level.tiles(), clean.tiles());
    assert_eq!(Level { map: None, ..level }, Level { map: None, ..clean });
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    assert_same_game(&CLEAN.replace('\n', "\r\n"));
    assert_same_game(&format!("\u{feff}{CLEAN}"));
    assert_same_game(CLEAN.trim_end());
    assert_same_game(&CLEAN.replace('\n', " \t \r\n"));
}

#[test]
fn a_map_may_be_indented_ragged_and_set_among_blank_lines() {
    assert_same_game(&CLEAN.replace("\n#", "\n    #"));
    assert_same_game(&CLEAN.replace("\n#", "\n\t#"));
    assert_same_game(
        &CLEAN
            .replace("##.....\n", "##\n")
            .replace("#....#", "#    #"),
    );
    assert_same_game(
        &CLEAN
            .replace("\"\"\"\n#", "\"\"\"\n\n  \n#")
            .replace("#\n\"", "#\n\n  \""),
    );
}

#[test]
fn whole_numbers_and_decimals_stand_for_one_another() {
    assert_same_game(&CLEAN.replace(".0", ""));
    assert_same_game(&CLEAN.replace("hp = 6", "hp = 6.0").replace("= 60", "= 6e1"));
}

#[test]
fn a_word_may_be_in_any_case_and_may_stand_for_its_table() {
    let text = CLEAN.replace("\"orbit\"", "\"Orbit\"");
    assert_same_game(&text.replace("hero-until-still", "HERO_until_Still"));
    let text = CLEAN.replace("{ kind = \"clear\" }", "\"Clear\"");
    let text = text.replace("{ kind = \"rush\" }", "\"rush\"");
    assert_same_game(&text.replace("{ kind = \"front\" }", "\"front\""));
    let [american, british] =
        ["Center", "centre"].map(|it| loaded(format!("enemies.a.face = '{it}'")));
    assert_eq!(american, british);
}

#[test]
fn names_may_be_in_any_script() {
    let level =
        loaded("name = 'Рассвет'\n[enemies.'灯籠']\n[[spawn]]\nenemy = '灯籠'\nat = [9, 9]");
    assert_eq!((&*level.name, &*level.spawn[0].enemy), ("Рассвет", "灯籠"));
}

#[test]
fn no_name_keeps_a_control_character() {
    let level = loaded(
        r#"name = "a\u001b[2J\u009b\u202e\r\nb"
        enemies."c\u0007".name = "d\te"
        spawn = [{ enemy = "c\u0007", at = [9, 9] }]"#,
    );
    assert_eq!(level.name, "a[2J b");
    assert_eq!(level.enemies["c"].name.as_deref(), Some("d e"));
}

#[test]
fn a_file_in_another_encoding_is_told_so() {
    assert_mistake(b"\nname = 'caf\xe9'", "2:12 the file is not UTF-8");
    let wide: Vec<u8> = CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_mistake(&wide, "1:2 the file is not UTF-8");
    assert_mistake(
        [&[0xff, 0xfe], &wide[..]].concat(),
        "1:1 the file is not UTF-8",
    );
}

#[test]
fn a_kind_keeps_what_it_does_not_change_of_the_one_that_it_is_like() {
    let level = loaded(
        "[enemies.c]\nlike = 'b'\nattack = { kind = 'ORBIT', every = 3 }\nmove.distance = 4
         [enemies.b]\nlike = 'a'\nattack = { count = 7 }
         [enemies.a]\nhp = 9\nmove = 'Rush'\nattack = { kind = 'Orbit', speed = 5 }
         [enemies.d]\nlike = 'c'\nattack = 'front'",
    );
    let (kind, other) = (&level.enemies["c"], &level.enemies["d"].routine.attack.0[0]);
    let attack = &kind.routine.attack.0[0];
    assert!(matches!(&attack.pattern, Pattern::Orbit(ring) if ring.count == 7));
    assert!(matches!(kind.routine.movement(), Movement::Rush(rush) if rush.distance == 4.0));
    assert_eq!((kind.hp, attack.speed, attack.every.0), (9.0, 5.0, 3.0));
    assert_eq!((&other.pattern, other.speed), (&Pattern::Front, 12.0));
}

#[test]
fn a_kind_can_be_like_any_built_in_one_even_of_its_own_id() {
    let catalog = ironfan::content::Catalog::built_in();
    let enemies = catalog
        .enemies
        .keys()
        .map(|id| format!("enemies.{id}.like = '{id}'\n"));
    let items = catalog
        .items
        .keys()
        .map(|id| format!("items.{id}.like = '{id}'\n"));
    let level = loaded(enemies.chain(items).collect::<String>());
    for (id, kind) in &catalog.enemies {
        let own = &level.enemies[id];
        assert_eq!(
            (&own.routine, &own.phases, &own.sprite),
            (&kind.routine, &kind.phases, &kind.sprite)
        );
    }
    assert!(
        catalog
            .items
            .iter()
            .all(|(id, item)| level.items[id].form == item.form)
    );
}

#[test]
fn the_radii_that_a_zone_leaves_out_follow_those_that_it_gives() {
    let radii = |keys: &str| {
        let zone = &loaded(format!(
            "[[zone]]\nenemy = 'lantern'\nat = [40, 20]\n{keys}"
        ))
        .zone[0];
        [zone.spawn_radius, zone.roam_radius, zone.leash_radius]
    };
    assert_eq!(radii(""), [10.0, 15.0, 20.0]);
    assert_eq!(radii("leash_radius = 12"), [10.0, 12.0, 12.0]);
    assert_eq!(radii("roam_radius = 4"), [4.0, 4.0, 20.0]);
    assert_eq!(radii("spawn_radius = 25"), [25.0, 25.0, 25.0]);
}

#[test]
fn what_is_odd_but_plain_in_meaning_is_accepted() {
    loaded("");
    loaded(
        "hero = { at = [0, 0], hp = 1000000 }
         enemies.a = { hp = 1e9, speed = 0, attack = { kind = 'front', speed = 1e6, every = 9999 } }
         enemies.b = { flies = true, move = { kind = 'path', points = [[-50, 900]] } }
         enemies.c = { on_death = { kind = 'summon', enemy = 'c', count = 1 } }
         spawn = [
           { enemy = 'a', at = [0, 0] }, { enemy = 'a', at = [80, 44] },
           { enemy = 'b', at = [-10, -10] }, { enemy = 'c', at = [0.2, 9] },
         ]",
    );
}

#[test]
fn an_id_may_be_in_another_case_unless_two_could_be_meant() {
    let text = "hero.items = ['heart']\nenemies.a.like = 'lantern'\nenemies.a.drop = 'heart'
                spawn = [{ enemy = 'a', at = [9, 9] }]";
    let loud = text
        .replace("'heart", "'Heart")
        .replace("'a", "'A")
        .replace("lantern", "LANTERN");
    assert_eq!(loaded(loud), loaded(text));
    let twins = |id| {
        format!("enemies = {{ ab = {{}}, AB = {{}} }}\nzone = [{{ enemy = '{id}', at = [9, 9] }}]")
    };
    assert_eq!(&*loaded(twins("AB")).zone[0].enemy, "AB");
    assert_mistake(twins("Ab"), "2:19 unknown enemy `Ab`");
}
