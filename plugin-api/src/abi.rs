//! The stable boundary between host and plugin.
//!
//! The tables and records here are frozen: `abi_stable` refuses a plugin as soon as one differs.
//! Whatever may grow crosses as bytes, in the named-field types of [`crate::wire`].

// `abi_stable`'s macros write unsafe code, and impls inside constants.
#![allow(unsafe_code, non_local_definitions)]

use abi_stable::library::RootModule;
use abi_stable::sabi_types::VersionStrings;
use abi_stable::std_types::{RBox, ROption, RSlice, RVec};
use abi_stable::{StableAbi, declare_root_module_statics, package_version_strings, sabi_trait};

/// What a plugin exports.
#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = ModuleRef)))]
pub struct Module {
    /// Returns a `wire::Description`.
    pub describe: extern "C" fn() -> RVec<u8>,
    /// The second argument is given a `wire::Panic` as each panic begins, on any thread.
    #[sabi(last_prefix_field)]
    pub open: extern "C" fn(HostBox, PanicSink) -> PluginBox,
}

impl RootModule for ModuleRef {
    declare_root_module_statics! {ModuleRef}
    const BASE_NAME: &'static str = "cabinet_game";
    const NAME: &'static str = "cabinet_game";
    const VERSION_STRINGS: VersionStrings = package_version_strings!();
}

#[repr(transparent)]
#[derive(StableAbi, Clone, Copy)]
pub struct PanicSink(pub extern "C" fn(RSlice<'_, u8>));

/// A game, as the host drives it. `RNone` means that the call panicked.
#[sabi_trait]
pub trait Plugin {
    /// Takes a `wire::Request` and a state; returns a `wire::Response` and a state.
    fn call(&mut self, request: RSlice<'_, u8>, state: RSlice<'_, u8>) -> ROption<Answer<u8>>;
    /// Takes one input for each player; returns a `wire::Ticked`.
    fn tick(&mut self, inputs: RSlice<'_, Input>) -> ROption<RVec<u8>>;
    /// Returns the autopilot's input, if the game has one.
    fn autopilot(&mut self, player: u32) -> ROption<ROption<Input>>;
    /// Takes a `wire::View`; returns a `wire::Drawing` and its objects.
    #[sabi(last_prefix_field)]
    fn draw(&mut self, view: RSlice<'_, u8>) -> ROption<Answer<Instance>>;
}
pub type PluginBox = Plugin_TO<'static, RBox<()>>;

/// The host's services.
#[sabi_trait]
pub trait Host {
    /// Says that a `wire::Callback` begins, which restarts the hang limit.
    fn enter(&self, callback: u32);
    /// Stores fixed colliders under a key, until `set_colliders` leaves the key out.
    fn store_colliders(&self, key: u64, colliders: RSlice<'_, Collider>);
    /// Replaces the world with these colliders (group 0) and stored groups (1 and up).
    fn set_colliders(&self, colliders: RSlice<'_, Collider>, groups: RSlice<'_, u64>);
    fn contacts(&self) -> RVec<Contact>;
    /// Moves `probe` along its `motion`. The probe is `a` in the result.
    fn cast(&self, probe: Collider) -> ROption<Contact>;
    /// Lists the colliders whose `heading` is blocked, with as much of it as is free.
    fn detours(&self) -> RVec<Detour>;
    /// Answers a `wire::Question`. The hang limit does not run meanwhile.
    #[sabi(last_prefix_field)]
    fn request(&self, question: RSlice<'_, u8>) -> ROption<RVec<u8>>;
}
pub type HostBox = Host_TO<'static, RBox<()>>;

/// Named data, and a list too long to cross that way.
#[repr(C)]
#[derive(StableAbi)]
pub struct Answer<T> {
    pub data: RVec<u8>,
    pub list: RVec<T>,
}

/// Declares records of plain numbers, which may be copied as bytes.
macro_rules! records {
    ($($(#[$doc:meta])* struct $name:ident { $($(#[$note:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        #[repr(C)]
        #[derive(StableAbi, Clone, Copy, Debug, Default, PartialEq)]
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
