//! The weapons: carrying them, changing them and pulling the trigger. Classic has the first three.

use plugin_api::prelude::*;

use crate::controls;

pub const RAISE_TICKS: u32 = 14;

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Weapon {
    #[default]
    Pistol,
    Shotgun,
    Launcher,
    Nailer,
    Lance,
}

pub struct Specs {
    /// Also names its model and its sound.
    pub name: &'static str,
    pub reload_ticks: u32,
    /// The most rounds that can be carried. The pistol needs none, so no floor is ever unwinnable.
    pub capacity: Option<u32>,
    /// How many steps away, by the shortest walk, a shot is heard.
    pub noise_steps: u32,
}

impl Weapon {
    pub const ALL: [Self; 5] =
        [Self::Pistol, Self::Shotgun, Self::Launcher, Self::Nailer, Self::Lance];

    pub fn specs(self) -> Specs {
        let (name, reload_ticks, capacity, noise_steps) = match self {
            Self::Pistol => ("pistol", 18, None, 11),
            Self::Shotgun => ("shotgun", 48, Some(40), 14),
            Self::Launcher => ("launcher", 60, Some(12), 16),
            Self::Nailer => ("nailer", 6, Some(240), 12),
            Self::Lance => ("lance", 66, Some(20), 16),
        };
        Specs { name, reload_ticks, capacity, noise_steps }
    }
}

#[derive(Serialize, Deserialize, Default)]
pub struct Arms {
    pub held: Weapon,
    /// These two are in the order of `Weapon::ALL`.
    found: [bool; 5],
    pub ammo: [u32; 5],
    pub reload_ticks: u32,
    pub raise_ticks: u32,
}

impl Arms {
    pub fn owns(&self, weapon: Weapon) -> bool {
        weapon == Weapon::Pistol || self.found[weapon as usize]
    }

    pub fn can_fire(&self, weapon: Weapon) -> bool {
        self.owns(weapon) && (weapon.specs().capacity.is_none() || self.ammo[weapon as usize] > 0)
    }

    pub fn has_room(&self, weapon: Weapon) -> bool {
        weapon.specs().capacity.is_some_and(|most| self.ammo[weapon as usize] < most)
    }

    pub fn load(&mut self, weapon: Weapon, rounds: u32) {
        let ammo = &mut self.ammo[weapon as usize];
        *ammo = (*ammo + rounds).min(weapon.specs().capacity.unwrap_or_default());
    }

    pub fn find(&mut self, ctx: &Context, player: usize, weapon: Weapon) {
        self.found[weapon as usize] = true;
        self.raise(ctx, player, weapon);
    }

    /// Gives it a weapon, half loaded, as a run begins. Nobody starts with a rocket in the hand.
    pub fn issue(&mut self, weapon: Weapon) {
        self.found[weapon as usize] = true;
        self.held = if weapon == Weapon::Launcher { self.held } else { weapon };
        self.load(weapon, weapon.specs().capacity.unwrap_or_default() / 2);
    }

    /// Handles a tick's input. Returns the weapon if it goes off. `haste` multiplies its rate of
    /// fire.
    pub fn handle(&mut self, ctx: &Context, player: usize, haste: f32) -> Option<Weapon> {
        self.reload_ticks = self.reload_ticks.saturating_sub(1);
        self.raise_ticks = self.raise_ticks.saturating_sub(1);
        self.choose(ctx, player);
        if self.reload_ticks > 0 || self.raise_ticks > 0 {
            return None;
        }
        if !self.can_fire(self.held) {
            self.raise(ctx, player, Weapon::Pistol);
            return None;
        }
        ctx.player(player).held(controls::FIRE).then(|| {
            let ammo = &mut self.ammo[self.held as usize];
            *ammo = ammo.saturating_sub(1);
            self.reload_ticks = (self.held.specs().reload_ticks as f32 / haste).round() as u32;
            self.held
        })
    }

    fn choose(&mut self, ctx: &Context, player: usize) {
        let input = ctx.player(player);
        let by_key =
            Weapon::ALL.into_iter().find(|it| input.pressed(controls::WEAPONS[*it as usize]));
        let notch = input.wheel() - f32::from(input.pressed(controls::NEXT_WEAPON));
        if let Some(weapon) = by_key {
            if self.can_fire(weapon) {
                self.raise(ctx, player, weapon);
            } else {
                ctx.play("empty.ogg").caption("The gun is empty").for_player(player);
            }
        } else if notch != 0.0 {
            let order = if notch < 0.0 { [1, 2, 3, 4] } else { [4, 3, 2, 1] };
            let others =
                order.map(|step| Weapon::ALL[(self.held as usize + step) % Weapon::ALL.len()]);
            if let Some(weapon) = others.into_iter().find(|weapon| self.can_fire(*weapon)) {
                self.raise(ctx, player, weapon);
            }
        }
    }

    fn raise(&mut self, ctx: &Context, player: usize, weapon: Weapon) {
        if weapon != self.held {
            (self.held, self.raise_ticks) = (weapon, RAISE_TICKS);
            ctx.play("raise.ogg").for_player(player);
        }
    }
}
