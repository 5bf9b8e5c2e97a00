use std::rc::Rc;

use crate::abi::Contact;
use crate::api::link::Link;
use crate::state::{self, Reader, Writer};
use crate::wire::Callback;
use crate::{Colliders, Context, Frame, Game, Hit, Info, Pilot};

/// A game with its type erased.
pub(super) trait AnyGame {
    fn update(&mut self, ctx: &mut Context);
    fn send_colliders(&self, link: Rc<Link>);
    fn collide(&mut self, ctx: &mut Context, link: &Link, contacts: &[Contact]);
    fn draw(&self, frame: &mut Frame);
    fn autopilot(&self, pilot: &mut Pilot);
    fn save(&self, writer: &mut Writer) -> Result<(), state::Error>;
}

/// The ways to make one.
#[derive(Clone, Copy)]
pub(super) struct Factory {
    pub info: &'static Info,
    pub type_name: fn() -> &'static str,
    pub start: fn(&mut Context) -> Box<dyn AnyGame>,
    pub read: fn(Reader<'_>) -> Result<Box<dyn AnyGame>, state::Error>,
}

pub(super) struct Typed<G>(G);

impl<G: Game> Typed<G> {
    pub const FACTORY: Factory = Factory {
        info: &G::INFO,
        type_name: std::any::type_name::<G>,
        start: |ctx| Box::new(Self(G::start(ctx))),
        read: |reader| Ok(Box::new(Self(G::deserialize(reader)?))),
    };
}

impl<G: Game> AnyGame for Typed<G> {
    fn update(&mut self, ctx: &mut Context) {
        self.0.update(ctx);
    }

    fn send_colliders(&self, link: Rc<Link>) {
        let mut out = Colliders::new(link);
        self.0.colliders(&mut out);
        out.send();
    }

    fn collide(&mut self, ctx: &mut Context, link: &Link, contacts: &[Contact]) {
        let Some(tags) = link.tags::<G::Tag>() else { return };
        for contact in contacts {
            for hit in Hit::both_sides(contact, tags.get(contact.a), tags.get(contact.b)) {
                link.enter(Callback::Collide);
                self.0.collide(ctx, hit);
            }
        }
    }

    fn draw(&self, frame: &mut Frame) {
        self.0.draw(frame);
    }

    fn autopilot(&self, pilot: &mut Pilot) {
        self.0.autopilot(pilot);
    }

    fn save(&self, writer: &mut Writer) -> Result<(), state::Error> {
        self.0.serialize(writer)
    }
}
