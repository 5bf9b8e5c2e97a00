//! What `index.html` says of its games. `cabinet export` writes it.

use plugin_api::wire::Description;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Site {
    pub games: Vec<SiteGame>,
}

#[derive(Deserialize, Clone)]
pub struct SiteGame {
    pub description: Description,
    pub package: SiteFile,
    /// The name of the module in the package.
    pub library: String,
}

#[derive(Deserialize, Clone)]
pub struct SiteFile {
    /// From the page's folder.
    pub path: String,
    pub size: u32,
}
