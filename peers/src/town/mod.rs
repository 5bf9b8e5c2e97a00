//! The town, for the programs that draw it. Each takes `PROPS FRAMES [tuned] [PICTURE.png]`, and is
//! run from the root of the repository. With a picture it saves its last frame.
//!
//! All of them skip what is out of view, and draw the rest from near to far, gathered by model.
//! `tuned` adds Cabinet's other savings: coarser versions of distant meshes, only the lamps that
//! reach an object, and light worked out at the corners where none does.

#[path = "../../../host/media/src/coarse.rs"]
#[allow(dead_code)]
mod coarse;
pub mod model;
#[path = "../../../plugins/swarm/src/town/plan.rs"]
pub mod plan;
pub mod runs;
pub mod shaders;
#[path = "../../../plugins/swarm/src/town/villagers.rs"]
pub mod villagers;

use crate::{Stopwatch, TICK_SECONDS, Vec3, WARM_UP_FRAMES};
use model::Model;
use plan::Prop;
use villagers::Villager;

pub const ASSETS: &str = "assets/swarm";

pub struct Town {
    pub models: [Model; plan::FILES.len()],
    pub props: Vec<Prop>,
    pub villagers: Vec<Villager>,
    pub eye: Vec3,
    pub frames: usize,
    pub is_tuned: bool,
    ticks: usize,
    stopwatch: Stopwatch,
}

impl Town {
    pub fn from_arguments() -> Self {
        let mut numbers = std::env::args().skip(1).map_while(|word| word.parse::<u32>().ok());
        let (props, frames) = numbers.next().zip(numbers.next()).expect("give PROPS FRAMES");
        Self {
            models: plan::FILES.map(Model::load),
            props: plan::scenery(props),
            villagers: villagers::villagers(props),
            eye: plan::eye(0.0),
            frames: frames as usize,
            is_tuned: crate::has_flag("tuned"),
            ticks: 0,
            stopwatch: Stopwatch::new(frames as usize),
        }
    }

    /// Begins a frame, and moves the town on by a tick.
    pub fn next_frame(&mut self) {
        self.stopwatch.next_frame();
        self.ticks += 1;
        self.eye = plan::eye(self.ticks as f32 * TICK_SECONDS);
        for villager in &mut self.villagers {
            villager.walk(TICK_SECONDS);
        }
    }

    /// Where to save this frame, if anywhere.
    pub fn picture_path(&self) -> Option<String> {
        (self.ticks == WARM_UP_FRAMES + self.frames).then(crate::picture_path).flatten()
    }
}
