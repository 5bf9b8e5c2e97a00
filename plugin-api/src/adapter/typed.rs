use std::any::{TypeId, type_name};
use std::rc::Rc;

use glam::Vec3;

use crate::abi::physics::{Lists, Touch, Verb};
use crate::api::link::{Link, TagType};
use crate::api::listing::{list_solids, send_colliders};
use crate::state::{self, Reader, Writer};
use crate::wire::Callback;
use crate::{Context, Frame, Game, Hit, Info, Pilot};

/// A game with its type erased.
pub(super) trait AnyGame {
    fn update(&mut self, ctx: &mut Context);
    fn send_colliders(&mut self, link: &Rc<Link>);
    /// Steps the solids, and hands the game every contact. Returns whether there was any.
    fn collide(&mut self, ctx: &mut Context, link: &Rc<Link>, had_solids: bool) -> bool;
    fn draw(&self, frame: &mut Frame);
    fn autopilot(&self, pilot: &mut Pilot);
    fn save(&self, writer: &mut Writer) -> Result<(), state::Error>;
}

/// The ways to make one.
#[derive(Clone, Copy)]
pub(super) struct Factory {
    pub info: &'static Info,
    pub type_name: fn() -> &'static str,
    pub tag_type: TagType,
    pub start: fn(&mut Context) -> Box<dyn AnyGame>,
    pub read: fn(Reader<'_>) -> Result<Box<dyn AnyGame>, state::Error>,
}

pub(super) struct Typed<G>(G);

impl<G: Game> Typed<G> {
    pub const FACTORY: Factory = Factory {
        info: &G::INFO,
        type_name: type_name::<G>,
        tag_type: || (TypeId::of::<G::Tag>(), type_name::<G::Tag>()),
        start: |ctx| Box::new(Self(G::start(ctx))),
        read: |reader| Ok(Box::new(Self(G::deserialize(reader)?))),
    };

    fn hand_over(
        &mut self,
        ctx: &mut Context,
        touch: &Touch,
        tags: [G::Tag; 2],
        place_of: &dyn Fn([u32; 2]) -> Option<Vec3>,
    ) {
        for hit in Hit::both_sides(touch, tags, place_of) {
            ctx.link.enter(Callback::Collide);
            match touch.flags & Touch::ENDED {
                0 => self.0.collide(ctx, hit),
                _ => self.0.separate(ctx, hit.me, hit.other),
            }
        }
    }
}

impl<G: Game> AnyGame for Typed<G> {
    fn update(&mut self, ctx: &mut Context) {
        self.0.update(ctx);
    }

    fn send_colliders(&mut self, link: &Rc<Link>) {
        let world = list_solids(&mut self.0, link, None);
        send_colliders(&self.0, link, world);
    }

    fn collide(&mut self, ctx: &mut Context, link: &Rc<Link>, had_solids: bool) -> bool {
        let mut world = list_solids(&mut self.0, link, None);
        let (mut solid_touches, mut solid_tags) = (Vec::new(), Vec::new());
        if !world.is_empty() {
            let stepped;
            (stepped, solid_touches, solid_tags) = world.step(had_solids);
            world = list_solids(&mut self.0, link, Some(stepped));
        }
        send_colliders(&self.0, link, world);
        let answer = link.host.request(&Verb::Touches.request().0).unwrap_or_default();
        let (touches, tags) = (Lists(&answer).list::<Touch>(), link.tags::<G::Tag>());

        for touch in &solid_touches {
            let ids = [touch.contact.a, touch.contact.b];
            self.hand_over(ctx, touch, ids.map(|[_, index]| solid_tags[index as usize]), &|_| None);
        }
        for (touch, tags) in touches.iter().filter_map(|touch| Some((touch, tags.as_ref()?))) {
            let ids = [touch.contact.a, touch.contact.b];
            self.hand_over(ctx, touch, ids.map(|id| tags.get(id)), &|id| link.place_of(id));
        }
        !solid_touches.is_empty() || !touches.is_empty()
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
