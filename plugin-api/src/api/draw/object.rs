use glam::{Quat, Vec3};

use super::draft::{Draft, Extras};
use super::finishing::finish;
use super::texture::cell_crop;
use super::{Color, Frame, Material, Param, Shape, Texture};
use crate::abi::Instance;
use crate::wire::{Exact, Facing, Finish, Look, Seen, Substance, Tiling};
use crate::{Body, Bounds};

/// An object that is being drawn. Each call changes it; it joins the frame at the `;`.
pub struct Object<'a> {
    pub(crate) frame: &'a Frame,
    /// The file of a model.
    pub(crate) model: Option<&'a str>,
    /// Its place in the frame's list, where each call changes it.
    pub(super) index: usize,
    /// The same for its draft. A plain shape needs none.
    draft: Option<usize>,
}

// What runs for every object is inlined only into an optimised game. In an unoptimised one it would be
// slower, and be compiled again for each edit.
impl<'a> Object<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(frame: &'a Frame, body: Body, shape: Shape) -> Self {
        let Body { position, orientation, .. } = frame.predict(body);
        let Material { color, gloss, .. } = const { Material::new(Color::WHITE) };
        let mut list = frame.objects.borrow_mut();
        let (look, draft) = match list.plain_number(shape) {
            Some(number) => (number, None),
            None => (0, Some(list.begin_plain_draft(shape))),
        };
        let index = list.instances.len();
        list.instances.push(Instance {
            position: position.into(),
            rotation: orientation.into(),
            scale: [1.0; 3],
            color: color.to_array(),
            gloss,
            look,
            ..Instance::default()
        });
        Self { frame, model: None, index, draft }
    }

    // None of these changes may call the frame, whose list they have borrowed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn with_instance(self, change: impl FnOnce(&mut Instance)) -> Self {
        change(&mut self.frame.objects.borrow_mut().instances[self.index]);
        self
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn with_draft(mut self, change: impl FnOnce(&mut Draft)) -> Self {
        let mut list = self.frame.objects.borrow_mut();
        let draft = *self.draft.get_or_insert_with(|| list.begin_draft(self.index));
        change(&mut list.drafts[draft]);
        self
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn with_look(self, change: impl FnOnce(&mut Look)) -> Self {
        self.with_draft(|draft| change(&mut draft.look))
    }

    pub(super) fn with_extras(self, change: impl FnOnce(&mut Extras)) -> Self {
        self.with_draft(|draft| change(draft.extras.get_or_insert_default()))
    }

    pub(super) fn read_extras<T>(&self, read: impl FnOnce(&Extras) -> T) -> Option<T> {
        self.frame.objects.borrow().drafts[self.draft?].extras.as_deref().map(read)
    }
}

