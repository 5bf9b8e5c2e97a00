use std::any::{Any, TypeId, type_name};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;
use std::rc::Rc;

use glam::Vec3;

use super::geometry::Geometries;
use crate::abi::physics::{Rigid, Solid};
use crate::abi::{Collider, Services};
use crate::wire::{Callback, Sound, Tunable, Tuning};
use crate::{Assets, Cast, Impact, Info};

const MAX_TUNABLES: usize = 256;

/// The tags of the colliders that the host has, in its order.
pub(crate) struct Tags<T> {
    pub listed: Vec<T>,
    pub groups: Vec<(u64, Rc<[T]>)>,
}

impl<T: Copy> Tags<T> {
    pub fn get(&self, [group, index]: [u32; 2]) -> T {
        match group.checked_sub(1) {
            None => self.listed[index as usize],
            Some(group) => self.groups[group as usize].1[index as usize],
        }
    }
}

/// The type of a game's tags, and its name.
pub(crate) type TagType = fn() -> (TypeId, &'static str);
/// The bits of a body's position and of its heading.
pub(crate) type Course = [[u32; 3]; 2];

pub(crate) fn course(position: [f32; 3], heading: [f32; 3]) -> Course {
    [position.map(f32::to_bits), heading.map(f32::to_bits)]
}

/// The line to the host, shared by the context, the frame and the pilots.
pub(crate) struct Link {
    pub host: Rc<dyn Services>,
    pub assets: Assets,
    /// Those of the tick or the frame that is being made.
    pub sounds: RefCell<Vec<Sound>>,
    pub info: &'static Info,
    pub geometries: Geometries,
    /// It is false once the game is known to have no `physics` of its own.
    pub has_physics: Cell<bool>,
    /// The tick whose solids and colliders are being listed. After `update`, that is the next.
    pub listed_tick: Cell<u64>,
    /// What `physics` last listed.
    pub solids: RefCell<(Vec<Rigid>, Vec<Solid>)>,
    tag_type: TagType,
    /// The colliders that the host has, and their `Tags<G::Tag>`.
    colliders: RefCell<Vec<Collider>>,
    tags: RefCell<Option<Rc<dyn Any>>>,
    tunables: RefCell<Vec<Tunable>>,
}

impl Link {
    pub fn new(host: Rc<dyn Services>, info: &'static Info, tag_type: TagType) -> Self {
        Self {
            assets: Assets::new(host.clone()),
            sounds: RefCell::default(),
            geometries: Geometries::new(host.clone()),
            has_physics: Cell::new(true),
            listed_tick: Cell::new(0),
            solids: RefCell::default(),
            host,
            info,
            tag_type,
            colliders: RefCell::default(),
            tags: RefCell::default(),
            tunables: RefCell::default(),
        }
    }

    pub fn enter(&self, callback: Callback) {
        self.host.enter(callback as u32);
    }

    pub fn set_colliders(&self, list: Vec<Collider>, groups: &[u64], tags: Rc<dyn Any>) {
        self.host.set_colliders(&list, groups);
        self.colliders.replace(list);
        self.tags.replace(Some(tags));
        self.geometries.age();
    }

    /// Where a collider was listed, unless it is in a stored group.
    pub fn place_of(&self, [group, index]: [u32; 2]) -> Option<Vec3> {
        let colliders = self.colliders.borrow();
        colliders.get(index as usize).filter(|_| group == 0).map(|it| it.position.into())
    }

    /// The last list, emptied, for making the next in.
    pub fn reuse_colliders(&self) -> Vec<Collider> {
        let mut list = self.colliders.take();
        list.clear();
        list
    }

    pub fn clear_colliders(&self) {
        self.set_colliders(Vec::new(), &[], Rc::new(()));
        self.solids.take();
    }

    pub fn tags<T: 'static>(&self) -> Option<Rc<Tags<T>>> {
        self.tags.borrow().clone()?.downcast().ok()
    }

    #[track_caller]
    pub fn cast<T: Copy + 'static>(&self, cast: Cast) -> Option<Impact<T>> {
        let (tag_type, name) = (self.tag_type)();
        assert!(
            TypeId::of::<T>() == tag_type,
            "`cast::<{}>` must name the game's own `Tag` type, which is `{name}`",
            type_name::<T>()
        );
        let contact = self.host.cast(cast.0)?;
        Some(Impact::new(self.tags::<T>()?.get(contact.b), &contact))
    }

    /// The free heading of each blocked body. One with several colliders goes as far as all can.
    pub fn detours(&self) -> HashMap<Course, Vec3> {
        let (colliders, mut detours) = (self.colliders.borrow(), HashMap::new());
        for detour in self.host.detours() {
            let Collider { position, heading, .. } = colliders[detour.index as usize];
            let free = Vec3::from(detour.heading);
            let known = detours.entry(course(position, heading)).or_insert(free);
            if free.length_squared() < known.length_squared() {
                *known = free;
            }
        }
        detours
    }

    #[track_caller]
    pub fn tune(
        &self,
        tuned: &BTreeMap<String, Tuning>,
        name: &str,
        default: f32,
        range: RangeInclusive<f32>,
    ) -> f32 {
        let (min, max) = range.into_inner();
        assert!(
            (min..=max).contains(&default),
            "the tunable \"{name}\" is {default}, outside its range {min}..={max}"
        );

        let mut known = self.tunables.borrow_mut();
        if !known.iter().any(|known| known.name == name) {
            assert!(known.len() < MAX_TUNABLES, "a game can have at most {MAX_TUNABLES} tunables");
            known.push(Tunable { name: name.into(), min, max, default, value: default });
        }
        let tuning = tuned.get(name).filter(|tuning| tuning.default == default);
        tuning.map_or(default, |tuning| tuning.value.clamp(min, max))
    }

    /// Every tunable that this build has asked for so far.
    pub fn tunables(&self) -> Vec<Tunable> {
        self.tunables.borrow().clone()
    }
}
