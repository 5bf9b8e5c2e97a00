//! The town in macroquad: `draw_mesh` with a lit material. It has neither instances nor skinning, so
//! the processor puts each vertex in the world, and macroquad gathers the meshes into few calls.

use std::collections::HashMap;

use macroquad::miniquad::{CullFace, MipmapFilterMode, TextureWrap};
use macroquad::prelude::*;
use peers::town::model::{Model, Version};
use peers::town::plan::{CAMERA_TARGET, SKY};
use peers::town::runs::{Object, Runs};
use peers::town::{Town, shaders};

const MAIN: &str = "
    in vec3 position; in vec2 texcoord; in vec4 color0; in vec4 normal;
    void main() { place_corner(position, normal.xyz, texcoord, color0.rgb / 255.0); }";

/// One version of a model, with only the vertices that it uses.
struct Shape {
    mesh: Mesh,
    /// For each of the mesh's vertices, its number in the model.
    sources: Vec<usize>,
}

fn window() -> macroquad::conf::Conf {
    macroquad::conf::Conf {
        miniquad_conf: peers::gl::window(),
        draw_call_vertex_capacity: 15_000,
        draw_call_index_capacity: 30_000,
        ..Default::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    let mut town = Town::from_arguments();
    let (mut runs, mut materials, mut bones) = (Runs::new(&town), HashMap::new(), Vec::new());
    let mut textures = HashMap::new();
    let mut shapes = Vec::from_iter(town.models.iter().map(|model| {
        let texture = textures.entry(&model.texture).or_insert_with(|| texture(&model.texture));
        Vec::from_iter(model.versions.iter().map(|version| Shape::new(model, version, texture)))
    }));
    loop {
        town.next_frame();
        clear_background(Color::new(SKY[0], SKY[1], SKY[2], 1.0));
        let eye = Vec3::from(town.eye.to_array());
        // It turns the depth test on. The materials take their matrix from the frustum.
        set_camera(&Camera3D {
            position: eye,
            target: CAMERA_TARGET.to_array().into(),
            ..Default::default()
        });
        let mut lit_by = None;
        for (needs, objects) in runs.find(&town) {
            // A new uniform ends a batch.
            if lit_by.replace(needs.lamps) != Some(needs.lamps) {
                let lamps = runs.places(needs.lamps).into_iter();
                let lamps = Vec::from_iter(lamps.map(|place| Vec3::from(place.to_array())));
                let material =
                    materials.entry(lamps.len()).or_insert_with(|| material(lamps.len()));
                gl_use_material(material);
                material.set_uniform("world_to_clip", runs.frustum.world_to_clip.to_cols_array());
                material.set_uniform("eye", eye);
                if !lamps.is_empty() {
                    material.set_uniform_array("lamps", &lamps);
                }
            }
            let shape = &mut shapes[needs.model][needs.version];
            for object in &objects {
                shape.place(&town.models[needs.model], object, &mut bones);
                draw_mesh(&shape.mesh);
            }
        }
        if let Some(path) = town.picture_path() {
            get_screen_data().export_png(&path);
        }
        next_frame().await;
    }
}

impl Shape {
    fn new(model: &Model, version: &Version, texture: &Texture2D) -> Self {
        let mut sources = Vec::from_iter(version.indices.iter().copied().map(usize::from));
        sources.sort_unstable();
        sources.dedup();
        let index = |old: &u16| sources.partition_point(|it| *it < usize::from(*old)) as u16;
        let vertex = |source: &usize| {
            let read = model.vertices[*source];
            Vertex::new2(Vec3::ZERO, read.uv.to_array().into(), read.color.into())
        };
        let mesh = Mesh {
            vertices: sources.iter().map(vertex).collect(),
            indices: version.indices.iter().map(index).collect(),
            texture: Some(texture.clone()),
        };
        Self { mesh, sources }
    }

    fn place(&mut self, model: &Model, object: &Object, bones: &mut Vec<peers::Mat4>) {
        if let Some(skin) = &model.skin {
            skin.pose(object.phase, object.to_world, bones);
        }
        for (vertex, &source) in self.mesh.vertices.iter_mut().zip(&self.sources) {
            let to_world = model.skin.as_ref().map_or(object.to_world, |skin| {
                let (joints, weights) = skin.pulls[source];
                (0..4).map(|pull| bones[usize::from(joints[pull])] * weights[pull]).sum()
            });
            let read = &model.vertices[source];
            vertex.position = to_world.transform_point3(read.position).to_array().into();
            vertex.normal = (to_world * read.normal.extend(0.0)).to_array().into();
        }
    }
}

fn texture(path: &str) -> Texture2D {
    let picture = image::open(path).expect("the texture can be read").into_rgba8();
    let texture = Texture2D::from_rgba8(picture.width() as u16, picture.height() as u16, &picture);
    let id = texture.raw_miniquad_id();
    // SAFETY: nothing else is using the context.
    let context = unsafe { get_internal_gl() }.quad_context;
    context.texture_generate_mipmaps(id);
    context.texture_set_min_filter(id, FilterMode::Linear, MipmapFilterMode::Nearest);
    context.texture_set_wrap(id, TextureWrap::Repeat, TextureWrap::Repeat);
    texture
}

fn material(lamps: usize) -> Material {
    let [vertex, fragment] =
        shaders::sources(lamps, "Texture", MAIN).map(|text| format!("#version 330\n{text}"));
    let mut uniforms = vec![
        UniformDesc::new("world_to_clip", UniformType::Mat4),
        UniformDesc::new("eye", UniformType::Float3),
    ];
    uniforms
        .extend((lamps > 0).then(|| UniformDesc::new("lamps", UniformType::Float3).array(lamps)));
    let pipeline_params = PipelineParams {
        cull_face: CullFace::Back,
        depth_test: Comparison::LessOrEqual,
        depth_write: true,
        ..Default::default()
    };
    let source = ShaderSource::Glsl { vertex: &vertex, fragment: &fragment };
    load_material(source, MaterialParams { pipeline_params, uniforms, ..Default::default() })
        .expect("the shaders link")
}
