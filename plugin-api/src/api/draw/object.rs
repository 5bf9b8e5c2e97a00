use std::mem::ManuallyDrop;

use glam::{Quat, Vec3};

use super::extras::{Extras, Placed};
use super::texture::cell_crop;
use super::{Color, Frame, Material, Param, Texture};
use crate::abi::Instance;
use crate::wire::{Exact, Facing, Finish, Look, Seen, Substance, Tiling};
use crate::{Body, Bounds};

/// An object that is being drawn. Each call changes it; it joins the frame at the `;`.
pub struct Object<'a> {
    pub(crate) frame: &'a Frame,
    pub(super) position: Vec3,
    pub(super) rotation: Quat,
    pub(super) scale: Vec3,
    /// Holds all but the three fields above.
    instance: Instance,
    pub(super) look: Look,
    /// The file of a model.
    pub(crate) model: Option<&'a str>,
    /// It has nothing to drop, so that the rest of an object can stay in registers.
    pub(super) extras: ManuallyDrop<Option<Box<Extras>>>,
}

impl<'a> Object<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(frame: &'a Frame, body: Body, look: Look) -> Self {
        let Body { position, orientation: rotation, .. } = frame.predict(body);
        let Material { color, gloss, .. } = const { Material::new(Color::WHITE) };
        let instance = Instance { color: color.to_array(), gloss, ..Instance::default() };
        let extras = ManuallyDrop::new(None);
        Self { frame, position, rotation, scale: Vec3::ONE, instance, look, model: None, extras }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    pub(super) fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn placed(&self) -> Placed<'a> {
        let Self { frame, model, position, rotation, scale, .. } = *self;
        Placed { frame, model, position, rotation, scale }
    }
}

/// # Its surface
impl Object<'_> {
    /// Sets its colour, which tints a texture or a model. An opacity below 1 makes it see-through.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn color(self, color: Color) -> Self {
        self.with(|object| object.instance.color = color.to_array())
    }

    /// Sets its whole material.
    pub fn material(self, material: Material) -> Self {
        let Material { color, gloss, glow, finish, texture, tiling, shader, .. } = material;
        self.color(color).gloss(gloss).glow(glow).finish(finish).with(|object| {
            object.look.style.tiling = tiling;
            object.look.texture =
                texture.map(|file| file.key(object.frame)).or(object.look.texture);
            if let Some(file) = shader {
                object.extras().shading.file = file.into();
            }
            let name = |file: &str| object.frame.name(file);
            let substance = Substance {
                metal: material.metal.map(Exact),
                roughness: material.roughness.map(Exact),
                transmission: material.transmission.map(Exact),
                normal_map: material.normal_map.map(name),
                roughness_map: material.roughness_map.map(name),
                occlusion_map: material.occlusion_map.map(name),
                emission_map: material.emission_map.map(|(file, by)| (name(file), Exact(by))),
            };
            if substance != Substance::default() || object.extras.is_some() {
                object.extras().substance = substance;
            }
        })
    }

    /// See [`Material::gloss`].
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn gloss(self, gloss: f32) -> Self {
        self.with(|object| (object.instance.gloss, object.look.style.own_gloss) = (gloss, false))
    }

    /// See [`Material::glow`].
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn glow(self, glow: f32) -> Self {
        self.with(|object| object.instance.glow = glow)
    }

    /// Covers it with an image file or a [`Texture`].
    pub fn texture<'t>(self, texture: impl Into<Texture<'t>>) -> Self {
        self.with(|object| object.look.texture = Some(texture.into().key(object.frame)))
    }

    /// See [`Material::tiled`].
    pub fn tiled(self, size: f32) -> Self {
        self.with(|object| object.look.style.tiling = Tiling::Every(Exact(size)))
    }

    /// See [`Material::repeat`].
    pub fn repeat(self, across: f32, down: f32) -> Self {
        self.with(|object| object.look.style.tiling = Tiling::Times([across, down].map(Exact)))
    }

    /// Shows one cell of a texture that is a sheet of `columns` by `rows`. They are counted along
    /// each row from 0, and start again after the last, so a growing number animates it.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn cell(self, index: u32, columns: u32, rows: u32) -> Self {
        self.with(|object| object.instance.crop = cell_crop(index, columns, rows))
    }

    /// Keeps its texture's pixels sharp.
    pub fn pixelated(self) -> Self {
        self.with(|object| object.look.style.pixelated = true)
    }

    /// Makes each point solid or a hole, by whether its opacity is over a half. That needs no
    /// sorting, and casts a shadow.
    pub fn cutout(self) -> Self {
        self.with(|object| object.look.style.cutout = true)
    }

    /// Lets light and shadow fall on a sprite or line, which otherwise ignore them.
    pub fn lit(self) -> Self {
        self.finish(Finish::Lit)
    }

    /// See [`Material::unlit`].
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn unlit(self) -> Self {
        self.finish(Finish::Unlit)
    }

    /// See [`Material::halo`].
    pub fn halo(self) -> Self {
        self.finish(Finish::Halo)
    }

    /// See [`Material::additive`].
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn additive(self) -> Self {
        self.finish(Finish::Additive)
    }

    /// See [`Material::mirror`].
    pub fn mirror(self) -> Self {
        self.finish(Finish::Mirror)
    }

    /// See [`Material::glass`].
    pub fn glass(self) -> Self {
        self.finish(Finish::Glass)
    }

    /// Draws only the edges of its triangles.
    pub fn wireframe(self) -> Self {
        self.with(|object| object.look.style.wireframe = true)
    }

    /// Shows the backs of its triangles too, as a leaf or a flag needs.
    pub fn two_sided(self) -> Self {
        self.with(|object| object.look.style.two_sided = true)
    }

    /// Leaves out the backs of a model's triangles, which an OBJ file shows. For a solid model that
    /// changes nothing, and halves the work.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn one_sided(self) -> Self {
        self.with(|object| object.look.style.one_sided = true)
    }

    #[cfg_attr(not(debug_assertions), inline)]
    fn finish(self, finish: Finish) -> Self {
        self.with(|object| object.look.style.finish = finish)
    }
}

