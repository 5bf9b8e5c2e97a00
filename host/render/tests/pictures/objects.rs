use std::f32::consts::FRAC_PI_2;

use cabinet_render::{Detail, Quality};
use glam::{Quat, Vec2, Vec3, vec3};
use plugin_api::abi::Instance;
use plugin_api::wire::{Exact, Eye, Facing, Finish, Resource, Seen, Tiling, Viewport};
use plugin_api::{Anchor, Color, Shape};

use crate::studio::*;

const QUARTERS: [Vec3; 4] =
    [vec3(-2.0, 2.0, 0.0), vec3(2.0, 2.0, 0.0), vec3(-2.0, -2.0, 0.0), vec3(2.0, -2.0, 0.0)];

#[test]
fn up_is_up_right_is_right_and_near_hides_far() {
    let mut studio = Studio::new();
    studio.cube(vec3(3.0, 3.0, 0.0), 2.0, RED);
    studio.cube(vec3(6.0, 6.0, -10.0), 2.0, BLUE);
    let image = studio.snap().image;
    assert_eq!(
        [(166, 34), (90, 34), (166, 110)].map(|at| image[at].0),
        [[255, 0, 0], [0; 3], [0; 3]]
    );
}

#[test]
fn a_flat_shape_that_is_asked_for_two_sides_is_still_drawn_once() {
    for shape in [Shape::Quad, Shape::Plane] {
        let mut studio = Studio::new();
        studio.add(shape, Finish::Unlit, Vec3::ZERO, 4.0, RED.alpha(0.5)).instance.rotation =
            Quat::from_rotation_x(0.8).into();
        let plain = studio.snap();
        studio.drawing.looks[0].style.two_sided = true;
        assert!(plain.at(Vec3::ZERO)[0] > 60 && studio.snap().image == plain.image, "{shape:?}");
    }
}

#[test]
fn a_thousand_objects_of_one_look_take_one_call() {
    let mut studio = Studio::new();
    let first = *studio.cube(Vec3::ZERO, 1.0, RED).instance;
    let place = |n: i32| vec3((n % 40 - 20) as f32, (n / 40 - 12) as f32, -8.0).into();
    studio.objects.extend((0..1000).map(|n| Instance { position: place(n), ..first }));
    assert!(studio.snap().image.pixels().all(|pixel| pixel.0 == [255, 0, 0]));
    assert_eq!(studio.gpu.renderer.stats().draw_calls, 1);
}

#[test]
fn a_far_object_takes_fewer_triangles_and_looks_the_same_but_at_high() {
    let mut studio = Studio::new();
    studio.add(Shape::Torus, Finish::Lit, Vec3::ZERO, 2.0, RED).instance.rotation =
        Quat::from_rotation_x(1.0).into();
    studio.drawing.stage.shadows = Some(false);
    let mut shoot = |quality, wireframe| {
        studio.drawing.looks[0].style.wireframe = wireframe;
        (studio.shoot(quality).count("r"), studio.gpu.renderer.stats().triangles)
    };
    let [(coarse_area, few), (area, all), (_, wires)] =
        [(Quality::Low, false), (Quality::High, false), (Quality::Low, true)]
            .map(|(quality, wireframe)| shoot(quality, wireframe));
    assert_eq!(wires, cabinet_scene::shapes::mesh(Shape::Torus).triangles().len());
    assert_eq!(all, 2 * wires, "at high, ambient occlusion takes them all once more");
    assert!(few <= wires / 2, "{few} of {wires}");
    assert!(area > 100 && coarse_area.abs_diff(area) < area / 6, "{coarse_area} against {area}");
}

#[test]
fn an_image_is_the_right_way_up_on_a_quad_a_cube_a_sphere_and_a_sprite() {
    let mut studio = Studio::new();
    let texture = Some(studio.quarters());
    studio.add(Shape::Quad, Finish::Unlit, Vec3::ZERO, 8.0, Color::WHITE).look.texture = texture;
    for (shape, facing) in [
        (Shape::Quad, Facing::Fixed),
        (Shape::Cube, Facing::Fixed),
        (Shape::Sphere, Facing::Fixed),
        (Shape::Quad, Facing::Screen),
    ] {
        (studio.drawing.looks[0].shape, studio.drawing.looks[0].style.facing) = (shape, facing);
        let picture = studio.snap();
        assert_eq!(QUARTERS.map(|at| picture.hue(at)), ["r", "g", "b", "rgb"], "{shape:?}");
    }
}

