use std::sync::Arc;

use cabinet_media::{Bounds, Model, Vertex};
use glam::{Vec3, Vec4};
use plugin_api::abi::skeleton::{Clip, Files, Skeleton};
use plugin_api::wire::Stance;
use serde_json::json;

use crate::gltf_file::GltfFile;
use crate::sandbox::{Sandbox, assert_near};

fn animated(path: &str, curve: &str, values: &[f32]) -> Arc<Model> {
    let mut file = GltfFile::triangle();
    file.clip(0, path, curve, values);
    file.load()
}

/// Gives a model its own clips.
struct Alone<'a>(&'a Model);

impl Files for Alone<'_> {
    fn skeleton(&self, _: &str) -> Option<Arc<Skeleton>> {
        None
    }

    fn clip(&self, _: &str, number: usize) -> Option<Arc<Clip>> {
        self.0.clips.get(number).cloned()
    }

    fn warn(&self, text: String) {
        panic!("{text}");
    }
}

/// The vertices at a moment of the model's first clip, as a shader would pose them.
fn at(model: &Model, seconds: f32, looping: bool) -> Vec<Vertex> {
    let (clip, _) = model.animations().next().unwrap();
    let rows = model.pose("", &Stance::of_clip(clip, seconds, looping), &Alone(model)).rows;
    let rigged = model.parts[0].rigged.as_ref().unwrap();
    let mut vertices = rigged.mesh.vertices().to_vec();
    for shift in rigged.mesh.shifts() {
        vertices[shift.vertex as usize].position += shift.position * rows[shift.row as usize].x;
    }
    for (vertex, binding) in vertices.iter_mut().zip(rigged.mesh.bindings()) {
        let joints = || binding.joints.into_iter().zip(binding.weights);
        let row = |axis| joints().map(|(it, by)| rows[3 * it as usize + axis] * by).sum::<Vec4>();
        let moved = |point| Vec3::from([0, 1, 2].map(|axis| row(axis).dot(point)));
        vertex.position = moved(vertex.position.extend(1.0));
        vertex.normal = moved(vertex.normal.extend(0.0));
        let Bounds { min, max } = rigged.bounds(&rows);
        assert_near(vertex.position.clamp(min, max), vertex.position.into());
    }
    vertices
}

#[test]
fn a_clip_loops_or_holds_its_ends_and_survives_any_time() {
    let model = animated("translation", "LINEAR", &[1., 0., 0., 5., 0., 0.]);
    assert_eq!(Vec::from_iter(model.animations()), [("translation", 2.0)]);
    let endless = [(f32::NAN, 1., 1.), (f32::INFINITY, 5., 1.), (f32::NEG_INFINITY, 1., 1.)];
    for (seconds, held, looped) in
        [(0.5, 2., 2.), (3., 5., 3.), (-0.5, 1., 4.)].into_iter().chain(endless)
    {
        let places = [false, true].map(|looping| at(&model, seconds, looping)[0].position.x);
        assert_eq!(places, [held, looped], "at {seconds} s");
    }
    assert_eq!(["TRANSLATION", "dance"].map(|it| model.skeleton.clip(it)), [Some(0), None]);
}

#[test]
fn step_keys_jump_and_cubic_keys_follow_their_slopes() {
    let steps = animated("scale", "STEP", &[1., 1., 1., 3., 1., 1.]);
    assert_eq!([1.9, 2.0].map(|seconds| at(&steps, seconds, false)[1].position.x), [1., 3.]);
    // x = t³ + t, whose slope is 1 at the start and 13 at the end.
    let keys = [9., 0., 1., 13., 10., 9.].map(|x| [x, 0., 0.]);
    let cubic = animated("translation", "CUBICSPLINE", keys.as_flattened());
    assert_near(at(&cubic, 0.5, false)[0].position, [0.625, 0., 0.]);
}

