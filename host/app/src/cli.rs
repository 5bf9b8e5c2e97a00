use std::path::PathBuf;
use std::sync::Arc;

use cabinet_driver::Role;
use cabinet_media::Store;
use cabinet_protocol::MAX_PLAYERS;
use cabinet_render::{Graphics, Quality};
use cabinet_session::options::Choice;
use cabinet_window::WindowOptions;
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use glam::UVec2;
use plugin_api::wire::View;
use serde::{Deserialize, Serialize};
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::window::WindowAttributes;

use crate::deadline::USUAL_SECONDS;

const MAX_SIDE_PIXELS: u32 = 8192;

/// A game host. With no command, it opens the launcher.
///
/// GAME is an installed game's id, an exported .cabinet file, a library file, or a project folder,
/// which is built first. `cabinet FILE.cabinet` adds that game, and opens the launcher on it.
/// CABINET_HOME moves all of your files.
#[derive(Parser, Debug)]
#[command(name = "cabinet", version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub picture: Picture,
    /// The file that was double-clicked.
    #[arg(skip)]
    pub package: Option<PathBuf>,
}

impl Cli {
    /// Only a package's name may stand in place of a command, so that a mistyped one is still named.
    pub fn from_arguments() -> Self {
        let mut arguments: Vec<PathBuf> = std::env::args_os().map(PathBuf::from).collect();
        let is_package =
            |it: &PathBuf| it.extension().is_some_and(|it| it.eq_ignore_ascii_case("cabinet"));
        let package = arguments.get(1).is_some_and(is_package).then(|| arguments.remove(1));
        Self { package, ..Self::parse_from(arguments) }
    }
}

#[derive(Subcommand, Debug)]
pub enum Command {
    /// List the games that are installed
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Play a game in a window
    Play {
        #[command(flatten)]
        playing: Playing,
        #[command(flatten)]
        network: Network,
        /// Go on from where you last quit, or from the save in this file
        #[arg(long = "continue", value_name = "FILE", require_equals = true, conflicts_with_all = ["source", "seed", "set", "players", "host", "join"])]
        resumes: Option<Option<PathBuf>>,
    },
    /// Run a game with no window and no clock
    Run(Run),
    /// Make a new game project
    New {
        /// The folder to make it in. No file there is overwritten
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// The game to start from
        #[arg(long, value_enum, ignore_case = true, default_value_t, conflicts_with = "update")]
        template: crate::project::template::Template,
        /// Bring the copy of the API in an existing project up to date instead
        #[arg(long)]
        update: bool,
    },
    /// Play a game, and swap in its new code each time you save
    Dev(Dev),
    /// Check that games are deterministic and do not fault, and play their test scripts
    Test(Test),
    /// Measure how long a game's frames take, with its autopilot playing one tick a frame
    Bench(Bench),
    /// Say what is read from a model, image or sound
    Inspect(Inspect),
    /// Make one sandboxed file of a game, which plays on every system, or a web site
    Export(Export),
    /// Make one file of a game's native code, for this system alone
    Pack(Pack),
    /// Add a game from either kind of file
    Install {
        file: PathBuf,
        /// Do not ask first
        #[arg(long, short)]
        yes: bool,
        /// Take the place of an installed game that has the same id
        #[arg(long)]
        replace: bool,
    },
    /// Remove an installed game. Its saves and results stay
    Remove { id: String },
    /// Say what this computer lacks, and how to get it
    Doctor {
        /// Print JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        picture: Picture,
    },
}

#[derive(Args, Debug)]
pub struct Export {
    /// A project folder, a .rs file, a .wasm file that cargo has built, or an earlier export. --web takes several
    #[arg(value_name = "DIR", default_value = ".")]
    pub games: Vec<PathBuf>,
    /// The file or the folder to write [default: ID.cabinet, ID-web or ID-standalone]
    #[arg(long, short, alias = "output", value_name = "PATH")]
    pub out: Option<PathBuf>,
    /// Make a web site, and a zip of it for itch.io. Several games get the launcher
    #[arg(long, conflicts_with = "standalone")]
    pub web: bool,
    /// With --web: also serve it to this computer's own browser, until Ctrl-C [default port: 8417, or a free one]
    #[arg(long, value_name = "PORT", require_equals = true, requires = "web")]
    pub serve: Option<Option<u16>>,
    /// Make a folder that starts with a double click, where Cabinet is not installed
    #[arg(long)]
    pub standalone: bool,
    /// With --standalone: another system's Cabinet, such as cabinet.exe from the zip for Windows
    #[arg(long, value_name = "FILE", requires = "standalone")]
    pub host_binary: Option<PathBuf>,
    #[command(flatten)]
    pub assets: Assets,
}