/// # Real materials
impl Object<'_> {
    /// See [`Material::metal`].
    pub fn metal(self, metal: f32) -> Self {
        self.substance(|it| it.metal = Some(Exact(metal)))
    }

    /// See [`Material::roughness`].
    pub fn roughness(self, roughness: f32) -> Self {
        self.substance(|it| it.roughness = Some(Exact(roughness)))
    }

    /// See [`Material::transmission`].
    pub fn transmission(self, transmission: f32) -> Self {
        self.substance(|it| it.transmission = Some(Exact(transmission)))
    }

    /// See [`Material::normal_map`].
    pub fn normal_map<'t>(self, map: impl Into<Texture<'t>>) -> Self {
        let key = map.into().key(self.frame);
        self.substance(|it| it.normal_map = Some(key))
    }

    /// See [`Material::roughness_map`].
    pub fn roughness_map<'t>(self, map: impl Into<Texture<'t>>) -> Self {
        let key = map.into().key(self.frame);
        self.substance(|it| it.roughness_map = Some(key))
    }

    /// See [`Material::occlusion_map`].
    pub fn occlusion_map<'t>(self, map: impl Into<Texture<'t>>) -> Self {
        let key = map.into().key(self.frame);
        self.substance(|it| it.occlusion_map = Some(key))
    }

    /// See [`Material::emission_map`].
    pub fn emission_map<'t>(self, map: impl Into<Texture<'t>>, brightness: f32) -> Self {
        let key = map.into().key(self.frame);
        self.substance(|it| it.emission_map = Some((key, Exact(brightness))))
    }

    /// Turns on the lights in a glTF model, with their shadows, so many times as bright as it has
    /// them. For Blender's standard export, start from 0.002.
    pub fn lights(self, brightness: f32) -> Self {
        self.with(|object| object.look.style.lights = Some(Exact(brightness)))
    }

    fn substance(self, change: impl FnOnce(&mut Substance)) -> Self {
        self.with(|object| change(&mut object.extras().substance))
    }
}

