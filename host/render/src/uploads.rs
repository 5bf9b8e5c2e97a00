use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use cabinet_scene::{Geometry, Group};
use plugin_api::abi::Instance;
use plugin_api::{Mesh, Shape};

use crate::gl::{Gl, GpuMesh, Instances};
use crate::{Error, shapes};

/// Uploads of shared values, each kept while its value lives.
struct Shared<T, U>(HashMap<*const T, (Weak<T>, Rc<U>)>);

impl<T, U> Shared<T, U> {
    /// The `Weak` keeps the address from being used again while it is a key.
    fn get(
        &mut self,
        value: &Arc<T>,
        upload: impl FnOnce() -> Result<U, Error>,
    ) -> Result<Rc<U>, Error> {
        Ok(match self.0.entry(Arc::as_ptr(value)) {
            Entry::Occupied(entry) => entry.get().1.clone(),
            Entry::Vacant(entry) => {
                entry.insert((Arc::downgrade(value), Rc::new(upload()?))).1.clone()
            }
        })
    }

    fn sweep(&mut self) {
        self.0.retain(|_, (value, _)| value.strong_count() > 0);
    }
}

/// What the GPU already has.
pub struct Uploads {
    gl: Gl,
    shapes: HashMap<Shape, Rc<GpuMesh>>,
    meshes: Shared<Mesh, GpuMesh>,
    groups: Shared<Group, Instances>,
}

impl Uploads {
    pub fn new(gl: &Gl) -> Self {
        Self {
            gl: gl.clone(),
            shapes: HashMap::new(),
            meshes: Shared(HashMap::new()),
            groups: Shared(HashMap::new()),
        }
    }

    pub fn mesh(&mut self, geometry: &Geometry) -> Result<Rc<GpuMesh>, Error> {
        match geometry {
            Geometry::Mesh(mesh) => self.meshes.get(mesh, || GpuMesh::new(&self.gl, mesh)),
            Geometry::Shape(shape) => Ok(match self.shapes.entry(*shape) {
                Entry::Occupied(entry) => entry.get().clone(),
                Entry::Vacant(entry) => {
                    entry.insert(Rc::new(GpuMesh::new(&self.gl, &shapes::mesh(*shape))?)).clone()
                }
            }),
        }
    }

    pub fn cached(&mut self, group: &Arc<Group>) -> Result<Rc<Instances>, Error> {
        self.groups.get(group, || upload(&self.gl, group))
    }

    pub fn sweep(&mut self) {
        self.groups.sweep();
        self.meshes.sweep();
    }
}

/// The instances of all the batches, one batch after another.
pub fn upload(gl: &Gl, group: &Group) -> Result<Instances, Error> {
    let lists: Vec<&[Instance]> =
        group.batches.iter().map(|batch| batch.instances.as_slice()).collect();
    Instances::new(gl, &lists.concat())
}