#[derive(Args, Debug)]
pub struct Pack {
    /// A project folder, a library file or an installed game's id
    #[arg(value_name = "DIR", default_value = ".")]
    pub game: PathBuf,
    /// The file to write [default: ID-SYSTEM-PROCESSOR.cabinet]
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Pack the build that `cabinet dev` plays, which is quicker to make and slower to run
    #[arg(long)]
    pub debug: bool,
}

#[derive(Args, Debug)]
pub struct Inspect {
    /// An OBJ, glTF, GLB, PNG, JPEG, WebP, BMP, TGA, HDR, WAV, OGG, MP3 or FLAC file
    pub file: PathBuf,
    /// Save a picture of it, framed to fit
    #[arg(long, value_name = "PNG")]
    pub screenshot: Option<PathBuf>,
    /// In the picture, show a model at six moments of this clip
    #[arg(long, value_name = "NAME", requires = "screenshot")]
    pub clip: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub picture: Picture,
}

#[derive(Args, Debug)]
pub struct Run {
    #[command(flatten)]
    pub playing: Playing,
    #[command(flatten)]
    pub network: Network,
    /// Stop after this many ticks, 60 to a second [default: the length of the script or replay]
    #[arg(long, value_name = "N", required_unless_present_any = ["input", "replay"])]
    pub ticks: Option<u64>,
    /// Save a picture of the last tick
    #[arg(long, value_name = "PNG")]
    pub screenshot: Option<PathBuf>,
    /// Leave the HUD out of the picture
    #[arg(long, requires = "screenshot")]
    pub no_hud: bool,
    /// The most time for drawing the picture
    #[arg(long, value_name = "SECONDS", default_value_t = USUAL_SECONDS, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    pub time_limit: u64,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args, Debug)]
pub struct Dev {
    #[command(flatten)]
    pub playing: Playing,
    /// Keep the clock, but open no window
    #[arg(long)]
    pub headless: bool,
    /// With --headless: end at this tick, or when the game does
    #[arg(long, value_name = "N", requires = "headless")]
    pub ticks: Option<u64>,
    /// Print each event as a line of JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args, Debug)]
pub struct Bench {
    #[command(flatten)]
    pub playing: Playing,
    /// How many frames to measure, after a few that warm up
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    pub frames: u64,
    /// Also run the last N ticks again in each frame, as a network game does after a wrong guess
    #[arg(long, value_name = "N", conflicts_with = "replay", value_parser = clap::value_parser!(u64).range(1..=60))]
    pub rollback: Option<u64>,
    /// Draw off screen, with no display
    #[arg(long)]
    pub headless: bool,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args, Debug)]
pub struct Test {
    /// Installed games' ids, exported files, library files, projects, or submissions: zips, folders or .rs files
    #[arg(value_name = "GAME", default_value = ".")]
    pub games: Vec<PathBuf>,
    /// Play the *.play scripts in this folder, instead of each project's own
    #[arg(long, value_name = "DIR")]
    pub scripts: Option<PathBuf>,
    /// Fix the games' randomness, and that of the random input
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Choose one of the games' options
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<Choice>,
    /// How many ticks of random input each standard check plays
    #[arg(long, value_name = "N", default_value_t = 1200, value_parser = clap::value_parser!(u64).range(1..=216_000))]
    pub ticks: u64,
    /// The most time for one game's checks, and again for its picture. With several games, its build may take five times this
    #[arg(long, value_name = "SECONDS", default_value_t = USUAL_SECONDS, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    pub time_limit: u64,
    /// Where to save a picture of each game [default: test-pictures in Cabinet's own folder]
    #[arg(long, value_name = "DIR")]
    pub screenshots: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    pub json: bool,
    /// Save the results for a spreadsheet, one row a game
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Save one web page of every game's picture, checks and messages
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    /// How many games to check at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub jobs: Option<u16>,
    #[command(flatten)]
    pub assets: Assets,
    #[command(flatten)]
    pub picture: Picture,
}

/// The flags of every command that runs a game.
#[derive(Args, Clone, Debug, Default)]
pub struct Playing {
    /// An installed game's id, an exported file, a library file or a project folder
    #[arg(default_value = ".")]
    pub game: PathBuf,
    /// Fix the game's randomness [default: 0, or a new one each time for `play`]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Choose one of the game's options
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<Choice>,
    /// How many play: on a split screen, or with --host each on a computer of their own
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_PLAYERS)))]
    pub players: Option<u32>,
    /// Save the run, to be played again with --replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Take input from a script
    #[arg(long, value_name = "SCRIPT", group = "source")]
    pub input: Option<PathBuf>,
    /// Let the game play itself
    #[arg(long, group = "source")]
    pub autopilot: bool,
    /// Play a recording again, with its own seed and options
    #[arg(long, value_name = "FILE", group = "source", conflicts_with_all = ["seed", "set", "players"])]
    pub replay: Option<PathBuf>,
    /// Run the game in this process, for a debugger or profiler. A crash then ends Cabinet
    #[arg(long)]
    pub in_process: bool,
    #[command(flatten)]
    pub assets: Assets,
    #[command(flatten)]
    pub picture: Picture,
}

