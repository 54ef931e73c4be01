//! The pack, shops and shrines, and what boosts and perks add up to.

use ironfan::sim::{Action, Event, Place, Refusal};

use super::stage::*;

const ITEMS: &str = "
    enemies.foe.hp = 99
    spawn = [{ enemy = 'foe', at = [45, 22] }]
    [items]
    fan = { kind = 'fan', sockets = 1 }
    club = { kind = 'fan', damage = 5, price = 60 }
    darts = { kind = 'weapon', sockets = 1 }
    sling = { kind = 'weapon', damage = 3 }
    ruby = { kind = 'gem', boosts = [{ stat = 'damage', by = 1 }] }
    shell = { kind = 'charm', boosts = [{ stat = 'hearts', by = 2 }] }
    luck = { kind = 'boon', price = 40 }
    cure = { kind = 'pickup', perks = [{ do = { kind = 'gain', what = 'health', amount = 1 } }] }
    wheel = { kind = 'pickup', cycle = ['luck', 'shell'], every = 1 }";

fn carrying(items: &[&str], more: &str) -> Stage {
    Stage::new(&format!(
        "hero = {{ at = [40, 22], coins = 50, items = {items:?} }}\n{more}\n{ITEMS}"
    ))
}

/// The damage of one swing, and of one shot.
fn damages(stage: &mut Stage) -> [f32; 2] {
    [SWING, FIRE].map(|attack| {
        let before = stage.foe().hp;
        before - stage.tap(attack).wait(60).foe().hp
    })
}

fn refusal(stage: &mut Stage, action: Action) -> Option<Refusal> {
    stage
        .tap(act(action))
        .events()
        .iter()
        .find_map(|event| match event {
            Event::Refused(refusal) => Some(*refusal),
            _ => None,
        })
}

#[test]
fn a_gem_works_only_on_the_hand_that_holds_it() {
    let mut stage = carrying(&["fan", "darts", "ruby"], "");
    assert_eq!(damages(&mut stage), [4.0, 1.0]);
    assert_eq!(
        damages(stage.tap(act(Action::Socket { gem: 2, host: 1 }))),
        [2.0, 2.0]
    );
    assert_eq!(damages(stage.tap(act(Action::Unsocket(1)))), [2.0, 1.0]);
}

#[test]
fn equipping_and_swapping_change_what_is_in_hand() {
    let mut stage = carrying(&["club", "fan", "sling", "darts"], "");
    assert_eq!(damages(&mut stage), [2.0, 1.0]);
    assert_eq!(
        damages(stage.tap(act(Action::Equip(0))).tap(act(Action::Swap))),
        [5.0, 3.0]
    );
}

#[test]
fn selling_brings_a_third_of_the_price_and_keeps_every_gem_where_it_belongs() {
    let mut stage = carrying(&["club", "ruby", "fan", "ruby"], "");
    stage.tap(act(Action::Sell(0)));
    let places: Vec<Place> = stage
        .pack
        .pieces()
        .iter()
        .map(|piece| piece.place)
        .collect();
    assert_eq!(
        (places, stage.hero.coins),
        (vec![Place::Loose, Place::Worn, Place::Socket(1)], 70)
    );
}

#[test]
fn what_cannot_be_done_is_refused_and_changes_nothing() {
    let mut stage = carrying(&["fan", "ruby", "ruby", "luck"], "");
    let before = stage.pack.clone();
    let cases = [
        (Action::Sell(0), Refusal::Bound),
        (Action::Sell(3), Refusal::Bound),
        (Action::Sell(9), Refusal::Unfit),
        (Action::Socket { gem: 2, host: 0 }, Refusal::NoSocket),
        (Action::Socket { gem: 3, host: 0 }, Refusal::Unfit),
    ];
    for (action, expected) in cases {
        assert_eq!(refusal(&mut stage, action), Some(expected));
    }
    assert_eq!((&stage.pack, stage.hero.coins), (&before, 50));
}

#[test]
fn only_five_charms_are_worn_and_wearing_one_again_does_not_heal() {
    let mut stage = carrying(&[], "prize = [{ at = [40, 22], item = 'shell' }]");
    assert_eq!((stage.wait(1).hero.hp, stage.max_hp()), (8, 8));
    assert_eq!(
        (stage.play(act(Action::Equip(0)), 2).hero.hp, stage.max_hp()),
        (6, 8)
    );

    let mut laden = carrying(&["shell"; 6], "");
    assert_eq!(laden.max_hp(), 6 + 5 * 2);
    assert_eq!(
        refusal(&mut laden, Action::Equip(5)),
        Some(Refusal::NoRoomForCharm)
    );
}

#[test]
fn a_shop_sells_for_coins_and_a_shrine_for_hearts() {
    let mut dear = carrying(
        &[],
        "prize = [{ at = [40, 22], item = 'club', stand = 'shop' }]",
    );
    assert_eq!(refusal(&mut dear, Action::Use), Some(Refusal::NoCoins));
    let mut shop = carrying(
        &[],
        "prize = [{ at = [40, 22], item = 'luck', stand = 'shop' }]",
    );
    assert!(shop.wait(9).pack.pieces().is_empty());
    assert_eq!(
        (
            shop.tap(act(Action::Use)).hero.coins,
            shop.pack.pieces().len()
        ),
        (10, 1)
    );

    let mut shrine = carrying(
        &[],
        "prize = [{ at = [40, 22], item = 'luck', stand = 'shrine', blood = 2 }]",
    );
    assert_eq!(
        (shrine.tap(act(Action::Use)).max_hp(), shrine.hero.hp),
        (4, 4)
    );
    let mut fatal = carrying(
        &[],
        "prize = [{ at = [40, 22], item = 'luck', stand = 'shrine', blood = 6 }]",
    );
    assert_eq!(refusal(&mut fatal, Action::Use), Some(Refusal::NoBlood));
}

