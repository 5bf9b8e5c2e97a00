//! How everything looks. Nothing in here changes a rule, and every mesh is made by code.

pub mod craft;
pub mod lane;
pub mod rings;
pub mod rocks;
pub mod space;

mod loft;
mod noise;
