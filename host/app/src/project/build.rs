//! Builds a project's library, and reads cargo's JSON messages.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, thread};

use cabinet_driver::{Diagnostic, Failure};
use cabinet_native::Library;
use cabinet_protocol::{LoadError, Unfit};
use cargo_metadata::diagnostic::{self, DiagnosticLevel};
use cargo_metadata::{Artifact, CrateType, Message};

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
    Debug,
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
}

impl Project {
    pub fn library(&self, build: &Build<'_>) -> Result<Arc<Library>, Failure> {
        let built = self.build(build).map(|(library, _)| library);
        let built = built.map_err(|errors| format!("\n{}", Diagnostic::render_all(&errors)));
        built.map_err(Failure::file("build", &self.folder))
    }

    /// Returns a copy of the library, and the compiler's warnings.
    pub fn build(
        &self,
        build: &Build<'_>,
    ) -> Result<(Arc<Library>, Vec<Diagnostic>), Vec<Diagnostic>> {
        let plain = |message: String| vec![Diagnostic::plain(message)];
        let _turn = build.sharing.is_none().then(|| take_turn(self));
        let messages = self.build_own_code(build).map_err(plain)?;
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

    /// Builds again from clean whatever cargo has taken from other source than this project's.
    fn build_own_code(&self, build: &Build<'_>) -> Result<Messages, String> {
        if let (BuildKind::Module, Some(api)) = (build.kind, self.api()) {
            module::check_api(&api)?;
        }
        let cargo = |verb: &str, flags: &[String]| {
            let mut command = cargo::command(self, verb);
            match build.kind {
                BuildKind::Debug => {}
                BuildKind::Release => _ = command.args(["--release", NO_RUNTIME]),
                BuildKind::Module => _ = command.args(module::flags()),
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

    /// The game's library, if this artifact is that.
    pub(super) fn library_in(&self, artifact: &Artifact) -> Option<PathBuf> {
        let is_game = artifact.target.crate_types.contains(&CrateType::CDyLib)
            && dunce::canonicalize(&artifact.manifest_path).ok()
                == dunce::canonicalize(self.folder.join("Cargo.toml")).ok();
        let mut files = artifact.filenames.iter().filter(|_| is_game);
        files
            .find(|file| matches!(file.extension(), Some(env::consts::DLL_EXTENSION | "wasm")))
            .map(Into::into)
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
    let mut messages = Messages { failure, ..Messages::default() };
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
