use cabinet_media::{Alpha, Slot, Store, Wrap};
use glam::Vec3;
use serde_json::{Value, json};

use crate::gltf_file::{GltfFile, data_uri};
use crate::sandbox::{BLUE, RED, Sandbox, assert_near, assert_refused, facings, png};

#[test]
fn buffers_and_images_may_be_inside_embedded_or_beside() {
    let sandbox = Sandbox::new();
    sandbox.write("ships/Red Paint.png", png(1, RED));
    let mut file = GltfFile::triangle();
    let view = file.view(&png(1, RED));
    sandbox.write("ships/hull 100%.bin", &file.buffer);
    let uris = [data_uri(&png(1, RED)), "red%20paint.png".into(), "Red Paint.png".into()];
    let images =
        uris.map(|uri| json!({"uri": uri})).into_iter().chain([json!({"bufferView": view})]);
    for (number, image) in images.enumerate() {
        let texture = file.texture(image);
        file.material(json!({"pbrMetallicRoughness": {"baseColorTexture": texture}}));
        let beside = format!("\u{feff}{}", file.text_with_buffer_at(Some("hull%20100%25.bin")));
        for (form, bytes) in [file.glb(), file.text().into(), beside.into()].iter().enumerate() {
            let model = sandbox.clean_model(&format!("ships/{number}-{form}.gltf"), bytes);
            assert_eq!((model.area(), model.textures()[0].pixels()), (0.5, &[RED][..]));
        }
    }
}

#[test]
fn nodes_are_baked_in_and_merged_and_other_scenes_are_left_out() {
    let mut file = GltfFile::triangle();
    let lifted = glam::Mat4::from_translation(Vec3::Y).to_cols_array();
    file.json["nodes"] = json!([
        {"mesh": 0, "matrix": lifted},
        {"mesh": 0, "children": [0], "scale": [2, 2, 2], "rotation": [0, 1, 0, 1]},
        {"mesh": 0, "translation": [100, 0, 0]},
    ]);
    file.json["scenes"] = json!([{}, {"nodes": [1]}]);
    file.json["scene"] = json!(1);
    let model = file.load();
    assert_eq!((model.parts.len(), model.triangles().count()), (1, 2));
    assert_near(model.bounds().min, [0., 0., -2.]);
    assert_near(model.bounds().max, [0., 4., 0.]);
    assert_near(model.parts[0].mesh.vertices()[0].normal, [1., 0., 0.]);
}

#[test]
fn a_mirrored_and_stretched_node_keeps_its_front_and_true_normals() {
    let mut file = GltfFile::triangle();
    file.attribute("NORMAL", "VEC3", &[1., 0., 1.].repeat(3));
    file.json["nodes"][0]["scale"] = json!([-4, 1, 3]);
    let model = file.load();
    assert_eq!(facings(&model), [Vec3::Z]);
    assert_near(model.parts[0].mesh.vertices()[0].normal, [-0.6, 0., 0.8]);
}

#[test]
fn strips_and_fans_face_one_way() {
    for (mode, indices) in [(4, &[0, 1, 2, 2, 1, 3][..]), (5, &[0, 1, 2, 3]), (6, &[0, 1, 3, 2])] {
        let mut file = GltfFile::triangle();
        file.attribute("POSITION", "VEC3", &[0., 0., 0., 1., 0., 0., 0., 1., 0., 1., 1., 0.]);
        file.primitive()["indices"] = file.accessor("SCALAR", 5121, indices.len(), indices);
        file.primitive()["mode"] = json!(mode);
        assert_eq!(facings(&file.load()), [Vec3::Z; 2]);
    }
}

