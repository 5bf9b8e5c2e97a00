use std::mem;
use std::rc::Rc;

use super::run::Run;
use super::typed::{AnyGame, Factory, Typed};
use crate::abi::{Input, Instance, Services};
use crate::api::draw::Caches;
use crate::api::link::Link;
use crate::state::{self, Parts};
use crate::wire::{
    self, Callback, Description, Request, Reset, Response, SavedContext, Setup, Ticked,
};
use crate::{Context, Frame, Game};

/// What a game says of itself.
pub fn description<G: Game>(id: &str) -> Description {
    G::INFO.describe(id)
}

/// Answers the host's four calls for one game. A panic in the game passes through it.
pub struct Adapter {
    factory: Factory,
    link: Rc<Link>,
    run: Option<Run>,
    caches: Caches,
}

impl Adapter {
    pub fn new<G: Game>(host: Rc<dyn Services>) -> Self {
        Self::of(Typed::<G>::FACTORY, host)
    }

    pub(super) fn of(factory: Factory, host: Rc<dyn Services>) -> Self {
        let link = Rc::new(Link::new(host, factory.info, factory.tag_type));
        Self { factory, link, run: None, caches: Caches::default() }
    }

    /// Takes a [`Request`] and a state, and returns a [`Response`] and a state.
    pub fn call(&mut self, request: &[u8], state: &[u8]) -> (Vec<u8>, Vec<u8>) {
        let answer = match state::from_host(request) {
            Some(request) => self.answer(request, state).map_err(|error| error.to_string()),
            None => Err("this game's API is too old for that".to_owned()),
        };
        let ((resets, state), error) = match answer {
            Ok(answer) => (answer, None),
            Err(error) => (Default::default(), Some(error)),
        };
        let status = self.run.as_ref().map(|run| run.ctx.saved.status.clone()).unwrap_or_default();
        (wire::encode(&Response { status, resets, error }), state)
    }

    /// Takes one input for each player, and returns a [`Ticked`].
    pub fn tick(&mut self, inputs: &[Input]) -> Vec<u8> {
        let run = self.run();
        run.tick(inputs);
        let sounds = run.link.sounds.take();
        let keepsakes = mem::take(&mut run.ctx.new_keepsakes);
        let awards = run.ctx.awards.take();
        wire::encode(&Ticked { status: run.ctx.saved.status.clone(), sounds, keepsakes, awards })
    }

    /// Returns the autopilot's input, if the game has one.
    pub fn autopilot(&mut self, player: u32) -> Option<Input> {
        let run = self.run();
        run.send_colliders();
        run.link.enter(Callback::Autopilot);
        run.pilots[player as usize].decide(&run.ctx.saved, &|pilot| run.game.autopilot(pilot))
    }

    /// Takes a [`wire::View`], and returns a [`wire::Drawing`] and its objects.
    pub fn draw(&mut self, view: &[u8]) -> (Vec<u8>, Vec<Instance>) {
        let caches = mem::take(&mut self.caches);
        let run = self.run();
        run.send_colliders();
        let view = state::from_host(view).unwrap_or_default();
        let mut frame = Frame::new(view, run.ctx.saved.clone(), run.link.clone(), caches);
        run.link.enter(Callback::Draw);
        run.game.draw(&mut frame);
        let (drawing, objects, caches) = frame.finish();
        self.caches = caches;
        (wire::encode(&drawing), objects)
    }

    pub(super) fn close(&mut self) {
        self.link.enter(Callback::Drop);
        self.run = None;
        self.link.sounds.take();
    }

    fn run(&mut self) -> &mut Run {
        self.run.as_mut().expect("the host starts or restores a game before it uses one")
    }

    fn answer(
        &mut self,
        request: Request,
        bytes: &[u8],
    ) -> Result<(Vec<Reset>, Vec<u8>), state::Error> {
        match request {
            Request::Start(setup) => self.start(setup),
            Request::Close => self.close(),
            Request::Save => return Ok((Vec::new(), self.run().save()?)),
            Request::Survey => {
                let game_type = (self.factory.type_name)();
                return Ok((Vec::new(), self.run().survey(game_type)?));
            }
            Request::Restore => self.restore(bytes)?,
            Request::RollBack => {
                let pilots = mem::take(&mut self.run().pilots);
                self.restore(bytes)?;
                self.run().pilots = pilots;
            }
            Request::Carry => return self.carry(bytes),
        }
        Ok(Default::default())
    }

    fn start(&mut self, setup: Setup) {
        self.close();
        self.link.clear_colliders();
        self.caches = Caches::default();
        let mut ctx = Context::fresh(setup, self.link.clone());
        self.link.enter(Callback::Start);
        let game = (self.factory.start)(&mut ctx);
        ctx.earlier_keepsakes = None;
        self.run = Some(Run::new(game, ctx, &self.link));
    }

    fn restore(&mut self, bytes: &[u8]) -> Result<(), state::Error> {
        self.close();
        self.link.enter(Callback::Restore);
        let (context, game) = state::restore_whole(bytes, &self.factory.read)?;
        self.resume(game, context);
        Ok(())
    }

    /// Also returns this build's own state at tick 0, from which the gaps were filled.
    fn carry(&mut self, bytes: &[u8]) -> Result<(Vec<Reset>, Vec<u8>), state::Error> {
        let old = Parts::read(bytes)?;
        self.start(old.context.setup.clone());
        let fresh_bytes = self.run().save()?;
        let fresh = Parts::read(&fresh_bytes)?;
        self.close();
        self.link.enter(Callback::Restore);
        let (game, resets) = state::carry(&old.game, &fresh.game, &self.factory.read)?;
        self.resume(game, old.context);
        Ok((resets, fresh_bytes))
    }

    fn resume(&mut self, game: Box<dyn AnyGame>, context: SavedContext) {
        let ctx = Context::restored(context, self.link.clone());
        self.run = Some(Run::new(game, ctx, &self.link));
    }
}
