//! What is refused as too large. docs/assets.md lists the same numbers.

use crate::fault::Fault;

/// The most of something that one asset may have.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub most: u64,
    unit: &'static str,
}

impl Limit {
    pub(crate) fn check(self, count: impl TryInto<u64>) -> Result<(), Fault> {
        let (count, Self { most, unit }) = (count.try_into().unwrap_or(u64::MAX), self);
        if count <= most { Ok(()) } else { Err(Fault::TooLarge { count, most, unit }) }
    }
}

const fn limit(most: u64, unit: &'static str) -> Limit {
    Limit { most, unit }
}

pub const FILE_BYTES: Limit = limit(256 << 20, "bytes");
/// An asset together with the files that it names.
pub const ASSET_BYTES: Limit = limit(1 << 30, "bytes in all its files");
pub const IMAGE_SIDE: Limit = limit(crate::Image::MAX_SIDE as u64, "pixels on a side");
/// All the textures of a model, or the faces of a cubemap.
pub const ASSET_PIXELS: Limit = limit(1 << 28, "pixels in all its images");
pub const TRIANGLES: Limit = limit(4_000_000, "triangles");
/// With every copy that `EXT_mesh_gpu_instancing` makes.
pub const COPIED_TRIANGLES: Limit = limit(64_000_000, "triangles in all its copies");
pub const VERTICES: Limit = limit(8_000_000, "vertices");
pub const FACE_CORNERS: Limit = limit(8192, "corners in one face");
pub const MATERIALS: Limit = limit(4096, "materials");
pub const MATERIAL_FILES: Limit = limit(256, "MTL files");
pub const NODES: Limit = limit(65_536, "nodes");
/// Each use of a glTF primitive by a node counts.
pub const PRIMITIVES: Limit = limit(262_144, "primitives");
pub const MORPH_TARGETS: Limit = limit(256, "morph targets in one mesh");
/// Those of the skins that move, and each other node that moves a mesh.
pub const JOINTS: Limit = limit(65_536, "joints and moving nodes");
/// Each vertex of a moving mesh counts for each target.
pub const MORPHED_VERTICES: Limit = limit(32_000_000, "vertices in all its morph targets");
pub const LIGHTS: Limit = limit(4096, "lights");
/// Everything that a glTF file's accessors hold, counted each time that it is read.
pub const NUMBERS: Limit = limit(1 << 27, "numbers in its meshes and animations");
/// Fifteen minutes at 48 kHz.
pub const SOUND_FRAMES: Limit = limit(15 * 60 * 48_000, "samples in a channel");

/// Past either of these, a store drops what it was asked for longest ago.
pub const STORE_BYTES: usize = 2 << 30;
pub const STORE_NAMES: usize = 16_384;
/// How many distinct warnings a store gives about files, and how many for its callers.
pub const WARNINGS: usize = 200;
