//! A game whose functions each test supplies.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use cabinet_media::{Readings, Store};
use cabinet_mock::{MockProgram, finish};
use cabinet_session::{Connection, Session, TickInput};
pub use plugin_api::physics::*;
pub use plugin_api::prelude::*;
use plugin_api::wire::{Drawing, Setup, View};

pub type Tag = &'static str;
pub const FIGURE: Figure = Figure::new(0.4, 1.8);

#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
pub struct Lab {
    pub bodies: Vec<Body>,
    pub walkers: Vec<Walker>,
    pub cars: Vec<Car>,
    pub flag: bool,
    pub numbers: Vec<f32>,
}

type Changing<T> = Rc<dyn Fn(&mut Lab, &mut T)>;
type Listing<T> = Rc<dyn Fn(&Lab, &mut T)>;
type Colliding = Rc<dyn Fn(&mut Lab, Hit<Tag>)>;

#[derive(Clone)]
pub struct Rules {
    first: Lab,
    start: Changing<Context>,
    update: Changing<Context>,
    physics: Changing<World<Tag>>,
    colliders: Listing<Colliders<Tag>>,
    collide: Colliding,
    draw: Listing<Frame>,
}

#[derive(Default)]
pub struct Seen {
    /// The state that each tick began with.
    pub states: Vec<Lab>,
    pub hits: Vec<(u64, Hit<Tag>)>,
    pub partings: Vec<(u64, Tag, Tag)>,
}

thread_local! {
    static RULES: RefCell<Option<Rules>> = const { RefCell::new(None) };
    static SEEN: RefCell<Seen> = RefCell::default();
}

fn rules() -> Rules {
    RULES.with_borrow(|rules| rules.clone().unwrap())
}

impl Game for Lab {
    type Tag = Tag;

    fn start(ctx: &mut Context) -> Self {
        let mut lab = rules().first;
        (rules().start)(&mut lab, ctx);
        lab
    }

    fn update(&mut self, ctx: &mut Context) {
        SEEN.with_borrow_mut(|seen| seen.states.push(self.clone()));
        (rules().update)(self, ctx);
    }

    fn physics(&mut self, world: &mut World<Tag>) {
        (rules().physics)(self, world);
    }

    fn colliders(&self, out: &mut Colliders<Tag>) {
        (rules().colliders)(self, out);
    }

    fn collide(&mut self, ctx: &mut Context, hit: Hit<Tag>) {
        SEEN.with_borrow_mut(|seen| seen.hits.push((ctx.tick(), hit)));
        (rules().collide)(self, hit);
    }

    fn separate(&mut self, ctx: &mut Context, me: Tag, other: Tag) {
        SEEN.with_borrow_mut(|seen| seen.partings.push((ctx.tick(), me, other)));
    }

    fn draw(&self, frame: &mut Frame) {
        (rules().draw)(self, frame);
    }
}

pub fn bodies(bodies: impl IntoIterator<Item = Body>) -> Rules {
    Rules {
        first: Lab { bodies: bodies.into_iter().collect(), ..Lab::default() },
        start: Rc::new(|_, _| {}),
        update: Rc::new(|_, _| {}),
        physics: Rc::new(|_, _| {}),
        colliders: Rc::new(|_, _| {}),
        collide: Rc::new(|_, _| {}),
        draw: Rc::new(|_, _| {}),
    }
}

pub fn at(x: f32, y: f32, z: f32) -> Body {
    Body::at(vec3(x, y, z))
}

/// Its top is at 0.
pub fn floor(world: &mut World<Tag>) {
    world.cuboid("floor", Vec3::NEG_Y, vec3(200.0, 2.0, 200.0));
}

/// A box as a mesh.
pub fn add_box(mesh: &mut Mesh, least: Vec3, most: Vec3) {
    for axis in 0..3 {
        let [out, a, b] = [0, 1, 2].map(|it| Vec3::AXES[(axis + it) % 3] * (most - least));
        mesh.face(&[least, least + b, least + a + b, least + a], Color::WHITE);
        mesh.face(&[least + out, least + out + a, most, least + out + b], Color::WHITE);
    }
}

impl Rules {
    pub fn walker(mut self, feet: Vec3) -> Self {
        self.first.walkers.push(Walker::at(feet));
        self
    }

    pub fn car(mut self, place: Vec3) -> Self {
        self.first.cars.push(Car::at(place));
        self
    }

