//! The models and meshes that the host holds for colliders, each under a number.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::draw::Mesh;
use super::loading::Loading;
use crate::abi::physics::{Message, Verb};
use crate::abi::{Collider, Services};

/// So many are kept that the last list has not used.
const MAX_IDLE: usize = 8;

/// Where triangles come from.
pub(crate) enum Source<'a> {
    File(&'a str),
    Made(&'a mut dyn FnMut() -> Mesh),
}

impl Source<'_> {
    /// The start of a request that gives them a number.
    pub fn request(self, verb: Verb, number: u32) -> Message {
        let request = verb.request().with(&[number]);
        let mesh = match self {
            Self::File(file) => return request.with(file.as_bytes()).with::<u8>(&[]),
            Self::Made(make) => make(),
        };
        let corner = |index: u32| Some(mesh.vertices.get(index as usize)?.position.to_array());
        let triangles: Vec<[[f32; 3]; 3]> = (mesh.triangles.iter())
            .filter_map(|&[a, b, c]| Some([corner(a)?, corner(b)?, corner(c)?]))
            .collect();
        request.with::<u8>(&[]).with(&triangles)
    }
}

/// Lets a function that can be called once stand in a [`Source`].
pub(crate) fn once(make: impl FnOnce() -> Mesh) -> impl FnMut() -> Mesh {
    let mut make = Some(make);
    move || make.take().map(|make| make()).unwrap_or_default()
}

pub(crate) struct Geometries {
    host: Rc<dyn Services>,
    table: RefCell<Table>,
}

#[derive(Default)]
struct Table {
    /// By its key, the number of each and the last list that used it.
    known: HashMap<u64, (u16, u64)>,
    free: Vec<u16>,
    lists: u64,
}

impl Geometries {
    pub fn new(host: Rc<dyn Services>) -> Self {
        Self { host, table: RefCell::default() }
    }

    /// The `shape` of a collider.
    pub fn number(&self, key: u64, source: Source<'_>) -> u16 {
        let table = &mut *self.table.borrow_mut();
        if let Some((number, used)) = table.known.get_mut(&key) {
            *used = table.lists;
            return *number;
        }
        let next = u16::try_from(usize::from(Collider::FIRST_GEOMETRY) + table.known.len());
        let number = table.free.pop().or(next.ok());
        let number = number.expect("over 65,000 different models and meshes are solid at once");
        let _loading = Loading::begin(&self.host);
        self.host.request(&source.request(Verb::Geometry, number.into()).0);
        table.known.insert(key, (number, table.lists));
        number
    }

    /// Ends a list, and forgets what has been idle for longest.
    pub fn age(&self) {
        let Table { known, free, lists } = &mut *self.table.borrow_mut();
        let idle = known.iter().filter(|(_, (_, used))| used < lists);
        let mut idle: Vec<(u64, u64)> = idle.map(|(key, (_, used))| (!used, *key)).collect();
        idle.sort_unstable();
        for (number, _) in idle.iter().skip(MAX_IDLE).filter_map(|(_, key)| known.remove(key)) {
            self.host.request(&Verb::Geometry.request().with(&[u32::from(number)]).0);
            free.push(number);
        }
        *lists += 1;
    }
}
