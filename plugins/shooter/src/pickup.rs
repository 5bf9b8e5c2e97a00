//! What lies about the floor.

use plugin_api::prelude::*;

use crate::campaign::Perk;
use crate::hero::Hero;
use crate::weapons::Weapon;

/// In metres.
const REACH: f32 = 1.2;
const HEALING: u32 = 25;
const RELIC_POINTS: i64 = 250;

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq, Eq, Debug)]
pub enum Item {
    Health,
    Shells,
    Rockets,
    Shotgun,
    Launcher,
    Nails,
    Charges,
    Nailer,
    Lance,
    SunKey,
    MoonKey,
    /// What a secret holds.
    Relic,
}

#[derive(Serialize, Deserialize)]
pub struct Pickup {
    pub item: Item,
    pub position: Vec2,
    /// Of the ground under it, in metres.
    #[serde(default)]
    pub height: f32,
}

/// Each gun that is found: its own item, its ammunition's, and the rounds in either.
const SUPPLIES: [(Weapon, Item, Item, u32); 4] = [
    (Weapon::Shotgun, Item::Shotgun, Item::Shells, 8),
    (Weapon::Launcher, Item::Launcher, Item::Rockets, 4),
    (Weapon::Nailer, Item::Nailer, Item::Nails, 45),
    (Weapon::Lance, Item::Lance, Item::Charges, 4),
];

impl Item {
    /// What a floor's file calls each. They are in the order of the variants.
    pub const NAMES: [(&str, Self); 12] = [
        ("health", Self::Health),
        ("shells", Self::Shells),
        ("rockets", Self::Rockets),
        ("shotgun", Self::Shotgun),
        ("launcher", Self::Launcher),
        ("nails", Self::Nails),
        ("charges", Self::Charges),
        ("nailer", Self::Nailer),
        ("lance", Self::Lance),
        ("sun-key", Self::SunKey),
        ("moon-key", Self::MoonKey),
        ("relic", Self::Relic),
    ];

    pub fn ammunition_for(weapon: Weapon) -> Option<Self> {
        SUPPLIES.iter().find(|supply| supply.0 == weapon).map(|supply| supply.2)
    }

    /// The weapon that it is, if it is one.
    pub fn weapon(self) -> Option<Weapon> {
        SUPPLIES.iter().find(|supply| supply.1 == self).map(|supply| supply.0)
    }

    /// The weapon that it loads, and with how many rounds.
    fn rounds(self) -> Option<(Weapon, u32)> {
        let supply = SUPPLIES.iter().find(|supply| supply.1 == self || supply.2 == self);
        supply.map(|(weapon, .., rounds)| (*weapon, *rounds))
    }

    pub fn is_key(self) -> bool {
        matches!(self, Self::SunKey | Self::MoonKey)
    }

    /// What would be wasted is left for later.
    pub fn is_of_use(self, hero: &Hero) -> bool {
        match (self.weapon(), self.rounds()) {
            (Some(weapon), _) => !hero.arms.owns(weapon),
            (_, Some((weapon, _))) => hero.arms.has_room(weapon),
            _ => self != Self::Health || hero.health < hero.full_health(),
        }
    }

    /// A weapon lies there until each hero has it.
    pub fn is_owed(self, heroes: &[Hero]) -> bool {
        self.weapon().is_some() && heroes.iter().any(|hero| !hero.has_left && self.is_of_use(hero))
    }

    /// How much health, or how many rounds, it gives this hero.
    fn amount(self, hero: &Hero) -> u32 {
        let plain = self.rounds().map_or(HEALING, |(_, rounds)| rounds);
        (plain as f32 * hero.perk_factor(Perk::Scavenger)) as u32
    }

    pub fn news(self, hero: &Hero) -> String {
        match self {
            Self::Shotgun => "Shotgun".into(),
            Self::Launcher => "Rocket launcher".into(),
            Self::Nailer => "Nailer".into(),
            Self::Lance => "Lance".into(),
            Self::SunKey => "The sun key".into(),
            Self::MoonKey => "The moon key".into(),
            Self::Relic => format!("A relic: {RELIC_POINTS} points"),
            _ => format!("+{} {}", self.amount(hero), Self::NAMES[self as usize].0),
        }
    }
}

impl Pickup {
    pub fn new(item: Item, ground: Vec3) -> Self {
        Self { item, position: ground.xz(), height: ground.y }
    }

    pub fn ground(&self) -> Vec3 {
        lifted(self.position, self.height)
    }

    /// Returns whether the hero took it.
    pub fn offer(&self, ctx: &mut Context, hero: &mut Hero) -> bool {
        if self.ground().distance(hero.feet().position) > REACH || !self.item.is_of_use(hero) {
            return false;
        }
        let amount = self.item.amount(hero);
        if let Some((weapon, _)) = self.item.rounds() {
            hero.arms.load(weapon, amount);
        }
        if let Some(weapon) = self.item.weapon() {
            hero.arms.find(ctx, hero.player, weapon);
        }
        match self.item {
            Item::Health => hero.heal(amount as f32),
            Item::Relic => ctx.add_score_for(hero.player, RELIC_POINTS),
            _ => {}
        }
        let sound = match self.item {
            Item::Health => "heal.ogg",
            Item::Relic | Item::SunKey | Item::MoonKey => "secret.ogg",
            _ => "take.ogg",
        };
        ctx.play(sound).for_player(hero.player);
        hero.moments.taken = Some((self.item, ctx.time()));
        true
    }
}
