use cabinet_media::{Cubemap, Store};
use image::ImageFormat::{Bmp, Jpeg, Png, Tga};

use crate::sandbox::{BLUE, RED, Sandbox, assert_refused, picture, png};

fn red_over_blue(format: image::ImageFormat) -> Vec<u8> {
    picture(format, [8, 32], |_, y| if y < 16 { RED } else { BLUE })
}

#[test]
fn every_format_is_known_by_its_content_and_is_the_right_way_up() {
    for format in [Png, Jpeg, Bmp, Tga] {
        let sandbox = Sandbox::new();
        sandbox.write("flag.jpg", red_over_blue(format));
        let image = sandbox.image("flag.jpg").unwrap();
        let (top, bottom) = (image.pixels()[0], image.pixels()[255]);
        assert_eq!((image.width(), image.height()), (8, 32));
        assert!(top[0] > 250 && top[2] < 5 && bottom[2] > 250, "{format:?}: {top:?} {bottom:?}");
    }
}

#[test]
fn a_photograph_is_turned_as_its_camera_noted() {
    let quarter_turn =
        b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let (sandbox, jpeg) = (Sandbox::new(), red_over_blue(Jpeg));
    sandbox.write("photo.jpg", [&jpeg[..2], quarter_turn, &jpeg[2..]].concat());
    let image = sandbox.image("photo.jpg").unwrap();
    assert_eq!((image.width(), image.pixels()[0][2] > 250), (32, true));
}

#[test]
fn a_tga_whose_opacity_was_left_at_zero_is_solid() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tga", picture(Tga, [1, 1], |_, _| [255, 0, 0, 0]));
    assert_eq!(sandbox.image("a.tga").unwrap().pixels(), [RED]);
}

#[test]
fn a_broken_foreign_or_huge_image_is_refused() {
    assert_refused(Store::image, "a.png", &png(16, RED)[..50], "damaged or cut short");
    assert_refused(Store::image, "a.png", "GIF89a", "it is a Gif image; save it as PNG");
    assert_refused(Store::image, "a.png", "<html>", "it is not a PNG, JPEG, WebP, BMP");
    assert_refused(Store::image, "a.ktx2", b"\xabKTX 20", "turn it into PNG with `ktx extract`");
    let header_alone = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 255, 255, 32, 8];
    assert_refused(
        Store::image,
        "a.tga",
        header_alone,
        "65535 pixels on a side, but the limit is 8192",
    );
}

fn first_pixels(sky: &Cubemap) -> [[u8; 4]; 6] {
    sky.faces.each_ref().map(|face| face.pixels()[0])
}

#[test]
fn a_sky_is_six_images_under_any_of_the_usual_names() {
    for names in
        ["px nx py ny pz nz", "PosX NegX PosY NegY PosZ NegZ", "right left top bottom front back"]
    {
        for prefix in ["", "space_"] {
            let sandbox = Sandbox::new();
            for (name, face) in names.split(' ').zip(0..) {
                sandbox.write(&format!("sky/{prefix}{name}.png"), png(2, [face, 0, 0, 255]));
            }
            let faces = first_pixels(&sandbox.cubemap("Sky/").unwrap());
            assert_eq!(faces.map(|pixel| pixel[0]), [0, 1, 2, 3, 4, 5]);
        }
    }
}

#[test]
fn a_sky_names_the_face_that_is_missing_or_the_wrong_size_and_loads_once_mended() {
    let sandbox = Sandbox::new();
    let add = |name, side| sandbox.write(&format!("sky/{name}.png"), png(side, RED));
    ["px", "nx", "py", "ny", "pz"].into_iter().for_each(|name| _ = add(name, 2));
    for (side, words) in [
        (64, "no image named nz or negz or back"),
        (2, "\"nz.png\" is 64x64, but each face must be 2x2"),
    ] {
        assert!(sandbox.cubemap("sky").is_none());
        assert!(sandbox.warning().contains(words));
        add("nz", side);
        assert_eq!(sandbox.forget_changed(), ["sky"]);
    }
    assert!(sandbox.cubemap("sky").is_some());
}

#[test]
fn a_sky_is_cut_from_a_cross_or_a_strip() {
    for (size, corners) in [
        ([8, 6], [[4, 2], [0, 2], [2, 0], [2, 4], [2, 2], [6, 2]]),
        ([6, 8], [[4, 2], [0, 2], [2, 0], [2, 4], [2, 2], [3, 7]]),
        ([12, 2], [[0, 0], [2, 0], [4, 0], [6, 0], [8, 0], [10, 0]]),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("sky.png", picture(Png, size, |x, y| [x as u8, y as u8, 0, 255]));
        let faces = first_pixels(&sandbox.cubemap("sky.png").unwrap());
        assert_eq!(faces.map(|[x, y, ..]| [x, y]), corners);
    }
    assert_refused(Store::cubemap, "sky.png", png(8, RED), "it is 8x8, but a sky in one image is");
}

#[test]
fn a_panoramas_centre_is_the_front_face_unmirrored() {
    let sandbox = Sandbox::new();
    sandbox.write("sky.png", picture(Png, [252, 126], |x, y| [x as u8, y as u8, 0, 255]));
    let sky = sandbox.cubemap("sky.png").unwrap();
    let [right, left, top, bottom, front, back] = [0, 1, 2, 3, 4, 5];
    let (near, middle, far) = (0, 31, 62);
    // A face, a pixel of it, and the degrees from the panorama's left and top.
    for (face, [x, y], expected) in [
        (front, [middle, middle], [180., 90.]),
        (front, [far, middle], [225., 90.]),
        (front, [middle, near], [180., 45.]),
        (right, [far, middle], [315., 90.]),
        (left, [far, middle], [135., 90.]),
        (back, [far, middle], [45., 90.]),
        (top, [middle, far], [180., 45.]),
        (top, [far, middle], [270., 45.]),
        (bottom, [middle, near], [180., 135.]),
        (bottom, [near, middle], [90., 135.]),
        (left, [middle, far], [90., 135.]),
    ] {
        let pixel = sky.faces[face].pixels()[y * 63 + x];
        let degrees = glam::Vec2::new(pixel[0].into(), pixel[1].into()) * 360. / 252.;
        assert!(degrees.abs_diff_eq(expected.into(), 2.0), "face {face}: {degrees}");
    }
}

#[test]
fn webp_keeps_its_colours_and_its_opacity() {
    let (sandbox, pixels) = (Sandbox::new(), [[255, 0, 0, 255], [0, 0, 255, 128]]);
    sandbox.write("a.webp", picture(image::ImageFormat::WebP, [2, 1], |x, _| pixels[x as usize]));
    assert_eq!(sandbox.image("a.webp").unwrap().pixels(), pixels);
}
