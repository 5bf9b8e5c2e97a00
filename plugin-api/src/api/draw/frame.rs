use std::cell::{OnceCell, RefCell, RefMut};
use std::collections::HashMap;
use std::hash::Hash;
use std::mem;
use std::ops::RangeInclusive;
use std::rc::Rc;

use glam::Vec3;

use super::Caches;
use super::list::ObjectList;
use crate::abi::Instance;
use crate::animation::Now;
use crate::api::cache_key::hash_key;
use crate::api::context::{TICK_SECONDS, checked};
use crate::api::link::{Course, Link, course};
use crate::api::loading::Loading;
use crate::menu::shown_menus;
use crate::wire::{Drawing, NewGroup, Resource, SavedContext, Stance, View};
use crate::{
    Assets, Body, Button, Cast, Control, GameOption, Impact, Outcome, Place, Sound,
    TICKS_PER_SECOND,
};

/// The picture that [`Game::draw`](crate::Game::draw) describes. It starts with a camera that
/// looks at the origin, a sun and a blue sky.
pub struct Frame {
    pub(super) view: View,
    context: SavedContext,
    pub(super) link: Rc<Link>,
    // Cells let one call sit inside another: `frame.cube(..).glow(frame.time().sin())`.
    pub(super) drawing: RefCell<Drawing>,
    pub(super) objects: RefCell<ObjectList>,
    pub(super) caches: RefCell<Caches>,
    /// The objects of the groups that are new in this frame.
    cached_objects: Vec<Instance>,
    caching: bool,
    /// What `start` has played, which waits for the first tick.
    effects: Vec<crate::wire::Sound>,
    detours: OnceCell<HashMap<Course, Vec3>>,
    /// The number of each of the drawing's stances, by its hash.
    stances: RefCell<HashMap<u64, u32>>,
}

impl Frame {
    pub(crate) fn new(
        view: View,
        mut context: SavedContext,
        link: Rc<Link>,
        caches: Caches,
    ) -> Self {
        let menus = shown_menus(mem::take(&mut context.menus), &view);
        Self {
            view,
            context,
            effects: link.sounds.take(),
            link,
            drawing: RefCell::new(Drawing { menus, ..Drawing::default() }),
            objects: RefCell::new(ObjectList::with_capacity(caches.objects + caches.objects / 8)),
            caches: RefCell::new(caches),
            cached_objects: Vec::new(),
            caching: false,
            detours: OnceCell::new(),
            stances: RefCell::default(),
        }
    }

    pub(crate) fn finish(self) -> (Drawing, Vec<Instance>, Caches) {
        let time = self.time();
        let (mut drawing, mut caches) = (self.drawing.into_inner(), self.caches.into_inner());
        let ObjectList { instances: mut list, looks, .. } = self.objects.into_inner();
        (drawing.looks, drawing.objects) = (looks, list.len() as u32);
        caches.objects = list.len();
        let (groups, resources) = caches.age();
        drawing.expired_groups = groups;
        drawing.expired_resources.extend(resources);
        (drawing.time, drawing.loops) = (time, self.link.sounds.replace(self.effects));
        drawing.tunables = self.link.tunables();
        list.extend(self.cached_objects);
        (drawing, list, caches)
    }

    /// Draws objects that cost next to nothing while they stay the same.
    ///
    /// `fill` runs only when `key` is new, so put all that they depend on in it: `("walls", level)`.
    pub fn cached(&mut self, key: impl Hash, fill: impl FnOnce(&mut Frame)) {
        if self.caching {
            return fill(self);
        }
        let key = hash_key(key);
        if let Some(outer) = self.begin_group(key) {
            let _loading = Loading::begin(&self.link.host);
            fill(self);
            self.end_group(key, outer);
        }
    }

    /// Loops a sound file for as long as frames ask for it, following the volume, pitch and place
    /// that they give it: `frame.sound("engine", "engine.ogg").pitch(1.0 + speed)`.
    ///
    /// `key` tells it from your other loops.
    #[track_caller]
    pub fn sound(&self, key: impl Hash, file: &str) -> Sound {
        self.this_frame();
        Sound::looped(&self.link, file, hash_key((key, file)), false)
    }

    /// Loops a piece of music, and fades into another when frames ask for that instead.
    #[track_caller]
    pub fn music(&self, file: &str) -> Sound {
        self.this_frame();
        Sound::looped(&self.link, file, hash_key(("music", file)), true)
    }

    /// See [`Context::assets`](crate::Context::assets).
    pub fn assets(&self) -> &Assets {
        &self.link.assets
    }

    /// Seconds of play, running smoothly between ticks.
    pub fn time(&self) -> f32 {
        (self.context.status.tick as f32 + self.view.lead) / TICKS_PER_SECOND as f32
    }

    /// From 1 at the `ctx.time()` of an event, down to 0 so many seconds later: for what fades.
    pub fn freshness(&self, time: f32, seconds: f32) -> f32 {
        (1.0 - (self.time() - time) / seconds).clamp(0.0, 1.0)
    }

    /// How much detail the player's quality affords: 0.5 at `low`, 1 at `medium` and 1.5 at `high`.
    /// Multiply by it the distances at which you change to coarser models.
    pub fn detail(&self) -> f32 {
        self.view.detail
    }

    /// The player whose view this is, counting from 0.
    pub fn viewer(&self) -> usize {
        self.view.player as usize
    }

    /// In a game with `mouse_look`, lets the mouse go for as long as frames ask for that, as on a
    /// map screen. A [menu](crate::menu) does so by itself.
    #[track_caller]
    pub fn free_mouse(&self) {
        self.this_frame().frees_mouse = true;
    }

