//! The five plain records that cross the boundary in lists. They are frozen, as the tables are.

#![allow(unsafe_code)]

/// Declares records of plain numbers, which may be copied as bytes.
macro_rules! records {
    ($($(#[$doc:meta])* struct $name:ident { $($(#[$note:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        #[repr(C)]
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct $name { $($(#[$note])* pub $field: $type,)* }

        const _: () = assert!(size_of::<$name>() == 0 $(+ size_of::<$type>())*);
        // SAFETY: every field is a number or an array of them, for which all bits are valid.
        unsafe impl bytemuck::Zeroable for $name {}
        // SAFETY: as above, and the assertion shows that there is no padding.
        unsafe impl bytemuck::Pod for $name {}
    )*};
}
pub(super) use records;

records! {
    /// One player's input for one tick.
    #[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
    struct Input {
        /// Word 0 has a bit for each declared control, words 1 and 2 for each key.
        held: [u64; 3],
        /// Buttons that went down since the last tick, even if they were held in it. The last 24
        /// bits are a `wire::MenuEvent`.
        struck: [u64; 3],
        /// Thousandths of a degree, right and up.
        look: [i32; 2],
        /// Where the pointer's ray starts, in 1/1024 units.
        ray_origin: [i32; 3],
        /// The ray's direction; `i16::MAX` is 1.
        ray_direction: [i16; 3],
        /// Eighths of a HUD unit from the centre, right and down.
        pointer: [i16; 2],
        /// Left and right stick, each right and up; `i16::MAX` is 1.
        sticks: [i16; 4],
        /// 120 for each notch away from the player.
        wheel: i16,
    }

    /// One drawn object.
    #[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
    struct Instance {
        position: [f32; 3],
        rotation: [f32; 4],
        scale: [f32; 3],
        /// sRGB and opacity.
        color: [f32; 4],
        glow: f32,
        gloss: f32,
        /// For the game's own shaders.
        value: f32,
        /// How much of the texture is cut off its left, top, right and bottom; `u16::MAX` is all.
        crop: [u16; 4],
        /// An index into the drawing's looks.
        look: u32,
    }

    #[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
    struct Collider {
        position: [f32; 3],
        rotation: [f32; 4],
        /// Sphere: radius. Cuboid: half extents. Capsule and cylinder: radius, half the length
        /// of the axis. Geometry: its scale.
        size: [f32; 3],
        /// How far it moved in this tick, if it is swept.
        motion: [f32; 3],
        /// How far it is predicted to move in the next tick.
        heading: [f32; 3],
        /// The bit of its own layer.
        layer: u32,
        /// The bits of the layers that it ignores.
        ignores: u32,
        shape: u16,
        flags: u16,
    }

    /// Two colliders that touch, each named by group and index.
    #[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
    struct Contact {
        a: [u32; 2],
        b: [u32; 2],
        /// From `b` towards `a`.
        normal: [f32; 3],
        point: [f32; 3],
        depth: f32,
        /// From `a`'s position back to where it was at the contact; the same for `b`.
        a_back: [f32; 3],
        b_back: [f32; 3],
    }

    /// The part of a collider's heading that is free.
    #[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
    struct Detour {
        index: u32,
        heading: [f32; 3],
    }
}

impl Collider {
    pub const SPHERE: u16 = 0;
    pub const CUBOID: u16 = 1;
    pub const CAPSULE: u16 = 2;
    pub const CYLINDER: u16 = 3;
    /// From here on, a shape is the number of some geometry. See `physics::Verb::Geometry`.
    pub const FIRST_GEOMETRY: u16 = 256;

    pub const FIXED: u16 = 1;
    pub const TRIGGER: u16 = 2;
    pub const SWEPT: u16 = 4;
    /// It is listed in `physics`, whose step finds the contacts between any two such.
    pub const SOLID: u16 = 8;
    /// Its geometry counts by its convex hull.
    pub const HULL: u16 = 16;
    /// It moves, but counts as a wall. A probe with this flag meets only those, and fixed ones.
    pub const SCENERY: u16 = 32;
}
