use cabinet_media::{Alpha, Part, Slot, Wrap};
use glam::Vec2;
use image::ImageFormat;

use crate::sandbox::{BLUE, QUAD, RED, Sandbox, assert_near, picture, png};

fn crate_obj(library: &str) -> String {
    format!("mtllib {library}\nusemtl Material #25 # the wood\n{QUAD}")
}

/// A model in a folder of its own, with these lines as its material.
#[track_caller]
fn part(sandbox: &Sandbox, lines: &str) -> Part {
    let others = "newmtl Material #26\nKd 0 1 0\n";
    sandbox.write("props/old wood.mtl", format!("newmtl Material #25\n{lines}\n{others}"));
    sandbox.clean_model("props/crate.obj", crate_obj("Old Wood.mtl")).parts[0].clone()
}

#[test]
fn colour_opacity_shine_and_glow_are_read() {
    let surface = part(&Sandbox::new(), "Kd 1 0.5 0\nd 0.25\nNs 250\nKe 4 2 0").surface;
    assert_eq!((surface.color, surface.alpha), ([1.0, 0.5, 0.0, 0.25], Alpha::Blend));
    assert_eq!(surface.gloss, 0.5);
    assert_near(surface.material.emission, [4.0, 0.856, 0.0]);
    for (lines, opacity) in [("Tr 0.25", 0.75), ("Tr 1", 1.0), ("d 0.5\nTr 0", 0.5)] {
        assert_eq!(part(&Sandbox::new(), lines).surface.color[3], opacity, "{lines}");
    }
}

#[test]
fn a_texture_is_found_however_its_author_wrote_the_path() {
    for (written, file) in [
        ("Dark Wood.PNG", "props/dark wood.png"),
        ("\"dark wood.png\" # planks", "props/dark wood.png"),
        (".\\maps\\wood.png", "props/maps/wood.png"),
        ("../shared/wood.png", "shared/wood.png"),
        ("C:\\Users\\me\\wood.png", "props/wood.png"),
        ("/home/me/crate/maps/wood.png", "props/maps/wood.png"),
        ("../../../art/wood.png", "props/Textures/wood.png"),
        ("-bm 1 -blendu off -mm 0 1 -s 1 1 1 2 wood.png", "props/2 wood.png"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(file, png(1, RED));
        let surface = part(&sandbox, &format!("Kd 0 0 0\nmap_Kd {written}")).surface;
        let map = surface.material[Slot::Color].clone().unwrap();
        assert_eq!((map.image.pixels(), surface.color), (&[RED][..], [1.0; 4]));
    }
}

#[test]
fn a_maps_options_move_scale_and_clamp_it() {
    let sandbox = Sandbox::new();
    sandbox.write("props/wood.png", png(1, RED));
    sandbox.write("a.mtl", "newmtl a\nmap_Kd -s 2 4 -o 0.5 0.25 0 -clamp on props/wood.png");
    let faces = QUAD.replace("f 1 2 3 4", "vt 1 1\nf 1/1 2/1 3/1");
    let part = &sandbox.clean_model("a.obj", format!("mtllib a.mtl\nusemtl A\n{faces}")).parts[0];
    let wrap = part.surface.material[Slot::Color].as_ref().unwrap().wrap;
    assert_eq!((part.mesh.vertices()[0].uv, wrap), (Vec2::new(2.5, -3.25), [Wrap::Clamp; 2]));
}

#[test]
fn an_opacity_map_cuts_holes_and_an_emission_map_glows() {
    let sandbox = Sandbox::new();
    sandbox.write("props/leaf.png", png(2, BLUE));
    let halves = |x, _| if x < 2 { [0, 0, 0, 255] } else { [255; 4] };
    sandbox.write("props/mask.png", picture(ImageFormat::Png, [4, 4], halves));
    let surface = part(&sandbox, "map_Kd leaf.png\nmap_d mask.png\nmap_Ke leaf.png").surface;
    let [color, glow] =
        [Slot::Color, Slot::Emission].map(|it| surface.material[it].clone().unwrap());
    assert_eq!(color.image.pixels()[..2], [[0, 0, 255, 0], BLUE]);
    assert_eq!((surface.alpha, glow.image.width()), (Alpha::Cutout, 2));
    assert_near(surface.material.emission, [1.0; 3]);
}

#[test]
fn a_bump_map_of_normals_and_a_metal_value_are_read() {
    let sandbox = Sandbox::new();
    sandbox.write("props/bumps.png", png(1, [128, 128, 255, 255]));
    let material = part(&sandbox, "map_Bump -bm 0.5 bumps.png\nPm 1").surface.material;
    assert!(material[Slot::Normal].is_some());
    assert_eq!((material.normal_scale, material.physical.unwrap().metal), (0.5, 1.0));
}

#[test]
fn one_line_may_name_several_files_and_a_renamed_file_is_found() {
    let sandbox = Sandbox::new();
    sandbox.write("first.mtl", "");
    sandbox.write("box.mtl", "newmtl Material #25\nKd 0.5");
    for (name, libraries) in [("a.obj", "first.mtl box.mtl"), ("box.obj", "untitled.mtl")] {
        let model = sandbox.clean_model(name, crate_obj(libraries));
        assert_eq!(model.parts[0].surface.color, [0.5, 0.5, 0.5, 1.0]);
    }
}

#[test]
fn a_model_shows_without_what_is_missing_and_says_so_once() {
    for (library, words) in [
        (None, "the materials in \"wood.mtl\": there is no such file"),
        (Some("newmtl Material #25\nmap_Ks shine.png"), "its map_ks: export it as glTF"),
        (Some("newmtl oak"), "its material \"Material #25\""),
        (Some("newmtl Material #25\nKd 0,5"), "a line of \"wood.mtl\": line 2 has \"0,5\""),
        (Some("newmtl Material #25\nmap_Kd oak.png"), "its texture \"oak.png\": there is no such"),
        (
            Some("newmtl Material #25\nmap_Kd crate.obj"),
            "its texture \"crate.obj\": it is not a PNG",
        ),
        (
            Some("newmtl Material #25\nmap_Kd ../out.png"),
            "its texture \"../out.png\": the path leads out",
        ),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("../out.png", png(1, RED));
        sandbox.write("crate.obj", crate_obj("wood.mtl"));
        library.map(|lines| sandbox.write("wood.mtl", lines));
        let (model, warning) = (sandbox.model("crate.obj").unwrap(), sandbox.warning());
        assert!(
            warning.starts_with(&format!("\"crate.obj\" is drawn without {words}")),
            "{warning}"
        );
        assert_eq!(
            (model.area(), model.textures().len(), &model.warnings),
            (2.0, 0, &vec![warning])
        );
    }
}
