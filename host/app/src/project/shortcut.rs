//! Runs the compiler again as cargo last ran it, for an edit to the game's own files.
//!
//! Cargo spends a fifth of such a build on finding that nothing else has changed. Whenever that is
//! in doubt, or the compiler fails, there is no shortcut, and cargo builds as usual.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use cargo_metadata::Artifact;
use cargo_metadata::diagnostic::Diagnostic;

use super::invocation::Invocation;
use super::{Project, sources};

/// In the project's folder and in each above it, these decide what cargo does.
const SETTINGS: [&str; 6] = [
    "Cargo.toml",
    "Cargo.lock",
    ".cargo/config.toml",
    ".cargo/config",
    "rust-toolchain.toml",
    "rust-toolchain",
];

/// A file's size and date, if it is there.
type Stamp = Option<(u64, SystemTime)>;

pub struct Shortcut {
    invocation: Invocation,
    /// Where the compiler runs.
    root: PathBuf,
    /// The library that cargo built. The shortcut writes to a folder beside it, so that cargo's
    /// own files stay as it remembers them.
    pub library: PathBuf,
    reads: Reads,
    /// All else that went into that build.
    premises: Vec<(PathBuf, Stamp)>,
}

/// What the shortcut has built.
pub struct Compiled {
    pub library: PathBuf,
    pub warnings: Vec<Diagnostic>,
    /// Keeps another host from replacing it.
    _turn: File,
}

/// The files and the environment variables that the compiler read for the game's crate.
#[derive(PartialEq)]
struct Reads {
    files: BTreeSet<String>,
    variables: BTreeSet<String>,
}

impl Reads {
    /// From the list that it leaves in its output folder.
    fn of(folder: &Path, invocation: &Invocation) -> Option<Self> {
        let list = folder.join(invocation.value_of("--crate-name")?).with_extension("d");
        let list = fs::read_to_string(list).ok()?;
        let files = list.lines().filter(|line| !line.starts_with('#'));
        let files = files.filter_map(|line| line.strip_suffix(':'));
        let variables = list.lines().filter_map(|line| line.strip_prefix("# env-dep:"));
        Some(Self {
            files: files.map(|file| file.replace("\\ ", " ")).collect(),
            variables: variables.map(String::from).collect(),
        })
    }
}

impl Shortcut {
    /// `log` is what `cargo build --verbose` said, in a build that `began` then.
    pub fn learn(
        project: &Project,
        artifacts: &[Artifact],
        log: &str,
        began: SystemTime,
    ) -> Option<Self> {
        let (game, library) =
            artifacts.iter().find_map(|it| Some((it, project.library_in(it)?)))?;
        let others = || artifacts.iter().filter(|it| *it != game);
        let local = || others().filter(|it| it.package_id.repr.starts_with("path+"));
        // A build script may read anything.
        if local().any(|it| it.target.is_custom_build()) {
            return None;
        }
        let invocation = Invocation::find(log, &game.target.name.replace('-', "_"))?;
        let is_root = |folder: &&Path| {
            invocation.arguments.iter().any(|it| folder.join(it) == game.target.src_path)
        };
        let root = project.folder.ancestors().find(is_root)?.to_owned();
        let reads = Reads::of(Path::new(invocation.value_of("--out-dir")?), &invocation)?;

        let mut inputs = sources::inputs_of(&library);
        inputs.retain(|file| !reads.files.iter().any(|own| root.join(own) == *file));
        inputs.extend(local().map(|it| it.manifest_path.clone().into()));
        inputs.extend(project.folder.ancestors().flat_map(|it| SETTINGS.map(|name| it.join(name))));
        inputs.push(invocation.program.clone());
        // Cargo may have missed what was saved while it ran.
        if inputs.iter().filter_map(|file| stamp(file)).any(|(_, date)| date >= began) {
            return None;
        }
        inputs.extend(others().flat_map(|it| &it.filenames).map(Into::into));
        let premises = inputs.into_iter().map(|file| (file.clone(), stamp(&file))).collect();
        Some(Self { invocation, root, library, reads, premises })
    }

    pub fn compile(&self, project: &Project) -> Option<Compiled> {
        let holds = || self.premises.iter().all(|(file, then)| stamp(file) == *then);
        if !holds() {
            return None;
        }
        let folder = self.library.with_file_name("cabinet");
        fs::create_dir_all(&folder).ok()?;
        let _turn = File::create(folder.join("lock")).ok().filter(|lock| lock.lock().is_ok())?;

        let mut rustc = Command::new(&self.invocation.program);
        let mut arguments = self.invocation.arguments.iter();
        while let Some(argument) = arguments.next() {
            if argument == "--out-dir" {
                arguments.next();
                rustc.arg(argument).arg(&folder);
            // Cargo asks for colours, which it then takes out.
            } else if !argument.starts_with("--json=") {
                rustc.arg(argument);
            }
        }
        rustc.current_dir(&self.root).stdin(Stdio::null());
        rustc.env("CARGO_MANIFEST_DIR", &project.folder);
        for (name, value) in self.reads.variables.iter().filter_map(|it| it.split_once('=')) {
            rustc.env(name, value.replace(r"\\", r"\"));
        }
        let output = rustc.output().ok().filter(|output| output.status.success())?;

        // Cargo must learn of a new file, and only it knows a new variable.
        if Reads::of(&folder, &self.invocation)? != self.reads || !holds() {
            return None;
        }
        let said = String::from_utf8_lossy(&output.stderr);
        let said = said.lines().filter_map(|line| serde_json::from_str::<Diagnostic>(line).ok());
        let is_count = |it: &Diagnostic| it.spans.is_empty() && it.message.ends_with(" emitted");
        let warnings = said.filter(|it| !is_count(it)).collect();
        Some(Compiled { library: folder.join(self.library.file_name()?), warnings, _turn })
    }
}

fn stamp(file: &Path) -> Stamp {
    let metadata = fs::metadata(file).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
