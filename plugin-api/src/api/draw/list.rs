//! The objects of a frame or of a cached group, and the looks that they share.

use std::collections::HashMap;

use super::Shape;
use super::draft::Draft;
use crate::abi::Instance;
use crate::wire::Look;

const RECENT_LOOKS: usize = 128;
const SHAPES: usize = Shape::Quad as usize + 1;

pub(super) struct ObjectList {
    pub instances: Vec<Instance>,
    pub looks: Vec<Look>,
    pub drafts: Vec<Draft>,
    numbers: HashMap<Look, u32>,
    /// For each shape, the number of its look with nothing changed, once an object has had that.
    plain: [Option<u32>; SHAPES],
    /// The number of the last look that had each `slot`. Trying it first spares hashing a whole look.
    recent: [u32; RECENT_LOOKS],
}

impl ObjectList {
    pub(super) fn with_capacity(objects: usize) -> Self {
        Self {
            instances: Vec::with_capacity(objects),
            looks: Vec::new(),
            drafts: Vec::new(),
            numbers: HashMap::new(),
            plain: [None; SHAPES],
            recent: [0; RECENT_LOOKS],
        }
    }

    #[inline]
    pub(super) fn plain_number(&self, shape: Shape) -> Option<u32> {
        self.plain[shape as usize]
    }

    /// Returns its place in `drafts`, as the next does.
    pub(super) fn begin_plain_draft(&mut self, shape: Shape) -> usize {
        self.drafts.push(Draft { look: plain(shape), extras: None });
        self.drafts.len() - 1
    }

    /// For an object that has had a plain look so far.
    pub(super) fn begin_draft(&mut self, index: usize) -> usize {
        self.begin_plain_draft(self.looks[self.instances[index].look as usize].shape)
    }

    /// A draft that ends before a later one stays in the list, unused.
    pub(super) fn end_draft(&mut self, index: usize, draft: usize) {
        let look = &self.drafts[draft].look;
        self.instances[index].look = match self.recall(look) {
            Some(number) => number,
            None => self.find(*look),
        };
        if draft + 1 == self.drafts.len() {
            self.drafts.pop();
        }
    }

    pub(super) fn number(&mut self, look: &Look) -> u32 {
        self.recall(look).unwrap_or_else(|| self.find(*look))
    }

    fn recall(&self, look: &Look) -> Option<u32> {
        let recent = self.recent[slot(look)];
        (self.looks.get(recent as usize) == Some(look)).then_some(recent)
    }

    #[cold]
    fn find(&mut self, look: Look) -> u32 {
        let number = *self.numbers.entry(look).or_insert_with(|| {
            self.looks.push(look);
            self.looks.len() as u32 - 1
        });
        self.recent[slot(&look)] = number;
        if look == plain(look.shape) {
            self.plain[look.shape as usize] = Some(number);
        }
        number
    }
}

fn plain(shape: Shape) -> Look {
    Look { shape, ..Look::default() }
}

/// Keys are hashes already, so a few of their bits tell most looks apart.
fn slot(look: &Look) -> usize {
    let key = |key: Option<u64>| key.unwrap_or_default() as usize;
    let keys = key(look.mesh) ^ key(look.texture) ^ key(look.shading) ^ key(look.substance);
    (keys ^ look.shape as usize ^ (look.style.finish as usize) << 3) % RECENT_LOOKS
}

#[test]
fn looks_that_take_turns_or_share_a_slot_each_keep_one_number() {
    let look = |mesh| Look { mesh: Some(mesh), ..Look::default() };
    let mut list = ObjectList::with_capacity(0);
    let far = 7 + RECENT_LOOKS as u64;
    let numbers = [7, 8, far, 7, 7, far, 8].map(|mesh| list.number(&look(mesh)));
    assert_eq!(list.looks, [7, 8, far].map(look));
    assert_eq!(numbers, [0, 1, 2, 0, 0, 2, 1]);
}

#[test]
fn drafts_may_end_in_any_order_and_only_a_look_that_was_used_is_plain() {
    let mut list = ObjectList::with_capacity(0);
    list.instances.resize(3, Instance::default());
    let [outer, inner] = [Shape::Cone, Shape::Quad].map(|shape| list.begin_plain_draft(shape));
    list.drafts[inner].look.texture = Some(5);
    list.end_draft(0, outer);
    list.end_draft(1, inner);
    assert_eq!([Shape::Cone, Shape::Quad].map(|shape| list.plain_number(shape)), [Some(0), None]);

    let later = list.begin_draft(2);
    list.drafts[later].look.texture = Some(5);
    list.end_draft(2, later);
    let looks = list.instances.iter().map(|it| list.looks[it.look as usize]);
    assert_eq!(
        Vec::from_iter(looks.map(|look| (look.shape, look.texture))),
        [(Shape::Cone, None), (Shape::Quad, Some(5)), (Shape::Cone, Some(5))]
    );
}
