//! Turns the keys in a drawing into meshes, images and shaders.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use cabinet_media::{
    Alpha, Cubemap, Font, Image, Map, Material, Mesh, Model, Slot, Store, Wanted, Wrap,
};
use glam::Vec3;
use plugin_api::Shape;
use plugin_api::wire::{
    self, Drawing, Facing, Figure, Look, Resource, Shading, Stance, Substance, Tiling,
};

use crate::stage::within;
use crate::template::Template;
use crate::{Batch, Shader, ShaderSource, shapes};

const MAX_SAMPLERS: usize = 4;

/// Pink and dark squares, which stand in for what cannot be loaded.
static PLACEHOLDER: LazyLock<Arc<Image>> = LazyLock::new(|| {
    let pixel = |n: u32| [[255, 0, 200, 255], [70, 0, 60, 255]][((n / 16 + n / 1024) % 2) as usize];
    Image::new(64, 64, (0..64 * 64).map(pixel).collect()).expect("its pixels fill it").into()
});

enum Held {
    Name(String),
    Mesh(Arc<Mesh>, Alpha),
    Image(Arc<Image>),
    Shader(Arc<Shader>),
    Substance(Substance),
}

#[derive(Default)]
pub struct Resources {
    pub store: Arc<Store>,
    held: HashMap<u64, Held>,
    sources: HashMap<(String, Option<String>), Arc<ShaderSource>>,
}

impl Resources {
    pub fn new(store: Arc<Store>) -> Self {
        Self { store, ..Self::default() }
    }

    /// Loads the files that a drawing is the first to name, all at once.
    pub fn load_ahead(&self, drawing: &Drawing) {
        let names = drawing.new_resources.iter().filter_map(|(key, resource)| match resource {
            Resource::Name(name) => Some((*key, name.as_str())),
            _ => None,
        });
        let mut names: HashMap<u64, &str> = names.collect();
        if names.len() < 2 {
            return;
        }
        let mut new = |key: Option<u64>| names.remove(&key?);
        let mut files = Vec::from_iter(new(drawing.stage.skybox).map(Wanted::Cubemap));
        for look in drawing.new_groups.iter().flat_map(|group| &group.looks).chain(&drawing.looks) {
            files.extend(new(look.mesh).map(Wanted::Model));
            files.extend(new(look.texture).map(Wanted::Image));
        }
        for item in drawing.hud.iter().filter(|item| matches!(item.figure, Figure::Image(_))) {
            files.extend(new(item.resource).map(Wanted::Image));
        }
        self.store.load_ahead(&files);
    }

    pub fn sources(&self) -> impl Iterator<Item = &Arc<ShaderSource>> {
        self.sources.values()
    }

