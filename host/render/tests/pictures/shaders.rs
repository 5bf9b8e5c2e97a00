use cabinet_render::Graphics;
use glam::{Vec3, vec3};
use plugin_api::wire::{Exact, Finish, Resource, Shading};
use plugin_api::{Color, Shape};

use crate::studio::*;

const GREEN_SURFACE: &str = "void surface(inout Surface s) { s.color = vec3(0.0, 1.0, 0.0); }";

fn shading(file: &str) -> Shading {
    Shading { file: file.into(), ..Shading::default() }
}

fn shaded(studio: &mut Studio, shading: Shading, finish: Finish, position: Vec3) {
    let key = studio.resource(Resource::Shading(shading));
    studio.add(Shape::Cube, finish, position, 2.0, Color::WHITE).look.shading = Some(key);
}

#[test]
fn a_surface_shader_moves_and_colours_and_still_gets_light_shadow_and_fog() {
    let mut studio = Studio::new();
    studio.write(
        "own.glsl",
        format!("void vertex(inout Vertex v) {{ v.position.y += time; }}\n{GREEN_SURFACE}"),
    );
    shaded(&mut studio, shading("own.glsl"), Finish::Lit, Vec3::Z * 2.0);
    studio.add(Shape::Quad, Finish::Lit, Vec3::NEG_Z, 30.0, Color::WHITE);
    studio.drawing.time = 1.0;
    let stage = &mut studio.drawing.stage;
    (stage.sun_direction, stage.ambient, stage.shadows) =
        (vec3(1.5, 0.0, -1.0), Color::BLACK, Some(true));
    let (moved, picture) = (vec3(0.0, 2.0, 3.0), studio.snap());
    assert_eq!(
        [moved, Vec3::ZERO, vec3(4.5, 2.0, -1.0), vec3(4.5, 0.0, -1.0)].map(|at| picture.hue(at)),
        ["g", "rgb", "", "rgb"]
    );

    (studio.drawing.stage.fog_color, studio.drawing.stage.fog_distance) = (Some(BLUE), 5.0);
    assert_eq!(studio.snap().hue(moved), "b");
}

#[test]
fn each_object_has_its_own_parameters_and_the_defaults_come_back() {
    let mut studio = Studio::new();
    // ES has no initialisers, and starts a uniform at zero.
    let source = match graphics() {
        Graphics::Gles => {
            "uniform vec3 tint;\nvoid surface(inout Surface s) { s.color = vec3(tint.rg, 1.0 - tint.r); }"
        }
        _ => {
            "uniform vec3 tint = vec3(0.0, 0.0, 1.0);\nvoid surface(inout Surface s) { s.color = tint; }"
        }
    };
    studio.write("own.glsl", source);
    let params = vec![("tint".into(), [1.0, 0.0, 0.0, 0.0].map(Exact))];
    shaded(&mut studio, Shading { params, ..shading("own.glsl") }, Finish::Unlit, Vec3::X * 2.0);
    shaded(&mut studio, shading("own.glsl"), Finish::Unlit, Vec3::X * -3.0);
    let picture = studio.snap();
    assert_eq!([2.0, -3.0].map(|x| picture.hue(Vec3::X * x)), ["r", "b"]);
}

#[test]
fn a_whole_program_gets_the_matrices_and_its_samplers_and_shows_in_mirrors() {
    let mut studio = Studio::new();
    studio.write("own.vert", "#version 330 core\nout vec2 uv;\nvoid main() { uv = vertex_uv;\n gl_Position = projection * world_to_eye * object_to_world * vec4(vertex_position, 1.0); }");
    studio.write("own.frag", "in vec2 uv; uniform sampler2D sheet; const int FOG = 1;\nvoid main() { result = texture(sheet, uv); }");
    let samplers = vec![("sheet".into(), studio.quarters())];
    let whole = Shading { vertex_file: Some("own.vert".into()), samplers, ..shading("own.frag") };
    shaded(&mut studio, whole, Finish::Lit, vec3(3.0, 0.0, 3.0));
    studio.add(Shape::Quad, Finish::Mirror, Vec3::ZERO, 12.0, Color::WHITE);
    let picture = studio.snap();
    assert_eq!(
        [vec3(2.5, 0.5, 4.0), vec3(3.5, -0.5, 4.0), vec3(2.5, 0.5, -2.0)].map(|at| picture.hue(at)),
        ["r", "rgb", "g"]
    );
}

