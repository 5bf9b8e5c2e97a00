use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use cabinet_driver::Failure;
use cabinet_render::Headless;

use crate::cli::Test;
use crate::home::Home;
use crate::marking::{self, Marker, Row};
use crate::output;
use crate::playing::read_script;

pub fn test(home: &Home, flags: &Test) -> Result<(), Failure> {
    let scripts = flags.scripts.as_deref().map(teachers_scripts).transpose()?;
    if let [game] = &flags.games[..] {
        marking::check_is_game(home, game)?;
    }
    marking::catch_interruption();
    flags.csv.iter().chain(&flags.report).try_for_each(|path| output::check_writable(path))?;
    let pictures =
        flags.screenshots.clone().unwrap_or_else(|| home.profile.data.join("test-pictures"));
    fs::create_dir_all(&pictures).map_err(Failure::file("write", &pictures))?;
    let camera = Headless::open(flags.picture.graphics())
        .inspect_err(|error| log::warn!("no pictures will be saved: {error}"));
    let pictures = camera.ok().map(|_| pictures);

    let (mut rows, mut printed, games) = (BTreeMap::new(), 0, flags.games.len());
    Marker { home, flags, scripts, pictures }.mark(|place, row| {
        if games > 1 {
            let verdict = if row.passed { "passed" } else { "failed" };
            log::info!("[{}/{games}] {} {verdict}", rows.len() + 1, row.name());
        }
        rows.insert(place, row);
        while let Some(row) = rows.get(&printed).filter(|_| !flags.json) {
            output::print(row);
            printed += 1;
        }
    });
    let rows: Vec<Row> = rows.into_values().collect();
    let failed = rows.iter().filter(|row| !row.passed).count();
    if flags.json {
        output::print(serde_json::json!(rows));
    } else {
        rows[printed..].iter().for_each(output::print);
        output::print(format_args!("{} passed, {failed} failed", rows.len() - failed));
    }
    save(flags, &rows)?;
    match (rows.len(), failed) {
        (done, _) if done < games => {
            Err(Failure::Check(format!("interrupted, with {done} of {games} games checked")))
        }
        (_, 0) => Ok(()),
        _ => Err(Failure::Reported),
    }
}

fn save(flags: &Test, rows: &[Row]) -> Result<(), Failure> {
    if let Some(path) = &flags.csv {
        output::write(path, &marking::spreadsheet(rows).map_err(Failure::file("write", path))?)?;
    }
    let page =
        |path: &PathBuf| output::write(path, marking::page(rows, flags.games.len()).as_bytes());
    flags.report.iter().try_for_each(page)
}

/// A mistake in these is the teacher's, so it is reported once and not against every game.
fn teachers_scripts(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let scripts = marking::scripts_in(folder).map_err(Failure::file("read", folder))?;
    if scripts.is_empty() {
        return Err(Failure::file("use", folder)("it has no *.play scripts"));
    }
    scripts.iter().try_for_each(|script| read_script(script).map(drop))?;
    Ok(scripts)
}
