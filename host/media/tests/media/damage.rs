//! Seeded damage to good files. Each must load soundly or be refused, and never panic.

use cabinet_media::{Part, Store};
use fastrand::Rng;
use image::ImageFormat;
use plugin_api::wire::Stance;
use serde_json::{Value, json};

use crate::gltf_file::GltfFile;
use crate::sandbox::{RED, Sandbox, font, picture, png, wav};
use crate::sounds_and_fonts::width_in_egui;

const OBJ: &str = "mtllib a.mtl\nv 2 1 0 1 0 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\n\
    vt 0 1\nvn 0 0 1\nusemtl a\nf 1/1/1 2/1/1 3//1 \\\n4 5 -1 # top\nusemtl é\nf 1 2 3 4\n";
const MTL: &str = "newmtl a\nKd 1 0 1\nd 0.5\nKe 9 1 0\nNs 10\nmap_Kd -s 1 2 -clamp on a.png\n\
    newmtl é\nmap_d a.png\nmap_Ke C:\\é\\a.png\n";

/// `CABINET_TEST_DAMAGE=100` makes a run a hundred times as long.
fn seeds(rounds: u64) -> impl Iterator<Item = (u64, Rng)> {
    let times = std::env::var("CABINET_TEST_DAMAGE").map_or(1, |times| times.parse().unwrap());
    (0..rounds * times).map(|seed| (seed, Rng::with_seed(seed)))
}

fn damage(bytes: &mut Vec<u8>, random: &mut Rng) {
    const WORDS: [&[u8]; 9] =
        [b"\xff\xff\xff\xff", b"\0\0\0\0", b"nan", b"3e38", b"-", b"\\\n", b"/", b" #", b" 1 2"];
    for _ in 0..random.usize(1..4) {
        // Most of what a decoder trusts is in the header.
        let reach = if random.bool() { bytes.len() } else { bytes.len().min(200) };
        let (at, word) = (random.usize(..=reach), WORDS[random.usize(..WORDS.len())]);
        let (length, new) = match random.u8(..16) {
            0 => (bytes.len(), Vec::new()),
            1..3 => (random.usize(..8), Vec::new()),
            3..5 => (0, word.to_vec()),
            5..9 => (word.len(), word.to_vec()),
            _ => (1, vec![random.u8(..)]),
        };
        bytes.splice(at..(at + length).min(bytes.len()), new);
    }
}

fn assert_drawable(parts: &[Part]) {
    for Part { mesh, surface, .. } in parts {
        assert!(surface.color.iter().chain(&[surface.gloss]).all(|number| number.is_finite()));
        assert!(surface.material.emission.is_finite());
        for index in mesh.triangles().as_flattened() {
            let vertex = mesh.vertices()[*index as usize];
            let numbers: [f32; 12] = bytemuck::cast(vertex);
            assert!(numbers.iter().all(|number| number.is_finite()), "{vertex:?}");
        }
    }
}

/// Loads by the name's ending, uses the result, and tells whether there was one.
fn survives(sandbox: &Sandbox, name: &str, seed: u64) -> bool {
    let store = Store::new(sandbox.folder().into());
    let loaded = match name.rsplit('.').next().unwrap() {
        "obj" | "glb" => store.model(name).map(|model| {
            assert_drawable(&model.parts);
            for (clip, seconds) in model.animations() {
                let rows =
                    model.pose(name, &Stance::of_clip(clip, seconds / 3.0, true), &store).rows;
                for rigged in model.parts.iter().flat_map(|part| &part.rigged) {
                    rigged.bounds(&rows);
                }
            }
        }),
        "wav" | "ogg" => store.sound(name).map(|sound| {
            assert!(sound.frames.as_flattened().iter().all(|sample| sample.abs() <= 1.0));
        }),
        "ttf" => store.font(name).map(|font| assert!(width_in_egui(&font).is_finite())),
        _ => store.image(name).map(drop),
    };
    let warnings = store.take_warnings();
    assert!(loaded.is_some() || warnings.len() == 1, "{name}, seed {seed}: {warnings:?}");
    // The store catches a panic, but none should get that far.
    assert!(!warnings.concat().contains("stopped its decoder"), "{name}, seed {seed}");
    loaded.is_some()
}

/// Damages `file` again and again, and loads `name`.
pub fn assert_survives_damage(sandbox: &Sandbox, name: &str, file: &str, good: &[u8], rounds: u64) {
    sandbox.write(file, good);
    assert!(survives(sandbox, name, 0), "{name} should load before it is damaged");
    for (seed, mut random) in seeds(rounds) {
        let mut bytes = good.to_vec();
        damage(&mut bytes, &mut random);
        sandbox.write(file, bytes);
        survives(sandbox, name, seed);
    }
    sandbox.write(file, good);
}