#[test]
fn a_rotation_takes_the_short_way_at_an_even_pace_and_turns_the_normals() {
    let half = std::f32::consts::FRAC_1_SQRT_2;
    let model = animated("rotation", "LINEAR", &[0., 0., 0., 1., 0., -half, 0., -half]);
    let (vertex, (sin, cos)) = (at(&model, 0.5, false)[1], 22.5f32.to_radians().sin_cos());
    assert_near(vertex.position, [cos, 0., -sin]);
    assert_near(vertex.normal, [sin, 0., cos]);
}

#[test]
fn a_skin_follows_its_joints_and_not_its_own_node() {
    let mut file = GltfFile::skinned();
    file.json["nodes"][0]["translation"] = json!([50, 0, 0]);
    file.json["nodes"][1]["translation"] = json!([0, 0, 7]);
    file.clip(2, "translation", "LINEAR", &[0., 1., 0., 0., 5., 0.]);
    let model = file.load();
    assert_near(model.bounds().max, [1., 1., 7.]);
    let vertices = at(&model, 1.0, true);
    assert_near(vertices[1].position, [1., 0., 7.]);
    assert_near(vertices[2].position, [0., 3., 7.]);
}

#[test]
fn morph_targets_take_their_rest_weights_and_then_the_clips() {
    let mut file = GltfFile::triangle();
    let [right, up] = [[4., 0., 0.], [0., 4., 0.]].map(|by| file.floats("VEC3", &by.repeat(3)));
    file.primitive()["targets"] = json!([{"POSITION": right}, {"POSITION": up}]);
    file.json["meshes"][0]["weights"] = json!([0, 0.25]);
    file.clip(0, "weights", "LINEAR", &[0., 1., 1., 0.]);
    let model = file.load();
    assert_near(model.bounds().min, [0., 1., 0.]);
    assert_near(at(&model, 0.5, true)[0].position, [1., 3., 0.]);
}

#[test]
fn what_no_clip_moves_is_a_part_of_its_own_that_is_never_posed() {
    let mut file = GltfFile::triangle();
    file.json["nodes"] = json!([{"mesh": 0, "children": [1]}, {"children": [2]}, {"mesh": 0}, {}]);
    let rigged = |file: &GltfFile| {
        Vec::from_iter(file.load().parts.iter().map(|part| part.rigged.is_some()))
    };
    file.clip(3, "scale", "LINEAR", &[2.; 6]);
    assert_eq!(rigged(&file), [false]);
    file.clip(1, "translation", "LINEAR", &[1.; 6]);
    assert_eq!(rigged(&file), [false, true]);
}

#[test]
fn a_vertex_follows_its_four_heaviest_joints_and_says_if_it_has_more() {
    let (sandbox, mut file) = (Sandbox::new(), GltfFile::skinned());
    file.primitive()["attributes"]["JOINTS_1"] = file.accessor("VEC4", 5121, 3, &[1; 12]);
    file.attribute("WEIGHTS_0", "VEC4", &[0.2, 0.2, 0.1, 0.].repeat(3));
    file.attribute("WEIGHTS_1", "VEC4", &[0.5, 0., 0., 0.].repeat(3));
    file.clip(2, "translation", "LINEAR", &[4., 1., 0.].repeat(2));
    assert_near(at(&file.load(), 0.0, false)[0].position, [2., 0., 0.]);

    file.attribute("WEIGHTS_1", "VEC4", &[0.4, 0.1, 0., 0.].repeat(3));
    sandbox.write("a.glb", file.glb());
    assert!(sandbox.model("a.glb").is_some() && sandbox.warning().contains("four heaviest"));
}

#[test]
fn a_broken_clip_is_left_out_and_a_nameless_one_goes_by_its_number() {
    let (sandbox, mut file) = (Sandbox::new(), GltfFile::triangle());
    file.clip(0, "rotation", "LINEAR", &[1.; 7]);
    file.clip(0, "scale", "LINEAR", &[1.; 6]);
    file.json["animations"][1]["name"].take();
    sandbox.write("a.glb", file.glb());
    assert_eq!(Vec::from_iter(sandbox.model("a.glb").unwrap().animations()), [("1", 2.0)]);
    assert!(sandbox.warning().contains("without its animation \"rotation\": accessor 2 has 7"));
}
