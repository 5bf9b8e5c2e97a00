//! Runs cargo, and reads its JSON messages.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use cabinet_driver::{Diagnostic, Failure};
use cargo_metadata::diagnostic::{self, DiagnosticLevel};
use cargo_metadata::{CrateType, Message, MetadataCommand};

use super::{API_FOLDER, Project, template};

const MAX_DIAGNOSTICS: usize = 20;
const POLL: Duration = Duration::from_millis(2);

/// One target folder for many projects, so that their dependencies are built once.
pub struct Sharing {
    folder: PathBuf,
    time_limit: Duration,
    /// Two hosts must not build into it by turns.
    _lock: File,
}

impl Sharing {
    pub fn open(folder: PathBuf, time_limit: Duration) -> io::Result<Self> {
        fs::create_dir_all(&folder)?;
        let lock = File::create(folder.join("lock"))?;
        lock.lock()?;
        template::write_api(&folder.join(API_FOLDER))?;
        Ok(Self { folder, time_limit, _lock: lock })
    }

    /// Cargo tells projects apart by name and age alone, so two with one name would be taken for
    /// each other. Every package of the project's own is therefore cleaned away first, but for an
    /// unchanged plugin-api, in place of which the one shared copy is used.
    fn arguments(&self, project: &Project) -> Result<Vec<String>, String> {
        let mut command = MetadataCommand::new();
        let metadata = command.cargo_path(program()).current_dir(&project.folder).no_deps().exec();
        let metadata = metadata.map_err(|error| {
            error.to_string().replace("`cargo metadata` exited with an error: error: ", "")
        })?;
        let mut needed = metadata.packages.iter().flat_map(|package| &package.dependencies);
        let own_api = needed.find(|it| it.name == API_FOLDER).and_then(|api| api.path.as_ref());
        let shares_api = own_api.is_some_and(|path| template::is_our_api(path.as_std_path()));

        let target = format!("--target-dir={}", self.folder.join("target").display());
        let own =
            metadata.packages.iter().filter(|package| !(shares_api && package.name == API_FOLDER));
        let mut clean = cargo(project, "clean");
        clean.arg(&target).args(own.map(|package| format!("--package={}", package.id)));
        let (status, _, stderr) = run(clean, Some(self.time_limit), false)?;
        if !status.success() {
            return Err(cargo_error(&stderr));
        }
        let api = toml_edit::Value::from(self.folder.join(API_FOLDER).display().to_string());
        Ok(if shares_api { vec![target, format!("--config=paths=[{api}]")] } else { vec![target] })
    }
}

impl Project {
    /// Builds it once, with cargo's progress on standard error, and returns its library.
    pub fn library(&self, sharing: Option<&Sharing>, flags: &[&str]) -> Result<PathBuf, Failure> {
        let built = self.build(sharing, true, flags).map(|(library, _)| library);
        let built = built.map_err(|errors| format!("\n{}", Diagnostic::render_all(&errors)));
        built.map_err(Failure::file("build", &self.folder))
    }

    /// Returns the library and the compiler's warnings. Cargo's own progress goes to standard error if `talkative`.
    pub fn build(
        &self,
        sharing: Option<&Sharing>,
        talkative: bool,
        flags: &[&str],
    ) -> Result<(PathBuf, Vec<Diagnostic>), Vec<Diagnostic>> {
        let plain = |message: String| vec![Diagnostic::plain(message)];
        let mut command = cargo(self, "build");
        command.args(["--lib", "--message-format=json"]).args(flags);
        if let Some(sharing) = sharing {
            command.args(sharing.arguments(self).map_err(plain)?);
        }
        let (status, stdout, stderr) =
            run(command, sharing.map(|sharing| sharing.time_limit), talkative).map_err(plain)?;

        let (mut library, mut errors, mut warnings) = (None, Vec::new(), Vec::new());
        for message in Message::parse_stream(BufReader::new(stdout)).map_while(Result::ok) {
            match message {
                Message::CompilerArtifact(artifact)
                    if artifact.target.crate_types.contains(&CrateType::CDyLib)
                        && dunce::canonicalize(&artifact.manifest_path).ok()
                            == dunce::canonicalize(self.folder.join("Cargo.toml")).ok() =>
                {
                    let ending = Some(env::consts::DLL_EXTENSION);
                    library = artifact.filenames.into_iter().find(|it| it.extension() == ending);
                }
                Message::CompilerMessage(said) => match said.message.level {
                    DiagnosticLevel::Error => note(said.message, &mut errors),
                    DiagnosticLevel::Warning => note(said.message, &mut warnings),
                    _ => {}
                },
                _ => {}
            }
        }
        match library {
            Some(library) if status.success() => Ok((library.into(), warnings)),
            _ if !errors.is_empty() => Err(errors),
            _ if status.success() => Err(plain("the project makes no game library; its Cargo.toml needs `crate-type = [\"cdylib\"]` under `[lib]`".into())),
            _ => Err(plain(cargo_error(&stderr))),
        }
    }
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

pub fn program() -> PathBuf {
    env::var_os("CARGO").map_or_else(|| Path::new("cargo").into(), Into::into)
}

fn cargo(project: &Project, verb: &str) -> Command {
    let mut command = Command::new(program());
    command.args([verb, "--color=never"]).current_dir(&project.folder).stdin(Stdio::null());
    command
}

/// What cargo said from its first error on.
fn cargo_error(stderr: &str) -> String {
    stderr.split_once("error: ").map_or(stderr, |(_, error)| error).trim().into()
}

/// Returns the status, standard output and standard error.
fn run(
    mut command: Command,
    time_limit: Option<Duration>,
    talkative: bool,
) -> Result<(ExitStatus, File, String), String> {
    let failed = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => {
            "cargo was not found; building a game needs Rust, from https://rustup.rs".into()
        }
        _ => format!("cannot run cargo: {error}"),
    };
    let mut stdout = tempfile::tempfile().map_err(failed)?;
    if time_limit.is_some() {
        cabinet_native::detach(&mut command);
    }
    command.stdout(stdout.try_clone().map_err(failed)?).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(failed)?;
    let stderr = child.stderr.take().map(BufReader::new);
    let listener = thread::spawn(move || {
        let mut lines = Vec::new();
        for line in stderr.into_iter().flat_map(BufRead::lines).map_while(Result::ok) {
            // Progress is indented. Errors are not, and are reported by the caller.
            let starts_with_verb = line.trim_start().starts_with(char::is_uppercase);
            if talkative && line.starts_with("  ") && starts_with_verb {
                let _ = writeln!(io::stderr(), "{line}");
            }
            lines.push(line);
        }
        lines.join("\n")
    });
    let began = Instant::now();
    while let Some(limit) = time_limit
        && child.try_wait().map_err(failed)?.is_none()
    {
        if began.elapsed() > limit {
            cabinet_native::kill_detached(&mut child);
            return Err(format!("the build took over {} seconds", limit.as_secs()));
        }
        thread::sleep(POLL);
    }
    let status = child.wait().map_err(failed)?;
    stdout.rewind().map_err(failed)?;
    Ok((status, stdout, listener.join().unwrap_or_default()))
}
