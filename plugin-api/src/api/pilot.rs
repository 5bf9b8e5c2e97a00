use std::any::Any;
use std::rc::Rc;

use glam::{Vec2, Vec3};

use crate::abi::Input;
use crate::animation::Now;
use crate::api::link::Link;
use crate::wire::{Item, Kind, MenuEvent, Menus, SavedContext, Setup, Step};
use crate::{Assets, Button, Cast, GameOption, Impact, Rng};

/// The hands of [`Game::autopilot`](crate::Game::autopilot). It can do only what a player can,
/// and each tick it starts with nothing held.
pub struct Pilot {
    player: usize,
    tick: u64,
    setup: Setup,
    input: Option<Input>,
    menus: Menus,
    memory: Box<dyn Any>,
    rng: Rng,
    link: Rc<Link>,
}

impl Pilot {
    pub(crate) fn new(player: usize, setup: &Setup, link: Rc<Link>) -> Self {
        let rng = Rng::new(!setup.seed ^ player as u64);
        Self {
            player,
            tick: 0,
            setup: setup.clone(),
            input: None,
            menus: Menus::default(),
            memory: Box::new(()),
            rng,
            link,
        }
    }

    /// Lets `fly` decide one tick's input. There is none if the game has no autopilot.
    pub(crate) fn decide(
        &mut self,
        context: &SavedContext,
        fly: &dyn Fn(&mut Self),
    ) -> Option<Input> {
        self.tick = context.status.tick;
        self.menus.clone_from(&context.menus);
        self.input = Some(Input::default());
        fly(self);
        self.input
    }

    pub(crate) fn resign(&mut self) {
        self.input = None;
    }

    /// Which player this is, counting from 0.
    pub fn player(&self) -> usize {
        self.player
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The value that was chosen for an option, such as one that makes the autopilot clumsy.
    #[track_caller]
    pub fn option(&self, option: GameOption) -> i32 {
        self.link.info.value_of(option, &self.setup)
    }

    /// Holds a button down for this tick.
    #[track_caller]
    pub fn hold(&mut self, button: impl Button) {
        self.press(button, Input::hold);
    }

    /// Presses a button afresh in this tick, even if it was held in the last.
    #[track_caller]
    pub fn tap(&mut self, button: impl Button) {
        self.press(button, Input::strike);
    }

    /// Holds `negative` if `amount` is below 0, and `positive` if it is above.
    #[track_caller]
    pub fn axis(&mut self, negative: impl Button, positive: impl Button, amount: f32) {
        if amount < 0.0 {
            self.hold(negative);
        } else if amount > 0.0 {
            self.hold(positive);
        }
    }

    /// Turns the view by this many degrees right and up.
    pub fn look(&mut self, degrees: Vec2) {
        self.input.get_or_insert_default().set_look(degrees);
    }

    /// Tilts the left and the right stick.
    pub fn sticks(&mut self, left: Vec2, right: Vec2) {
        let input = self.input.get_or_insert_default();
        input.set_stick(0, left);
        input.set_stick(1, right);
    }

    /// Points at a place in the world, as seen from `eye`.
    pub fn point(&mut self, eye: Vec3, target: Vec3) {
        self.input.get_or_insert_default().set_pointer(Vec2::ZERO, eye, target - eye);
    }

    /// Clicks the item of a [menu](crate::menu) that has this label. Returns whether one is showing.
    pub fn click(&mut self, label: &str) -> bool {
        let id = Item::id_of(label, 0);
        let is_showing = self.menus.find(self.player as u32, id).is_some();
        if is_showing {
            self.send(MenuEvent::Click(id));
        }
        is_showing
    }

    /// Presses the next key towards a menu's field holding this text. Returns whether it does hold it.
    pub fn fill(&mut self, label: &str, wanted: &str) -> bool {
        let (player, id) = (self.player as u32, Item::id_of(label, 0));
        let Some(index) = self.menus.find(player, id) else { return false };
        let Kind::Field { text, caret } = &self.menus.items[index].kind else { return false };
        let event = match wanted.strip_prefix(text).map(|rest| rest.chars().next()) {
            Some(None) => return true,
            _ if *caret > 0 || self.menus.focused(player) != Some(index) => MenuEvent::Click(id),
            Some(Some(letter)) => MenuEvent::Letter(letter),
            None => MenuEvent::Step(Step::Backspace),
        };
        self.send(event);
        false
    }

    /// Notes kept from tick to tick, outside the game's state. A rewind or swap clears them.
    pub fn memory<M: Default + 'static>(&mut self) -> &mut M {
        if !self.memory.is::<M>() {
            self.memory = Box::new(M::default());
        }
        self.memory.downcast_mut().expect("the memory has just been given this type")
    }

    /// Randomness of the pilot's own, which leaves the game's alone.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// The first collider in a cast's way. `T` is the game's `Tag`.
    #[track_caller]
    pub fn cast<T: Copy + 'static>(&self, cast: Cast) -> Option<Impact<T>> {
        self.link.cast(cast)
    }

    /// See [`Context::assets`](crate::Context::assets).
    pub fn assets(&self) -> &Assets {
        &self.link.assets
    }

    fn send(&mut self, event: MenuEvent) {
        self.input = Some(self.input.unwrap_or_default().with_event(Some(event)));
    }

    /// A key also works the controls that it is bound to, as it does for a player.
    #[track_caller]
    fn press(&mut self, button: impl Button, action: fn(&mut Input, usize)) {
        let controls = self.link.info.controls;
        let input = self.input.get_or_insert_default();
        action(input, button.bit(controls));
        for (bit, control) in controls.iter().enumerate() {
            if button.as_key().is_some_and(|key| control.has_key(key)) {
                action(input, bit);
            }
        }
    }
}

impl Now for Pilot {
    fn ticks(&self) -> f64 {
        self.tick as f64
    }

    fn files(&self) -> &Assets {
        &self.link.assets
    }
}
