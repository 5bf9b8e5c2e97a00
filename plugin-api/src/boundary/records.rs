//! The five plain records that cross the boundary in lists. They are frozen, as the tables are.

#![allow(unsafe_code)]

/// Declares records of plain numbers, which may be copied as bytes.
macro_rules! records {
    ($($(#[$doc:meta])* struct $name:ident { $($(#[$note:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        #[repr(C)]
        #[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct $name { $($(#[$note])* pub $field: $type,)* }

        const _: () = assert!(size_of::<$name>() == 0 $(+ size_of::<$type>())*);
        // SAFETY: every field is a number or an array of them, for which all bits are valid.
        unsafe impl bytemuck::Zeroable for $name {}
        // SAFETY: as above, and the assertion shows that there is no padding.
        unsafe impl bytemuck::Pod for $name {}
    )*};
}

records! {
    /// One player's input for one tick.
    struct Input {
        /// Word 0 has a bit for each declared control, words 1 and 2 for each key.
        held: [u64; 3],
        /// Buttons that went down since the last tick, even if they were held in it.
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

    struct Collider {
        position: [f32; 3],
        rotation: [f32; 4],
        /// Sphere: radius. Cuboid: half extents. Capsule: radius, half the length of its axis.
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
    struct Detour {
        index: u32,
        heading: [f32; 3],
    }
}

impl Collider {
    pub const SPHERE: u16 = 0;
    pub const CUBOID: u16 = 1;
    pub const CAPSULE: u16 = 2;

    pub const FIXED: u16 = 1;
    pub const TRIGGER: u16 = 2;
    pub const SWEPT: u16 = 4;
}
