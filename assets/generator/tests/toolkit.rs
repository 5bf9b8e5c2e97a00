//! The promises that the art relies on.

use std::fs;

use cabinet_art::prelude::*;
use cabinet_art::{Asset, sound::Instrument::*};

fn tone(hz: f32, seconds: f32) -> Sound {
    Sound::mono(seconds, |t| (TAU * hz * t).sin())
}

/// The amplitude of one frequency.
fn strength(sound: &Sound, hz: f32) -> f32 {
    let turn = |index: usize| Vec2::from_angle(TAU * (index as f32 * hz / SAMPLE_RATE).fract());
    let sum: Vec2 =
        sound.frames.iter().enumerate().map(|(index, frame)| turn(index) * frame.x).sum();
    2.0 * sum.length() / sound.frames.len() as f32
}

#[test]
fn flat_noise_tiles_and_varies() {
    let (noise, mut rng) = (Noise2::stretched(1, 3, 5), Rng::new(2));
    let kinds =
        |uv| vec4(noise.value(uv), noise.fbm(uv, 3), noise.ridged(uv, 3), noise.cells(uv).f1);
    let (mut low, mut high) = (Vec4::MAX, Vec4::MIN);
    for uv in (0..200).map(|_| vec2(rng.unit(), rng.unit())) {
        assert!(kinds(uv).abs_diff_eq(kinds(uv + vec2(1.0, -1.0)), 1e-4), "at {uv}");
        (low, high) = (low.min(kinds(uv)), high.max(kinds(uv)));
    }
    assert!((high - low).min_element() > 0.5 && low.min_element() >= -1.0, "from {low} to {high}");
}

#[test]
fn a_panorama_has_forward_at_its_centre_and_right_to_the_right() {
    let sky = Canvas::panorama(64, 1, |way| way);
    for (uv, way) in
        [(vec2(0.5, 0.5), Vec3::NEG_Z), (vec2(0.75, 0.5), Vec3::X), (vec2(0.3, 0.02), Vec3::Y)]
    {
        assert!(sky.sample(uv).xyz().abs_diff_eq(way, 0.1), "{uv} shows {}", sky.sample(uv));
    }
}

#[test]
fn the_studio_sees_a_figure_from_its_front() {
    let ball = |at: Vec3, z, color| Clay::new(solid::sphere(at - vec3(0.5, 0.5, z), 0.3), color);
    let picture =
        Studio::default().render(16, 16, |at| ball(at, -0.5, Vec3::X).join(ball(at, 0.5, Vec3::Z)));
    let seen = picture.sample(vec2(0.25, 0.25));
    assert!(seen.w == 1.0 && seen.x > 4.0 * seen.z, "{seen}");
    assert_eq!(picture.sample(vec2(0.75, 0.25)), CLEAR);
}

#[test]
fn solids_face_outward_and_have_their_true_volume() {
    let ball = 4.0 / 3.0 * PI;
    let square = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
    for (name, mesh, volume) in [
        ("icosphere", Mesh::icosphere(3), ball),
        ("globe", Mesh::globe(48), ball),
        (
            "sculpt",
            Mesh::sculpt(-Vec3::ONE, Vec3::ONE, 0.1, |at| {
                Clay::new(solid::sphere(at, 1.0), Vec3::ONE)
            }),
            ball,
        ),
        ("cuboid", Mesh::cuboid(vec3(1.0, 2.0, 3.0), 0.02), 6.0),
        ("mirrored", Mesh::cuboid(Vec3::ONE, 0.0).moved(Vec3::X).mirrored(), 2.0),
        ("tube", Mesh::tube(32, 4, |t| (Vec3::NEG_Z * 2.0 * t, 1.0)), TAU),
        (
            "ring",
            Mesh::tube(32, 64, |t| (Vec2::from_angle(TAU * t).extend(0.0) * 3.0, 1.0)),
            PI * TAU * 3.0,
        ),
        ("slab", Mesh::slab(&square, 0.5, 0.0), 0.5),
        ("clockwise slab", Mesh::slab(&square.map(|corner| corner.yx()), 0.5, 0.0), 0.5),
    ] {
        assert!((mesh.volume() / volume - 1.0).abs() < 0.02, "{name} holds {}", mesh.volume());
        for [a, b, c] in
            mesh.triangles.iter().map(|triangle| triangle.map(|index| mesh.vertices[index]))
        {
            let face = (b.position - a.position).cross(c.position - a.position);
            assert!(
                face.dot(a.normal + b.normal + c.normal) > -1e-6,
                "{name} has a normal that faces in"
            );
        }
    }
}

