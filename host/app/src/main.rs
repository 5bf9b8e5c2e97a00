//! The `cabinet` command.

mod archive;
mod bundled;
mod cache;
mod checks;
mod cli;
mod commands;
mod deadline;
mod games;
mod home;
mod licences;
mod marking;
mod memory;
mod output;
mod package;
mod platform;
mod playing;
mod project;
mod site;
mod standalone;
mod submission;
mod window;

use std::io::Write;
use std::process::ExitCode;

use cabinet_driver::Failure;

use cli::{Cli, Command};
use home::Home;

fn main() -> ExitCode {
    // `inspect` reports a file's faults itself.
    let is_inspecting = std::env::args_os().nth(1).is_some_and(|command| command == "inspect");
    let filter =
        if is_inspecting { "error,cabinet=info,cabinet_media=error" } else { "error,cabinet=info" };
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or(filter))
        // Wayland's title bar calls it an error if the desktop does not say which colours it likes.
        .filter_module("sctk_adwaita", log::LevelFilter::Off)
        .format(|out, record| {
            let text = record.args().to_string();
            let text = cabinet_protocol::printable(&text);
            match record.level() {
                log::Level::Info => writeln!(out, "{text}"),
                log::Level::Warn => writeln!(out, "warning: {text}"),
                level => writeln!(out, "{}: {text}", level.as_str().to_lowercase()),
            }
        })
        .init();

    // A runner starts on every swap, so it is recognised before anything else is set up.
    let result = match &std::env::args_os().collect::<Vec<_>>()[..] {
        [_, command, library, compiled @ ..] if command == cabinet_native::RUNNER_COMMAND => {
            cabinet_native::serve(library.as_ref(), compiled.first().map(AsRef::as_ref))
                .map_err(Failure::file("serve", library.as_ref()))
        }
        [_, command] if command == marking::WORKER_COMMAND => marking::work(),
        _ => {
            platform::settle_console();
            perform(Cli::from_arguments())
        }
    };
    output::conclude(result).into()
}

fn perform(cli: Cli) -> Result<(), Failure> {
    output::reserve_stdout();
    let home = Home::open()?;
    match cli.command {
        None if let Some(package) = standalone::package() => {
            commands::play::play_standalone(&home, &package, cli.picture)
        }
        None => window::open(&home, cli.picture, window::Opening::Launcher(cli.package)),
        Some(Command::Export(flags)) => commands::export::export(&home, &flags),
        Some(Command::Play { playing, network, resumes }) => {
            commands::play::play(&home, &playing, network.role(), resumes)
        }
        Some(Command::Pack(flags)) => commands::share::pack(&home, &flags),
        Some(Command::Install { file, yes, replace }) => {
            commands::share::install(&home, &file, yes, replace)
        }
        Some(Command::Remove { id }) => commands::share::remove(&home, &id),
        Some(Command::Doctor { json, picture }) => commands::doctor::doctor(&home, json, picture),
        Some(Command::New { folder, template, update: false }) => {
            commands::new::new(&folder, template)
        }
        Some(Command::New { folder, update: true, .. }) => commands::new::update(&folder),
        Some(Command::Dev(flags)) => commands::dev::dev(&home, &flags),
        Some(Command::Bench(flags)) => commands::bench::bench(&home, &flags),
        Some(Command::Inspect(flags)) => commands::inspect::inspect(&flags),
        Some(Command::Test(flags)) => commands::test::test(&home, &flags),
        Some(Command::List { json }) => {
            commands::list::list(&home, json);
            Ok(())
        }
        Some(Command::Run(flags)) => commands::run::run(&home, &flags),
    }
}
