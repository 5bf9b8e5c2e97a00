//! Builds a project's library, and reads cargo's JSON messages.

use std::fs::{self, File};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};
use std::{env, thread};

use cabinet_driver::{Diagnostic, Failure};
use cabinet_native::Library;
use cabinet_protocol::{LoadError, Unfit};
use cargo_metadata::diagnostic::{self, DiagnosticLevel};
use cargo_metadata::{Artifact, Message};

use super::shortcut::Shortcut;
use super::{Project, Sharing, cargo, ledger, module};
use crate::home::Home;

const MAX_DIAGNOSTICS: usize = 20;
/// How long a library that some other cargo is replacing is waited for.
const COPY_PATIENCE: Duration = Duration::from_secs(2);
/// A game that is handed on must run on a Windows that has no Visual C++ runtime.
const NO_RUNTIME: &str =
    r#"--config=target.'cfg(target_env = "msvc")'.rustflags=["-Ctarget-feature=+crt-static"]"#;
const NO_LIBRARY: &str = "the project makes no game library; its Cargo.toml needs `crate-type = [\"cdylib\"]` under `[lib]`";

#[derive(Clone, Copy, PartialEq)]
pub enum BuildKind {
    /// As `cargo build` makes it.
    Debug,
    /// The same, but its debug information has only functions and lines, which is all that a fault
    /// needs. Describing variables and their types takes a quarter of a rebuild.
    Quick,
    Release,
    /// For the sandbox. It is not yet finished.
    Module,
}

/// How a project is built.
#[derive(Clone, Copy)]
pub struct Build<'a> {
    pub home: &'a Home,
    pub sharing: Option<&'a Sharing>,
    pub kind: BuildKind,
    /// Whether cargo's own progress goes to standard error.
    pub is_talkative: bool,
}

impl<'a> Build<'a> {
    pub fn new(home: &'a Home) -> Self {
        Self { home, sharing: None, kind: BuildKind::Debug, is_talkative: true }
    }
}

/// What one run of cargo has said.
#[derive(Default)]
struct Messages {
    artifacts: Vec<Artifact>,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    /// Cargo's own words, if it failed.
    failure: Option<String>,
    /// All that it said beside its JSON.
    log: String,
}

impl Project {
    pub fn library(&self, build: &Build<'_>) -> Result<Arc<Library>, Failure> {
        let built = self.build(build, &mut None).map(|(library, _)| library);
        let built = built.map_err(|errors| format!("\n{}", Diagnostic::render_all(&errors)));
        built.map_err(Failure::file("build", &self.folder))
    }

    /// Returns a copy of the library, and the compiler's warnings. It takes the `shortcut` if it
    /// can, and a `Quick` build that is not talkative leaves one for the next.
    pub fn build(
        &self,
        build: &Build<'_>,
        shortcut: &mut Option<Shortcut>,
    ) -> Result<(Arc<Library>, Vec<Diagnostic>), Vec<Diagnostic>> {
        let plain = |message: String| vec![Diagnostic::plain(message)];
        let _turn = build.sharing.is_none().then(|| take_turn(self));
        if let Some(built) = shortcut.as_ref().and_then(|it| self.build_by(it, build.home)) {
            return Ok(built);
        }
        let began = SystemTime::now();
        let messages = self.build_own_code(build).map_err(plain)?;
        if messages.failure.is_none() {
            *shortcut = Shortcut::learn(self, &messages.artifacts, &messages.log, began);
        }
        match (messages.artifacts.iter().find_map(|it| self.library_in(it)), messages.failure) {
            (Some(path), None) => match copy_built(build.home, &path) {
                Ok(library) => Ok((library, messages.warnings)),
                Err(error) => Err(vec![Diagnostic::plain(Failure::load(&path, error))]),
            },
            (_, Some(failure))
                if build.kind == BuildKind::Module
                    && let Some(sentence) =
                        module::explain(&messages.errors, &failure, &self.name()) =>
            {
                Err(plain(sentence))
            }
            _ if !messages.errors.is_empty() => Err(messages.errors),
            (_, failure) => Err(plain(failure.unwrap_or(NO_LIBRARY.into()))),
        }
    }

    fn build_by(
        &self,
        shortcut: &Shortcut,
        home: &Home,
    ) -> Option<(Arc<Library>, Vec<Diagnostic>)> {
        let (compiled, mut warnings) = (shortcut.compile(self)?, Vec::new());
        let library = home.copy_from(&compiled.library, &shortcut.library).ok()?;
        let said = compiled.warnings.into_iter().filter(|it| it.level == DiagnosticLevel::Warning);
        said.for_each(|warning| note(warning, &mut warnings));
        log::debug!("built by the compiler alone");
        Some((library, warnings))
    }

