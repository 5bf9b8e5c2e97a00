//! What crosses for physics and paths: lists of plain records, inside a `request` and its answer.
//!
//! Each list says how long its records are. So a record may gain fields at its end, if zero there
//! means what an older plugin does.

#![allow(unsafe_code)]

use bytemuck::Pod;
use glam::{Quat, Vec3};

use super::records::{Collider, Contact, records};

/// The first byte of such a request. MessagePack never uses it.
const MARK: u8 = 0xc1;
const MAX_LIST_BYTES: usize = 256 << 20;
/// The most shapes, and again the most joints, that one tick may list.
pub const MAX_SOLIDS: usize = 100_000;

/// The second byte of a request. Each comment gives its lists, and then those of its answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    /// Gives a number to a collider's geometry: `[number]`, a file's name, triangles. One of the
    /// last two is empty. With both empty, the number is free again.
    Geometry,
    /// Nothing → the `Touch`es of the colliders.
    Touches,
    /// `[Step]`, `Rigid`s, `Solid`s, `Joint`s, `Stride`s, `Drive`s → a `Motion` for each body,
    /// `Stride`s, `Drive`s, `Touch`es, `Refusal`s, and a line of text for each refusal.
    Step,
    /// `[Rigid]`, its `Solid`s, `[impulse, point]` → `[Motion]`.
    Impulse,
    /// As `Geometry`, for walkable ground, and then `[Figure]`.
    Ground,
    /// `[Search]` → points.
    Search,
    /// Text for the developer.
    Warning,
}

impl Verb {
    const ALL: [Self; 7] = [
        Self::Geometry,
        Self::Touches,
        Self::Step,
        Self::Impulse,
        Self::Ground,
        Self::Search,
        Self::Warning,
    ];

    pub fn request(self) -> Message {
        Message(vec![MARK, self as u8])
    }

    /// Nothing if the request is of another kind.
    pub fn of(request: &[u8]) -> Option<(Self, Lists<'_>)> {
        let [MARK, verb, lists @ ..] = request else { return None };
        Some((*Self::ALL.get(usize::from(*verb))?, Lists(lists)))
    }
}

/// A request or an answer that is being written.
#[derive(Default)]
pub struct Message(pub Vec<u8>);

impl Message {
    pub fn with<T: Pod>(mut self, list: &[T]) -> Self {
        let head = [size_of::<T>() as u32, list.len() as u32];
        self.0.extend_from_slice(bytemuck::bytes_of(&head));
        self.0.extend_from_slice(bytemuck::cast_slice(list));
        self
    }
}

/// A request or an answer that is being read. A list that is missing or cut short is empty.
pub struct Lists<'a>(pub &'a [u8]);

impl<'a> Lists<'a> {
    pub fn list<T: Pod>(&mut self) -> Vec<T> {
        let (stride, bytes) = self.take(size_of::<T>()).unwrap_or((1, &[]));
        let mut list = vec![T::zeroed(); bytes.len() / stride];
        copy_records(bytes, stride, bytemuck::cast_slice_mut(&mut list), size_of::<T>());
        list
    }

    pub fn text(&mut self) -> String {
        String::from_utf8_lossy(&self.list()).into_owned()
    }

    fn take(&mut self, record_bytes: usize) -> Option<(usize, &'a [u8])> {
        let (head, rest) = std::mem::take(&mut self.0).split_at_checked(8)?;
        let [stride, count] = bytemuck::pod_read_unaligned::<[u32; 2]>(head).map(|it| it as usize);
        let (bytes, rest) = rest.split_at_checked(stride.checked_mul(count)?)?;
        self.0 = rest;
        (stride > 0 && count <= MAX_LIST_BYTES / record_bytes).then_some((stride, bytes))
    }
}

fn copy_records(from: &[u8], from_stride: usize, to: &mut [u8], to_stride: usize) {
    if from_stride == to_stride {
        return to.copy_from_slice(from);
    }
    let shared = from_stride.min(to_stride);
    for (from, to) in from.chunks_exact(from_stride).zip(to.chunks_exact_mut(to_stride)) {
        to[..shared].copy_from_slice(&from[..shared]);
    }
}

