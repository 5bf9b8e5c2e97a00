//! Shader programs, each with only the features that it uses, and what is drawn with while one is
//! being compiled or is broken.

mod cache;
mod source;
mod unit;
#[cfg(all(test, target_os = "linux"))]
mod validation;
mod variant;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use cabinet_scene::ShaderSource;

use crate::gl::{Gl, Program};
use crate::{Error, Quality};
use cache::{Cache, Lookup};
pub use cache::{Chosen, Patience};
pub use unit::Unit;
pub use variant::{Kind, Switches, Variant};

/// A game's shader cannot be read or compiled, which it has been warned of.
pub struct Broken;

pub struct Programs {
    gl: Gl,
    pub cache: Cache,
    last_good: HashMap<[PathBuf; 2], Arc<ShaderSource>>,
    warned: HashSet<u64>,
    pub warnings: Vec<String>,
}

impl Programs {
    pub fn new(gl: &Gl) -> Self {
        let (last_good, warned, warnings) = Default::default();
        Self { gl: gl.clone(), cache: Cache::new(gl), last_good, warned, warnings }
    }

    /// Nothing if the picture cannot wait for it, and no other can stand in.
    pub fn host(&mut self, variant: Variant) -> Result<Option<Chosen>, Error> {
        match self.cache.get(variant, None) {
            Lookup::Ready(program) => Ok(Some((program, variant))),
            Lookup::Compiling => Ok(self.cache.stand_in(variant, None)),
            Lookup::Failed(log) => Err(Error::Driver(log.unwrap_or_default().into())),
        }
    }

    /// For what a picture cannot go without. Only a rehearsal gets nothing.
    pub fn essential(&mut self, variant: Variant) -> Result<Option<Chosen>, Error> {
        match self.host(variant)? {
            None if self.cache.patience == Patience::StandsIn => {
                self.cache.patience = Patience::Waits;
                let chosen = self.host(variant);
                self.cache.patience = Patience::StandsIn;
                chosen
            }
            chosen => Ok(chosen),
        }
    }

    /// A program with a game's source in it, or else with the last one from the same files that
    /// compiled. It fails if there was none.
    pub fn own(
        &mut self,
        variant: Variant,
        source: &Arc<ShaderSource>,
    ) -> Result<Option<Chosen>, Broken> {
        let own = self.exactly(variant, source);
        match self.last_good.get(&source.paths) {
            Some(good) if !matches!(own, Ok(Some(_))) && good.hash != source.hash => {
                self.exactly(variant, &good.clone())
            }
            _ => own,
        }
    }

    fn exactly(
        &mut self,
        variant: Variant,
        source: &Arc<ShaderSource>,
    ) -> Result<Option<Chosen>, Broken> {
        match self.cache.get(variant, Some(source)) {
            Lookup::Ready(program) => {
                if self.last_good.get(&source.paths).is_none_or(|it| it.hash != source.hash)
                    && let Some(before) =
                        self.last_good.insert(source.paths.clone(), source.clone())
                {
                    self.cache.forget(&before);
                }
                Ok(Some((program, variant)))
            }
            Lookup::Compiling => Ok(self.cache.stand_in(variant, Some(source))),
            Lookup::Failed(log) => {
                log.map(str::to_owned).inspect(|log| self.warn(log, source));
                Err(Broken)
            }
        }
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
}
