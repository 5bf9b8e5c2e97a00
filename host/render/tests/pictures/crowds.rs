//! Many objects of one look are culled and sorted in clusters, and must come out as each would alone.

use cabinet_render::Quality;
use glam::{Quat, Vec3, vec3};
use plugin_api::abi::Instance;
use plugin_api::wire::{Finish, NewGroup};
use plugin_api::{Color, Rng, Shape};

use crate::studio::{RED, SIZE, Studio, lamp};

/// A field that runs from behind the camera to far away, and out of the picture on both sides.
fn field(shape: Shape, is_shuffled: bool) -> Studio {
    let (mut studio, mut rng) = (Studio::new(), Rng::new(1));
    studio.drawing.lights.push(lamp(vec3(2.0, 0.0, -20.0), RED, 12.0));
    studio.drawing.stage.shadows = Some(true);
    for number in 0..5000 {
        let cell = if is_shuffled { number * 2377 % 5000 } else { number };
        let place = vec3((cell % 50) as f32 * 1.5 - 37.0, -4.0, 20.0 - (cell / 50) as f32 * 1.5);
        let color = Color::hsv(rng.range(0.0..1.0), 0.5, 1.0);
        let object = studio.add(shape, Finish::Lit, place, 0.6, color).instance;
        object.rotation = Quat::from_rotation_z(rng.range(0.0..6.0)).into();
        object.scale[1] = rng.range(0.3..1.2);
    }
    studio
}

/// The picture, and how many items and triangles it took.
fn draw(studio: &mut Studio, is_cached: bool) -> (image::RgbImage, usize, usize) {
    let mut drawing = studio.drawing.clone();
    let objects = studio.objects.len() as u32;
    if is_cached {
        let looks = std::mem::take(&mut drawing.looks);
        (drawing.groups, drawing.new_groups) = (vec![1], vec![NewGroup { key: 1, looks, objects }]);
    } else {
        drawing.objects = objects;
    }
    let scene = cabinet_scene::Composer::default().compose(drawing, studio.objects.clone());
    let items = scene.groups().map(|group| group.items.len()).sum();
    let picture = studio.gpu.screenshot(&[scene], SIZE, Quality::Low).unwrap();
    (picture, items, studio.gpu.renderer.stats().triangles)
}

#[test]
fn a_crowd_looks_as_its_objects_would_one_by_one_and_takes_few_more_triangles() {
    for (shape, is_shuffled, is_cached, has_mirror) in [
        (Shape::Cube, false, false, false),
        (Shape::Cube, false, false, true),
        (Shape::Cone, true, false, false),
        (Shape::Cone, true, true, true),
    ] {
        let mut studio = field(shape, is_shuffled);
        if has_mirror {
            studio.add(Shape::Quad, Finish::Mirror, vec3(-9.0, 0.0, -15.0), 12.0, Color::WHITE);
        }
        let case = format!("{shape:?} {is_shuffled} {is_cached} {has_mirror}");
        let regroup = |studio: &mut Studio, looks: u32| {
            let objects = (0..).zip(&mut studio.objects[..5000]);
            objects.for_each(|(number, object)| {
                *object = Instance { look: number % looks, ..*object }
            });
        };
        regroup(&mut studio, 25);
        let (alone, items, triangles) = draw(&mut studio, is_cached);
        assert!(items >= 5000, "{case}");
        regroup(&mut studio, 1);
        let (together, clusters, more_triangles) = draw(&mut studio, is_cached);
        assert!(clusters < 200, "{case}");
        let differing = alone.pixels().zip(together.pixels()).filter(|(a, b)| a != b).count();
        let drawn = alone.pixels().filter(|pixel| pixel.0 != [0; 3]).count();
        assert!(drawn > 5000 && differing < 10, "{case}: {differing} of {drawn}");
        assert!(more_triangles < triangles * 5 / 4, "{case}: {more_triangles} for {triangles}");
    }
}

#[test]
fn every_part_of_a_list_that_is_sent_in_parts_is_drawn() {
    let mut studio = Studio::new();
    for number in 0..40_000 {
        let place =
            vec3((number % 200) as f32, (number / 200) as f32, 0.0) * 0.04 - vec3(4.0, 4.0, 0.0);
        studio.add(Shape::Cube, Finish::Unlit, place, 0.05, RED).instance.look = 0;
    }
    studio.drawing.looks.truncate(1);
    let many = studio.snap().count("r");
    studio.objects.truncate(1);
    studio.objects[0].position = [-0.02, -0.02, 0.0];
    studio.objects[0].scale = [8.01, 8.01, 0.05];
    let one = studio.snap().count("r");
    assert!(one > 5000 && many.abs_diff(one) < 20, "{many} for {one}");
}

#[test]
fn one_large_object_of_a_crowd_shows_though_its_place_is_out_of_view() {
    let mut studio = Studio::new();
    for number in 0..300 {
        studio.cube(vec3(40.0, 0.0, number as f32 * -0.01), 0.1, RED).instance.look = 0;
    }
    assert_eq!(studio.snap().count("r"), 0);
    studio.objects[150].scale = [-70.0, -2.0, 2.0];
    assert_eq!(studio.snap().hue(Vec3::X * 8.0), "r");
}