/// # Its surface
impl Object<'_> {
    /// Sets its colour, which tints a texture or a model. An opacity below 1 makes it see-through.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn color(self, color: Color) -> Self {
        self.with_instance(|it| it.color = color.to_array())
    }

    /// Sets its whole material.
    pub fn material(self, material: Material) -> Self {
        let Material { color, gloss, glow, finish, texture, tiling, shader, .. } = material;
        let texture = texture.map(|file| file.key(self.frame));
        let name = |file: &str| self.frame.name(file);
        let substance = Substance {
            metal: material.metal.map(Exact),
            roughness: material.roughness.map(Exact),
            transmission: material.transmission.map(Exact),
            normal_map: material.normal_map.map(name),
            roughness_map: material.roughness_map.map(name),
            occlusion_map: material.occlusion_map.map(name),
            emission_map: material.emission_map.map(|(file, by)| (name(file), Exact(by))),
        };
        self.color(color).gloss(gloss).glow(glow).finish(finish).with_draft(|draft| {
            draft.look.style.tiling = tiling;
            draft.look.texture = texture.or(draft.look.texture);
            if let Some(file) = shader {
                draft.extras.get_or_insert_default().shading.file = file.into();
            }
            if substance != Substance::default() || draft.extras.is_some() {
                draft.extras.get_or_insert_default().substance = substance;
            }
        })
    }

    /// See [`Material::gloss`].
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn gloss(self, gloss: f32) -> Self {
        let object = self.with_instance(|it| it.gloss = gloss);
        // Only a model has a gloss of its own.
        match object.model {
            Some(_) => object.with_look(|look| look.style.own_gloss = false),
            None => object,
        }
    }

    /// See [`Material::glow`].
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn glow(self, glow: f32) -> Self {
        self.with_instance(|it| it.glow = glow)
    }

    /// Covers it with an image file or a [`Texture`].
    pub fn texture<'t>(self, texture: impl Into<Texture<'t>>) -> Self {
        let key = texture.into().key(self.frame);
        self.with_look(|look| look.texture = Some(key))
    }

    /// See [`Material::tiled`].
    pub fn tiled(self, size: f32) -> Self {
        self.with_look(|look| look.style.tiling = Tiling::Every(Exact(size)))
    }

    /// See [`Material::repeat`].
    pub fn repeat(self, across: f32, down: f32) -> Self {
        self.with_look(|look| look.style.tiling = Tiling::Times([across, down].map(Exact)))
    }

    /// Shows one cell of a texture that is a sheet of `columns` by `rows`. They are counted along
    /// each row from 0, and start again after the last, so a growing number animates it.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn cell(self, index: u32, columns: u32, rows: u32) -> Self {
        self.with_instance(|it| it.crop = cell_crop(index, columns, rows))
    }

    /// Keeps its texture's pixels sharp.
    pub fn pixelated(self) -> Self {
        self.with_look(|look| look.style.pixelated = true)
    }

    /// Makes each point solid or a hole, by whether its opacity is over a half. That needs no
    /// sorting, and casts a shadow.
    pub fn cutout(self) -> Self {
        self.with_look(|look| look.style.cutout = true)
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
        self.with_look(|look| look.style.wireframe = true)
    }

    /// Shows the backs of its triangles too, as a leaf or a flag needs.
    pub fn two_sided(self) -> Self {
        self.with_look(|look| look.style.two_sided = true)
    }

    /// Leaves out the backs of a model's triangles, which an OBJ file shows. For a solid model that
    /// changes nothing, and halves the work.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn one_sided(self) -> Self {
        self.with_look(|look| look.style.one_sided = true)
    }

    #[cfg_attr(not(debug_assertions), inline)]
    fn finish(self, finish: Finish) -> Self {
        self.with_look(|look| look.style.finish = finish)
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
        self.with_look(|look| look.style.lights = Some(Exact(brightness)))
    }

    fn substance(self, change: impl FnOnce(&mut Substance)) -> Self {
        self.with_extras(|extras| change(&mut extras.substance))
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
        self.with_instance(|it| it.scale = (Vec3::from(it.scale) * factors).into())
    }

    /// Scales a model so that its longest side has this length, and centres it on its place.
    pub fn fit(self, size: f32) -> Self {
        let unit = Bounds { min: Vec3::splat(-0.5), max: Vec3::splat(0.5) };
        let bounds = self.model.map_or(unit, |file| self.frame.assets().bounds(file));
        let scale = size / bounds.size().max_element().max(f32::EPSILON);
        let centring = -bounds.center() * scale;
        let object = self.with_instance(|it| it.scale = [scale; 3]).offset(centring);
        // Only an offset from the Y axis matters to `forwards`.
        if centring.with_y(0.0) == Vec3::ZERO {
            return object;
        }
        object.with_extras(|extras| extras.centring += centring)
    }

    /// Moves it along its own axes: `frame.cube(&ship, 1.0).offset(Vec3::X)` is on the ship's right.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn offset(self, offset: Vec3) -> Self {
        self.with_instance(|it| {
            it.position = (Vec3::from(it.position) + Quat::from_array(it.rotation) * offset).into();
        })
    }

    /// Turns it about its own centre and axes.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn rotate(self, rotation: Quat) -> Self {
        self.with_instance(|it| it.rotation = (Quat::from_array(it.rotation) * rotation).into())
    }

    /// Keeps a sprite standing as it turns to the camera, like a tree or a monster.
    pub fn upright(self) -> Self {
        self.with_instance(|it| it.rotation = Quat::IDENTITY.into())
            .with_look(|look| look.style.facing = Facing::Axis)
    }
}

/// # Where it shows
impl Object<'_> {
    /// Keeps it from casting a shadow.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn no_shadow(self) -> Self {
        self.with_look(|look| look.style.no_shadow = true)
    }

    /// Shows it through any fog, like a moon or a beacon.
    pub fn no_fog(self) -> Self {
        self.with_look(|look| look.style.no_fog = true)
    }

    /// Hides it from the camera but not from mirrors, shadows or viewports: the player's own body.
    pub fn only_in_mirrors(self) -> Self {
        self.with_look(|look| look.style.seen = Seen::InMirrors)
    }

    /// Draws it over all else and in no mirror: what the player holds, placed by [`Frame::eye`].
    pub fn in_front(self) -> Self {
        self.with_look(|look| look.style.seen = Seen::InFront)
    }
}

/// # Your own GLSL
impl Object<'_> {
    /// See [`Material::shader`].
    pub fn shader(self, file: &str) -> Self {
        self.with_extras(|extras| extras.shading.file = file.into())
    }

    /// Draws it with a whole vertex shader and fragment shader of your own.
    pub fn program(self, vertex_file: &str, fragment_file: &str) -> Self {
        self.shader(fragment_file)
            .with_extras(|extras| extras.shading.vertex_file = Some(vertex_file.into()))
    }

    /// Sets a `uniform` of its shader. Objects are drawn together only if theirs are the same.
    pub fn param(self, name: &str, value: impl Param) -> Self {
        self.with_extras(|extras| extras.shading.set(name, &value))
    }

    /// Sets a `uniform sampler2D` of its shader.
    pub fn sampler<'t>(self, name: &str, texture: impl Into<Texture<'t>>) -> Self {
        let sampler = (name.into(), texture.into().key(self.frame));
        self.with_extras(|extras| extras.shading.samplers.push(sampler))
    }

    /// Gives its shader a number, as `object_value`. Unlike a parameter, it costs nothing to vary.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn value(self, value: f32) -> Self {
        self.with_instance(|it| it.value = value)
    }
}

impl Drop for Object<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drop(&mut self) {
        if let Some(draft) = self.draft {
            finish(self.frame, self.model, self.index, draft);
        }
    }
}
