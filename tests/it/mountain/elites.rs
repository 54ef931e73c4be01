//! Each elite variant does what it says, next to a plain enemy that does not.

use std::collections::BTreeMap;

use ironfan::content::{Catalog, Level, Purpose};
use ironfan::run::Run;
use ironfan::sim::{Aim, Command, Event, Source};

use super::begin;

/// A harmless post within the fan's reach, facing the hero, with more keys for its spawn.
fn post(keys: &str) -> Run {
    let text = format!(
        "hero.at = [40, 26]
         enemies.post = {{ name = 'Post', hp = 4, coins = 2, score = 100 }}
         elites.giant = {{ name = 'Giant', toughness = 5, bounty = 2, outline = 33 }}
         [[spawn]]
         enemy = 'post'
         at = [40, 20]
         {keys}"
    );
    begin(Level::parse(&text).unwrap())
}

fn swing() -> Command {
    let mut command = Command {
        aim: Some(Aim::degrees(-90.0)),
        ..Command::default()
    };
    command.buttons.swing = true;
    command
}

/// Asserts that within five seconds of a command something happens with the elite, and only so.
fn only_with(elite: &str, command: Command, sign: fn(&Event) -> bool) {
    let happens = |mut run: Run| (0..300).any(|_| run.step(command).iter().any(sign));
    assert!(happens(post(&format!("elite = '{elite}'"))), "{elite}");
    assert!(!happens(post("")), "{elite}");
}

#[test]
fn a_level_can_define_an_elite_and_lay_it_over_its_own_kind() {
    let run = post("elite = 'giant'");
    let (world, enemy) = (run.world(), &run.world().enemies[0]);
    let kind = world.kind_of(enemy);
    assert_eq!(world.kind_id(enemy), "post+giant");
    assert_eq!(kind.name.as_deref(), Some("Giant Post"));
    assert_eq!((enemy.hp, kind.coins, kind.score), (20.0, 4.0, 200));
    assert_eq!(kind.outline, Some(33));
}

#[test]
fn binding_a_level_again_does_not_promote_its_elites_again() {
    let bound = Level::clone(&post("elite = 'giant'").world().level);
    let mut again = bound.clone();
    again.bind(Catalog::built_in());
    assert_eq!(again, bound);
}

#[test]
fn a_shielded_enemy_blocks_a_swing_from_the_front() {
    only_with("shielded", swing(), |it| {
        matches!(it, Event::Blocked { .. })
    });
}

#[test]
fn a_bursting_enemy_dies_in_a_ring_of_shots() {
    let mut run = post("elite = 'bursting'");
    let is_kill = |event: &Event| matches!(event, Event::Killed { .. });
    assert!((0..300).any(|_| run.step(swing()).iter().any(is_kill)));
    assert_eq!(run.world().shots.enemy.in_use(), 20);
}

#[test]
fn a_thundering_enemy_strikes_a_hero_who_stands_still() {
    let is_blast = |it: &Event| matches!(it, Event::Blast { hostile: true, .. });
    only_with("thundering", Command::default(), is_blast);
}

#[test]
fn a_thorned_enemy_lashes_out() {
    let is_slash = |it: &Event| matches!(it, Event::Slash(_));
    only_with("thorned", Command::default(), is_slash);
}

#[test]
fn a_mending_enemy_heals_another() {
    let mut run = post("elite = 'mending'\n[[spawn]]\nenemy = 'post'\nat = [50, 20]");
    run.world_mut().enemies[1].hp = 1.0;
    for _ in 0..300 {
        run.step(Command::default());
    }
    assert_eq!(run.world().enemies[1].hp, 4.0);
}

#[test]
fn a_flickering_enemy_leaves_the_spot_that_its_kind_is_fixed_to() {
    let mut run = post("elite = 'flickering'");
    let start = run.world().enemies[0].at;
    for _ in 0..300 {
        run.step(Command::default());
    }
    assert!(run.world().enemies[0].at.distance(start) > 5.0);
}

#[test]
fn a_veiled_enemy_fears_turned_shots_and_an_ironclad_one_the_fan() {
    let hurt_by = |elite: &str| {
        let run = post(&format!("elite = '{elite}'"));
        let world = run.world();
        let sources = [Source::Swing, Source::Weapon, Source::Turned];
        sources.map(|source| world.exposure(&world.enemies[0], source) >= 1.0)
    };
    assert_eq!(hurt_by("veiled"), [false, false, true]);
    assert_eq!(hurt_by("ironclad"), [true, false, false]);
}

#[test]
fn whatever_leads_a_wave_has_an_elite_that_leaves_its_guard_alone() {
    let sealed = Purpose::Sealed.rooms().into_iter();
    for role in sealed
        .flat_map(|it| it.read().waves)
        .flat_map(BTreeMap::into_values)
    {
        let mut elites = Catalog::built_in().elites.values();
        let is_suited = elites.any(|it| it.suits.contains(&role) && it.guard.is_none());
        assert!(is_suited, "{role:?}");
    }
}