#[test]
fn a_cure_waits_until_it_is_needed() {
    let mut stage = carrying(&[], "prize = [{ at = [34, 22], item = 'cure' }]");
    assert_eq!(stage.wait(30).loot.len(), 1);
    stage.hero.hp = 3;
    assert_eq!((stage.wait(30).loot.len(), stage.hero.hp), (0, 4));
}

#[test]
fn a_cycling_pickup_gives_what_it_is_showing() {
    for (wait, expected) in [(10, "luck"), (70, "shell"), (130, "luck")] {
        let mut stage = carrying(&[], "prize = [{ at = [35, 22], item = 'wheel' }]");
        assert_eq!(
            &*stage.wait(wait).play(walk(-1.0, 0.0), 10).pack.pieces()[0].id,
            expected
        );
    }
}

fn perked(perk: &str) -> Stage {
    Stage::duel_with(
        [95.0, 100.0],
        "hp = 99",
        &format!("kind = 'charm'\nperks = [{{ {perk} }}]"),
    )
}

#[test]
fn an_nth_perk_goes_off_every_nth_time() {
    let mut stage =
        perked("on = 'hit', nth = 3, do = { kind = 'gain', what = 'coins', amount = 1 }");
    assert_eq!(stage.play(SWING, 22 * 8).hero.coins, 2);
}

#[test]
fn a_burn_takes_one_health_a_second_and_a_mark_adds_half() {
    let mut burn = perked("on = 'hit', do = { kind = 'afflict', status = 'burn', seconds = 3 }");
    assert_eq!(burn.tap(SWING).wait(400).foe().hp, 99.0 - 2.0 - 3.0);
    let mut mark = perked("on = 'hit', do = { kind = 'afflict', status = 'mark', seconds = 3 }");
    assert_eq!(mark.play(SWING, 30).foe().hp, 99.0 - 2.0 - 3.0);
}

#[test]
fn a_chill_halves_an_enemys_pace_and_a_stun_stops_it() {
    for (status, x) in [("chill", 105.0), ("stun", 100.0)] {
        let charm = format!(
            "kind = 'charm'
            perks = [{{ on = 'floor', do = {{ kind = 'afflict', status = '{status}', seconds = 5, radius = 20 }} }}]"
        );
        assert_near(
            Stage::duel_with([95.0, 100.0], "move.kind = 'pass'", &charm)
                .wait(60)
                .foe()
                .at
                .x,
            x,
        );
    }
}

#[test]
fn a_surge_lasts_as_long_as_it_says_and_does_not_stack() {
    let mut stage =
        perked("on = 'attack', do = { kind = 'surge', stat = 'speed', by = 1, seconds = 1 }");
    stage.play(SWING, 23);
    assert_near(
        stage.play(walk(0.0, 1.0), 120).hero.at.y,
        100.0 + 52.0 + 26.0,
    );
}

#[test]
fn perks_that_kill_set_off_more_perks_in_the_same_tick() {
    let mut stage = Stage::new(
        "hero = { at = [5, 22], items = ['bomb'] }
        items.bomb = { kind = 'charm', perks = [{ on = 'kill', do = { kind = 'blast', radius = 6, damage = 2 } }] }
        enemies.foe.hp = 2
        spawn = [{ enemy = 'foe', at = [12, 22], count = 9, spacing = [7, 0] }]",
    );
    assert_eq!(stage.tap(SWING).living().count(), 0);
}

#[test]
fn each_nth_perk_of_an_item_keeps_its_own_count() {
    let mut stage = perked(
        "on = 'hit', nth = 2, do = { kind = 'gain', what = 'coins', amount = 1 } },
        { on = 'hit', nth = 3, do = { kind = 'gain', what = 'coins', amount = 100 }",
    );
    assert_eq!(stage.play(SWING, 22 * 6).hero.coins, 203);
}

#[test]
fn the_kill_of_a_servant_sets_off_perks_but_earns_nothing_that_lasts() {
    let mut stage = Stage::duel_with(
        [100.0, 100.0],
        "hp = 99\nattack = { kind = 'summon', enemy = 'imp', count = 1, radius = 0 }\n[enemies.imp]\nhp = 1",
        "kind = 'charm'
        perks = [
            { on = 'kill', do = { kind = 'gain', what = 'coins', amount = 1 } },
            { on = 'kill', do = { kind = 'blast', radius = 5, damage = 10 } },
        ]",
    );
    stage.until(|stage| stage.enemies.len() == 2);
    assert_eq!((stage.tap(SWING).foe().hp, stage.hero.coins), (87.0, 0));
}

#[test]
fn a_stunned_suicide_is_safe_to_touch() {
    let stun = "kind = 'charm'\nperks = [{ on = 'floor', do = { kind = 'afflict', status = 'stun', seconds = 1, radius = 9 } }]";
    let mut stage = Stage::duel_with([101.0, 100.0], "attack.kind = 'suicide'", stun);
    assert_eq!(stage.until(|stage| stage.hero.tally.hits == 1), 60);
}
