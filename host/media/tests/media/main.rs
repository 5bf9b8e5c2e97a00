//! The store, through its public interface, on files that the tests write.

mod animation;
mod corpus;
mod damage;
mod gltf;
mod gltf_file;
mod images;
mod mtl;
mod obj;
mod sandbox;
mod sounds_and_fonts;
mod store;
