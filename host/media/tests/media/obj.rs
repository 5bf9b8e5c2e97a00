use std::sync::Arc;

use cabinet_media::{Model, Store};
use glam::{Vec2, Vec3};

use crate::sandbox::{QUAD, Sandbox, assert_near, assert_refused, facings};

#[track_caller]
fn load(text: impl AsRef<[u8]>) -> Arc<Model> {
    Sandbox::new().clean_model("model.obj", text)
}

#[test]
fn a_file_as_people_save_it_gives_the_same_model_as_a_clean_one() {
    let utf16 = format!("\u{feff}{QUAD}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{QUAD}"),
        QUAD.replace('\n', "\r\n"),
        QUAD.replace('\n', "\r"),
        QUAD.replace('\n', " # a note\n\n  "),
        QUAD.replace('\n', "#1\n"),
        QUAD.replace(' ', "\t "),
        QUAD.replace(" 3", " \\ \r\n3"),
        QUAD.to_uppercase(),
        format!("# from C:\\models\\\n{QUAD}l 1 2\np 1\ns off\nf 1 2\n"),
        QUAD.replace("1 2 3 4", "-4 -3 -2 -1"),
        QUAD.replace("1 2 3 4", "1/1/1 2/2/2 3// 4/"),
        QUAD.replace("1 2 3 4", "1//1 2//1 3//1 4//1\nvn -1.#IND -nan(ind) 0"),
        QUAD.replace("0\n", "0 1.0\n"),
    ];
    let latin1 = [b"o caf\xe9\n", QUAD.as_bytes()].concat();
    let clean = &load(QUAD).parts[0].mesh;
    assert_eq!((clean.triangles().len(), clean.bounds().max), (2, Vec3::new(2., 1., 0.)));
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
        let (mesh, text) = (&load(&bytes).parts[0].mesh, String::from_utf8_lossy(&bytes));
        assert_eq!(mesh.vertices(), clean.vertices(), "{text}");
        assert_eq!(mesh.triangles(), clean.triangles(), "{text}");
    }
}

#[test]
fn a_concave_face_keeps_its_area_and_its_side_from_any_first_corner() {
    let outline = [[0, 0], [3, 0], [3, 3], [2, 3], [2, 1], [1, 1], [1, 3], [0, 3]];
    let points = outline.map(|[z, y]| format!("v 5 {y} {z}\n")).concat();
    for (first, step) in (0..8).flat_map(|first| [(first, 1), (first, 7)]) {
        let corners: String =
            (0..8).map(|at| format!(" {}", (first + at * step) % 8 + 1)).collect();
        let model = load(format!("{points}f{corners}"));
        assert!((model.area() - 7.0).abs() < 1e-6, "{corners}");
        let side = if step == 1 { -1.0 } else { 1.0 };
        let solid = facings(&model).into_iter().filter(|facing| facing.is_finite());
        solid.for_each(|facing| assert_near(facing, [side, 0., 0.]));
    }
}

/// Two slopes that share no vertex or material, and meet at the given height.
fn normals_on_a_ridge(height: f32) -> Vec<Vec3> {
    let model = load(format!(
        "v -1 0 0\nv 0 {height} 1\nv 0 {height} 0\nf 1 2 3\n\
         usemtl other\nv 1 0 0\nv -0 {height} 0\nv 0 {height} 1\nf 4 5 6"
    ));
    let vertices = model.parts.iter().flat_map(|part| part.mesh.vertices());
    vertices.filter(|vertex| vertex.position.y > 0.0).map(|vertex| vertex.normal).collect()
}

#[test]
fn missing_normals_are_smooth_across_separate_vertices_and_materials() {
    let normals = normals_on_a_ridge(0.5);
    assert_eq!(normals.len(), 4);
    normals.into_iter().for_each(|normal| assert_near(normal, [0., 1., 0.]));
}

#[test]
fn missing_normals_leave_a_right_angle_sharp() {
    let model = load(format!("{QUAD}v 0 1 -1\nf 4 3 5"));
    let mesh = &model.parts[0].mesh;
    for (corners, facing) in mesh.triangles().iter().zip(facings(&model)) {
        corners
            .iter()
            .for_each(|it| assert_near(mesh.vertices()[*it as usize].normal, facing.into()));
    }
    assert_eq!(mesh.vertices().len(), 7);
}

#[test]
fn a_face_that_is_wound_against_its_normals_is_turned_round() {
    let model = load(QUAD.replace("f 1 2 3 4", "vn 0 0 -2\nf 1//1 2//1 3//1"));
    assert_eq!(facings(&model), [Vec3::NEG_Z]);
    assert_eq!(model.parts[0].mesh.vertices()[0].normal, Vec3::NEG_Z);
}

#[test]
fn texture_coordinates_start_at_the_top() {
    let model = load(QUAD.replace("f 1 2 3 4", "vt 0.25 1\nvt 0.5\nf 1/1 2/2 3/2"));
    let uvs: Vec<_> = model.parts[0].mesh.vertices().iter().map(|vertex| vertex.uv).collect();
    assert_eq!(uvs[..2], [Vec2::new(0.25, 0.0), Vec2::new(0.5, 1.0)]);
}

#[test]
fn vertex_colours_count_to_one_or_to_255() {
    for color in ["1 0.2 0", "255 51 0"] {
        let part = &load(QUAD.replace("0\n", &format!("0 {color}\n"))).parts[0];
        assert_eq!(part.mesh.vertices()[0].color, [1.0, 0.2, 0.0, 1.0]);
        assert_eq!(part.surface.color, [1.0; 4]);
    }
}

#[test]
fn a_broken_file_is_refused_with_its_line_and_its_value() {
    let huge_face = format!("f{}", " 1".repeat(9000));
    for (line, words) in [
        ("f 1 2 90", "line 6 uses vertex 90, but the file has 4"),
        ("f 1 \\\n2 -5", "line 6 uses vertex -5, but the file has 4"),
        ("f 0 1 2", "line 6 uses vertex 0, but vertices count from 1"),
        ("f 1 2 99999999999", "line 6 uses vertex 99999999999"),
        ("vt 0 0\nf 1/1 2/2 3/1", "line 7 uses texture coordinate 2, but the file has 1"),
        ("f 1 2 x", "line 6 has \"x\", which is not a face's corner"),
        ("v 1,5 0 0", "line 6 has \"1,5\", which is not a number; write decimals with a point"),
        ("v 1 2", "line 6 has 2 of the 3 numbers"),
        ("v nan 0 0", "line 6 has a vertex at \"nan 0 0\""),
        (&huge_face, "8193 corners in one face, but the limit is 8192"),
    ] {
        assert_refused(Store::model, "ship.obj", format!("{QUAD}{line}"), words);
    }
    assert_refused(Store::model, "ship.obj", "v 0 0 0", "it has no faces");
    assert_refused(Store::model, "ship.obj", "", "the file is empty");
    assert_refused(Store::model, "ship.fbx", "Kaydara", "not an OBJ, glTF or GLB");
}
