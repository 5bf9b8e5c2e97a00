//! What ends up in the pixels.

mod hud;
mod light;
mod mirrors;
mod nonsense;
mod objects;
mod shaders;
mod studio;

#[test]
fn a_target_keeps_its_context_alive_and_no_other_can_displace_it() {
    use cabinet_render::{Error, Headless, Quality};
    let mut gpu = Headless::open().unwrap();
    assert!(matches!(Headless::open(), Err(Error::ContextInUse)));
    let target = gpu.target(glam::UVec2::splat(8)).unwrap();
    let scene = cabinet_scene::Composer::default().compose(Default::default(), Vec::new());
    gpu.draw(&[scene], &target, Quality::Low).unwrap();
    let drawn = target.read();
    assert!(drawn.iter().any(|part| *part > 0));

    drop(gpu);
    assert!(matches!(Headless::open(), Err(Error::ContextInUse)));
    assert_eq!(target.read(), drawn);
    drop(target);
    Headless::open().unwrap();
}
