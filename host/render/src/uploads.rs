use std::collections::hash_map::Entry;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use cabinet_media::{Alpha, Cubemap, Image, Mesh, Wrap};
use glam::{UVec2, Vec3, Vec4};
use rustc_hash::FxHashMap;

use crate::gl::{Filter, Format, Gl, GpuMesh, InstanceStream, Sampler, Stream, Table, Texture};
use crate::programs::Unit;
use crate::{Error, Target, noise};

/// A target that has not been drawn into for this many frames is given back.
const IDLE_FRAMES: u32 = 30;

/// Uploads of shared values, each kept while its value lives.
pub struct Shared<T, U>(FxHashMap<usize, (Weak<T>, U)>);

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

    /// Takes out the uploads of the values that have gone.
    pub fn sweep(&mut self) -> Vec<U> {
        let gone = self.0.extract_if(|_, (value, _)| value.strong_count() == 0);
        gone.map(|(_, (_, upload))| upload).collect()
    }
}

impl<T, U> Default for Shared<T, U> {
    fn default() -> Self {
        Self(FxHashMap::default())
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
    LampShadows,
    /// For shaders that have room for those, while there are none.
    NoLampShadows,
    Occlusion(usize),
    BehindGlass,
    Bloom(u32),
    Effect(usize),
    Uncorrected,
    Brightness(usize),
}

/// What the GPU already has.
pub struct Uploads {
    gl: Gl,
    pub instances: InstanceStream,
    pub uniforms: Stream,
    meshes: Shared<Mesh, Rc<GpuMesh>>,
    /// As they are, and premultiplied.
    images: [Shared<Image, Rc<Texture>>; 2],
    skyboxes: Shared<Cubemap, Rc<Skybox>>,
    sky_lights: Shared<Cubemap, Rc<Texture>>,
    poses: Shared<Vec<Vec4>, Rc<Table>>,
    /// What the last picture was the last to use. This one's new values take their place.
    spare_meshes: Vec<GpuMesh>,
    spare_tables: Vec<Table>,
    lamps: Option<Table>,
    noise: Option<Rc<Texture>>,
    samplers: FxHashMap<(Filter, [Wrap; 2]), Sampler>,
    /// Each with the number of frames since it was used.
    targets: FxHashMap<(Purpose, Format, UVec2), (Rc<Target>, u32)>,
}

impl Uploads {
    pub fn new(gl: &Gl) -> Self {
        Self {
            gl: gl.clone(),
            instances: InstanceStream::new(gl),
            uniforms: Stream::of_uniforms(gl),
            meshes: Shared::default(),
            images: Default::default(),
            skyboxes: Shared::default(),
            sky_lights: Shared::default(),
            poses: Shared::default(),
            spare_meshes: Vec::new(),
            spare_tables: Vec::new(),
            lamps: None,
            noise: None,
            samplers: FxHashMap::default(),
            targets: FxHashMap::default(),
        }
    }

    pub fn mesh(&mut self, mesh: &Arc<Mesh>) -> Result<Rc<GpuMesh>, Error> {
        self.meshes.get(mesh, || {
            let empty = self.spare_meshes.pop().map_or_else(|| GpuMesh::new(&self.gl), Ok)?;
            empty.load(mesh).map(Rc::new)
        })
    }

    pub fn poses(&mut self, rows: &Arc<Vec<Vec4>>) -> Result<Rc<Table>, Error> {
        self.poses.get(rows, || {
            let empty = self.spare_tables.pop().map_or_else(|| Table::new(&self.gl), Ok)?;
            Ok(empty.load(bytemuck::cast_slice(rows)).into())
        })
    }

    pub fn bind_lamps(&mut self, entries: &[[u32; 4]]) -> Result<(), Error> {
        let table = self.lamps.take().map_or_else(|| Table::new(&self.gl), Ok)?.load(entries);
        self.bind(&table.texture, Unit::Lamps, Filter::Nearest)?;
        self.lamps = Some(table);
        Ok(())
    }

    /// If its opacity counts, it is premultiplied.
    pub fn image(&mut self, image: &Arc<Image>, with_opacity: bool) -> Result<Rc<Texture>, Error> {
        let has_holes = with_opacity && image.alpha() != Alpha::Opaque;
        self.images[usize::from(has_holes)].get(image, || {
            let size = UVec2::new(image.width(), image.height());
            match has_holes {
                true => Texture::with_holes(&self.gl, image).map(Rc::new),
                false => Texture::data(&self.gl, size, image.pixels()).map(Rc::new),
            }
        })
    }

    pub fn sky_light(&mut self, cubemap: &Arc<Cubemap>) -> Result<Rc<Texture>, Error> {
        self.sky_lights.get(cubemap, || Texture::sky_light(&self.gl, cubemap.light()).map(Rc::new))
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

    /// Binds a texture whose edges stretch on.
    pub fn bind(&mut self, texture: &Texture, unit: Unit, filter: Filter) -> Result<(), Error> {
        self.bind_wrapped(texture, unit as u32, filter, [Wrap::Clamp; 2])
    }

    pub fn bind_wrapped(
        &mut self,
        texture: &Texture,
        unit: u32,
        filter: Filter,
        wrap: [Wrap; 2],
    ) -> Result<(), Error> {
        let sampler = match self.samplers.entry((filter, wrap)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Sampler::new(&self.gl, filter, wrap)?),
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
        self.instances.buffers.rewind();
        self.uniforms.rewind();
        self.spare_meshes = self.meshes.sweep().into_iter().filter_map(Rc::into_inner).collect();
        self.spare_tables = self.poses.sweep().into_iter().filter_map(Rc::into_inner).collect();
        self.images.iter_mut().for_each(|images| _ = images.sweep());
        self.skyboxes.sweep();
        self.sky_lights.sweep();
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
