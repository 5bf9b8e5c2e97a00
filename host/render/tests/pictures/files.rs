//! What a glTF file asks for, as pixels.

use glam::{Vec3, vec3};
use plugin_api::wire::{Exact, Finish, Pose, Resource};
use plugin_api::{Color, Shape};
use serde_json::{Value, json};

use crate::gltf_file::{GltfFile, data_uri};
use crate::studio::*;

const RED_TEXEL: [u8; 4] = [255, 0, 0, 255];
const GREEN_TEXEL: [u8; 4] = [0, 255, 0, 255];

/// A square of side 8, whose texture points run from 0 to `end`.
fn square(end: f32) -> GltfFile {
    let mut file = GltfFile::triangle();
    file.attribute("POSITION", "VEC3", &[-4., -4., 0., 4., -4., 0., -4., 4., 0., 4., 4., 0.]);
    file.attribute("TEXCOORD_0", "VEC2", &[0., end, end, end, 0., 0., end, 0.]);
    file.primitive()["mode"] = json!(5);
    file
}

fn texture(file: &mut GltfFile, width: usize, pixels: &[[u8; 4]], mut sampler: Value) -> Value {
    let texture = file.texture(json!({"uri": data_uri(&png(width, pixels))}));
    sampler["magFilter"] = json!(9728);
    let number = texture["index"].as_u64().unwrap() as usize;
    file.json["textures"][number]["sampler"] = file.push("samplers", sampler);
    texture
}

fn unlit(file: &mut GltfFile, mut material: Value) {
    material["extensions"] = json!({"KHR_materials_unlit": {}});
    file.material(material);
}

/// With no light, against blue.
fn showing(file: &GltfFile) -> Studio {
    let mut studio = Studio::dark_wall();
    studio.drawing.stage.sky = plugin_api::Sky::plain(Color::hex(0x000080));
    studio.drawing.looks[0].mesh = Some(studio.file("a.glb", file.glb()));
    (studio.drawing.looks[0].style.own_gloss, studio.objects[0].scale) = (true, [1.0; 3]);
    studio
}

/// A word for each quarter of the square's height, and a letter for each of its width. Each quality must agree.
#[track_caller]
fn assert_shows(file: &GltfFile, expected: &str) {
    let mut studio = showing(file);
    for quality in QUALITIES {
        let picture = studio.shoot(quality);
        let letter = |x: f32, y: f32| match &*picture.hue(vec3(x, y, 0.0)) {
            "r" => 'R',
            "g" => 'G',
            "rg" => 'Y',
            "rgb" => 'W',
            "b" => '.',
            _ => '?',
        };
        let rows =
            [3., 1., -1., -3.].map(|y| String::from_iter([-3., -1., 1., 3.].map(|x| letter(x, y))));
        assert_eq!(rows.join(" "), expected, "{quality:?}");
    }
}

#[test]
fn each_axis_wraps_as_its_sampler_says() {
    let (repeat, clamp, mirror) = (10497, 33071, 33648);
    for (across, down, expected) in [
        (repeat, clamp, "RGRG YWYW YWYW YWYW"),
        (mirror, repeat, "RGGR YWWY RGGR YWWY"),
        (clamp, mirror, "RGGG YWWW YWWW RGGG"),
    ] {
        let (mut file, pixels) =
            (square(2.0), [RED_TEXEL, GREEN_TEXEL, [255, 255, 0, 255], [255; 4]]);
        let texture = texture(&mut file, 2, &pixels, json!({"wrapS": across, "wrapT": down}));
        unlit(&mut file, json!({"pbrMetallicRoughness": {"baseColorTexture": texture}}));
        assert_shows(&file, expected);
    }
}

#[test]
fn a_mask_is_solid_from_its_cutoff_and_what_is_opaque_ignores_alpha() {
    for (mode, row) in [("MASK", "..GG"), ("OPAQUE", "GGGG")] {
        let mut file = square(1.0);
        let texture =
            texture(&mut file, 4, &[0, 153, 217, 255].map(|it| [0, 255, 0, it]), json!({}));
        let color = json!({"baseColorTexture": texture});
        unlit(
            &mut file,
            json!({"pbrMetallicRoughness": color, "alphaMode": mode, "alphaCutoff": 0.75}),
        );
        assert_shows(&file, &[row; 4].join(" "));
    }
}

#[test]
fn each_map_has_its_own_points_and_transform() {
    let shifted = json!({"extensions": {"KHR_texture_transform": {"offset": [0.25, 0]}}});
    for (mut glow, row) in [(json!({"texCoord": 1}), "GGRR"), (shifted, "RGGR")] {
        let mut file = square(1.0);
        file.attribute("TEXCOORD_1", "VEC2", &[1., 1., 0., 1., 1., 0., 0., 0.]);
        let color =
            json!({"baseColorTexture": texture(&mut file, 1, &[[0, 0, 0, 255]], json!({}))});
        glow["index"] = texture(&mut file, 2, &[RED_TEXEL, GREEN_TEXEL], json!({}))["index"].take();
        file.material(json!({"pbrMetallicRoughness": color, "emissiveTexture": glow, "emissiveFactor": [1, 1, 1]}));
        assert_shows(&file, &[row; 4].join(" "));
    }
}

