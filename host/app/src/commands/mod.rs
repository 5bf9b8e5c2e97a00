pub mod bench;
pub mod dev;
pub mod inspect;
pub mod list;
pub mod new;
pub mod play;
pub mod run;
pub mod test;
