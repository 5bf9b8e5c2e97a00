//! Puts a program's text together, and reads the driver's complaints about it.

use std::collections::HashSet;

use cabinet_scene::{ShaderSource, SourceFile};

use super::{Kind, Switches, Variant};

macro_rules! glsl {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!("../shaders/", $name, ".glsl"))),*)
    };
}

/// A game's files are numbered from a multiple of this, so that a line number says which file it
/// is in. Drivers disagree on how to report the file number that `#line` can take.
const LINES_PER_FILE: usize = 100_000;

const ES_HEAD: &str = "#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp samplerCube;
precision highp usampler2D;
precision highp sampler2DShadow;
";

/// The vertex and the fragment shader. Nothing if one of the game's files cannot be read.
pub fn assemble(
    variant: Variant,
    source: Option<&ShaderSource>,
    is_es: bool,
) -> Option<[String; 2]> {
    let Variant { kind, mut switches, lights, quality } = variant;
    switches.set(Switches::TWO_RESULTS, !is_es);
    let whole = source.and_then(|source| source.vertex_file.as_ref());
    let (mut own_vertex, mut own_fragment) = (String::new(), String::new());
    if let Some(source) = source {
        let moves = whole.is_none() && source.defines("vertex");
        switches.set(Switches::OWN_VERTEX, moves);
        // A file with neither function is told that it lacks this one.
        switches.set(Switches::OWN_SURFACE, !moves || source.defines("surface"));
        own_fragment = numbered(&source.file, 1)?;
        if let Some(file) = whole {
            own_vertex = numbered(file, 2)? + glsl!("program_end.vert");
        } else if moves && kind != Kind::Effect {
            own_vertex.clone_from(&own_fragment);
        }
    }

    let surface = |finish| {
        (
            glsl!("object", "corner", "surface.vert"),
            [glsl!("object", "maps", "surface.frag"), finish],
        )
    };
    let screen = |fragment| (glsl!("screen.vert"), [fragment, ""]);
    let (vertex, fragment) = match kind {
        _ if whole.is_some() => {
            (glsl!("object", "corner", "program.vert"), [glsl!("object", "program.frag"), ""])
        }
        Kind::Lit if switches.contains(Switches::LIT_CORNERS) => surface(glsl!("prelit")),
        Kind::Lit => surface(glsl!("lighting", "lit")),
        Kind::Physical => surface(glsl!("lighting", "physical")),
        Kind::Unlit => surface(glsl!("unlit")),
        Kind::Mirror => surface(glsl!("mirror")),
        Kind::Glass => surface(glsl!("glass")),
        Kind::Depth => surface(glsl!("depth")),
        Kind::Sky => screen(glsl!("sky.frag")),
        Kind::Stars => (glsl!("stars.vert"), [glsl!("stars.frag"), ""]),
        Kind::Blur => screen(glsl!("blur.frag")),
        Kind::Occlusion => screen(glsl!("occlusion.frag")),
        Kind::Develop => screen(glsl!("develop.frag")),
        Kind::Effect => screen(glsl!("effect.frag")),
        Kind::Brightness => (glsl!("plain.vert"), [glsl!("brightness.frag"), ""]),
        Kind::Correct => (glsl!("plain.vert"), [glsl!("correct.frag"), ""]),
    };
    let shared = if matches!(kind, Kind::Brightness | Kind::Correct) { "" } else { glsl!("stage") };

    // A game may well have a constant of its own called FOG.
    let (mut define, mut undefine) =
        (format!("#define LIGHTS {lights}\n"), "#undef LIGHTS\n".to_owned());
    for (name, switch) in Switches::all().iter_names() {
        define += &format!("#define {name} {}\n", u8::from(switches.contains(switch)));
        undefine += &format!("#undef {name}\n");
    }
    let stage = |passed: &str, host: &str, own: &str| {
        let quality = quality as u8;
        let version = if is_es { ES_HEAD } else { "#version 330 core\n" };
        let head = format!("{version}#define QUALITY {quality}\n#define CAB_PASSED {passed}\n");
        [&head, &define, shared, host, &undefine, own].concat()
    };
    Some([stage("out", vertex, &own_vertex), stage("in", &fragment.concat(), &own_fragment)])
}

fn numbered(file: &SourceFile, number: usize) -> Option<String> {
    let mut text = format!("#line {}\n", number * LINES_PER_FILE + 1);
    for line in file.text.as_deref()?.lines() {
        if !line.trim_start().starts_with("#version") {
            // Some drivers refuse anything but ASCII, even in a comment.
            text.extend(line.chars().map(|c| {
                if c.is_ascii_graphic() {
                    c
                } else if c.is_whitespace() {
                    ' '
                } else {
                    '?'
                }
            }));
        }
        text.push('\n');
    }
    Some(text)
}

/// The errors in a driver's log, as the game's author needs them. There is at least one, and no more
/// than one for each line.
pub fn explain(log: &str, source: &ShaderSource) -> Vec<String> {
    let errors = log.lines().filter(|line| line.to_lowercase().contains("error"));
    let (mut explained, mut places) = (Vec::new(), HashSet::new());
    for (place, words) in errors.map(|error| explain_one(error, source)) {
        if (place.is_some() || explained.is_empty()) && places.insert(place) {
            explained.push(words);
        }
    }
    if explained.is_empty() { vec![explain_one(log, source).1] } else { explained }
}

/// With its file and line, if it has them.
fn explain_one<'a>(error: &str, source: &'a ShaderSource) -> (Option<(&'a str, usize)>, String) {
    let located = error.split(|c: char| !c.is_ascii_digit()).find_map(|digits| {
        let number: usize = digits.parse().ok()?;
        let file = [None, Some(&source.file), source.vertex_file.as_ref()]
            .get(number / LINES_PER_FILE)
            .copied()??;
        Some((file, number % LINES_PER_FILE, error.split_once(digits)?.1))
    });
    let cause = |text: &str| {
        let text = text.split_once("error: ").map_or(text, |(_, cause)| cause);
        text.trim_start_matches([')', ':', ' ']).trim_end().replace("cab_main", "main")
    };
    let place = located.map(|(file, line, _)| (file.name.as_str(), line));
    let words = match (located, &source.vertex_file) {
        (Some((file, line, rest)), _) => {
            let lines: Vec<&str> = file.text.as_deref().unwrap_or_default().lines().collect();
            let line = line.clamp(1, lines.len().max(1));
            let quoted: String =
                lines.get(line - 1).unwrap_or(&"").trim().chars().take(120).collect();
            format!("cannot compile \"{}\": line {line}: {}\n  {quoted}", file.name, cause(rest))
        }
        (None, Some(vertex)) => format!(
            "cannot link \"{}\" with \"{}\": {}",
            vertex.name,
            source.file.name,
            cause(error)
        ),
        (None, None) => format!("cannot compile \"{}\": {}", source.file.name, cause(error)),
    };
    (place, words)
}
