//! Collision, physics and paths, as a game meets them through the API.

mod bodies;
mod hostile;
mod joints;
mod lab;
mod levels;
mod paths;
mod simple;
mod timeline;
mod walking;

#[path = "../../../../tests/plugins/examples/rambler.rs"]
mod rambler;
