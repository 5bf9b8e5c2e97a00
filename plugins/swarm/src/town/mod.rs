//! A scene like a real game's: textured models of many kinds, people who walk, a sun and lamps.

mod plan;
mod villagers;

use plugin_api::prelude::*;

use crate::rgb;
use plan::{FILES, Kind};
use villagers::{CLIP, Villager};

#[derive(Serialize, Deserialize)]
pub struct Town {
    props: u32,
    villagers: Vec<Villager>,
}

impl Town {
    pub fn new(props: u32) -> Self {
        Self { props, villagers: villagers::villagers(props) }
    }

    pub fn update(&mut self, ctx: &Context) {
        for villager in &mut self.villagers {
            villager.walk(ctx.dt());
        }
    }

    pub fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::fixed(plan::eye(frame.time()), plan::CAMERA_TARGET).far(plan::SIGHT));
        frame.sky(Sky::plain(rgb(plan::SKY)));
        frame.fog(rgb(plan::SKY), plan::SIGHT);
        frame.sun(plan::SUN_DIRECTION, rgb(plan::SUNLIGHT));
        frame.ambient(rgb(plan::AMBIENT));
        frame.shadows(false);
        for lamp in plan::lamps() {
            frame
                .light(lamp, rgb(plan::LAMPLIGHT), plan::LAMP_REACH)
                .brightness(plan::LAMP_BRIGHTNESS);
        }
        frame.cached(("town", self.props), |frame| {
            for prop in plan::scenery(self.props) {
                let place = (prop.position, Quat::from_rotation_y(prop.turn));
                frame.model(FILES[prop.kind as usize], place).scale(prop.scale);
            }
        });
        for villager in &self.villagers {
            let Villager { kind, position, heading, speed, strides, .. } = *villager;
            let body = Body::at(position).facing(heading).moving(heading * speed);
            frame.model(FILES[kind as usize], body).forwards().animate(CLIP, strides);
            if villager.has_cart {
                frame.model(FILES[Kind::Cart as usize], body).forwards();
            }
        }
    }
}