    /// Returns what was wrong with it.
    pub fn add(&mut self, key: u64, resource: Resource) -> Option<&'static str> {
        let mut problem = None;
        let held = match resource {
            Resource::Name(name) => Held::Name(name),
            Resource::Mesh { vertices, triangles } => {
                let triangles: Vec<[u32; 3]> = records(&triangles);
                let count = triangles.len();
                let mesh = Mesh::new(records(&vertices), triangles);
                problem = (mesh.triangles().len() < count)
                    .then_some("a mesh has a bad index or a NaN; those triangles are not drawn");
                let clear = mesh.vertices().iter().any(|vertex| vertex.color[3] < 1.0);
                Held::Mesh(mesh.into(), if clear { Alpha::Blend } else { Alpha::Opaque })
            }
            Resource::Image { width, height, pixels } => {
                let image = Image::new(width, height, records(&pixels));
                problem = image.is_none().then_some("a texture's pixels do not fit its size");
                Held::Image(image.map_or_else(|| PLACEHOLDER.clone(), Arc::new))
            }
            Resource::Shading(shading) => Held::Shader(self.shader(shading)),
            Resource::Substance(substance) => Held::Substance(substance),
        };
        self.held.insert(key, held);
        problem
    }

    pub fn remove(&mut self, key: u64) {
        self.held.remove(&key);
    }

    pub fn image(&self, key: u64) -> Arc<Image> {
        let image = match self.held.get(&key) {
            Some(Held::Image(image)) => Some(image.clone()),
            _ => self.name(key).and_then(|name| self.store.image(name)),
        };
        image.unwrap_or_else(|| PLACEHOLDER.clone())
    }

    pub fn image_named(&self, name: &str) -> Arc<Image> {
        self.store.image(name).unwrap_or_else(|| PLACEHOLDER.clone())
    }

    pub fn cubemap(&self, key: u64) -> Arc<Cubemap> {
        static MISSING: LazyLock<Arc<Cubemap>> =
            LazyLock::new(|| Cubemap::new([(); 6].map(|()| Image::clone(&PLACEHOLDER))).into());
        self.name(key).and_then(|name| self.store.cubemap(name)).unwrap_or_else(|| MISSING.clone())
    }

    pub fn font(&self, key: u64) -> Option<Arc<Font>> {
        self.store.font(self.name(key)?)
    }

    pub fn shader(&mut self, shading: Shading) -> Arc<Shader> {
        let Shading { file, vertex_file, params, samplers } = shading;
        let read = |(file, vertex_file): &(String, Option<String>)| {
            Arc::new(ShaderSource::read(&self.store, file, vertex_file.as_deref()))
        };
        let source = self.sources.entry((file, vertex_file)).or_insert_with_key(read).clone();
        let file = &source.file.name;
        for name in params.iter().map(|(name, _)| name).chain(samplers.iter().map(|(name, _)| name))
        {
            if source.file.text.is_some() && !source.mentions(name) {
                self.store.warn(format!(
                    "the game sets \"{name}\", but \"{file}\" has no uniform of that name"
                ));
            }
        }
        if samplers.len() > MAX_SAMPLERS {
            self.store.warn(format!(
                "\"{file}\" is given over {MAX_SAMPLERS} samplers; the rest are left out"
            ));
        }
        let samplers = samplers.into_iter().take(MAX_SAMPLERS);
        Arc::new(Shader {
            params: params.into_iter().map(|(name, it)| (name, it.map(|part| part.0))).collect(),
            samplers: samplers.map(|(name, key)| (name, self.image(key))).collect(),
            source,
        })
    }

    pub fn template(&self, look: &Look) -> Template {
        let shader = match look.shading.and_then(|key| self.held.get(&key)) {
            Some(Held::Shader(shader)) => Some(shader.clone()),
            _ => None,
        };
        let substance = match look.substance.and_then(|key| self.held.get(&key)) {
            Some(Held::Substance(substance)) => *substance,
            _ => Substance::default(),
        };
        let is_once = look.mesh.is_none() && look.style.tiling == Tiling::Once && shader.is_none();
        let wrap = if is_once { Wrap::Clamp } else { Wrap::Repeat };
        let (emission_map, brightness) = substance.emission_map.unzip();
        let Substance { normal_map, roughness_map, occlusion_map, .. } = substance;
        let material = Material {
            maps: [look.texture, emission_map, normal_map, roughness_map, occlusion_map, None]
                .map(|key| Some(Map::new(self.image(key?), wrap))),
            emission: Vec3::splat(brightness.map_or(0.0, |it| within(it.0, 0.0, 1000.0, 0.0))),
            ..Material::default()
        };
        let is_card = look.shape == Shape::Quad && look.style.facing != Facing::Fixed;
        // These have a face for each side, and the back of one would flicker through the other.
        let has_both_faces =
            look.mesh.is_none() && matches!(look.shape, Shape::Plane | Shape::Quad) && !is_card;
        let mut style = look.style;
        style.two_sided &= !has_both_faces;
        let mut batch = Batch {
            mesh: if is_card { shapes::card() } else { shapes::mesh(look.shape) },
            shape: look.mesh.is_none().then_some(look.shape),
            style,
            alpha: material[Slot::Color].as_ref().map_or(Alpha::Opaque, |map| map.image.alpha()),
            material,
            shader,
            poses: None,
            flipped: false,
            cropped: false,
            gloss: 0.0,
            glow: 0.0,
            instances: Vec::new(),
        };
        let model = self.model(look);
        if let Some(Held::Mesh(mesh, alpha)) = look.mesh.and_then(|key| self.held.get(&key)) {
            batch.mesh = mesh.clone();
            batch.alpha = if *alpha == Alpha::Opaque { batch.alpha } else { *alpha };
        } else if look.mesh.is_some() && model.is_none() {
            batch.material[Slot::Color] = Some(Map::new(PLACEHOLDER.clone(), wrap));
            batch.material.emission = Vec3::new(0.3, 0.0, 0.2);
        }
        Template { batch, substance, model }
    }

    /// What a look from release 1.0 stands for.
    pub fn stance_of(&self, wire::Pose { clip, seconds, looping }: wire::Pose) -> Option<Stance> {
        Some(Stance::of_clip(self.name(clip)?, seconds.0, looping))
    }

    /// The file of a look's model, and the model in a form that can take a stance.
    pub fn model_for(&self, look: &Look, stance: &Stance) -> Option<(&str, Arc<Model>)> {
        let file = self.name(look.mesh?)?;
        let is_plain = stance.changes.is_empty() && stance.samples().all(|it| it.file.is_empty());
        let jointed = if is_plain { None } else { self.store.jointed_model(file) };
        Some((file, jointed.or_else(|| self.store.model(file))?))
    }

    fn model(&self, look: &Look) -> Option<Arc<Model>> {
        self.store.model(self.name(look.mesh?)?)
    }

    fn name(&self, key: u64) -> Option<&str> {
        if let Some(Held::Name(name)) = self.held.get(&key) { Some(name) } else { None }
    }
}

/// Bytes from a message may lie at any address, and a last record may be cut short.
fn records<T: bytemuck::Pod>(bytes: &[u8]) -> Vec<T> {
    bytemuck::pod_collect_to_vec(&bytes[..bytes.len() - bytes.len() % size_of::<T>()])
}
