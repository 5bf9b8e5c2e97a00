//! Holds the host's shaders to glslang, which is stricter than the driver that the tests draw with.

use std::fs;
use std::process::Command;

use super::source::assemble;
use super::{Kind, Switches as S, Variant};
use crate::Quality;

const SURFACES: [Kind; 6] =
    [Kind::Lit, Kind::Physical, Kind::Unlit, Kind::Mirror, Kind::Glass, Kind::Depth];
const SCREENS: [Kind; 8] = [
    Kind::Sky,
    Kind::Stars,
    Kind::Blur,
    Kind::Occlusion,
    Kind::Develop,
    Kind::Effect,
    Kind::Brightness,
    Kind::Correct,
];

/// There are too many sets of switches to try all. Between them these have each pair in all four
/// positions: any two switches differ in some bit of their number.
fn switch_sets() -> impl Iterator<Item = S> {
    let with_bit =
        |bit: u32| S::all().iter().filter(|it| it.bits().ilog2() >> bit & 1 == 1).collect::<S>();
    let halves = (0..6).map(with_bit).chain([S::all()]);
    halves.flat_map(|half| [half, !half])
}

#[test]
fn every_kind_compiles_and_links_on_gl_and_es_with_each_pair_of_switches() {
    let folder = tempfile::tempdir().unwrap();
    let qualities = [(Quality::Low, 0), (Quality::Medium, 1), (Quality::High, 8)];
    for (kind, is_es) in
        SURFACES.into_iter().chain(SCREENS).flat_map(|it| [(it, false), (it, true)])
    {
        for (switches, (quality, lights)) in switch_sets().zip(qualities.into_iter().cycle()) {
            let [mut vertex, mut fragment] =
                assemble(Variant { kind, switches, lights, quality }, None, is_es).unwrap();
            if SURFACES.contains(&kind) {
                vertex += "void vertex(inout Vertex v) {}\n";
                fragment += "void surface(inout Surface s) {}\n";
            } else if kind == Kind::Effect {
                fragment += "vec3 effect(vec2 uv) { return vec3(uv, 0.0); }\n";
            }
            for (name, text) in [("a.vert", vertex), ("a.frag", fragment)] {
                assert!(text.is_ascii(), "some drivers refuse other letters, even in a comment");
                fs::write(folder.path().join(name), text).unwrap();
            }
            let mut glslang = Command::new("glslangValidator");
            let said =
                glslang.args(["-l", "a.vert", "a.frag"]).current_dir(&folder).output().unwrap();
            let (names, log) = (
                Vec::from_iter(switches.iter_names().map(|it| it.0)),
                String::from_utf8_lossy(&said.stdout),
            );
            assert!(said.status.success(), "kind {} with {names:?}: {log}", kind as u8);
        }
    }
}
