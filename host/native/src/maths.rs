//! Tells whether a game depends on how its system rounds, and how this system does.

use std::hint::black_box;
use std::sync::LazyLock;

use object::Object;

/// The C functions that a system may round as it likes. Each has a twin for `f32`, with an `f`.
const UNSETTLED: [&str; 22] = [
    "sin",
    "cos",
    "tan",
    "sincos",
    "sincos_stret",
    "asin",
    "acos",
    "atan",
    "atan2",
    "sinh",
    "cosh",
    "tanh",
    "exp",
    "exp2",
    "expm1",
    "log",
    "log2",
    "log10",
    "log1p",
    "pow",
    "cbrt",
    "hypot",
];
const SAMPLES: u32 = 2000;

pub fn calls_system(library: &object::File<'_>) -> bool {
    let is_unsettled = |name: &[u8]| {
        let name = String::from_utf8_lossy(name).replace("f_stret", "_stret");
        let name = name.trim_start_matches('_');
        UNSETTLED.contains(&name.strip_suffix('f').unwrap_or(name))
    };
    let mut imports = library.imports().into_iter().flatten().flatten();
    imports.any(|import| import.name().name().is_some_and(is_unsettled))
}

/// The hash of what this system's functions give for many numbers.
pub static FINGERPRINT: LazyLock<u64> = LazyLock::new(|| {
    macro_rules! results {
        ($x:expr) => {{
            let (x, part) = (black_box($x), black_box($x / 40.0));
            [
                x.sin(),
                x.cos(),
                x.tan(),
                part.asin(),
                part.acos(),
                x.atan(),
                x.atan2(1.7),
                part.sinh(),
                part.cosh(),
                part.tanh(),
                x.exp(),
                x.exp2(),
                part.exp_m1(),
                x.ln(),
                x.log2(),
                x.log10(),
                x.ln_1p(),
                x.powf(part),
                x.cbrt(),
                x.hypot(1.7),
            ]
            .map(f64::from)
        }};
    }
    let numbers = (1..=SAMPLES).map(|step| f64::from(step) * 0.019_37);
    let results = numbers.flat_map(|x| [results!(x), results!(x as f32)]);
    cabinet_protocol::hash(bytemuck::cast_slice(&Vec::from_iter(results.flatten())))
});
