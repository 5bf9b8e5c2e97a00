//! Shader programs, each compiled when it is first needed and with only the features that it uses.

mod source;
#[cfg(all(test, target_os = "linux"))]
mod validation;
mod variant;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use cabinet_media::Slot;
use cabinet_scene::ShaderSource;

use crate::gl::{Gl, Program};
use crate::{Error, Quality};
pub use variant::{Kind, Switches, Variant};

/// Texture units. A material's maps come first, and a game's own samplers follow the last.
#[derive(Clone, Copy)]
pub enum Unit {
    Texture,
    Shadows = Slot::ALL.len() as isize,
    LampShadows,
    Lamps,
    Poses,
    Morphs,
    Skybox,
    Environment,
    Noise,
    Occlusion,
    Scene,
    SceneDepth,
    FirstOwn,
}

const SAMPLERS: [&str; Unit::FirstOwn as usize] = [
    "cab_texture",
    "cab_emission_map",
    "cab_normal_map",
    "cab_roughness_map",
    "cab_occlusion_map",
    "cab_transmission_map",
    "cab_shadows",
    "cab_lamp_shadows",
    "cab_lamps",
    "cab_poses",
    "cab_morphs",
    "cab_skybox",
    "cab_environment",
    "cab_noise",
    "cab_occlusion",
    "cab_scene",
    "cab_scene_depth",
];

pub struct Programs {
    gl: Gl,
    host: HashMap<Variant, Rc<Program>>,
    /// By the hash of the source. Those that failed are remembered too.
    own: HashMap<(u64, Variant), Option<Rc<Program>>>,
    last_good: HashMap<[PathBuf; 2], Arc<ShaderSource>>,
    warned: HashSet<u64>,
    pub warnings: Vec<String>,
}

impl Programs {
    pub fn new(gl: &Gl) -> Self {
        let (host, own, last_good, warned, warnings) = Default::default();
        Self { gl: gl.clone(), host, own, last_good, warned, warnings }
    }

    pub fn host(&mut self, variant: Variant) -> Result<Rc<Program>, Error> {
        if let Some(program) = self.host.get(&variant) {
            return Ok(program.clone());
        }
        let texts = source::assemble(variant, None, self.gl.is_es()).unwrap_or_default();
        let program = self.compile(&texts).map_err(Error::Driver)?;
        self.host.insert(variant, program.clone());
        Ok(program)
    }

    /// A program with a game's source in it, or else with the last one from the same files that
    /// compiled, if there was one.
    pub fn own(&mut self, variant: Variant, source: &Arc<ShaderSource>) -> Option<Rc<Program>> {
        self.exactly(variant, source).or_else(|| {
            let good = self.last_good.get(&source.paths)?.clone();
            self.exactly(variant, &good)
        })
    }

    fn exactly(&mut self, variant: Variant, source: &Arc<ShaderSource>) -> Option<Rc<Program>> {
        if let Some(known) = self.own.get(&(source.hash, variant)) {
            return known.clone();
        }
        let program = match source::assemble(variant, Some(source), self.gl.is_es())
            .map(|texts| self.compile(&texts))
        {
            Some(Err(log)) => {
                self.warn(&log, source);
                None
            }
            compiled => compiled.and_then(Result::ok),
        };
        if program.is_some()
            && let Some(before) = self.last_good.insert(source.paths.clone(), source.clone())
            && before.hash != source.hash
        {
            self.own.retain(|(hash, _), _| *hash != before.hash);
        }
        self.own.insert((source.hash, variant), program.clone());
        program
    }

    /// Each line of a game's shader that only desktop OpenGL takes. It is empty where the driver
    /// cannot tell.
    pub fn refused_by_es(&self, source: &ShaderSource) -> BTreeSet<String> {
        let kind = if source.is_effect() { Kind::Effect } else { Kind::Lit };
        let log = |quality: Quality, is_es: bool| {
            let variant = Variant { kind, switches: Switches::empty(), lights: 1, quality };
            let [vertex, fragment] = source::assemble(variant, Some(source), is_es)?;
            Program::new(&self.gl, &vertex, &fragment).err()
        };
        let qualities = [Quality::Low, Quality::Medium, Quality::High].into_iter();
        let logs = qualities.filter(|_| self.gl.compiles_es()).filter_map(|quality| {
            log(quality, true).filter(|_| self.gl.is_es() || log(quality, false).is_none())
        });
        let refused = |cause: String| format!("a browser, or Direct3D, {cause}");
        logs.flat_map(|log| source::explain(&log, source)).map(refused).collect()
    }

    fn warn(&mut self, log: &str, source: &ShaderSource) {
        if self.warned.insert(source.hash) {
            let instead = match self.last_good.contains_key(&source.paths) {
                true => "the last good shader stays",
                false => "until it is fixed, its objects are pink and an effect is left out",
            };
            let warning = format!("{}\n  {instead}", source::explain(log, source)[0]);
            log::warn!("{warning}");
            self.warnings.push(warning);
        }
    }

    fn compile(&self, [vertex, fragment]: &[String; 2]) -> Result<Rc<Program>, String> {
        let program = Program::new(&self.gl, vertex, fragment)?;
        program.bind();
        (0..).zip(SAMPLERS).for_each(|(unit, name)| program.set_sampler(name, unit));
        Ok(Rc::new(program))
    }
}
