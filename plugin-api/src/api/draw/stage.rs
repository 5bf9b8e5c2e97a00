use glam::{Vec2, Vec3};

use super::{Anchor, Camera, Color, Frame, Sky, Spot};
use crate::math::tan;
use crate::{Body, Place, wire};

/// An extra view that is being drawn.
pub struct Viewport<'a> {
    frame: &'a Frame,
    index: usize,
}

impl Viewport<'_> {
    /// Swaps its left and right, as a rear-view mirror does.
    pub fn flipped(self) -> Self {
        self.frame.this_frame().viewports[self.index].flipped = true;
        self
    }
}

/// # Camera, sky and air
impl Frame {
    /// Sets the camera, which is also where sounds are heard from.
    #[track_caller]
    pub fn camera(&self, camera: Camera) {
        let eye = self.place_camera(&camera, true);
        self.this_frame().stage.eye = eye;
    }

    /// Where the camera is, as a place for what it carries. Set the camera first.
    pub fn eye(&self) -> Body {
        let eye = self.drawing.borrow().stage.eye;
        (eye.position, eye.rotation).body()
    }

    /// The spot of the HUD that covers a place, unless that is behind the camera. It may lie off
    /// screen. Set the camera first.
    pub fn project(&self, place: impl Place) -> Option<Spot> {
        let eye = self.drawing.borrow().stage.eye;
        let seen = eye.rotation.inverse() * (self.predict(place.body()).position - eye.position);
        let height = eye.height.unwrap_or(-2.0 * seen.z * tan(eye.fov_degrees.to_radians() / 2.0));
        let scale = self.hud_size().y / height;
        (seen.z < 0.0).then(|| Anchor::Center.by(seen.x * scale, -seen.y * scale))
    }

    /// Shows the scene again from another camera, in a rectangle under the HUD.
    #[track_caller]
    pub fn viewport(
        &self,
        camera: Camera,
        spot: impl Into<Spot>,
        width: f32,
        height: f32,
    ) -> Viewport<'_> {
        let eye = self.place_camera(&camera, false);
        let (spot, size) = (spot.into(), Vec2::new(width, height));
        let viewports = &mut self.this_frame().viewports;
        viewports.push(wire::Viewport { eye, spot, size, flipped: false });
        Viewport { frame: self, index: viewports.len() - 1 }
    }

    /// Sets the background.
    #[track_caller]
    pub fn sky(&self, sky: Sky) {
        self.this_frame().stage.sky = sky;
    }

    /// Sets the background to a cubemap: a panorama, a cross, or a folder of six images.
    /// An `.hdr` panorama also gives its [light](Self::sky_light).
    #[track_caller]
    pub fn skybox(&self, file: &str) {
        let name = self.name(file);
        self.this_frame().stage.skybox = Some(name);
    }

    /// Sets the way that sunlight travels, and its colour.
    #[track_caller]
    pub fn sun(&self, direction: Vec3, color: Color) {
        let stage = &mut self.this_frame().stage;
        (stage.sun_direction, stage.sun_color) = (direction, color);
    }

    /// Turns the sun's shadows on or off at every quality. Otherwise only `low` goes without.
    #[track_caller]
    pub fn shadows(&self, on: bool) {
        self.this_frame().stage.shadows = Some(on);
    }

    /// Sets how far from the camera the sun's shadows are sharp. Less is sharper. The default is 40.
    /// At quality `low` they end there.
    #[track_caller]
    pub fn shadow_reach(&self, distance: f32) {
        self.this_frame().stage.shadow_reach = distance;
    }

    /// Sets the light that reaches what the sun does not.
    #[track_caller]
    pub fn ambient(&self, color: Color) {
        self.this_frame().stage.ambient = color;
    }

    /// Takes the ambient light from the sky or the skybox instead, so many times as bright.
    #[track_caller]
    pub fn sky_light(&self, brightness: f32) {
        self.this_frame().stage.sky_light = Some(brightness);
    }

    /// Fades objects into a colour, almost wholly at `distance`.
    #[track_caller]
    pub fn fog(&self, color: Color, distance: f32) {
        let stage = &mut self.this_frame().stage;
        (stage.fog_color, stage.fog_distance) = (Some(color), distance);
    }

    /// Like [`fog`](Self::fog), but each object fades into the colour of the [`Sky`] behind it.
    #[track_caller]
    pub fn haze(&self, distance: f32) {
        let stage = &mut self.this_frame().stage;
        (stage.fog_color, stage.fog_distance) = (None, distance);
    }
}
