//! Where the hero strikes when a command gives no aim.

use glam::Vec2;

use super::{Enemy, HERO_RADIUS, Shot, World};
use crate::geom::{Tile, least};

/// A shot counts as coming at the hero if it will pass this near, since they may be moving.
const NEAR_MISS: f32 = 2.0;
/// The furthest ahead, in seconds, that a moving target is led.
const LONGEST_LEAD: f32 = 2.0;

impl World {
    /// The way a swing would go: at the plain shot in reach that will hit soonest, else at the
    /// nearest enemy, else the way the hero walks. A cracked wall ahead comes before an enemy that
    /// is out of reach.
    pub fn fan_aim(&self) -> Vec2 {
        let (hero, reach) = (&self.hero, self.kit.swing().reach);
        let in_reach = |at: Vec2, radius: f32| at.distance(hero.at) <= reach + radius;
        let plain = || {
            let near = self
                .shots
                .threats()
                .filter(|shot| in_reach(shot.at, shot.radius));
            near.filter(|shot| self.kit.can_turn(shot) && self.tiles.sees(hero.at, shot.at))
        };
        let soonest =
            least(plain().filter_map(|shot| Some((time_to_hit(shot, hero.at)?, shot.at))));
        let enemy = self.nearest_in_view(|_| true);
        // With no enemy in reach, a passing shot is worth more than a swing at thin air.
        let passing = || least(plain().map(|shot| (shot.at.distance(hero.at), shot.at)));
        let target = soonest
            .or(enemy
                .filter(|enemy| in_reach(enemy.at, enemy.radius))
                .map(|enemy| enemy.at))
            .or_else(passing)
            .or_else(|| self.crack_ahead(reach))
            .or(enemy.map(|enemy| enemy.at));
        target.map_or(hero.facing, |at| (at - hero.at).normalize_or(hero.facing))
    }

    /// The cracked wall that the hero is walking into, which no far enemy must draw a swing from.
    fn crack_ahead(&self, reach: f32) -> Option<Vec2> {
        let ray = self.hero.facing * reach;
        let impact = self.tiles.cast(self.hero.at, ray)?;
        let inside = self.hero.at + ray * impact.share - impact.normal / 2.0;
        (self.tiles.under(inside) == Tile::Cracked).then_some(inside)
    }

    /// The way the weapon would fire: at the nearest hostile enemy in sight, leading it, else the
    /// way the hero walks.
    pub fn weapon_aim(&self) -> Vec2 {
        let speed = self.kit.weapon().map_or(0.0, |weapon| weapon.volley.speed);
        self.weapon_target().map_or(self.hero.facing, |enemy| {
            let offset = enemy.at - self.hero.at;
            lead(offset, enemy.velocity, speed, 1.0).normalize_or(self.hero.facing)
        })
    }

    /// The enemy that the weapon would fire at.
    pub fn weapon_target(&self) -> Option<&Enemy> {
        self.nearest_in_view(Enemy::is_hostile)
    }

    fn nearest_in_view(&self, test: impl Fn(&Enemy) -> bool) -> Option<&Enemy> {
        let (from, sight) = (self.hero.at, self.sight());
        let near = self
            .living()
            .filter(|enemy| sight.contains(enemy.at) && test(enemy));
        let seen = near.filter(|enemy| self.tiles.sees(from, enemy.at));
        least(seen.map(|enemy| (enemy.at.distance(from) - enemy.radius, enemy)))
    }
}

fn time_to_hit(shot: &Shot, hero: Vec2) -> Option<f32> {
    let reach = shot.radius + HERO_RADIUS + NEAR_MISS;
    let (offset, velocity) = (hero - shot.at, shot.velocity());
    let seconds = offset.dot(velocity) / velocity.length_squared();
    (seconds >= 0.0 && offset.distance(velocity * seconds) <= reach).then_some(seconds)
}

/// Where to fire at a target that is `offset` away: `share` of the way from where it is to where a
/// shot of `speed` would meet it. A target that outruns the shot is led by the time to reach it now.
pub(crate) fn lead(offset: Vec2, velocity: Vec2, speed: f32, share: f32) -> Vec2 {
    let closing = -offset.dot(velocity);
    let room =
        closing * closing + (speed * speed - velocity.length_squared()) * offset.length_squared();
    let meeting = offset.length_squared() / (closing + room.sqrt());
    let seconds = if meeting > 0.0 {
        meeting
    } else {
        offset.length() / speed
    };
    offset + velocity * seconds.min(LONGEST_LEAD) * share
}
