//! How a model is posed in one frame.

use serde::{Deserialize, Serialize};

use super::Exact;

named! {
    #[derive(Hash)]
    pub struct Stance {
        /// Each is mixed over those before it, and the first over the rest pose.
        pub layers: Vec<ClipLayer>,
        /// Each with the name of its node or its morph.
        pub changes: Vec<(String, Change)>,
    }

    #[derive(Hash)]
    pub struct ClipLayer {
        /// It moves this node and all below it. With no name, it moves every node.
        pub bone: String,
        pub samples: Vec<Sample>,
    }

    /// A moment of a clip.
    #[derive(Hash)]
    pub struct Sample {
        /// Empty for the model's own.
        pub file: String,
        pub clip: String,
        /// Seconds, or a share of the clip's length.
        pub time: Exact,
        pub is_share: bool,
        pub looping: bool,
        /// Those of a layer add up to 1 at most.
        pub weight: Exact,
    }
}

#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Hash)]
pub enum Change {
    Show(bool),
    Tint([Exact; 4]),
    /// About the model's axes, as the node's parent carries them.
    Turn([Exact; 4]),
    Morph(Exact),
}

impl Stance {
    /// One of the model's own clips, after so many seconds.
    pub fn of_clip(clip: &str, seconds: f32, looping: bool) -> Self {
        let (time, weight) = (Exact(seconds), Exact(1.0));
        let samples =
            vec![Sample { clip: clip.into(), time, looping, weight, ..Sample::default() }];
        Self { layers: vec![ClipLayer { bone: String::new(), samples }], changes: Vec::new() }
    }

    pub fn samples(&self) -> impl Iterator<Item = &Sample> {
        self.layers.iter().flat_map(|layer| &layer.samples)
    }
}
