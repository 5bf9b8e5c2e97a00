use std::mem;
use std::rc::Rc;

use super::typed::AnyGame;
use crate::abi::Input;
use crate::api::link::Link;
use crate::wire::Callback;
use crate::{Context, Pilot, state};

/// A game in progress.
pub(super) struct Run {
    pub game: Box<dyn AnyGame>,
    pub ctx: Context,
    pub pilots: Vec<Pilot>,
    pub link: Rc<Link>,
    /// Whether the host's colliders are those of the present state.
    colliders_sent: bool,
}

impl Run {
    pub fn new(game: Box<dyn AnyGame>, ctx: Context, link: &Rc<Link>) -> Self {
        let pilots = (0..ctx.players())
            .map(|player| Pilot::new(player, &ctx.saved.setup, link.clone()))
            .collect();
        Self { game, ctx, pilots, link: link.clone(), colliders_sent: false }
    }

    /// Casts must depend on the state alone, or a restored game would answer them differently.
    pub fn send_colliders(&mut self) {
        if !mem::replace(&mut self.colliders_sent, true) {
            self.link.listed_tick.set(self.ctx.tick());
            self.game.send_colliders(&self.link);
        }
    }

    pub fn tick(&mut self, inputs: &[Input]) {
        self.send_colliders();
        let had_solids = self.ctx.tick() > 0 && !self.link.solids.borrow().0.is_empty();
        self.ctx.begin_tick(inputs);
        self.link.enter(Callback::Update);
        self.game.update(&mut self.ctx);
        self.link.listed_tick.set(self.ctx.tick() + 1);
        self.colliders_sent = !self.game.collide(&mut self.ctx, &self.link, had_solids);
        self.ctx.end_tick();
    }

    pub fn survey(&self, game_type: &'static str) -> Result<Vec<u8>, state::Error> {
        self.link.enter(Callback::Save);
        state::Writer::survey(game_type, &|writer| self.game.save(writer))
    }

    pub fn save(&self) -> Result<Vec<u8>, state::Error> {
        self.link.enter(Callback::Save);
        state::write_whole(&self.ctx.saved, &|writer| self.game.save(writer))
    }
}
