//! What ends up in the pixels.

use cabinet_render::{Headless, Quality, View};
use cabinet_scene::{Composer, Scene};
use glam::{Mat4, Quat, UVec2, Vec2, Vec3, Vec4, vec3};
use image::RgbImage;
use plugin_api::abi::Instance;
use plugin_api::wire::{Drawing, Eye, Figure, Finish, HudItem, Look, Stage};
use plugin_api::{Anchor, Color, Shape, Sky};

const SIZE: UVec2 = UVec2::new(128, 72);
const RED: Color = Color::hex(0xff0000);
const BLUE: Color = Color::hex(0x0000ff);

fn object(position: Vec3, size: f32, color: Color) -> Instance {
    Instance {
        position: position.into(),
        rotation: Quat::IDENTITY.into(),
        scale: [size; 3],
        color: color.to_array(),
        ..Instance::default()
    }
}

/// Seen from 10 along Z, against black.
fn scene(shape: Shape, finish: Finish, objects: &[Instance]) -> Scene {
    let eye = Eye { position: Vec3::Z * 10.0, rotation: Quat::IDENTITY, ..Eye::default() };
    let stage = Stage { eye, sky: Sky::plain(Color::BLACK), ..Stage::default() };
    let looks = vec![Look { shape, mesh: None, finish }];
    Composer::default().compose(
        Drawing { stage, looks, objects: objects.len() as u32, ..Drawing::default() },
        objects,
    )
}

fn cubes(objects: &[Instance]) -> Scene {
    scene(Shape::Cube, Finish::Unlit, objects)
}

fn shoot(scene: &Scene) -> RgbImage {
    Headless::open().unwrap().screenshot(scene, SIZE, Quality::Low).unwrap()
}

fn shoot_views(scene: &Scene, views: &[View]) -> RgbImage {
    let mut gpu = Headless::open().unwrap();
    let target = gpu.target(SIZE).unwrap();
    views.iter().for_each(|view| gpu.renderer.draw(scene, view, &target).unwrap());
    target.read()
}

#[test]
fn up_is_up_right_is_right_and_near_hides_far() {
    let picture = shoot(&cubes(&[
        object(vec3(3.0, 3.0, 0.0), 2.0, RED),
        object(vec3(6.0, 6.0, -10.0), 2.0, BLUE),
    ]));
    assert_eq!(
        [(83, 17), (45, 17), (83, 55)].map(|at| picture[at].0),
        [[255, 0, 0], [0; 3], [0; 3]]
    );
}

#[test]
fn the_side_that_faces_the_sun_is_the_brighter() {
    let mut ball = scene(Shape::Sphere, Finish::Lit, &[object(Vec3::ZERO, 8.0, Color::WHITE)]);
    ball.stage.sun_direction = Vec3::X;
    let picture = shoot(&ball);
    let (sunny, shaded) = (picture[(45, 36)][1], picture[(83, 36)][1]);
    assert!(sunny > shaded + 50 && shaded > 20, "{sunny} and {shaded}");
}

#[test]
fn a_thousand_objects_of_one_look_take_one_call() {
    let grid: Vec<Instance> = (0..1000)
        .map(|n| object(vec3((n % 40 - 20) as f32, (n / 40 - 12) as f32, -8.0), 1.0, RED))
        .collect();
    let mut gpu = Headless::open().unwrap();
    let picture = gpu.screenshot(&cubes(&grid), SIZE, Quality::High).unwrap();
    assert_eq!(gpu.renderer.draw_calls(), 1);
    assert!(picture.pixels().all(|pixel| pixel.0 == [255, 0, 0]));
}

#[test]
fn see_through_objects_blend_far_to_near_in_whatever_order_they_come() {
    let (near, far) =
        (object(Vec3::Z * 3.0, 2.0, RED.alpha(0.5)), object(Vec3::ZERO, 2.0, BLUE.alpha(0.5)));
    for objects in [[near, far], [far, near]] {
        let [red, _, blue] = shoot(&cubes(&objects))[(64, 36)].0;
        assert!(red.abs_diff(128) <= 2 && blue.abs_diff(64) <= 2, "{red} and {blue}");
    }
}

#[test]
fn a_view_can_be_clipped_mirrored_and_confined_to_part_of_its_target() {
    let scene = cubes(&[object(Vec3::X * 3.0, 2.0, RED), object(Vec3::X * -3.0, 2.0, BLUE)]);
    let plain = View::new(&scene.stage.eye, SIZE);
    let sides = |view: View| [(45, 36), (83, 36)].map(|at| shoot_views(&scene, &[view])[at].0);
    assert_eq!(sides(plain), [[0, 0, 255], [255, 0, 0]]);
    assert_eq!(sides(View { clip_plane: Some(Vec4::X), ..plain }), [[0; 3], [255, 0, 0]]);
    let mirror = Mat4::from_scale(vec3(-1.0, 1.0, 1.0));
    assert_eq!(
        sides(View { world_to_eye: plain.world_to_eye * mirror, ..plain }),
        [[255, 0, 0], [0, 0, 255]]
    );

    let inset = View { corner: UVec2::new(96, 0), ..View::new(&scene.stage.eye, SIZE / 4) };
    let picture = shoot_views(&scene, &[plain, inset]);
    assert_eq!([picture[(116, 9)].0, picture[(83, 36)].0], [[255, 0, 0]; 2]);
}

#[test]
fn an_object_with_a_negative_scale_is_lit_as_its_mirror_image_is() {
    let ball = |x| {
        shoot(&scene(
            Shape::Sphere,
            Finish::Lit,
            &[Instance { scale: [x, 8.0, 8.0], ..object(Vec3::ZERO, 8.0, Color::WHITE) }],
        ))
    };
    assert!(ball(8.0)[(74, 26)][1].abs_diff(ball(-8.0)[(74, 26)][1]) <= 3);
}

#[test]
fn the_hud_is_anchored_and_survives_nonsense() {
    let item = |figure, size| HudItem {
        figure,
        spot: Anchor::BottomRight.by(0.0, 0.0),
        pivot: Vec2::ONE,
        color: RED,
        size,
        ..HudItem::default()
    };
    let mut scene = cubes(&[]);
    scene.hud = vec![
        item(Figure::Panel(Vec2::splat(200.0)), 0.0),
        item(Figure::Text("é\0".repeat(100_000)), f32::NAN),
        item(Figure::Text(" ".into()), 1e30),
        item(Figure::Dot(f32::NAN), -1.0),
        item(Figure::Path(vec![Vec2::NAN, Vec2::INFINITY]), 1.0),
        item(Figure::Polygon(Vec::new()), 0.0),
    ];
    let picture = shoot(&scene);
    assert_eq!(
        [(110, 55), (105, 55), (110, 49)].map(|at| picture[at].0),
        [[255, 0, 0], [0; 3], [0; 3]]
    );
}