#[test]
fn a_texture_can_be_tiled_or_cropped_and_is_averaged_from_afar() {
    let mut studio = Studio::new();
    let texture = Some(studio.quarters());
    studio.add(Shape::Quad, Finish::Unlit, Vec3::ZERO, 8.0, Color::WHITE).look.texture = texture;
    studio.objects[0].crop = [u16::MAX / 2, 0, 0, u16::MAX / 2];
    let picture = studio.snap();
    assert_eq!(QUARTERS.map(|at| picture.hue(at)), ["g"; 4]);

    studio.objects[0].crop = [0; 4];
    studio.drawing.looks[0].style.tiling = Tiling::Every(Exact(4.0));
    let picture = studio.snap();
    assert_eq!(
        QUARTERS.map(|at| picture.hue(at / 2.0 + vec3(2.0, 2.0, 0.0))),
        ["r", "g", "b", "rgb"]
    );

    studio.drawing.looks[0].style.tiling = Tiling::Times([Exact(777.0); 2]);
    let picture = studio.snap();
    assert!(QUARTERS.iter().flat_map(|at| picture.at(*at)).all(|part| part.abs_diff(128) < 4));
}

#[test]
fn no_part_of_another_cell_shows_however_large_or_small_a_cell_is_drawn() {
    let mut studio = Studio::new();
    let is_middle = |at: usize| (at % 48 / 16, at / 48 / 16) == (1, 1);
    let pixels = Vec::from_iter(
        (0..48 * 48).map(|at| if is_middle(at) { [0, 255, 0, 255] } else { [255, 0, 0, 255] }),
    );
    let texture = Some(studio.file("sheet.png", png(48, &pixels)));
    for (x, size) in [(-4.0, 8.0), (2.0, 1.0), (4.0, 0.3)] {
        let added = studio.add(Shape::Quad, Finish::Unlit, Vec3::X * x, size, Color::WHITE);
        (added.look.texture, added.instance.crop) = (texture, [u16::MAX / 3; 4]);
    }
    for picture in QUALITIES.map(|quality| studio.shoot(quality)) {
        assert!(picture.count("g") > 9000 && picture.image.pixels().all(|pixel| pixel[0] == 0));
    }
}

#[test]
fn see_through_objects_blend_far_to_near_in_whatever_order_they_come() {
    let mut studio = Studio::new();
    studio.cube(Vec3::Z * 3.0, 2.0, RED.alpha(0.5));
    studio.cube(Vec3::ZERO, 2.0, BLUE.alpha(0.5));
    for _ in 0..2 {
        let [red, _, blue] = studio.snap().at(Vec3::ZERO);
        assert!(red.abs_diff(128) <= 2 && blue.abs_diff(64) <= 2, "{red} and {blue}");
        studio.objects.reverse();
    }
}

#[test]
fn added_light_sums_and_is_hidden_by_what_is_solid() {
    let mut studio = Studio::new();
    studio.add(Shape::Quad, Finish::Additive, Vec3::ZERO, 8.0, RED);
    studio.add(Shape::Quad, Finish::Additive, Vec3::Z, 8.0, GREEN);
    studio.cube(vec3(2.0, 0.0, 3.0), 1.0, BLUE);
    let picture = studio.snap();
    assert_eq!([picture.hue(Vec3::ZERO), picture.hue(vec3(2.0, 0.0, 3.0))], ["rg", "b"]);
}

#[test]
fn layers_of_orange_pile_up_to_yellow_at_every_quality() {
    let mut studio = Studio::new();
    for x in [-5.0].into_iter().chain([3.0; 8]) {
        studio.add(Shape::Quad, Finish::Additive, Vec3::X * x, 2.0, Color::hex(0x602c08));
    }
    for picture in QUALITIES.map(|quality| studio.shoot(quality)) {
        let [one, eight] = [-5.0, 3.0].map(|x| picture.at(Vec3::X * x));
        assert_close(one, [0x60, 0x2c, 0x08], 2);
        assert!(eight[0] > 250 && eight[1] > 230 && eight[2] < 200, "{eight:?}");
    }
}

#[test]
fn a_sprite_faces_any_camera_and_a_thin_line_still_shows() {
    let mut studio = Studio::new();
    studio.add(Shape::Quad, Finish::Unlit, Vec3::ZERO, 4.0, RED).look.style.facing = Facing::Screen;
    let line = studio.add(Shape::Quad, Finish::Unlit, Vec3::Y * 4.0, 2.0, GREEN);
    (line.look.style.facing, line.instance.scale[0]) = (Facing::Line, 1e-4);
    let front = studio.snap();
    studio.drawing.stage.eye.position = Vec3::X * 10.0;
    studio.drawing.stage.eye.rotation = Quat::from_rotation_y(FRAC_PI_2);
    let side = studio.snap();
    assert!(front.count("r") > 2000 && front.count("r").abs_diff(side.count("r")) < 120);
    assert!((22..=54).contains(&front.count("g")) && (22..=54).contains(&side.count("g")));
}