#[test]
fn sparse_interleaved_and_quantised_accessors_are_read() {
    let mut file = GltfFile::triangle();
    let positions = file.accessor("VEC3", 5120, 3, &[0, 0, 0, 9, 128, 0, 0, 9, 0, 0, 0, 9]);
    file.primitive()["attributes"]["POSITION"] = positions;
    file.json["bufferViews"][1]["byteStride"] = json!(4);
    file.json["accessors"][1]["normalized"] = json!(true);
    let indices = json!({"bufferView": file.view(&[2]), "componentType": 5121});
    let values = json!({"bufferView": file.view(&[0, 127, 0])});
    file.json["accessors"][1]["sparse"] = json!({"count": 1, "indices": indices, "values": values});
    file.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    assert_eq!(Vec::from_iter(file.load().triangles()), [[Vec3::ZERO, Vec3::NEG_X, Vec3::Y]]);
}

#[test]
fn linear_colours_become_srgb_and_material_settings_carry_over() {
    let mut file = GltfFile::triangle();
    file.attribute("COLOR_0", "VEC3", &[0.214, 1., 0.].repeat(3));
    file.material(json!({
        "pbrMetallicRoughness": {"baseColorFactor": [0.214, 0, 1, 0.5], "roughnessFactor": 0.25},
        "alphaMode": "BLEND",
        "doubleSided": true,
        "emissiveFactor": [1, 0.5, 0],
        "extensions": {
            "KHR_materials_unlit": {},
            "KHR_materials_emissive_strength": {"emissiveStrength": 4},
        },
    }));
    let cabinet_media::Part { mesh, surface, .. } = &file.load().parts[0];
    assert_near(Vec3::from_slice(&mesh.vertices()[0].color), [0.5, 1., 0.]);
    assert_near(Vec3::from_slice(&surface.color), [0.5, 0., 1.]);
    assert_near(surface.material.emission, [4., 2., 0.]);
    assert_eq!((surface.color[3], surface.alpha, surface.gloss), (0.5, Alpha::Blend, 0.75));
    assert!(surface.unlit && surface.two_sided);
}

#[test]
fn opacity_follows_the_alpha_mode() {
    let half = json!({"baseColorFactor": [1, 1, 1, 0.5]});
    for (material, expected) in [
        (json!({"pbrMetallicRoughness": half}), (Alpha::Opaque, 1.0)),
        (json!({"pbrMetallicRoughness": half, "alphaMode": "BLEND"}), (Alpha::Blend, 0.5)),
        (json!({"alphaMode": "MASK", "alphaCutoff": 0.8}), (Alpha::Cutout, 1.0)),
        (json!({"alphaMode": "MASK", "alphaCutoff": 0}), (Alpha::Opaque, 1.0)),
    ] {
        let mut file = GltfFile::triangle();
        file.material(material);
        let surface = &file.load().parts[0].surface;
        assert_eq!((surface.alpha, surface.color[3]), expected);
    }
}

