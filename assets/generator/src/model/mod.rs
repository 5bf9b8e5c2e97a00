//! Meshes, and the OBJ and GLB files that hold them.

mod glb;
mod material;
mod mesh;
mod obj;
mod raster;
mod rig;
mod sculpt;
mod shapes;

pub use material::{Material, Model};
pub use mesh::{Mesh, Vertex};
pub use rig::{Bone, Pose, Rig};
pub use shapes::oval;