    pub fn start(self, start: impl Fn(&mut Lab, &mut Context) + 'static) -> Self {
        Self { start: Rc::new(start), ..self }
    }

    pub fn update(self, update: impl Fn(&mut Lab, &mut Context) + 'static) -> Self {
        Self { update: Rc::new(update), ..self }
    }

    pub fn physics(self, physics: impl Fn(&mut Lab, &mut World<Tag>) + 'static) -> Self {
        Self { physics: Rc::new(physics), ..self }
    }

    pub fn colliders(self, colliders: impl Fn(&Lab, &mut Colliders<Tag>) + 'static) -> Self {
        Self { colliders: Rc::new(colliders), ..self }
    }

    pub fn collide(self, collide: impl Fn(&mut Lab, Hit<Tag>) + 'static) -> Self {
        Self { collide: Rc::new(collide), ..self }
    }

    pub fn draw(self, draw: impl Fn(&Lab, &mut Frame) + 'static) -> Self {
        Self { draw: Rc::new(draw), ..self }
    }

    pub fn open(self) -> Rig {
        self.open_in(Path::new("no-such-folder"))
    }

    pub fn open_in(self, folder: &Path) -> Rig {
        RULES.set(Some(self));
        Rig::of::<Lab>(folder, 1)
    }

    /// The states after 0 ticks, after 1, and so on up to `ticks`.
    pub fn run(self, ticks: usize) -> Vec<Lab> {
        self.watch(ticks).states
    }

    pub fn watch(self, ticks: usize) -> Seen {
        let mut rig = self.open();
        let seen = rig.play(ticks + 1);
        assert_eq!(rig.store.take_warnings(), [""; 0]);
        seen
    }

    pub fn end(self, ticks: usize) -> Lab {
        self.run(ticks).pop().unwrap()
    }
}

pub struct Rig {
    pub session: Session,
    pub store: Arc<Store>,
}

pub fn connect<G: Game>(store: &Arc<Store>) -> Connection {
    let readings = Readings::new(store.clone());
    finish(Connection::open(MockProgram::with_files::<G>(Arc::new(move |ask| {
        readings.answer(ask)
    }))))
    .unwrap()
}

impl Rig {
    pub fn of<G: Game>(folder: &Path, seed: u64) -> Self {
        let store = Arc::new(Store::new(folder.into()));
        let setup = Setup { players: 1, seed, ..Setup::default() };
        Self { session: finish(Session::start(connect::<G>(&store), setup)).unwrap(), store }
    }

    pub fn try_play(&mut self, ticks: usize) -> Seen {
        SEEN.take();
        finish(self.session.advance(vec![TickInput::Given(vec![Default::default()]); ticks]))
            .unwrap();
        SEEN.take()
    }

    pub fn play(&mut self, ticks: usize) -> Seen {
        let seen = self.try_play(ticks);
        assert_eq!(self.session.fault().map(|it| &it.message), None);
        seen
    }

    pub fn hash(&mut self) -> u64 {
        finish(self.session.save()).hash()
    }

    /// Swaps in the same code, with the files as they now are.
    pub fn swap(&mut self) {
        self.store.forget_changed();
        finish(self.session.swap(connect::<Lab>(&self.store))).unwrap();
    }

    /// The drawing so far into the next tick, and where its objects are.
    pub fn draw(&mut self, lead: f32) -> (Drawing, Vec<Vec3>) {
        let drawn =
            finish(self.session.draw(vec![View { lead, ..View::default() }])).pop().unwrap();
        (drawn.drawing, drawn.objects.iter().map(|it| it.position.into()).collect())
    }
}

#[track_caller]
pub fn assert_near(found: impl Into<Near>, expected: impl Into<Near>, within: f32) {
    let (found, expected) = (found.into().0, expected.into().0);
    assert!(found.abs_diff_eq(expected, within), "{found} is not within {within} of {expected}");
}

pub struct Near(Vec3);

impl From<f32> for Near {
    fn from(number: f32) -> Self {
        Self(Vec3::splat(number))
    }
}

impl From<Vec3> for Near {
    fn from(vector: Vec3) -> Self {
        Self(vector)
    }
}

pub fn most(numbers: impl IntoIterator<Item = f32>) -> f32 {
    numbers.into_iter().inspect(|it| assert!(!it.is_nan())).reduce(f32::max).unwrap()
}
