use std::mem;
use std::rc::Rc;

use abi_stable::sabi_trait::TD_Opaque;
use abi_stable::std_types::{ROption, RSlice, RVec};

use super::panics::{self, caught};
use super::typed::AnyGame;
use super::{Factory, Link};
use crate::abi::{Answer, HostBox, Input, Instance, PanicSink, Plugin, PluginBox};
use crate::draw::Caches;
use crate::state::{self, Parts};
use crate::wire::{self, Callback, Request, Reset, Response, Setup, Ticked};
use crate::{Context, Frame, Pilot};

pub(super) fn open(factory: Factory, host: HostBox, sink: PanicSink) -> PluginBox {
    panics::report_to(sink);
    let link = Rc::new(Link::new(host, factory.info));
    PluginBox::from_value(
        Adapter { factory, link, run: None, caches: Caches::default() },
        TD_Opaque,
    )
}

struct Adapter {
    factory: Factory,
    link: Rc<Link>,
    run: Option<Run>,
    caches: Caches,
}

/// A game in progress.
struct Run {
    game: Box<dyn AnyGame>,
    ctx: Context,
    pilots: Vec<Pilot>,
    link: Rc<Link>,
    /// Whether the host's colliders are those of the present state.
    colliders_sent: bool,
}

impl Run {
    fn new(game: Box<dyn AnyGame>, ctx: Context, link: &Rc<Link>) -> Self {
        let pilots =
            (0..ctx.players()).map(|player| Pilot::new(player, ctx.seed(), link.clone())).collect();
        Self { game, ctx, pilots, link: link.clone(), colliders_sent: false }
    }

    /// Casts must depend on the state alone, or a restored game would answer them differently.
    fn send_colliders(&mut self) {
        if !mem::replace(&mut self.colliders_sent, true) {
            self.link.enter(Callback::Colliders);
            self.game.send_colliders(self.link.clone());
        }
    }

    fn tick(&mut self, inputs: &[Input]) {
        self.send_colliders();
        self.ctx.begin_tick(inputs);
        self.link.enter(Callback::Update);
        self.game.update(&mut self.ctx);

        self.colliders_sent = false;
        self.send_colliders();
        let contacts = self.link.host.contacts();
        self.game.collide(&mut self.ctx, &self.link, &contacts);
        self.colliders_sent = contacts.is_empty();
        self.ctx.end_tick();
    }

    fn save(&self) -> Result<Vec<u8>, state::Error> {
        self.link.enter(Callback::Save);
        state::write_whole(&self.ctx.saved, &|writer| self.game.save(writer))
    }
}

impl Adapter {
    fn run(&mut self) -> &mut Run {
        self.run.as_mut().expect("the host starts or restores a game before it uses one")
    }

    fn close(&mut self) {
        self.link.enter(Callback::Drop);
        self.run = None;
        self.link.sounds.take();
    }

    fn start(&mut self, setup: Setup) {
        self.close();
        self.link.clear_colliders();
        self.caches = Caches::default();
        let mut ctx = Context::fresh(setup, self.link.clone());
        self.link.enter(Callback::Start);
        let game = (self.factory.start)(&mut ctx);
        ctx.inherited = None;
        self.run = Some(Run::new(game, ctx, &self.link));
    }

    /// With no `fresh` state to fill gaps from, the state must fit exactly.
    fn restore(&mut self, parts: Parts, fresh: Option<Parts>) -> Result<Vec<Reset>, state::Error> {
        self.close();
        self.link.enter(Callback::Restore);
        let (game, resets) = match fresh {
            Some(fresh) => state::carry(&parts.game, &fresh.game, &self.factory.read)?,
            None => (state::restore(&parts.game, &self.factory.read)?, Vec::new()),
        };
        self.run =
            Some(Run::new(game, Context::restored(parts.context, self.link.clone()), &self.link));
        Ok(resets)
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
            Request::Restore => drop(self.restore(Parts::read(bytes)?, None)?),
            Request::RollBack => {
                let pilots = mem::take(&mut self.run().pilots);
                self.restore(Parts::read(bytes)?, None)?;
                self.run().pilots = pilots;
            }
            Request::Carry => {
                let old = Parts::read(bytes)?;
                self.start(old.context.setup.clone());
                let fresh = self.run().save()?;
                return Ok((self.restore(old, Some(Parts::read(&fresh)?))?, fresh));
            }
        }
        Ok(Default::default())
    }
}

impl Drop for Adapter {
    fn drop(&mut self) {
        caught(|| self.close());
    }
}

impl Plugin for Adapter {
    fn call(&mut self, request: RSlice<'_, u8>, state: RSlice<'_, u8>) -> ROption<Answer<u8>> {
        caught(|| {
            let request = wire::decode(&request)
                .map_err(|_| "this game's API is too old for that".to_owned());
            let answer = request.and_then(|request| {
                self.answer(request, &state).map_err(|error| error.to_string())
            });
            let ((resets, state), error) = match answer {
                Ok(answer) => (answer, None),
                Err(error) => (Default::default(), Some(error)),
            };
            let status =
                self.run.as_ref().map(|run| run.ctx.saved.status.clone()).unwrap_or_default();
            Answer {
                data: wire::encode(&Response { status, resets, error }).into(),
                list: state.into(),
            }
        })
    }

    fn tick(&mut self, inputs: RSlice<'_, Input>) -> ROption<RVec<u8>> {
        caught(|| {
            let run = self.run();
            run.tick(&inputs);
            let sounds = run.link.sounds.take();
            let keepsakes = mem::take(&mut run.ctx.bequeathed);
            wire::encode(&Ticked { status: run.ctx.saved.status.clone(), sounds, keepsakes }).into()
        })
    }

    fn autopilot(&mut self, player: u32) -> ROption<ROption<Input>> {
        caught(|| {
            let run = self.run();
            run.send_colliders();
            run.link.enter(Callback::Autopilot);
            run.pilots[player as usize]
                .decide(run.ctx.tick(), &|pilot| run.game.autopilot(pilot))
                .into()
        })
    }

    fn draw(&mut self, view: RSlice<'_, u8>) -> ROption<Answer<Instance>> {
        caught(|| {
            let caches = mem::take(&mut self.caches);
            let run = self.run();
            run.send_colliders();
            let view = wire::decode(&view).unwrap_or_default();
            let mut frame = Frame::new(view, run.ctx.saved.clone(), run.link.clone(), caches);
            run.link.enter(Callback::Draw);
            run.game.draw(&mut frame);
            let (drawing, objects, caches) = frame.finish();
            self.caches = caches;
            Answer { data: wire::encode(&drawing).into(), list: objects.into() }
        })
    }
}