fn rich_gltf() -> GltfFile {
    let mut file = GltfFile::skinned();
    file.attribute("TEXCOORD_0", "VEC2", &[0.5; 6]);
    file.attribute("COLOR_0", "VEC4", &[0.5; 12]);
    file.primitive()["indices"] = file.accessor("SCALAR", 5121, 4, &[0, 1, 2, 0]);
    file.primitive()["mode"] = json!(5);
    let indices = json!({"bufferView": file.view(&[1]), "componentType": 5121, "byteOffset": 0});
    let sparse = json!({"count": 1, "indices": indices, "values": {"bufferView": 0}});
    let target = json!({"type": "VEC3", "componentType": 5126, "count": 3, "sparse": sparse});
    let target = file.push("accessors", target);
    file.primitive()["targets"] = json!([{"POSITION": target, "NORMAL": 0}]);
    file.json["bufferViews"][0]["byteStride"] = json!(12);
    file.push("nodes", json!({"mesh": 0, "matrix": glam::Mat4::IDENTITY.to_cols_array()}));
    file.json["nodes"][2]["children"] = json!([3]);
    let view = file.view(&png(2, RED));
    let texture = file.texture(json!({"bufferView": view}));
    let extensions = json!({"KHR_materials_emissive_strength": {"emissiveStrength": 2}});
    file.material(json!({"emissiveTexture": texture, "alphaMode": "MASK", "alphaCutoff": 0.3, "extensions": extensions}));
    file.clip(2, "rotation", "LINEAR", &[0.5; 8]);
    file.clip(3, "scale", "CUBICSPLINE", &[2.0; 18]);
    file.clip(0, "weights", "STEP", &[1.0; 2]);
    file
}

#[test]
fn damaged_models_never_panic() {
    let sandbox = Sandbox::new();
    sandbox.write("a.png", png(2, RED));
    assert_survives_damage(&sandbox, "a.obj", "a.obj", OBJ.as_bytes(), 500);
    assert_survives_damage(&sandbox, "a.obj", "a.mtl", MTL.as_bytes(), 300);
    assert_survives_damage(&sandbox, "a.glb", "a.glb", &rich_gltf().glb(), 200);
}

#[test]
fn damaged_images_never_panic() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Bmp, ImageFormat::Tga] {
        let name = format!("a.{}", format.extensions_str()[0]);
        let good = picture(format, [9, 7], |x, y| [30 * x as u8, 30 * y as u8, 0, 200]);
        assert_survives_damage(&Sandbox::new(), &name, &name, &good, 200);
    }
}

#[test]
fn damaged_sounds_never_panic() {
    assert_survives_damage(&Sandbox::new(), "a.wav", "a.wav", &wav(8000, 2, &[999; 40]), 500);
}

#[test]
fn damaged_fonts_never_panic_here_or_in_egui() {
    assert_survives_damage(&Sandbox::new(), "a.ttf", "a.ttf", &font(), 40);
}

fn leaves(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(leaves).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}

#[test]
fn gltf_with_wrong_values_in_good_json_never_panics() {
    let numbers =
        json!([0, 1, 2, 3, 4, 7, 5120, 5123, 5125, 5126, u32::MAX, u64::MAX, -1, 1e39, null]);
    let words = json!(["SCALAR", "VEC3", "VEC4", "MAT4", "weights", "CUBICSPLINE", "", null]);
    let (sandbox, good, mut loads) = (Sandbox::new(), rich_gltf(), [0; 2]);
    for (seed, mut random) in seeds(1000) {
        let mut file = good.clone();
        for _ in 0..random.usize(1..3) {
            let leaf = random.choice(leaves(&mut file.json)).unwrap();
            let others = if leaf.is_string() { &words } else { &numbers };
            *leaf = random.choice(others.as_array().unwrap()).unwrap().clone();
            let at = random.usize(..file.buffer.len() / 4) * 4;
            let number = random.choice([f32::NAN, f32::MAX, f32::MIN, 1e-40, 0.0]).unwrap();
            file.buffer[at..][..4].copy_from_slice(&number.to_le_bytes());
        }
        sandbox.write("a.glb", file.glb());
        loads[usize::from(survives(&sandbox, "a.glb", seed))] += 1;
    }
    assert!(loads.iter().all(|count| *count > 100), "too few were refused or loaded: {loads:?}");
}