#[test]
fn a_spec_gloss_texture_has_its_transform_set_and_sampler() {
    let mut file = GltfFile::triangle();
    file.attribute("TEXCOORD_1", "VEC2", &[1., 0.].repeat(3));
    let mut texture = file.texture(json!({"uri": data_uri(&png(1, BLUE))}));
    let quarter = std::f32::consts::FRAC_PI_2;
    let transform = json!({"offset": [5, 5], "rotation": quarter, "scale": [2, 3], "texCoord": 1});
    texture["extensions"] = json!({"KHR_texture_transform": transform});
    let sampler = json!({"magFilter": 9728, "wrapS": 33071, "wrapT": 33071});
    file.json["textures"][0]["sampler"] = file.push("samplers", sampler);
    let diffuse = json!({"diffuseTexture": texture});
    file.material(json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": diffuse}}));
    let part = &file.load().parts[0];
    assert_near(part.mesh.vertices()[0].uv.extend(0.0), [5., 3., 0.]);
    let map = part.surface.material[Slot::Color].as_ref().unwrap();
    assert_eq!((map.wrap, map.pixelated), ([Wrap::Clamp; 2], true));
}

#[test]
fn a_normal_map_gets_tangents_that_follow_its_points_and_a_files_own_are_kept() {
    let mut file = GltfFile::triangle();
    let texture = file.texture(json!({"uri": data_uri(&png(1, BLUE))}));
    file.material(json!({"normalTexture": texture}));
    file.attribute("NORMAL", "VEC3", &[0., 0., 1.].repeat(3));
    let mut tangent = |name: &str, kind: &str, numbers: &[f32]| {
        file.attribute(name, kind, numbers);
        let detail = file.load().parts[0].mesh.details()[0];
        (detail.tangent.round(), detail.handedness)
    };
    assert_eq!(tangent("TEXCOORD_0", "VEC2", &[0., 1., 1., 1., 0., 0.]), (Vec3::X, 1.0));
    assert_eq!(tangent("TEXCOORD_0", "VEC2", &[1., 1., 0., 1., 1., 0.]), (Vec3::NEG_X, -1.0));
    assert_eq!(tangent("TANGENT", "VEC4", &[0., 1., 0., -1.].repeat(3)), (Vec3::Y, -1.0));
}

#[test]
fn each_copy_of_an_instanced_mesh_is_placed_within_its_node() {
    let mut file = GltfFile::triangle();
    let places = file.floats("VEC3", &[0., 0., 0., 5., 0., 0.]);
    let sizes = file.floats("VEC3", &[1., 1., 1., 1., 3., 1.]);
    let copies = json!({"attributes": {"TRANSLATION": places, "SCALE": sizes}});
    file.json["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": copies});
    file.json["nodes"][0]["scale"] = json!([2, 2, 2]);
    let model = file.load();
    assert_near(model.bounds().max, [12., 6., 0.]);
    assert_near(model.triangles().next().unwrap()[2], [0., 2., 0.]);
    assert_eq!((model.triangles().count(), model.parts[0].mesh.triangles().len()), (2, 1));
}

#[test]
fn a_files_lights_are_placed_by_their_nodes() {
    let mut file = GltfFile::triangle();
    let spot = json!({"type": "spot", "color": [1, 0.5, 0], "intensity": std::f32::consts::TAU, "range": 7});
    file.json["extensions"] = json!({"KHR_lights_punctual": {"lights": [spot]}});
    file.json["nodes"][0] = json!({
        "mesh": 0, "translation": [1, 2, 3], "rotation": [-1, 0, 0, 1],
        "extensions": {"KHR_lights_punctual": {"light": 0}},
    });
    let [light] = file.load().lights[..] else { panic!() };
    assert_near(light.position.unwrap(), [1., 2., 3.]);
    assert_near(light.direction, [0., -1., 0.]);
    assert_near(light.color, [2., 1., 0.]);
    assert_eq!((light.reach, light.cone), (7.0, Some([0.0, std::f32::consts::FRAC_PI_4])));
}

#[test]
fn meshopt_data_is_unpacked_and_damage_to_it_is_named() {
    let corners: [f32; 9] = [0., 0., 0., 4., 0., 0., 0., 2., 0.];
    let mut packed = vec![0; optimesh::vertexcodec::encode_vertex_buffer_bound(3, 12)];
    let length = optimesh::vertexcodec::encode_vertex_buffer(
        &mut packed,
        bytemuck::cast_slice(&corners),
        3,
        12,
    );
    let mut file = GltfFile::triangle();
    file.view(&packed[..length]);
    file.json["extensionsRequired"] = json!(["EXT_meshopt_compression"]);
    file.json["bufferViews"][0]["extensions"] = json!({"EXT_meshopt_compression": {
        "buffer": 0, "byteOffset": 36, "byteLength": length, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES",
    }});
    assert_eq!(file.load().area(), 4.0);
    file.buffer[36] = 0;
    assert_refused(Store::model, "a.glb", file.glb(), "its meshopt data is damaged");
}

#[test]
fn what_is_not_read_is_named_and_the_rest_is_drawn() {
    for (key, name) in
        [("extensionsUsed", "KHR_animation_pointer"), ("extensionsRequired", "KHR_materials_sheen")]
    {
        let (sandbox, mut file) = (Sandbox::new(), GltfFile::triangle());
        (file.json[key], file.json["extensionsUsed"]) = (json!([name]), json!([name]));
        sandbox.write("a.glb", file.glb());
        assert_eq!(sandbox.model("a.glb").unwrap().area(), 0.5);
        assert!(sandbox.warning().contains(&format!("is drawn without the extension {name}")));
    }
}

