use glam::Vec3;

use super::{Color, Frame};
use crate::{Place, wire};

/// A light that is being added.
pub struct Light<'a> {
    frame: &'a Frame,
    index: usize,
}

impl Light<'_> {
    /// Makes it so many times as bright.
    pub fn brightness(self, brightness: f32) -> Self {
        self.frame.this_frame().lights[self.index].brightness = brightness;
        self
    }

    /// Sets a spotlight's edge, from 0 (sharp) to 1 (fading from its very centre). The default is 0.5.
    pub fn softness(self, softness: f32) -> Self {
        self.frame.this_frame().lights[self.index].softness = softness;
        self
    }

    /// Makes a lamp or a spotlight cast shadows, above quality `low`. Only the nearest few do.
    /// Give whatever holds the light [`no_shadow`](crate::Object::no_shadow).
    pub fn shadows(self) -> Self {
        self.frame.this_frame().lights[self.index].shadows = true;
        self
    }
}

/// # Lights
///
/// Each point is lit by every light that reaches it. At quality `low`, each object is lit by the
/// four that matter most.
impl Frame {
    /// A lamp that shines every way, and fades to nothing at `reach`.
    #[track_caller]
    pub fn light(&self, place: impl Place, color: Color, reach: f32) -> Light<'_> {
        let position = Some(self.predict(place.body()).position);
        self.add_light(wire::Light { position, color, reach, ..Default::default() })
    }

    /// A lamp that shines the way that its place faces, in a cone of this whole angle.
    #[track_caller]
    pub fn spotlight(
        &self,
        place: impl Place,
        color: Color,
        reach: f32,
        degrees: f32,
    ) -> Light<'_> {
        let body = self.predict(place.body());
        let (position, direction) = (Some(body.position), body.forward());
        let cone_degrees = Some(degrees);
        self.add_light(wire::Light {
            position,
            direction,
            color,
            reach,
            cone_degrees,
            ..Default::default()
        })
    }

    /// Light that travels the same way everywhere, like a second sun.
    #[track_caller]
    pub fn directional_light(&self, direction: Vec3, color: Color) -> Light<'_> {
        self.add_light(wire::Light { direction, color, ..Default::default() })
    }

    #[track_caller]
    fn add_light(&self, light: wire::Light) -> Light<'_> {
        let lights = &mut self.this_frame().lights;
        lights.push(wire::Light { brightness: 1.0, softness: 0.5, ..light });
        Light { frame: self, index: lights.len() - 1 }
    }
}