#[test]
fn occlusion_darkens_only_what_is_covered() {
    let floor = Mesh::sheet(8, 8, |uv| vec3(uv.x - 0.5, 0.0, uv.y - 0.5) * 8.0);
    let roof = Mesh::cuboid(vec3(2.0, 0.2, 2.0), 0.0).moved(Vec3::Y * 0.4);
    let files = Model::new()
        .with(Material::new("all"), floor.with(roof))
        .occluded(1.0)
        .files("porch.obj")
        .unwrap();
    let obj = String::from_utf8(files[1].1.clone()).unwrap();
    let red = |place: &str| {
        obj.lines()
            .find_map(|line| line.strip_prefix(place)?.split(' ').next()?.parse::<f32>().ok())
    };
    assert!(red("v 0 0 0 ").unwrap() < 0.45 && red("v 4 0 4 ").unwrap() > 0.95);
}

#[test]
fn pitched_instruments_play_in_tune() {
    for instrument in [Pad, Bass, Sub, Lead, Blip, Keys, Bell, Marimba, Harp, Flute] {
        let note = instrument.note(pitch("A4"), 0.3);
        let beside = strength(&note, 440.0 * 0.97).max(strength(&note, 440.0 * 1.03));
        assert!(strength(&note, 440.0) > 2.0 * beside, "{instrument:?}");
    }
}

#[test]
fn a_high_saw_hardly_aliases() {
    let mut saw = Oscillator::default();
    let sound = Sound::mono(0.1, |_| saw.saw(4000.0));
    // The tenth harmonic folds down to here. In a plain ramp it is a tenth of the first.
    assert!(strength(&sound, SAMPLE_RATE - 40_000.0) < 0.005 * strength(&sound, 4000.0));
}

#[test]
fn mastering_sets_the_loudness_and_removes_offset_and_clipping() {
    let levels = tone(440.0, 1.0)
        .map(|t, frame| frame * if (0.5..0.51).contains(&t) { 12.0 } else { 1.0 } + 0.5)
        .mastered(-14.0)
        .levels();
    assert!(levels.peak_db < -1.9 && levels.offset.abs() < 0.001, "{levels}");
    assert!((tone(440.0, 1.0).mastered(-20.0).levels().loudness_db + 20.0).abs() < 0.1);
}

#[test]
fn loops_keep_their_length_and_have_no_click() {
    let ragged = tone(110.3, 1.0);
    assert!(ragged.levels().seam > 10.0, "the measure must notice a click");
    let mut song = Song::new(240.0, 2, "Am F");
    song.track(Pad, "x").echo(0.3);
    for (sound, seconds) in
        [(ragged.crossfaded(0.25).reverb(0.5, 0.5).mastered(-10.0), 0.75), (song.render(), 2.0)]
    {
        assert_eq!(sound.seconds(), seconds);
        assert!(sound.levels().seam < 1.5, "{}", sound.levels());
    }
}

#[test]
fn making_a_file_again_gives_the_same_bytes_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let out = Folder::at(folder.path());
    let note = || Harp.note(220.0, 0.1).mastered(-18.0);
    let rock =
        || Model::new().with(Material::new("rock"), Mesh::icosphere(1).displaced(|at| at.x * 0.1));
    out.make("note.ogg", note).unwrap();
    out.make("deep/rock.obj", rock).unwrap();
    for (name, bytes) in [note().files("note.ogg"), rock().files("deep/rock.obj")]
        .into_iter()
        .flat_map(Result::unwrap)
    {
        assert!(!out.write(&name, &bytes).unwrap(), "{name} changed");
    }
    assert!(out.write("note.ogg", b"other").unwrap());
    assert_eq!(fs::read(folder.path().join("note.ogg")).unwrap(), b"other");
}

#[test]
fn faulty_art_is_refused_with_its_name_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let out = Folder::at(folder.path());
    for (outcome, message) in [
        (
            out.make("a.jpg", || Canvas::sprite(2, |_| CLEAR)),
            "a.jpg: the picture has transparent parts",
        ),
        (out.make("b.png", || Canvas::sprite(2, |_| f32::NAN)), "b.png: a pixel is not a number"),
        (out.make("c.wav", || tone(440.0, 0.1).gain(2.0)), "c.wav: it would clip"),
        (
            out.make("d.mp3", || tone(440.0, 0.1).gain(0.5)),
            "d.mp3: the name must end in .wav or .ogg",
        ),
        (
            out.make("e.obj", || Model::new().with(Material::new("hull"), Mesh::default())),
            "\"hull\" has no triangles",
        ),
    ] {
        let error = outcome.unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
