use serde::{Deserialize, Serialize};

/// How a player's run stands. The run ends once nobody is still playing.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// Not decided yet.
    #[default]
    Playing,
    /// The player has won.
    Won,
    /// The player has lost.
    Lost,
}