    /// Says that this picture has the game's own time in it, such as a race's. If the run has ended, the
    /// host then does not show how long it took.
    #[track_caller]
    pub fn own_clock(&self) {
        self.this_frame().has_own_clock = true;
    }

    /// The viewer's score.
    pub fn score(&self) -> i64 {
        self.score_of(self.viewer())
    }

    /// The viewer's outcome.
    pub fn outcome(&self) -> Outcome {
        self.outcome_of(self.viewer())
    }

    /// How many are playing.
    pub fn players(&self) -> usize {
        self.context.status.players.len()
    }

    /// A player's score.
    #[track_caller]
    pub fn score_of(&self, player: usize) -> i64 {
        self.context.status.players[checked(player, self.players())].score
    }

    /// How a player's run stands.
    #[track_caller]
    pub fn outcome_of(&self, player: usize) -> Outcome {
        self.context.status.players[checked(player, self.players())].outcome
    }

    /// The value that the player chose for an option.
    #[track_caller]
    pub fn option(&self, option: GameOption) -> i32 {
        self.link.info.value_of(option, &self.context.setup)
    }

    /// What this player presses for a control, to put in a hint. It follows their remapping and
    /// their keyboard's layout, and names a pad's button while they hold one.
    #[track_caller]
    pub fn label(&self, control: Control) -> String {
        let label = self.view.labels.get(control.bit(self.link.info.controls));
        label.cloned().unwrap_or_else(|| control.default_label())
    }

    /// See [`Context::tune`](crate::Context::tune).
    #[track_caller]
    pub fn tune(&self, name: &str, default: f32, range: RangeInclusive<f32>) -> f32 {
        self.link.tune(&self.context.tuned, name, default, range)
    }

    /// The first collider in a cast's way. `T` is the game's `Tag`.
    #[track_caller]
    pub fn cast<T: Copy + 'static>(&self, cast: Cast) -> Option<Impact<T>> {
        self.link.cast(cast)
    }

    /// Where a body is drawn: moved on by the time since the last tick, but not into anything that
    /// its collider is about to hit. The result is at rest, so it can be used as a place.
    pub fn predicted(&self, place: impl Place) -> Body {
        let body = self.predict(place.body());
        (body.position, body.orientation).body()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn predict(&self, body: Body) -> Body {
        let is_still = [body.velocity, body.acceleration, body.spin] == [Vec3::ZERO; 3];
        if is_still || self.view.lead == 0.0 || self.caching { body } else { self.moved_on(body) }
    }

    fn moved_on(&self, mut body: Body) -> Body {
        let heading = body.heading(TICK_SECONDS);
        if heading != Vec3::ZERO {
            let detours = self.detours.get_or_init(|| self.link.detours());
            let detour = detours.get(&course(body.position.into(), heading.into()));
            body.position += *detour.unwrap_or(&heading) * self.view.lead;
        }
        body.turn(self.view.lead * TICK_SECONDS);
        body
    }

    /// Objects that stand alike share a number, so that the host poses them once.
    pub(super) fn stance(&self, stance: Stance) -> u32 {
        *self.stances.borrow_mut().entry(hash_key(&stance)).or_insert_with(|| {
            let stances = &mut self.drawing.borrow_mut().stances;
            stances.push(stance);
            stances.len() as u32 - 1
        })
    }

    /// Returns the key that names a resource to the host. `make` runs only if the host lacks it.
    pub(super) fn resource(&self, key: impl Hash, make: impl FnOnce() -> Resource) -> u64 {
        let key = hash_key(key);
        let is_new = self.caches.borrow_mut().touch(key);
        if is_new {
            let _loading = Loading::begin(&self.link.host);
            let resource = make();
            self.drawing.borrow_mut().new_resources.push((key, resource));
        }
        key
    }

    /// Names a file.
    pub(super) fn name(&self, name: &str) -> u64 {
        self.resource(("name", name), || Resource::Name(name.into()))
    }

    /// Sends a resource that lasts for this frame only.
    pub(super) fn passing(&self, resource: Resource) -> u64 {
        let drawing = &mut *self.drawing.borrow_mut();
        let key = hash_key(("passing", drawing.new_resources.len()));
        drawing.new_resources.push((key, resource));
        drawing.expired_resources.push(key);
        key
    }

    /// The parts of the drawing that cannot be cached.
    #[track_caller]
    pub(crate) fn this_frame(&self) -> RefMut<'_, Drawing> {
        assert!(!self.caching, "only objects can be cached: move this call out of `frame.cached`");
        self.drawing.borrow_mut()
    }

    /// If the host lacks the group, sets the frame's own objects aside and returns them.
    fn begin_group(&mut self, key: u64) -> Option<ObjectList> {
        self.drawing.get_mut().groups.push(key);
        let Caches { groups, frame, .. } = self.caches.get_mut();
        if let Some((used, _)) = groups.get_mut(&key) {
            *used = *frame;
            return None;
        }
        self.caching = true;
        Some(mem::replace(self.objects.get_mut(), ObjectList::with_capacity(0)))
    }

    fn end_group(&mut self, key: u64, outer: ObjectList) {
        self.caching = false;
        let ObjectList { instances: list, looks, .. } = mem::replace(self.objects.get_mut(), outer);
        let caches = self.caches.get_mut();
        caches.groups.insert(
            key,
            (
                caches.frame,
                looks.iter().flat_map(|look| [look.mesh, look.texture]).flatten().collect(),
            ),
        );
        self.drawing.get_mut().new_groups.push(NewGroup { key, looks, objects: list.len() as u32 });
        self.cached_objects.extend(list);
    }
}

impl Now for Frame {
    fn ticks(&self) -> f64 {
        self.context.status.tick as f64 + f64::from(self.view.lead)
    }

    fn files(&self) -> &Assets {
        &self.link.assets
    }
}
