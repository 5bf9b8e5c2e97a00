//! What lies about the floor.

use plugin_api::prelude::*;

use crate::hero::{FULL_HEALTH, Hero};
use crate::weapons::Weapon;

/// In metres.
const REACH: f32 = 1.2;
const HEALING: f32 = 25.0;
const SHELLS: u32 = 8;
const ROCKETS: u32 = 4;

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq, Eq, Debug)]
pub enum Item {
    Health,
    Shells,
    Rockets,
    Shotgun,
    Launcher,
}

#[derive(Serialize, Deserialize)]
pub struct Pickup {
    pub item: Item,
    pub position: Vec2,
}

impl Item {
    /// What would be wasted is left for later.
    pub fn is_of_use(self, hero: &Hero) -> bool {
        match self {
            Self::Health => hero.health < FULL_HEALTH,
            Self::Shells => hero.arms.has_room(Weapon::Shotgun),
            Self::Rockets => hero.arms.has_room(Weapon::Launcher),
            Self::Shotgun => !hero.arms.owns(Weapon::Shotgun),
            Self::Launcher => !hero.arms.owns(Weapon::Launcher),
        }
    }

    /// A weapon lies there until each hero has it.
    pub fn is_owed(self, heroes: &[Hero]) -> bool {
        matches!(self, Self::Shotgun | Self::Launcher)
            && heroes.iter().any(|hero| !hero.has_left && self.is_of_use(hero))
    }

    pub fn news(self) -> String {
        match self {
            Self::Health => format!("+{HEALING} health"),
            Self::Shells => format!("+{SHELLS} shells"),
            Self::Rockets => format!("+{ROCKETS} rockets"),
            Self::Shotgun => "Shotgun".into(),
            Self::Launcher => "Rocket launcher".into(),
        }
    }
}

impl Pickup {
    /// Returns whether the hero took it.
    pub fn offer(&self, ctx: &Context, hero: &mut Hero) -> bool {
        if self.position.distance(hero.position) > REACH || !self.item.is_of_use(hero) {
            return false;
        }
        match self.item {
            Item::Health => hero.health = (hero.health + HEALING).min(FULL_HEALTH),
            Item::Shells | Item::Shotgun => hero.arms.load(Weapon::Shotgun, SHELLS),
            Item::Rockets | Item::Launcher => hero.arms.load(Weapon::Launcher, ROCKETS),
        }
        match self.item {
            Item::Shotgun => hero.arms.find(ctx, hero.player, Weapon::Shotgun),
            Item::Launcher => hero.arms.find(ctx, hero.player, Weapon::Launcher),
            _ => {}
        }
        ctx.play(if self.item == Item::Health { "heal.ogg" } else { "take.ogg" })
            .for_player(hero.player);
        hero.moments.taken = Some((self.item, ctx.time()));
        true
    }
}
