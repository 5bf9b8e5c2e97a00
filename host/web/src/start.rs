//! Opens the window on the page's canvas, with what the address asks for.

use std::io::Cursor;
use std::rc::Rc;
use std::sync::Arc;

use cabinet_driver::{Command, Failure, Plan};
use cabinet_protocol::GameLog;
use cabinet_stored::{Profile, runs};
use cabinet_ui::{Device, Report, Screens, Selection, Transition, capitalised, read_cover};
use cabinet_window::{App, Signal, WindowOptions, event_loop, watch_pads};
use js_sys::{Function, Uint8Array};
use log::{Level, LevelFilter, Log, Metadata, Record};
use plugin_api::wire::View;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, console};
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::WindowAttributes;

use crate::address::Address;
use crate::disk::PageDisk;
use crate::front_end::{PageFrontEnd, drive};
use crate::page;
use crate::shell::PageShell;
use crate::site::Site;

const NO_STORAGE: &str = "this browser's storage is refused or full\nPlay goes on, but what you do now is kept only until the page is closed.";

/// `site` is JSON, and there is a picture for each of its games, or no bytes. It fails with a sentence.
#[wasm_bindgen]
pub async fn start(
    site: String,
    covers: Vec<Uint8Array>,
    query: String,
    canvas: HtmlCanvasElement,
    is_touch_screen: bool,
) -> Result<(), String> {
    std::panic::set_hook(Box::new(|panic| page::show_failure(&format!("Cabinet has {panic}"))));
    let _ = log::set_logger(&Console).map(|()| log::set_max_level(LevelFilter::Info));
    let site = serde_json::from_str(&site).map_err(|error| error.to_string())?;
    let opened = open(site, covers, &query, canvas, is_touch_screen).await;
    opened.map_err(|failure| capitalised(&failure.to_string()))
}

async fn open(
    site: Site,
    covers: Vec<Uint8Array>,
    query: &str,
    canvas: HtmlCanvasElement,
    is_touch_screen: bool,
) -> Result<(), Failure> {
    let (address, event_loop) = (Address::parse(query)?, event_loop("`cabinet run`")?);
    let (proxy, pads) = (event_loop.create_proxy(), event_loop.create_proxy());
    let wake: Rc<dyn Fn()> = Rc::new(move || _ = proxy.send_event(Signal::Wake));
    let profile = Profile::new(Arc::new(PageDisk), "".into(), "".into());
    let covers = covers.iter().map(|file| read_cover(Cursor::new(file.to_vec())));
    let front_end =
        Rc::new(PageFrontEnd::new(site.games.into_iter().zip(covers), profile, wake.clone()));
    listen(front_end.clone(), wake);

    let mut screens = Screens::new(front_end.clone());
    if is_touch_screen {
        screens.is_touch_screen = true;
        screens.preferences.device = Device::Touch;
    }
    let is_for_launcher =
        address.game.is_none() && address.ticks.is_none() && !address.is_particular();
    match front_end.find(address.game.as_deref()) {
        Err(_) if is_for_launcher => {}
        Err(failure) => return Err(failure),
        Ok(_) if address.ticks.is_some() => report(&front_end, &address, &mut screens).await?,
        Ok((listing, _)) => {
            let resumes = !address.is_particular()
                && runs::saved(&front_end.profile, &listing.entry.id, None).is_some();
            let plan = Plan { resumes, shuffles: true, is_kept: true, ..address.plan };
            let selection = Selection::new(listing.entry.clone(), plan);
            screens.go_to(Transition::Play(selection.into()))?;
            // It waits under the cover for the click.
            screens.play.iter_mut().for_each(|play| play.set_focus(false));
        }
    }

    watch_pads(move |event| _ = pads.send_event(Signal::Pad(event)));
    let attributes = WindowAttributes::default().with_canvas(Some(canvas)).with_active(false);
    let options =
        WindowOptions { attributes, quality: address.quality, ..WindowOptions::default() };
    let app = App::new(screens, options, Box::new(PageShell::default()), event_loop.create_proxy());
    event_loop.spawn_app(app);
    Ok(())
}

/// Does what `cabinet run --json` does, and then shows the last tick.
async fn report(
    front_end: &PageFrontEnd,
    address: &Address,
    screens: &mut Screens,
) -> Result<(), Failure> {
    let (listing, package) = front_end.find(address.game.as_deref())?;
    let (plan, assets) = (address.plan.clone(), Arc::new(package.store()));
    let (game, seed) = (listing.entry.id.clone(), plan.fixed_seed().unwrap_or_default());
    let (mut report, shared) =
        (Report { game, seed, ..Report::default() }, (assets.clone(), GameLog::default()));
    let mut driver = drive(package.clone(), plan, front_end.environment(), shared.clone()).await;
    let view = |players| View {
        hud_size: cabinet_scene::hud_size(View::default().hud_size, players, 1.0),
        ..View::default()
    };
    let played = report.play(&mut driver, &assets, address.ticks, view).await;
    match played.and_then(|(_, verdict)| verdict) {
        Err(failure @ Failure::Usage(_)) => return Err(failure),
        Err(Failure::Fault(fault)) => report.fault = Some(*fault),
        _ => {}
    }
    page::set_report(&serde_json::json!(report).to_string());
    // The report has closed the game, and a new runner draws it.
    driver.handle(Command::Seek(report.ticks)).await;
    let (mut feed, _) = front_end.present(async { driver }, shared);
    feed.pacer.end = address.ticks;
    screens.play(feed, false);
    Ok(())
}

fn listen(front_end: Rc<PageFrontEnd>, wake: Rc<dyn Fn()>) {
    let lasting =
        |work: Box<dyn Fn()>| Closure::wrap(work).into_js_value().unchecked_into::<Function>();
    let profile = front_end.profile.clone();
    let on_storage_trouble = move || {
        profile.warn(NO_STORAGE);
        wake();
    };
    page::listen(
        &lasting(Box::new(cabinet_sound::allow_sound)),
        &lasting(Box::new(move || front_end.save())),
        &lasting(Box::new(on_storage_trouble)),
    );
}

struct Console;

impl Log for Console {
    fn enabled(&self, about: &Metadata) -> bool {
        about.level() == Level::Error || about.target().starts_with("cabinet")
    }

    fn log(&self, record: &Record) {
        let write = if record.level() <= Level::Warn { console::warn_1 } else { console::log_1 };
        if self.enabled(record.metadata()) {
            write(&record.args().to_string().into());
        }
    }

    fn flush(&self) {}
}
