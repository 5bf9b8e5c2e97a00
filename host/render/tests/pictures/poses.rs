use glam::{Vec3, vec3};
use plugin_api::wire::{Change, Exact, Finish, Stance};
use plugin_api::{Color, Shape};
use serde_json::json;

use crate::gltf_file::GltfFile;
use crate::studio::{QUALITIES, Studio};

fn pose(studio: &mut Studio, file: &GltfFile, place: Vec3, finish: Finish, stance: Stance) {
    let mesh = studio.file("model.glb", file.glb());
    let look = studio.add(Shape::Cube, finish, place, 3.0, Color::WHITE).look;
    (look.mesh, look.stance) = (Some(mesh), Some(0));
    studio.drawing.stances.push(stance);
}

#[test]
fn a_node_is_hidden_or_tinted_and_its_neighbours_are_not() {
    let mut file = GltfFile::triangle();
    file.json["scenes"] = json!([{"nodes": [0, 1, 2]}]);
    file.json["nodes"] = json!(
        [("a", -2), ("b", 0), ("c", 2)]
            .map(|(name, x)| json!({"name": name, "mesh": 0, "translation": [x, 0, 0]}))
    );
    let changes = vec![
        ("a".into(), Change::Show(false)),
        ("b".into(), Change::Tint([1.0, 0.0, 0.0, 1.0].map(Exact))),
    ];
    let mut studio = Studio::new();
    pose(&mut studio, &file, Vec3::ZERO, Finish::Unlit, Stance { changes, ..Stance::default() });
    for quality in QUALITIES {
        let picture = studio.shoot(quality);
        assert_eq!([-5.0, 1.0, 7.0].map(|x| picture.hue(vec3(x, 1.0, 0.0))), ["", "r", "rgb"]);
    }
}

#[test]
fn a_model_that_a_clip_carries_into_view_is_drawn_with_its_shadow() {
    let mut file = GltfFile::triangle();
    file.clip(0, "translation", "LINEAR", &[0., 0., 0., 300., 0., 0.]);
    let mut studio = Studio::dark_wall();
    let stage = &mut studio.drawing.stage;
    (stage.sun_color, stage.sun_direction, stage.shadows) =
        (Color::WHITE, vec3(-1.5, 0.0, -1.0), Some(true));
    pose(
        &mut studio,
        &file,
        vec3(-900.0, 0.0, 3.0),
        Finish::Lit,
        Stance::of_clip("translation", 2.0, false),
    );
    studio.objects[1].color = [1.0, 0.0, 0.0, 1.0];
    for quality in QUALITIES {
        let picture = studio.shoot(quality);
        let places = [vec3(1.0, 1.0, 3.0), vec3(-3.7, 0.8, 0.0), vec3(-3.7, -2.0, 0.0)];
        assert_eq!(places.map(|it| picture.hue(it)), ["r", "", "rgb"], "{quality:?}");
    }
}