records! {
    struct Step {
        gravity: [f32; 3],
        /// Whether the tick before had solids too, so that some may be touching already.
        goes_on: u32,
    }

    /// What a step changes of a body. It is inside other records, so it can never grow.
    struct Motion {
        position: [f32; 3],
        rotation: [f32; 4],
        velocity: [f32; 3],
        spin: [f32; 3],
    }

    struct Rigid {
        motion: Motion,
        kind: u32,
        /// Bits 0 to 2 stop it moving along the world's axes, and bits 3 to 5 turning about them.
        locks: u32,
        /// Of its velocity, and of its spin.
        damping: [f32; 2],
        acceleration: [f32; 3],
        /// These two act at its position, and the third at its centre of mass.
        force: [f32; 3],
        torque: [f32; 3],
        central_force: [f32; 3],
    }

    /// One shape of a body. Those of a body follow each other.
    struct Solid {
        /// Its place is within the body.
        collider: Collider,
        body: u32,
        mass: f32,
        friction: f32,
        bounce: f32,
    }

    struct Joint {
        kind: u32,
        /// At each end: the body or `Joint::WORLD`, and a place within that.
        bodies: [u32; 2],
        points: [[f32; 3]; 2],
        turns: [[f32; 4]; 2],
        axis: [f32; 3],
        is_limited: u32,
        limits: [f32; 2],
        /// A motor works for this speed, with at most this force or torque.
        speed: f32,
        strength: f32,
        /// A spring pulls towards this angle, distance or length.
        rest: f32,
        stiffness: f32,
        damping: f32,
    }

    /// It is inside other records, so it can never grow.
    struct Figure {
        radius: f32,
        height: f32,
        step: f32,
        slope_degrees: f32,
    }

    /// All of a walker that is not its body.
    struct Stride {
        body: u32,
        figure: Figure,
        /// How fast its speed changes on the ground, and in the air.
        grip: [f32; 2],
        /// The most force with which it pushes.
        strength: f32,
        /// The velocity that it is after, along X and Z, and its turn in radians a second.
        wish: [f32; 2],
        turn: f32,
        /// How far it has to go, if it is following a path.
        errand: f32,
        /// The part of its velocity that is not its own, but comes from the ground.
        drift: [f32; 3],
        /// The normal of the ground, or zero in the air.
        ground: [f32; 3],
        /// How far above its position it is drawn, and how fast that changes.
        lag: [f32; 2],
        /// The part of its speed of fall that the ground will take away in the next tick.
        cushion: f32,
        flags: u32,
    }

    /// All of a car that is not its body.
    struct Drive {
        body: u32,
        /// The front right wheel's centre within the body, when it hangs free.
        corner: [f32; 3],
        wheel_radius: f32,
        acceleration: f32,
        top_speed: f32,
        grip: f32,
        throttle: f32,
        brake: f32,
        /// The front wheels' angle, to the left.
        steering: f32,
        /// For each wheel: how far it is pressed up, and how fast it rolls forwards.
        lifts: [f32; 4],
        roll_speeds: [f32; 4],
    }

    struct Touch {
        contact: Contact,
        impulse: f32,
        /// How fast the two were closing.
        speed: f32,
        /// How much further each can go along the surface in this tick, if it is swept.
        onward: [[f32; 3]; 2],
        flags: u32,
    }

    /// Something that a step has left out.
    struct Refusal {
        is_joint: u32,
        index: u32,
    }

    struct Search {
        kind: u32,
        ground: u32,
        from: [f32; 3],
        /// For `RANDOM`, three numbers from 0 to 1.
        to: [f32; 3],
        /// The most points that are wanted.
        most: u32,
    }
}

impl Rigid {
    pub const FIXED: u32 = 0;
    pub const LOOSE: u32 = 1;
    pub const DRIVEN: u32 = 2;
    pub const WALKER: u32 = 3;
}

impl Joint {
    pub const HINGE: u32 = 0;
    pub const SLIDER: u32 = 1;
    pub const BALL: u32 = 2;
    pub const WELD: u32 = 3;
    pub const SPRING: u32 = 4;
    pub const ROPE: u32 = 5;

    pub const WORLD: u32 = u32::MAX;
    pub const UNLISTED: u32 = u32::MAX - 1;
}

impl Stride {
    pub const CRUSHED: u32 = 1;
    /// It steps off no ledge.
    pub const CAREFUL: u32 = 2;
}

impl Drive {
    /// Where a wheel hangs: front left, front right, back left, back right.
    pub fn mount(corner: Vec3, wheel: usize) -> Vec3 {
        corner * Vec3::new([-1.0, 1.0][wheel % 2], 1.0, [1.0, -1.0][wheel / 2])
    }
}

impl Touch {
    pub const BEGAN: u32 = 1;
    pub const ENDED: u32 = 2;
    /// An earlier touch has given `a`, or `b`, the same way out of the same surface.
    pub const REPEATS: [u32; 2] = [4, 8];
}

impl Search {
    /// The answer begins with the ground under `from`.
    pub const ROUTE: u32 = 0;
    pub const NEAREST: u32 = 1;
    pub const RANDOM: u32 = 2;
}

impl Solid {
    /// As casts and colliders meet it.
    pub fn placed(&self, body: &Rigid) -> Collider {
        let (own, Motion { position, rotation, .. }) = (self.collider, body.motion);
        let turn = Quat::from_array(rotation);
        let is_plain = own.position == [0.0; 3] && own.rotation == [0.0, 0.0, 0.0, 1.0];
        let (position, rotation) = match is_plain {
            true => (position, rotation),
            false => (
                (Vec3::from(position) + turn * Vec3::from(own.position)).into(),
                (turn * Quat::from_array(own.rotation)).into(),
            ),
        };
        let flags = match body.kind {
            Rigid::FIXED => Collider::FIXED,
            Rigid::DRIVEN => Collider::HULL | Collider::SCENERY,
            _ => Collider::HULL,
        };
        Collider { position, rotation, flags: own.flags | flags | Collider::SOLID, ..own }
    }
}

#[test]
fn a_record_that_has_grown_is_read_by_either_side() {
    let bytes = Verb::Search.request().with(&[[1_u32, 2], [3, 4]]).with(&[[5_u32, 6]]).0;
    let (verb, mut lists) = Verb::of(&bytes).unwrap();
    assert_eq!((verb, lists.list::<[u32; 3]>()), (Verb::Search, vec![[1, 2, 0], [3, 4, 0]]));
    assert_eq!((lists.list::<u32>(), lists.list::<u32>()), (vec![5], vec![]));
    assert_eq!(Lists(&bytes[2..20]).list::<[u32; 2]>().len(), 0);
}
