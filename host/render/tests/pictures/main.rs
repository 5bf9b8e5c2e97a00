//! What ends up in the pixels.

mod crowds;
mod files;
#[allow(dead_code)]
#[path = "../../../media/tests/media/gltf_file.rs"]
mod gltf_file;
mod hud;
mod light;
mod materials;
mod menus;
mod mirrors;
mod nonsense;
mod objects;
mod playing;
mod poses;
mod shaders;
mod shadows;
mod studio;

#[test]
fn all_of_these_hold_on_es() {
    let mut again = std::process::Command::new(std::env::current_exe().unwrap());
    let ran = again.args(["--skip", "on_es"]).env(studio::ON_ES, "1").output().unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stdout));
}

#[test]
fn a_target_keeps_its_context_alive_and_no_other_can_displace_it() {
    use cabinet_render::{Error, Headless, Quality};
    let mut gpu = Headless::open(studio::graphics()).unwrap();
    assert!(matches!(Headless::open(studio::graphics()), Err(Error::ContextInUse)));
    let target = gpu.target(glam::UVec2::splat(8)).unwrap();
    let scene = cabinet_scene::Composer::default().compose(Default::default(), Vec::new());
    gpu.draw(&[scene], &target, Quality::Low).unwrap();
    let drawn = target.read();
    assert!(drawn.iter().any(|part| *part > 0));

    drop(gpu);
    assert!(matches!(Headless::open(studio::graphics()), Err(Error::ContextInUse)));
    assert_eq!(target.read(), drawn);
    drop(target);
    Headless::open(studio::graphics()).unwrap();
}
