//! The window itself, with its renderer and its egui.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use cabinet_driver::Failure;
use cabinet_render::{ContextState, Correction, Detail, Governor, Graphics, Quality, Screen};
use cabinet_scene::Scene;
use cabinet_ui::{Focused, WindowState};
use glam::{UVec2, Vec2};
use image::RgbImage;
use web_time::Instant;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::{Fullscreen, Icon, WindowAttributes, WindowId};

use crate::capture::Capture;
use crate::platform;
use crate::screen_reader::{self, ReaderEvent};
use crate::signal::Signal;

pub const NAME: &str = "Cabinet";
const USUAL_MILLIHERTZ: u32 = 60_000;
/// Frames may come this much faster than the display shows them, so that vsync sets the pace where
/// it works, and the rate is still capped where it does not.
const HEADROOM: f32 = 1.1;

/// How a window is to be opened.
#[derive(Clone, Default)]
pub struct WindowOptions {
    pub attributes: WindowAttributes,
    pub graphics: Graphics,
    /// Present if it overrules the settings. Nothing within is `auto`.
    pub quality: Option<Option<Quality>>,
    /// The cover of the one game that the window stands for.
    pub icon: Option<Arc<egui::ColorImage>>,
}

/// What a frame is asked for, beside its picture.
#[derive(Clone, Copy, Default)]
pub struct Extras {
    pub is_moving: bool,
    /// Whether it is of a game that is being played, rather than a preview.
    pub is_played: bool,
    pub correction: Correction,
    pub wants_photo: bool,
    pub wants_thumbnail: bool,
}

pub struct Painted {
    /// How soon the interface wants another frame.
    pub repaint: Duration,
    /// How soon another frame could follow, for the time that this took and for the display.
    pub interval: Duration,
    pub photo: Option<RgbImage>,
    /// Of the game alone.
    pub thumbnail: Option<RgbImage>,
}

pub struct Surface {
    egui: egui_winit::State,
    pub screen: Screen,
    /// Absent if the governor chooses.
    pub quality: Option<Quality>,
    /// The least time between frames, unless the display sets that.
    pub frame_cap: Option<Duration>,
    /// What has the focus in the host's menus.
    pub focus: Option<Focused>,
    has_vsync: bool,
    governor: Governor,
    /// Whether the full screen has been asked for, and whether the last frame had it.
    full_screen: bool,
    was_full_screen: bool,
    title: String,
    /// It is kept, since each asking is a round trip to the display.
    size: UVec2,
    pointer: Option<Vec2>,
    capture: Capture,
    is_typing: bool,
    focused: bool,
    occluded: bool,
    /// The time between the screen's pictures, and when that was last asked.
    refresh: (Duration, Instant),
    last_frame: Instant,
    /// When the next frame was asked for, and how long the present one was waited for. On Wayland
    /// that is where a busy GPU shows.
    requested: Option<Instant>,
    awaited: Duration,
}

impl Surface {
    /// With no `signals`, a screen reader is not let in.
    pub fn open(
        event_loop: &ActiveEventLoop,
        options: &WindowOptions,
        signals: Option<EventLoopProxy<Signal>>,
    ) -> Result<Self, Failure> {
        let attributes = platform::with_icon(options.attributes.clone().with_title(NAME));
        // AccessKit must have a window before that shows.
        let screen = Screen::open(event_loop, attributes.with_visible(false), options.graphics)
            .map_err(Failure::usage)?;
        let mut egui = new_egui(&screen);
        if let Some(signals) = signals {
            screen_reader::connect(&mut egui, event_loop, screen.window(), signals);
        }
        screen.window().set_visible(true);
        // Wayland holds a hidden window in its swap for good. There winit waits for the screen.
        screen.set_vsync(!platform::is_wayland());
        let mut surface = Self {
            egui,
            frame_cap: None,
            focus: None,
            has_vsync: true,
            quality: options.quality.flatten(),
            governor: screen.renderer.governor(),
            full_screen: false,
            was_full_screen: false,
            size: inner_size(&screen),
            screen,
            title: NAME.into(),
            pointer: None,
            capture: Capture::default(),
            is_typing: false,
            focused: false,
            occluded: false,
            refresh: (Duration::ZERO, Instant::now()),
            requested: None,
            awaited: Duration::ZERO,
            last_frame: Instant::now(),
        };
        surface.find_refresh_rate();
        options.icon.as_ref().inspect(|cover| surface.set_icon(cover));
        Ok(surface)
    }