    /// Builds again from clean whatever cargo has taken from other source than this project's.
    fn build_own_code(&self, build: &Build<'_>) -> Result<Messages, String> {
        if let (BuildKind::Module, Some(api)) = (build.kind, self.api()) {
            module::check_api(&api)?;
        }
        let cargo = |verb: &str, flags: &[String]| {
            let mut command = cargo::command(self, verb);
            match build.kind {
                BuildKind::Debug => {}
                BuildKind::Quick => _ = command.args(self.lines_only()),
                BuildKind::Release => _ = command.args(["--release", NO_RUNTIME]),
                BuildKind::Module => _ = command.args(module::flags()),
            }
            if build.kind == BuildKind::Quick && !build.is_talkative {
                command.arg("--verbose");
            }
            if let Some(sharing) = build.sharing {
                sharing.configure(self, &mut command).map_err(|error| error.to_string())?;
            }
            command.args(flags);
            let leash = build.sharing.map(|sharing| sharing.leash);
            cargo::run(&mut command, leash, build.is_talkative && verb != "clean")
        };
        let compile = || {
            let flags = ["--lib".into(), "--message-format=json".into()];
            let output = match build.kind {
                BuildKind::Module => cargo("rustc", &[&flags[..], &module::own_flags()].concat()),
                _ => cargo("build", &flags),
            };
            output.map(|output| read(&output))
        };
        let first = compile()?;
        let stale = ledger::audit(self, &first.artifacts);
        if stale.is_empty() {
            return Ok(first);
        }
        let cleaned =
            cargo("clean", &Vec::from_iter(stale.iter().map(|it| format!("--package={it}"))))?;
        if !cleaned.succeeded {
            return Err(cleaned.error());
        }
        compile().inspect(|second| _ = ledger::audit(self, &second.artifacts))
    }

    /// The flag for a `Quick` build, unless the manifest itself says what the game is to have.
    /// It is for this package alone, so the dependencies are those that `cargo build` has built.
    fn lines_only(&self) -> Option<String> {
        let (manifest, name) = (self.manifest()?, self.name());
        let dev = manifest.get("profile").and_then(|profiles| profiles.get("dev"));
        let own = dev.and_then(|dev| dev.get("package")?.get(&name));
        let is_chosen = [dev, own].iter().flatten().any(|it| it.get("debug").is_some());
        let flag = format!(r#"--config=profile.dev.package."{name}".debug="limited""#);
        (!is_chosen && !name.is_empty()).then_some(flag)
    }
}

/// Hosts that share a target folder take turns in it, each until it has its copy.
fn take_turn(project: &Project) -> Option<File> {
    let target = project.folder.join(env::var_os("CARGO_TARGET_DIR")?);
    fs::create_dir_all(&target).ok()?;
    File::create(target.join(".cabinet-lock")).ok().filter(|lock| lock.lock().is_ok())
}

fn read(output: &cargo::Output) -> Messages {
    let failure = (!output.succeeded).then(|| output.error());
    let mut messages = Messages { failure, log: output.stderr.clone(), ..Messages::default() };
    for message in Message::parse_stream(&output.stdout[..]).map_while(Result::ok) {
        match message {
            Message::CompilerArtifact(artifact) => messages.artifacts.push(artifact),
            Message::CompilerMessage(said) => match said.message.level {
                DiagnosticLevel::Error => note(said.message, &mut messages.errors),
                DiagnosticLevel::Warning => note(said.message, &mut messages.warnings),
                _ => {}
            },
            _ => {}
        }
    }
    messages
}

/// One mistake, such as a missing `derive`, is often reported several times in the same words.
fn note(said: diagnostic::Diagnostic, list: &mut Vec<Diagnostic>) {
    let span = said.spans.iter().find(|span| span.is_primary);
    let is_repeat = |known: &Diagnostic| {
        known.message == said.message
            && (known.line == span.map(|span| span.line_start) || said.message.contains("serde"))
    };
    if list.len() < MAX_DIAGNOSTICS && !list.iter().any(is_repeat) {
        list.push(Diagnostic {
            file: span.map(|span| span.file_name.clone()),
            line: span.map(|span| span.line_start),
            rendered: said.rendered.unwrap_or_else(|| said.message.clone()),
            message: said.message,
        });
    }
}

fn copy_built(home: &Home, library: &Path) -> Result<Arc<Library>, LoadError> {
    use Unfit::{Incomplete, NotALibrary, Unreadable};
    let began = Instant::now();
    loop {
        let copied = home.copy(library);
        let may_mend =
            matches!(copied, Err(LoadError::Unfit(Unreadable(_) | Incomplete | NotALibrary)));
        if !may_mend || began.elapsed() >= COPY_PATIENCE {
            return copied;
        }
        thread::sleep(COPY_PATIENCE / 100);
    }
}

#[test]
fn a_quick_build_leaves_the_debug_information_that_a_manifest_asks_for() {
    let folder = tempfile::tempdir().unwrap();
    let flag = |profile: &str| {
        let manifest = format!("[package]\nname = \"frog\"\n{profile}");
        fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
        Project::at(folder.path()).unwrap().lines_only()
    };
    let limited = r#"--config=profile.dev.package."frog".debug="limited""#;
    assert_eq!(flag("[profile.dev.package]\nglam.debug = false").as_deref(), Some(limited));
    assert_eq!(flag("[profile.dev]\ndebug = false"), None);
    assert_eq!(flag("[profile.dev.package]\nfrog.debug = true"), None);
}
