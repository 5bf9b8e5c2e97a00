use serde::{Deserialize, Serialize};

/// A built-in mesh. Each is 1 wide, centred on its place, and upright along Y.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// A cube.
    #[default]
    Cube,
    /// A sphere.
    Sphere,
    /// A cylinder, 1 high.
    Cylinder,
    /// A cone, 1 high, with its point up.
    Cone,
    /// A level square, seen from both sides.
    Plane,
    /// A ring that lies flat.
    Torus,
    /// An upright square across X and Y, seen from both sides.
    Quad,
}