#[test]
fn a_wireframe_is_only_edges() {
    let mut studio = Studio::new();
    studio.cube(Vec3::ZERO, 5.0, RED);
    let solid = studio.snap().count("r");
    studio.drawing.looks[0].style.wireframe = true;
    assert!((solid / 20..solid / 4).contains(&studio.snap().count("r")));
}

#[test]
fn without_perspective_size_does_not_depend_on_distance() {
    let mut studio = Studio::new();
    studio.drawing.stage.eye.height = Some(14.4);
    studio.cube(Vec3::X * 3.0, 2.0, RED);
    studio.cube(vec3(-3.0, 0.0, -50.0), 2.0, BLUE);
    let picture = studio.snap();
    assert_eq!([picture.count("r"), picture.count("b")], [400; 2]);
}

#[test]
fn what_is_in_front_covers_even_a_nearer_wall() {
    let mut studio = Studio::new();
    studio.cube(Vec3::Z * 5.0, 4.0, BLUE);
    studio.cube(Vec3::ZERO, 1.0, RED).look.style.seen = Seen::InFront;
    assert_eq!(studio.snap().hue(Vec3::ZERO), "r");
}

#[test]
fn a_viewport_shows_its_own_camera_in_its_own_rectangle() {
    let mut studio = Studio::new();
    studio.cube(vec3(-4.0, 0.0, 20.0), 6.0, RED);
    let eye = Eye { rotation: Quat::from_rotation_y(2.0 * FRAC_PI_2), ..studio.drawing.stage.eye };
    let spot = Anchor::TopRight.by(0.0, 0.0);
    for (flipped, hues) in [(false, ["", "r", ""]), (true, ["r", "", ""])] {
        studio.drawing.viewports = vec![Viewport { eye, spot, size: Vec2::splat(320.0), flipped }];
        let image = studio.snap().image;
        assert_eq!([(204, 32), (244, 32), (244, 100)].map(|at| hue(image[at].0)), hues);
    }
}

#[test]
fn a_cubemap_has_each_face_in_its_place() {
    let mut studio = Studio::new();
    let faces =
        [[255, 0, 0], [0, 255, 255], [0, 255, 0], [255, 0, 255], [0, 0, 255], [255, 255, 0]];
    let strip = image::RgbImage::from_fn(48, 8, |x, _| faces[x as usize / 8].into());
    strip.save(studio.folder.path().join("sky.png")).unwrap();
    studio.drawing.stage.skybox = Some(studio.resource(Resource::Name("sky.png".into())));
    for (way, face) in
        [Vec3::X, -Vec3::X, Vec3::Y, -Vec3::Y, -Vec3::Z, Vec3::Z].into_iter().zip(faces)
    {
        studio.drawing.stage.eye.rotation = Quat::from_rotation_arc(Vec3::NEG_Z, way);
        assert_eq!(hue(studio.snap().image[(128, 72)].0), hue(face), "{way}");
    }
}

#[test]
fn higher_qualities_smooth_edges_and_bloom() {
    let mut studio = Studio::new();
    studio.cube(Vec3::ZERO, 3.0, RED).instance.rotation = Quat::from_rotation_z(0.3).into();
    let soft = |picture: Picture| {
        picture.image.pixels().filter(|pixel| (20..235).contains(&pixel[0])).count()
    };
    assert_eq!(soft(studio.snap()), 0);
    assert!(soft(studio.shoot(Quality::High)) > 50);

    let beside = Vec3::X * 2.6;
    assert_eq!(studio.shoot(Quality::High).at(beside), [0; 3]);
    studio.objects[0].glow = 2.0;
    assert_eq!(studio.snap().at(beside), [0; 3]);
    assert!(studio.shoot(Quality::High).at(beside)[0] > 30);
}

#[test]
fn a_lower_render_scale_still_fills_the_target() {
    let mut studio = Studio::new();
    studio.cube(vec3(6.0, 3.0, 0.0), 2.0, RED);
    let (scene, target) = (studio.scene(), studio.gpu.target(SIZE).unwrap());
    studio
        .gpu
        .renderer
        .picture(&scene, &target, Detail { quality: Quality::Low, scale: 0.5 })
        .unwrap();
    assert_eq!([(203, 35), (101, 17)].map(|at| hue(target.read()[at].0)), ["r", ""]);
}

#[test]
fn light_that_is_added_in_the_plane_of_something_solid_covers_all_of_it() {
    let mut studio = Studio::new();
    let slant = Quat::from_rotation_x(-1.2) * Quat::from_rotation_z(0.3);
    for (finish, size, color) in
        [(Finish::Unlit, 3.0, RED), (Finish::Additive, 7.0, Color::rgb(0.0, 1.0, 0.0))]
    {
        studio.add(Shape::Quad, finish, Vec3::ZERO, size, color).instance.rotation = slant.into();
    }
    let picture = studio.snap();
    assert!(picture.count("rg") > 100 && picture.count("r") == 0);
}
