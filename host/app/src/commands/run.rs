use cabinet_driver::Failure;
use cabinet_native::block_on;
use cabinet_render::{Headless, Quality};
use cabinet_ui::Report;
use plugin_api::wire::View;
use serde_json::json;

use crate::cli::Run;
use crate::deadline::draw_within;
use crate::home::Home;
use crate::playing::RunConfig;
use crate::{games, output};

pub fn run(home: &Home, flags: &Run) -> Result<(), Failure> {
    let mut report = Report { game: flags.playing.game.display().to_string(), ..Report::default() };
    let origin = games::origin(home, &flags.playing.game)?;
    let mut config = RunConfig::new(&flags.playing, &origin)?;
    flags.screenshot.as_deref().map(output::check_writable).transpose()?;
    config.library = Some(origin.library(home)?);
    config.plan.role = flags.network.role();
    // Even a run of no ticks is recorded, so that is left to `play`.
    config.plan.is_recorded = false;
    let result = block_on(play(home, flags, &config, &mut report));
    report.warnings.splice(..0, config.launch.assets.take_warnings());
    conclude(flags, report, result)
}

/// Prints the report, unless the command was misused.
fn conclude(flags: &Run, mut report: Report, result: Result<(), Failure>) -> Result<(), Failure> {
    match &result {
        Err(Failure::Usage(_)) => return result,
        Err(Failure::Fault(fault)) => report.fault = Some(*fault.clone()),
        Err(Failure::Check(_) | Failure::Reported) | Ok(()) => {}
    }
    if flags.json {
        output::print(json!(report));
    } else if let Report { game, seed, ticks, outcome, score, state_hash: Some(hash), .. } = &report
    {
        let outcome = format!("{outcome:?}").to_lowercase();
        output::print(format_args!(
            "{game}: {outcome} after {ticks} ticks, score {score} (seed {seed}, state {hash})"
        ));
    }
    result
}

async fn play(
    home: &Home,
    flags: &Run,
    config: &RunConfig,
    report: &mut Report,
) -> Result<(), Failure> {
    let mut driver = config.start(home).await;
    report.seed = config.plan.fixed_seed().unwrap_or_default();
    let (picture, assets) = (flags.playing.picture, &config.launch.assets);
    let quality = picture.quality(Quality::High);
    let view = |players| View { detail: quality.detail_factor(), ..picture.view(players) };
    let (mut scenes, verdict) = report.play(&mut driver, assets, flags.ticks, view).await?;
    if let Some(path) = &config.record {
        output::write(path, &driver.run()?.recording().await.to_bytes())?;
    }
    if let Some(path) = flags.screenshot.as_ref().filter(|_| !scenes.is_empty()) {
        scenes.iter_mut().for_each(|scene| scene.hud.retain(|_| !flags.no_hud));
        let mut camera =
            Headless::open(flags.playing.picture.graphics()).map_err(Failure::usage)?;
        let give_up = |failure| conclude(flags, report.clone(), Err(failure));
        let draw = || camera.screenshot(&scenes, picture.pixels(), quality);
        let image = draw_within(flags.time_limit, give_up, draw);
        output::write_picture(path, &image.map_err(Failure::usage)?)?;
        report.warnings.extend(camera.renderer.take_warnings());
    }
    verdict
}
