//! A frame of each drill, with its colours. `INSTA_UPDATE=always` takes new ones: look at them.

use ironfan::content::built_in_files;
use ironfan::sim::Threat;
use ironfan::view::{Look, colours, symbols};

use super::{ASCII, Watched, built_in};

/// A drill at its first telling moment after three seconds: shots in the air, or the ground marked.
fn at_its_height(name: &str) -> Watched {
    let mut game = Watched::drill(built_in(&format!("drills/{name}")), Look::default());
    game.wait(180);
    for _ in 0..120 {
        let world = game.world();
        let mut warnings = world
            .enemies
            .iter()
            .flat_map(|enemy| world.telegraphs(enemy));
        if warnings.any(|warning| warning.threat != Threat::Flash && warning.share > 0.5)
            || world.shots.threats().next().is_some()
        {
            break;
        }
        drop(warnings);
        game.wait(1);
    }
    game
}

#[test]
fn every_drill_looks_as_it_did() {
    for (name, _) in built_in_files("drills") {
        let mut game = at_its_height(name);
        let [small, large] = [game.frame(80, 24), game.frame(160, 48)]
            .map(|frame| symbols(&frame) + &colours(&frame));
        game.view.look = ASCII;
        insta::assert_snapshot!(format!("{name}-80x24"), game.text() + &small);
        insta::assert_snapshot!(format!("{name}-160x48"), large);
    }
}
