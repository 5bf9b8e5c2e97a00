use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use cabinet_media::{Cubemap, Image, Mesh};
use glam::{UVec2, Vec3, Vec4};

use crate::gl::{Filter, Format, Gl, GpuMesh, Sampler, Texture};
use crate::{Error, Target, noise};

/// A target that has not been drawn into for this many frames is given back.
const IDLE_FRAMES: u32 = 30;

/// Uploads of shared values, each kept while its value lives.
pub struct Shared<T, U>(HashMap<usize, (Weak<T>, U)>);

impl<T, U: Clone> Shared<T, U> {
    /// The `Weak` keeps the address from being used again while it is a key.
    pub fn get<E>(
        &mut self,
        value: &Arc<T>,
        upload: impl FnOnce() -> Result<U, E>,
    ) -> Result<U, E> {
        Ok(match self.0.entry(Arc::as_ptr(value).addr()) {
            Entry::Occupied(entry) => entry.get().1.clone(),
            Entry::Vacant(entry) => entry.insert((Arc::downgrade(value), upload()?)).1.clone(),
        })
    }

    pub fn all(&self) -> impl Iterator<Item = &U> {
        self.0.values().map(|(_, upload)| upload)
    }

    pub fn sweep(&mut self) {
        self.0.retain(|_, (value, _)| value.strong_count() > 0);
    }
}

impl<T, U> Default for Shared<T, U> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

pub struct Skybox {
    pub texture: Texture,
    /// Its mean colours above, around and below, for what need not show it sharply.
    pub gradient: [Vec3; 3],
}

/// What an offscreen target is for. Two of the same size and format are kept apart by this.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    Scene,
    Pane,
    Shadows,
    BehindGlass,
    Bloom(u32),
    Effect(usize),
}

/// What the GPU already has.
pub struct Uploads {
    gl: Gl,
    meshes: Shared<Mesh, Rc<GpuMesh>>,
    images: Shared<Image, Rc<Texture>>,
    skyboxes: Shared<Cubemap, Rc<Skybox>>,
    noise: Option<Rc<Texture>>,
    samplers: HashMap<(Filter, bool), Sampler>,
    /// Each with the number of frames since it was used.
    targets: HashMap<(Purpose, Format, UVec2), (Rc<Target>, u32)>,
}

impl Uploads {
    pub fn new(gl: &Gl) -> Self {
        let (meshes, images, skyboxes, samplers, targets) = Default::default();
        Self { gl: gl.clone(), meshes, images, skyboxes, noise: None, samplers, targets }
    }

    pub fn mesh(&mut self, mesh: &Arc<Mesh>) -> Result<Rc<GpuMesh>, Error> {
        self.meshes.get(mesh, || GpuMesh::new(&self.gl, mesh).map(Rc::new))
    }

    pub fn image(&mut self, image: &Arc<Image>) -> Result<Rc<Texture>, Error> {
        self.images.get(image, || Texture::image(&self.gl, image).map(Rc::new))
    }

    pub fn skybox(&mut self, cubemap: &Arc<Cubemap>) -> Result<Rc<Skybox>, Error> {
        self.skyboxes.get(cubemap, || {
            let [right, left, top, bottom, front, back] = &cubemap.faces;
            let around =
                [right, left, front, back].map(|face| mean(face, 0.4, 0.5)).iter().sum::<Vec3>()
                    / 4.0;
            let gradient = [mean(top, 0.0, 1.0), around, mean(bottom, 0.0, 1.0)];
            Ok(Rc::new(Skybox { texture: Texture::cube(&self.gl, &cubemap.faces)?, gradient }))
        })
    }

    pub fn noise(&mut self) -> Result<Rc<Texture>, Error> {
        let made =
            || Texture::data(&self.gl, UVec2::splat(noise::SIDE), &noise::pixels()).map(Rc::new);
        Ok(self.noise.insert(self.noise.clone().map_or_else(made, Ok)?).clone())
    }

    pub fn bind(
        &mut self,
        texture: &Texture,
        unit: u32,
        filter: Filter,
        clamped: bool,
    ) -> Result<(), Error> {
        let sampler = match self.samplers.entry((filter, clamped)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Sampler::new(&self.gl, filter, clamped)?),
        };
        texture.bind(unit, sampler);
        Ok(())
    }

    pub fn target(
        &mut self,
        purpose: Purpose,
        format: Format,
        size: UVec2,
    ) -> Result<Rc<Target>, Error> {
        // While a window is being resized, each frame has another size.
        self.targets.retain(|key, _| (key.0, key.1) != (purpose, format) || key.2 == size);
        let (target, idle) = match self.targets.entry((purpose, format, size)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                entry.insert((Target::offscreen(&self.gl, size, format)?.into(), 0))
            }
        };
        *idle = 0;
        Ok(target.clone())
    }

    /// Begins a frame.
    pub fn sweep(&mut self) {
        self.meshes.sweep();
        self.images.sweep();
        self.skyboxes.sweep();
        self.targets.retain(|_, (_, idle)| std::mem::replace(idle, *idle + 1) < IDLE_FRAMES);
    }
}

/// The mean colour between two fractions of the way down an image.
fn mean(image: &Image, from: f32, to: f32) -> Vec3 {
    let at = |fraction: f32| (fraction * image.pixels().len() as f32) as usize;
    let pixels = image.pixels()[at(from)..].iter().take((at(to) - at(from)).max(1)).step_by(7);
    let sum: Vec4 = pixels.map(|pixel| Vec4::from(pixel.map(f32::from)).with_w(255.0)).sum();
    sum.truncate() / sum.w
}