/// # Its size and place
impl Object<'_> {
    /// Makes it so many times as large.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn scale(self, factor: f32) -> Self {
        self.stretch(Vec3::splat(factor))
    }

    /// Scales its own width, height and depth separately.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn stretch(self, factors: Vec3) -> Self {
        self.with(|object| object.scale *= factors)
    }

    /// Scales a model so that its longest side has this length, and centres it on its place.
    pub fn fit(self, size: f32) -> Self {
        let unit = Bounds { min: Vec3::splat(-0.5), max: Vec3::splat(0.5) };
        let bounds = self.model.map_or(unit, |file| self.frame.assets().bounds(file));
        let scale = size / bounds.size().max_element().max(f32::EPSILON);
        let centring = -bounds.center() * scale;
        self.with(|object| {
            object.scale = Vec3::splat(scale);
            // Only an offset from the Y axis matters to `forwards`.
            if centring.with_y(0.0) != Vec3::ZERO {
                object.extras().centring += centring;
            }
        })
        .offset(centring)
    }

    /// Moves it along its own axes: `frame.cube(&ship, 1.0).offset(Vec3::X)` is on the ship's right.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn offset(self, offset: Vec3) -> Self {
        self.with(|object| object.position += object.rotation * offset)
    }

    /// Turns it about its own centre and axes.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn rotate(self, rotation: Quat) -> Self {
        self.with(|object| object.rotation *= rotation)
    }

    /// Keeps a sprite standing as it turns to the camera, like a tree or a monster.
    pub fn upright(self) -> Self {
        self.with(|object| {
            (object.look.style.facing, object.rotation) = (Facing::Axis, Quat::IDENTITY)
        })
    }
}

/// # Where it shows
impl Object<'_> {
    /// Keeps it from casting a shadow.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn no_shadow(self) -> Self {
        self.with(|object| object.look.style.no_shadow = true)
    }

    /// Shows it through any fog, like a moon or a beacon.
    pub fn no_fog(self) -> Self {
        self.with(|object| object.look.style.no_fog = true)
    }

    /// Hides it from the camera but not from mirrors, shadows or viewports: the player's own body.
    pub fn only_in_mirrors(self) -> Self {
        self.with(|object| object.look.style.seen = Seen::InMirrors)
    }

    /// Draws it over all else and in no mirror: what the player holds, placed by [`Frame::eye`].
    pub fn in_front(self) -> Self {
        self.with(|object| object.look.style.seen = Seen::InFront)
    }
}

/// # Your own GLSL
impl Object<'_> {
    /// See [`Material::shader`].
    pub fn shader(self, file: &str) -> Self {
        self.with(|object| object.extras().shading.file = file.into())
    }

    /// Draws it with a whole vertex shader and fragment shader of your own.
    pub fn program(self, vertex_file: &str, fragment_file: &str) -> Self {
        self.shader(fragment_file)
            .with(|object| object.extras().shading.vertex_file = Some(vertex_file.into()))
    }

    /// Sets a `uniform` of its shader. Objects are drawn together only if theirs are the same.
    pub fn param(self, name: &str, value: impl Param) -> Self {
        self.with(|object| object.extras().shading.set(name, &value))
    }

    /// Sets a `uniform sampler2D` of its shader.
    pub fn sampler<'t>(self, name: &str, texture: impl Into<Texture<'t>>) -> Self {
        let sampler = (name.into(), texture.into().key(self.frame));
        self.with(|object| object.extras().shading.samplers.push(sampler))
    }

    /// Gives its shader a number, as `object_value`. Unlike a parameter, it costs nothing to vary.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn value(self, value: f32) -> Self {
        self.with(|object| object.instance.value = value)
    }
}

// What runs for every object is inlined only into an optimised game. In an unoptimised one it would be
// slower, and be compiled again for each edit. This must stay short, or the compiler keeps it apart.
impl Drop for Object<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drop(&mut self) {
        let mut look = self.look;
        if let Some(mut extras) = self.extras.take() {
            extras.finish(self.placed(), &mut look);
        }
        let (position, rotation, scale) =
            (self.position.into(), self.rotation.into(), self.scale.into());
        let (mut slot, look) = self.frame.next_object(&look);
        *slot = Instance { position, rotation, scale, look, ..self.instance };
    }
}