    /// Notes an event. Returns whether the host's own interface has taken it.
    pub fn offer(&mut self, event: &WindowEvent) -> bool {
        if let WindowEvent::Resized(_) | WindowEvent::RedrawRequested = event {
            self.size = inner_size(&self.screen);
        }
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = Some(Vec2::new(position.x as f32, position.y as f32))
            }
            WindowEvent::MouseInput { state, .. } if state.is_pressed() => {
                self.capture.ask(self.screen.window())
            }
            WindowEvent::Focused(focused) => self.focused = *focused,
            WindowEvent::Occluded(occluded) => self.occluded = *occluded,
            WindowEvent::RedrawRequested => {
                self.awaited = self.requested.take().map(|time| time.elapsed()).unwrap_or_default()
            }
            // Keys are the game's and the menus', unless text is being typed.
            WindowEvent::KeyboardInput { .. } if !self.context().egui_wants_keyboard_input() => {
                return false;
            }
            _ => {}
        }
        self.egui.on_window_event(self.screen.window(), event).consumed
    }

    pub fn serve_reader(&mut self, event: ReaderEvent) {
        screen_reader::serve(&mut self.egui, event);
    }

    pub fn set_vsync(&mut self, is_on: bool) {
        if mem::replace(&mut self.has_vsync, is_on) != is_on {
            self.screen.set_vsync(is_on && !platform::is_wayland());
        }
    }

    pub fn clipboard_text(&mut self) -> String {
        self.egui.clipboard_text().unwrap_or_default()
    }

    /// macOS composes accents, and every system Chinese, only while its input method is let in.
    pub fn set_typing(&mut self, is_typing: bool) {
        if mem::replace(&mut self.is_typing, is_typing) != is_typing {
            self.screen.window().set_ime_allowed(is_typing);
        }
    }

    pub fn context(&self) -> &egui::Context {
        self.egui.egui_ctx()
    }

    /// A window in which OpenGL failed to open also sends events, as it goes.
    pub fn is_window(&self, id: WindowId) -> bool {
        self.screen.window().id() == id
    }

    pub fn has_focus(&self) -> bool {
        self.focused
    }

    pub fn echoes_motion(&self) -> bool {
        self.capture.is_held && platform::echoes_grabbed_motion()
    }

    pub fn is_visible(&self) -> bool {
        !self.occluded && self.size().min_element() > 0
    }

    pub fn state(&self) -> WindowState<'_> {
        WindowState {
            context: self.context(),
            size: self.size().max(UVec2::ONE),
            pointer: self.pointer.filter(|_| self.is_visible()),
            has_focus: self.focused,
            detail: self.detail().quality.detail_factor(),
        }
    }

    fn detail(&self) -> Detail {
        self.quality.map_or_else(|| self.governor.detail(), Into::into)
    }

    /// A browser paces the frames by itself.
    pub fn frame_interval(&self) -> Duration {
        let usual =
            if platform::IS_PAGE { Duration::ZERO } else { self.refresh.0.div_f32(HEADROOM) };
        self.frame_cap.unwrap_or(usual)
    }

    pub fn earliest_frame(&self) -> Instant {
        self.last_frame + self.frame_interval()
    }

    /// The time since the last frame was laid out.
    pub fn frame_time(&self) -> Duration {
        self.last_frame.elapsed()
    }

    pub fn request_frame(&mut self) {
        self.requested.get_or_insert_with(Instant::now);
        self.screen.window().request_redraw();
    }

    pub fn set_title(&mut self, title: &str) {
        let title = title.replace(char::is_control, " ");
        // A page has its own.
        if self.title != title && !platform::IS_PAGE {
            self.screen.window().set_title(&title);
            self.title = title;
        }
    }

    /// The middle of a cover stands for the window, where the system shows an icon.
    fn set_icon(&self, cover: &egui::ColorImage) {
        let side = cover.height();
        let square = cover.region_by_pixels([(cover.width() - side) / 2, 0], [side, side]);
        let icon = Icon::from_rgba(square.as_raw().into(), side as u32, side as u32);
        platform::set_icon(self.screen.window(), icon.ok());
    }

    /// Returns whether the player has left the full screen by some means of the system's.
    pub fn set_full_screen(&mut self, wanted: bool) -> bool {
        let window = self.screen.window();
        let is_full = window.fullscreen().is_some();
        let has_left =
            mem::replace(&mut self.was_full_screen, is_full) && !is_full && self.full_screen;
        if self.full_screen != wanted && (!wanted || platform::may_take_over()) {
            self.full_screen = wanted;
            window.set_fullscreen(wanted.then_some(Fullscreen::Borderless(None)));
        }
        has_left && wanted
    }

    /// As [`Capture::follow`].
    pub fn capture_mouse(&mut self, wanted: bool) -> bool {
        self.capture.follow(self.screen.window(), wanted && self.focused)
    }

    /// Whether there is a context to draw with. A new one needs all of egui's textures again.
    pub fn has_context(&mut self) -> Result<bool, Failure> {
        let state = self.screen.check_context().map_err(Failure::usage)?;
        if state == ContextState::Renewed {
            self.egui = new_egui(&self.screen);
        }
        Ok(state != ContextState::Lost)
    }

    /// Lays the interface out, with so many pixels to its unit.
    pub fn lay_out(
        &mut self,
        scale: f32,
        interface: impl FnMut(&mut egui::Ui),
    ) -> egui::FullOutput {
        self.last_frame = Instant::now();
        // A Wayland window is never told that it has moved, and at first is on no screen.
        if self.refresh.1.elapsed() > Duration::from_secs(1) {
            self.find_refresh_rate();
        }
        let zoom = scale.max(0.1) / self.density();
        self.context().options_mut(|options| options.zoom_factor = zoom);
        let input = self.egui.take_egui_input(self.screen.window());
        let mut output = self.context().run_ui(input, interface);
        if self.capture.is_held {
            output.platform_output.cursor_icon = egui::CursorIcon::None;
        }
        self.focus = Focused::take(self.context());
        if let Some((tree, focus)) =
            output.platform_output.accesskit_update.as_mut().zip(self.focus.as_ref())
        {
            let id = focus.id.accesskit_id();
            tree.focus = if tree.nodes.iter().any(|(it, _)| *it == id) { id } else { tree.focus };
        }
        let for_platform = mem::take(&mut output.platform_output);
        self.egui.handle_platform_output(self.screen.window(), for_platform);
        output
    }

    pub fn paint(
        &mut self,
        scenes: &[Scene],
        layout: egui::FullOutput,
        extras: Extras,
    ) -> Result<Painted, Failure> {
        let delays = layout.viewport_output.values().map(|viewport| viewport.repaint_delay);
        let repaint = delays.min().unwrap_or(Duration::MAX);
        let began = Instant::now();
        let target = self.screen.target(self.size);
        let (detail, renderer) = (self.detail(), &mut self.screen.renderer);
        let is_fleeting = extras.is_moving && !extras.wants_photo;
        match scenes {
            [] => Ok(()),
            _ if extras.is_played => renderer.play(scenes, &target, detail, is_fleeting),
            _ => renderer.split(scenes, &target, detail),
        }
        .map_err(Failure::usage)?;
        let thumbnail = extras.wants_thumbnail.then(|| renderer.thumbnail(&target).ok()).flatten();
        renderer.interface(self.egui.egui_ctx(), layout, &target);
        renderer.correct(&target, extras.correction).map_err(Failure::usage)?;
        let photo = extras.wants_photo.then(|| target.read());
        self.screen.present().map_err(Failure::usage)?;
        if extras.is_moving && !scenes.is_empty() && self.quality.is_none() {
            let budget = self.refresh.0.max(self.frame_cap.unwrap_or_default());
            self.governor.note(mem::take(&mut self.awaited) + began.elapsed(), budget);
        }
        let refresh = if self.has_vsync { self.refresh.0 } else { Duration::ZERO };
        let interval = self.last_frame.elapsed().max(self.frame_interval()).max(refresh);
        Ok(Painted { repaint, interval, photo, thumbnail })
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Pixels for each of the system's points.
    pub fn density(&self) -> f32 {
        self.screen.window().scale_factor() as f32
    }

    fn find_refresh_rate(&mut self) {
        let monitor = self.screen.window().current_monitor();
        let millihertz = monitor.and_then(|monitor| monitor.refresh_rate_millihertz());
        let millihertz =
            millihertz.filter(|rate| *rate >= USUAL_MILLIHERTZ / 3).unwrap_or(USUAL_MILLIHERTZ);
        self.refresh = (Duration::from_secs(1000) / millihertz, Instant::now());
    }
}

fn inner_size(screen: &Screen) -> UVec2 {
    UVec2::from_array(screen.window().inner_size().into())
}

fn new_egui(screen: &Screen) -> egui_winit::State {
    let (context, window) = (egui::Context::default(), screen.window());
    cabinet_ui::install_theme(&context);
    let (scale, texture_side) = (window.scale_factor() as f32, screen.renderer.prepare(&context));
    let root = egui::ViewportId::ROOT;
    egui_winit::State::new(context, root, window, Some(scale), None, Some(texture_side))
}