#[test]
fn a_texture_outside_the_folder_is_left_out_and_a_buffer_there_is_refused() {
    let (sandbox, mut file) = (Sandbox::new(), GltfFile::triangle());
    let outside = sandbox.write("../glow.png", png(1, RED)).canonicalize().unwrap();
    let texture = file.texture(json!({"uri": outside}));
    file.material(json!({"emissiveTexture": texture, "emissiveFactor": [1, 1, 1]}));
    sandbox.write("a.glb", file.glb());
    let model = sandbox.model("a.glb").unwrap();
    assert_eq!((model.textures().len(), model.parts[0].surface.material.emission), (0, Vec3::ZERO));
    assert!(sandbox.warning().contains("is drawn without its texture"));

    sandbox.write("../hull.bin", &file.buffer);
    sandbox.write("b.gltf", file.text_with_buffer_at(Some("%2e%2e/hull.bin")));
    assert!(sandbox.model("b.gltf").is_none());
    assert!(sandbox.warning().contains("in \"../hull.bin\", the path leads out"));
}

#[test]
fn a_broken_file_is_refused_with_its_cause() {
    let draco = "KHR_draco_mesh_compression";
    let changes: [(&str, &str, Value, &str); 13] = [
        ("", "extensionsRequired", json!(["KHR_texture_basisu"]), "KTX2 textures into PNG"),
        ("", "extensionsRequired", json!([draco]), "export it again with Compression off"),
        ("/asset", "version", json!("1.0"), "it is glTF 1.0; export it as glTF 2.0"),
        ("/nodes/0", "mesh", json!(7), "it uses mesh 7, which it does not have"),
        ("/nodes/2", "children", json!([1]), "the parents of node 1 go round in a circle"),
        ("/nodes/0", "children", json!([2]), "node 2 has more than one parent"),
        ("/skins/0", "joints", json!([1]), "mesh 0 uses joint 1, but its skin has 1"),
        ("/accessors/0", "count", json!(u64::MAX), "vertices, but the limit is 8000000"),
        ("/accessors/3", "count", json!(1u64 << 40), "numbers in its meshes and animations, but"),
        ("/accessors/0", "count", json!(6), "accessor 0 needs 72 bytes, but its view has 36"),
        ("/accessors/0", "type", json!("VEC2"), "accessor 0 has 2 numbers an item, but needs 3"),
        ("/accessors/2", "count", json!(2), "accessor 2 has 2 items, but its mesh has 3 vertices"),
        ("/bufferViews/0", "byteLength", json!(9999), "it needs 9999 bytes of buffer 0"),
    ];
    for (object, key, value, words) in changes {
        let mut file = GltfFile::skinned();
        file.json.pointer_mut(object).unwrap()[key] = value;
        assert_refused(Store::model, "ship.glb", file.glb(), words);
    }
    let mut file = GltfFile::triangle();
    assert_refused(Store::model, "ship.glb", &file.glb()[..50], "but it has 50");
    assert_refused(Store::model, "ship.fbx", "Kaydara FBX", "File > Export > glTF 2.0");
    assert_refused(Store::model, "ship.gltf", "{\n\"asset\": ?", "line 2");
    file.primitive()["indices"] = file.accessor("SCALAR", 5121, 3, &[0, 1, 3]);
    assert_refused(Store::model, "ship.glb", file.glb(), "a mesh uses vertex 3, but has 3");
}

#[test]
fn a_small_file_that_repeats_a_mesh_past_the_limit_is_refused() {
    let mut file = GltfFile::triangle();
    file.primitive()["indices"] = file.accessor("SCALAR", 5121, 6000, &[0, 1, 2].repeat(2000));
    file.json["nodes"] = vec![json!({"mesh": 0}); 3000].into();
    file.json["scenes"] = json!([]);
    assert_refused(Store::model, "crowd.glb", file.glb(), "triangles, but the limit is 4000000");
}