#[test]
fn effects_run_in_order_and_can_read_depth() {
    let mut studio = Studio::new();
    studio.cube(Vec3::X * 4.0, 2.0, RED);
    studio.write(
        "flip.glsl",
        "vec3 effect(vec2 uv) { return scene_color(vec2(1.0 - uv.x, uv.y)).grb; }",
    );
    studio.write("near.glsl", "vec3 effect(vec2 uv) { return scene_color(uv) + vec3(0.0, 0.0, abs(scene_depth(uv) - 9.0) < 0.05); }");
    studio.drawing.effects = vec![shading("near.glsl"), shading("flip.glsl")];
    for quality in QUALITIES {
        let picture = studio.shoot(quality);
        assert_eq!([-4.0, 4.0].map(|x| picture.hue(vec3(x, 0.0, 1.0))), ["gb", ""]);
    }
}

#[test]
fn an_error_names_the_line_in_the_games_file_and_the_last_good_shader_stays() {
    let mut studio = Studio::new();
    shaded(&mut studio, shading("own.glsl"), Finish::Unlit, Vec3::ZERO);
    let mut save = |text: &str| {
        studio.write("own.glsl", text);
        let hues = [(); 2].map(|()| studio.snap().hue(Vec3::ZERO));
        assert_eq!(hues[0], hues[1]);
        (hues[0].clone(), studio.gpu.renderer.take_warnings())
    };
    let broken =
        "\u{feff}// café\r\n\r\nvoid surface(inout Surface s) {\r\n    s.color = purple;\r\n}\r\n";
    let (hue, warnings) = save(broken);
    assert_eq!((hue.as_str(), warnings.len()), ("rb", 1));
    assert!(
        ["\"own.glsl\": line 4: ", "s.color = purple;", "pink"]
            .iter()
            .all(|words| warnings[0].contains(words)),
        "{warnings:?}"
    );

    assert_eq!(save(GREEN_SURFACE), ("g".into(), Vec::new()));
    for (text, words) in [("void surface(inout Surface s) {\n", "last good"), ("", "surface")] {
        let (hue, warnings) = save(text);
        assert!(
            hue == "g" && warnings.len() == 1 && warnings[0].contains(words),
            "{hue}: {warnings:?}"
        );
    }
}

#[test]
fn an_error_in_a_whole_program_names_the_right_one_of_its_files() {
    let mut studio = Studio::new();
    shaded(
        &mut studio,
        Shading { vertex_file: Some("own.vert".into()), ..shading("own.frag") },
        Finish::Lit,
        Vec3::ZERO,
    );
    for (vertex, fragment, words) in [
        ("void main() {\n gl_Position = lost;\n}", "void main() {}", "\"own.vert\": line 2"),
        (
            "void main() { gl_Position = vec4(0.0); }",
            "\n\nvoid main() { lost; }",
            "\"own.frag\": line 3",
        ),
        (
            "out vec2 c; void main() { c = vertex_uv; gl_Position = vec4(0.0); }",
            "in vec4 c; void main() { result = c; }",
            "cannot link \"own.vert\"",
        ),
    ] {
        studio.write("own.vert", vertex);
        studio.write("own.frag", fragment);
        assert_eq!(studio.snap().hue(Vec3::ZERO), "rb", "{words}");
        let warnings = studio.gpu.renderer.take_warnings();
        assert!(warnings.len() == 1 && warnings[0].contains(words), "{warnings:?}");
    }
}

#[test]
fn each_line_that_only_desktop_gl_takes_is_named() {
    let mut studio = Studio::new();
    shaded(&mut studio, shading("own.glsl"), Finish::Lit, Vec3::ZERO);
    let refused = |text: &str| {
        studio.write("own.glsl", text);
        let shader = studio.scene().batches().next().unwrap().shader.clone().unwrap();
        Vec::from_iter(studio.gpu.renderer.refused_by_es(&shader.source))
    };
    assert_eq!(refused(GREEN_SURFACE), [""; 0]);
    let lines =
        refused("uniform float a = 1.0;\nvoid surface(inout Surface s) {\n  s.color *= 2;\n}");
    let is_named = |line: &str| lines.iter().any(|it| it.contains(line));
    assert!(
        lines.len() == 2 && is_named("\"own.glsl\": line 1") && is_named("line 3"),
        "{lines:?}"
    );
}
