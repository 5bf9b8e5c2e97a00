//! Builds scenes the way that they cross the ABI, and takes their pictures.

use std::fs;
use std::sync::Arc;

use cabinet_media::Store;
use cabinet_render::{Graphics, Headless, Quality, View};
use cabinet_scene::{Composer, Scene};
use glam::{Quat, UVec2, Vec3, Vec3Swizzles};
use image::RgbImage;
use plugin_api::abi::Instance;
use plugin_api::wire::{Drawing, Eye, Finish, Light, Look, Resource, Stage, Style};
use plugin_api::{Color, Shape, Sky};
use tempfile::TempDir;

pub const SIZE: UVec2 = UVec2::new(256, 144);
pub const RED: Color = Color::hex(0xff0000);
pub const GREEN: Color = Color::hex(0x00ff00);
pub const BLUE: Color = Color::hex(0x0000ff);
pub const QUALITIES: [Quality; 3] = [Quality::Low, Quality::Medium, Quality::High];

/// Set in the environment of the tests' second run.
pub const ON_ES: &str = "CABINET_TEST_ON_ES";

pub fn graphics() -> Graphics {
    if std::env::var_os(ON_ES).is_some() { Graphics::Gles } else { Graphics::Gl }
}

/// Seen from 10 along Z, against black.
pub struct Studio {
    pub drawing: Drawing,
    pub objects: Vec<Instance>,
    pub gpu: Headless,
    pub folder: TempDir,
}

pub struct Added<'a> {
    pub look: &'a mut Look,
    pub instance: &'a mut Instance,
}

impl Studio {
    pub fn new() -> Self {
        let eye = Eye { position: Vec3::Z * 10.0, rotation: Quat::IDENTITY, ..Eye::default() };
        let stage = Stage { eye, sky: Sky::plain(Color::BLACK), ..Stage::default() };
        let (gpu, folder) = (Headless::open(graphics()).unwrap(), tempfile::tempdir().unwrap());
        Self { drawing: Drawing { stage, ..Drawing::default() }, objects: Vec::new(), gpu, folder }
    }

    /// A white wall through the origin, with no light on it.
    pub fn dark_wall() -> Self {
        let mut studio = Self::new();
        (studio.drawing.stage.sun_color, studio.drawing.stage.ambient) =
            (Color::BLACK, Color::BLACK);
        studio.add(Shape::Quad, Finish::Lit, Vec3::ZERO, 30.0, Color::WHITE);
        studio
    }

    pub fn add(
        &mut self,
        shape: Shape,
        finish: Finish,
        position: Vec3,
        size: f32,
        color: Color,
    ) -> Added<'_> {
        self.objects.push(Instance {
            position: position.into(),
            rotation: Quat::IDENTITY.into(),
            scale: [size; 3],
            color: color.to_array(),
            look: self.drawing.looks.len() as u32,
            ..Instance::default()
        });
        self.drawing.looks.push(Look {
            shape,
            style: Style { finish, ..Style::default() },
            ..Look::default()
        });
        Added {
            look: self.drawing.looks.last_mut().unwrap(),
            instance: self.objects.last_mut().unwrap(),
        }
    }

    /// Unlit.
    pub fn cube(&mut self, position: Vec3, size: f32, color: Color) -> Added<'_> {
        self.add(Shape::Cube, Finish::Unlit, position, size, color)
    }

    pub fn resource(&mut self, resource: Resource) -> u64 {
        let key = self.drawing.new_resources.len() as u64;
        self.drawing.new_resources.push((key, resource));
        key
    }

    /// Writes a file, and gives its key.
    pub fn file(&mut self, name: &str, contents: impl AsRef<[u8]>) -> u64 {
        self.write(name, contents);
        self.resource(Resource::Name(name.into()))
    }

    /// Red and green above, blue and white below.
    pub fn quarters(&mut self) -> u64 {
        let colors = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255; 3]];
        let image = RgbImage::from_fn(32, 32, |x, y| colors[(x / 16 + y / 16 * 2) as usize].into());
        image.save(self.folder.path().join("quarters.png")).unwrap();
        self.resource(Resource::Name("quarters.png".into()))
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.folder.path().join(name), contents).unwrap();
    }

    pub fn scene(&self) -> Scene {
        let drawing = Drawing { objects: self.objects.len() as u32, ..self.drawing.clone() };
        Composer::new(Arc::new(Store::new(self.folder.path().into())))
            .compose(drawing, self.objects.clone())
    }

    pub fn shoot(&mut self, quality: Quality) -> Picture {
        let image = self.gpu.screenshot(&[self.scene()], SIZE, quality).unwrap();
        Picture { image, view: View::new(&self.drawing.stage.eye, SIZE) }
    }

    pub fn snap(&mut self) -> Picture {
        self.shoot(Quality::Low)
    }
}

pub fn lamp(position: Vec3, color: Color, reach: f32) -> Light {
    Light {
        position: Some(position),
        color,
        reach,
        brightness: 1.0,
        softness: 0.5,
        ..Light::default()
    }
}

/// The pixels go row by row.
pub fn png(width: usize, pixels: &[[u8; 4]]) -> Vec<u8> {
    let height = pixels.len() / width;
    let image = image::RgbaImage::from_raw(width as u32, height as u32, pixels.concat()).unwrap();
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

#[track_caller]
pub fn assert_close(actual: [u8; 3], expected: [u8; 3], slack: u8) {
    let is_close = actual.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= slack);
    assert!(is_close, "{actual:?} is not {expected:?}");
}

pub struct Picture {
    pub image: RgbImage,
    view: View,
}

impl Picture {
    /// The pixel that covers a point of the world.
    pub fn at(&self, point: Vec3) -> [u8; 3] {
        let clip = self.view.world_to_clip().project_point3(point).xy();
        let pixel = ((clip.with_y(-clip.y) + 1.0) / 2.0 * SIZE.as_vec2()).as_uvec2();
        self.image[(pixel.x, pixel.y)].0
    }

    /// The first letter of each colour that is strong there, so "" is black and "rgb" white.
    pub fn hue(&self, point: Vec3) -> String {
        hue(self.at(point))
    }

    pub fn count(&self, wanted: &str) -> usize {
        self.image.pixels().filter(|pixel| hue(pixel.0) == wanted).count()
    }
}

pub fn hue(pixel: [u8; 3]) -> String {
    "rgb".chars().zip(pixel).filter(|(_, part)| *part > 100).map(|(letter, _)| letter).collect()
}