#[test]
fn each_copy_of_an_instanced_mesh_is_drawn_even_a_mirrored_one() {
    let mut file = square(1.0);
    let places = file.floats("VEC3", &[-3., 3., 0., 1., 3., 0., 3., -2., 0.]);
    let sizes = file.floats("VEC3", &[0.2, 0.2, 1., -0.2, 0.2, 1., 0.2, 0.4, 1.]);
    let copies = json!({"attributes": {"TRANSLATION": places, "SCALE": sizes}});
    file.json["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": copies});
    unlit(&mut file, json!({}));
    assert_shows(&file, "W.W. .... ...W ...W");
}

#[test]
fn the_colours_of_vertices_are_blended_as_light() {
    let mut file = square(1.0);
    file.attribute("COLOR_0", "VEC3", &[0., 0., 0., 1., 1., 1.].repeat(2));
    unlit(&mut file, json!({}));
    let mut studio = showing(&file);
    QUALITIES.into_iter().for_each(|it| assert_close(studio.shoot(it).at(Vec3::ZERO), [188; 3], 3));
}

#[test]
fn a_files_lamp_shines_when_it_is_turned_on_and_fades_with_the_square_of_distance() {
    let mut file = square(1.0);
    file.material(json!({"pbrMetallicRoughness": {"metallicFactor": 0}}));
    let lamp =
        json!({"type": "point", "intensity": 2.0 * std::f32::consts::PI, "color": [0, 1, 0]});
    file.json["extensions"] = json!({"KHR_lights_punctual": {"lights": [lamp]}});
    let node =
        json!({"translation": [0, 0, 2], "extensions": {"KHR_lights_punctual": {"light": 0}}});
    file.json["nodes"][0]["children"] = json!([file.push("nodes", node)]);
    let mut studio = showing(&file);
    assert_eq!(studio.snap().at(Vec3::ZERO), [0; 3]);
    studio.drawing.looks[0].style.lights = Some(Exact(1.0));
    QUALITIES
        .into_iter()
        .for_each(|it| assert_close(studio.shoot(it).at(Vec3::ZERO), [0, 188, 0], 3));
}

/// A copy of the model at each of these places, so many seconds into a clip.
fn posing(file: &GltfFile, clip: &str, copies: &[(Vec3, f32)]) -> Studio {
    let mut studio = showing(file);
    let (look, clip) = (studio.drawing.looks[0], studio.resource(Resource::Name(clip.into())));
    studio.objects.clear();
    for (place, seconds) in copies {
        let pose = Some(Pose { clip, seconds: Exact(*seconds), looping: false });
        let added = studio.add(Shape::Cube, Finish::Lit, *place, 1.0, RED);
        *added.look = plugin_api::wire::Look { pose, ..look };
    }
    studio
}

#[test]
fn a_crowd_is_skinned_each_at_its_own_time_in_one_call_with_no_new_buffer() {
    let mut file = GltfFile::skinned();
    unlit(&mut file, json!({}));
    file.clip(2, "translation", "LINEAR", &[0., 1., 0., 0., 9., 0.]);
    let copies =
        [(vec3(-4.0, -4.0, 0.0), 0.0), (vec3(0.0, -4.0, 0.0), 1.0), (vec3(4.0, -4.0, 0.0), 2.0)];
    let mut studio = posing(&file, "translation", &copies);
    let picture = studio.snap();
    let heights = copies.map(|(foot, _)| {
        (0..9).filter(|up| picture.hue(foot + vec3(0.04, 0.1 + *up as f32, 0.0)) == "r").count()
    });
    assert_eq!((heights, studio.gpu.renderer.stats().draw_calls), ([1, 5, 9], 1));

    let (scene, target) = ([studio.scene()], studio.gpu.target(SIZE).unwrap());
    let made = [(); 4].map(|()| {
        studio.gpu.draw(&scene, &target, QUALITIES[2]).unwrap();
        studio.gpu.renderer.stats().new_buffers
    });
    assert!(made[0] > 0 && made[1..] == [0; 3], "{made:?}");
}

#[test]
fn a_morph_carries_a_mesh_and_its_shadow_into_view_from_far_outside() {
    let mut file = square(1.0);
    file.primitive()["targets"] =
        json!([{"POSITION": file.floats("VEC3", &[900., 0., 0.].repeat(4))}]);
    file.material(json!({"emissiveFactor": [1, 0, 0]}));
    file.clip(0, "weights", "LINEAR", &[0., 1.]);
    let mut studio = posing(&file, "weights", &[(vec3(-903.0, 0.0, 0.0), 2.0)]);
    studio.add(Shape::Quad, Finish::Lit, Vec3::NEG_Z * 3.0, 40.0, GREEN);
    (studio.drawing.stage.sun_direction, studio.drawing.stage.sun_color) =
        (vec3(1.0, 0.0, -1.0), GREEN);
    let picture = studio.shoot(QUALITIES[1]);
    let places = [Vec3::NEG_X * 3.0, vec3(3.0, 0.0, -3.0), vec3(6.0, 0.0, -3.0)];
    assert_eq!(places.map(|at| picture.hue(at)), ["r", "", "g"]);
}