#[derive(Args, Clone, Debug, Default)]
pub struct Network {
    /// Listen here for the other players, such as 0.0.0.0:7417 [default for --players: 2]
    #[arg(long, value_name = "ADDR:PORT", conflicts_with_all = ["join", "replay"])]
    host: Option<String>,
    /// Join the game that is hosted there, and follow its seed and options
    #[arg(long, value_name = "ADDR:PORT", conflicts_with = "replay")]
    join: Option<String>,
}

impl Network {
    pub fn role(&self) -> Option<Role> {
        self.host.clone().map(Role::Host).or(self.join.clone().map(Role::Guest))
    }
}

#[derive(Args, Clone, Debug, Default)]
pub struct Assets {
    /// Read the game's models, pictures and sounds from this folder, instead of its own
    #[arg(long = "assets", value_name = "DIR", value_parser = PathBufValueParser::new().try_map(existing_folder))]
    folder: Option<PathBuf>,
}

impl Assets {
    pub fn or(&self, own: PathBuf) -> PathBuf {
        self.folder.clone().unwrap_or(own)
    }

    pub fn open(&self, own: PathBuf) -> Arc<Store> {
        Store::new(self.or(own)).into()
    }
}

fn existing_folder(path: PathBuf) -> Result<PathBuf, &'static str> {
    if path.is_dir() { Ok(path) } else { Err("there is no such folder") }
}

#[derive(Args, Serialize, Deserialize, Clone, Copy, Debug, Default)]
pub struct Picture {
    /// The size of the window or screenshot [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub size: Option<UVec2>,
    /// How fine the picture is [default: auto, or in a game's window what the settings say]
    #[arg(long, value_enum, ignore_case = true)]
    quality: Option<QualityChoice>,
    /// Draw with OpenGL, or with OpenGL ES, which is Direct3D where ANGLE is [default: auto]
    #[arg(long, value_enum, ignore_case = true)]
    graphics: Option<GraphicsChoice>,
}

#[derive(ValueEnum, Serialize, Deserialize, Clone, Copy, Debug)]
enum GraphicsChoice {
    Auto,
    Gl,
    Gles,
}

#[derive(ValueEnum, Serialize, Deserialize, Clone, Copy, Debug)]
enum QualityChoice {
    Auto,
    Low,
    Medium,
    High,
}

impl Picture {
    pub const DEFAULT_SIZE: UVec2 = UVec2::new(1280, 720);

    pub fn quality(&self, auto: Quality) -> Quality {
        self.fixed_quality().unwrap_or(auto)
    }

    pub fn graphics(&self) -> Graphics {
        match self.graphics {
            None | Some(GraphicsChoice::Auto) => Graphics::Auto,
            Some(GraphicsChoice::Gl) => Graphics::Gl,
            Some(GraphicsChoice::Gles) => Graphics::Gles,
        }
    }

    pub fn window_options(&self) -> WindowOptions {
        let usual: Size = LogicalSize::<u32>::from(Self::DEFAULT_SIZE.to_array()).into();
        let size = self.size.map_or(usual, |size| PhysicalSize::new(size.x, size.y).into());
        WindowOptions {
            attributes: WindowAttributes::default().with_inner_size(size),
            graphics: self.graphics(),
            quality: self.quality.map(|_| self.fixed_quality()),
            icon: None,
        }
    }

    /// Nothing for `auto`.
    pub fn fixed_quality(&self) -> Option<Quality> {
        match self.quality? {
            QualityChoice::Auto => None,
            QualityChoice::Low => Some(Quality::Low),
            QualityChoice::Medium => Some(Quality::Medium),
            QualityChoice::High => Some(Quality::High),
        }
    }

    /// The size of a picture that has no window.
    pub fn pixels(&self) -> UVec2 {
        self.size.unwrap_or(Self::DEFAULT_SIZE)
    }

    /// What a game is told, to draw such a picture for one of so many players who share it.
    pub fn view(&self, players: usize) -> View {
        let hud_size = cabinet_scene::hud_size(self.pixels().as_vec2(), players, 1.0);
        View { hud_size, ..View::default() }
    }
}

fn parse_size(text: &str) -> Result<UVec2, String> {
    let side =
        |side: &str| side.trim().parse().ok().filter(|side| (1..=MAX_SIDE_PIXELS).contains(side));
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or_else(|| {
        format!("write a size as 1280x720, with each side from 1 to {MAX_SIDE_PIXELS}")
    })
}
