//! The window itself, with its renderer and its egui.

use std::mem;
use std::time::{Duration, Instant};

use cabinet_driver::Failure;
use cabinet_render::{Detail, Governor, Quality, Screen};
use cabinet_scene::{Scene, hud_scale};
use cabinet_ui::WindowState;
use glam::{UVec2, Vec2};
use image::RgbImage;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Fullscreen, Icon, Window, WindowId};

use crate::cli::Picture;
use crate::platform;

pub const NAME: &str = "Cabinet";
const USUAL_MILLIHERTZ: u32 = 60_000;
/// Frames may come this much faster than the display shows them, so that vsync sets the pace where
/// it works, and the rate is still capped where it does not.
const HEADROOM: f32 = 1.1;

pub struct Surface {
    egui: egui_winit::State,
    pub screen: Screen,
    /// Absent if the governor chooses.
    pub quality: Option<Quality>,
    governor: Governor,
    full_screen: bool,
    title: String,
    pointer: Option<Vec2>,
    captured: bool,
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
    pub fn open(event_loop: &ActiveEventLoop, picture: Picture) -> Result<Self, Failure> {
        let usual: Size = LogicalSize::<u32>::from(Picture::DEFAULT_SIZE.to_array()).into();
        let size = picture.size.map_or(usual, |size| PhysicalSize::new(size.x, size.y).into());
        let attributes = Window::default_attributes().with_title(NAME).with_inner_size(size);
        let screen = Screen::open(event_loop, platform::with_icon(attributes), picture.graphics());
        let screen = screen.map_err(Failure::usage)?;
        // Wayland holds a hidden window in its swap for good. There winit waits for the screen.
        screen.set_vsync(!platform::is_wayland());
        let context = egui::Context::default();
        cabinet_ui::install_theme(&context);
        let (window, renderer) = (screen.window(), &screen.renderer);
        let scale = Some(window.scale_factor() as f32);
        let (root, texture_side) = (egui::ViewportId::ROOT, Some(renderer.prepare(&context)));
        let mut surface = Self {
            egui: egui_winit::State::new(context, root, event_loop, scale, None, texture_side),
            quality: picture.fixed_quality(),
            governor: renderer.governor(),
            full_screen: false,
            screen,
            title: NAME.into(),
            pointer: None,
            captured: false,
            focused: false,
            occluded: false,
            refresh: (Duration::ZERO, Instant::now()),
            requested: None,
            awaited: Duration::ZERO,
            last_frame: Instant::now(),
        };
        surface.find_refresh_rate();
        Ok(surface)
    }

    /// Notes an event. Returns whether the host's own interface has taken it.
    pub fn offer(&mut self, event: &WindowEvent) -> bool {
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = Some(Vec2::new(position.x as f32, position.y as f32))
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
        self.captured && platform::echoes_grabbed_motion()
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

    pub fn frame_interval(&self) -> Duration {
        self.refresh.0.div_f32(HEADROOM)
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
        if self.title != title {
            self.screen.window().set_title(&title);
            self.title = title;
        }
    }

    /// The middle of a cover stands for the window, where the system shows an icon.
    pub fn set_icon(&self, cover: &egui::ColorImage) {
        let side = cover.height();
        let square = cover.region_by_pixels([(cover.width() - side) / 2, 0], [side, side]);
        let icon = Icon::from_rgba(square.as_raw().into(), side as u32, side as u32);
        platform::set_icon(self.screen.window(), icon.ok());
    }

    pub fn set_full_screen(&mut self, wanted: bool) {
        if mem::replace(&mut self.full_screen, wanted) != wanted {
            self.screen.window().set_fullscreen(wanted.then_some(Fullscreen::Borderless(None)));
        }
    }

    /// Each system lacks one of the two modes. A refused grab is tried again in the next frame.
    pub fn capture_mouse(&mut self, wanted: bool) {
        let (window, wanted) = (self.screen.window(), wanted && self.focused);
        if wanted != self.captured {
            let modes: &[_] = if wanted {
                platform::prepare_to_lock_cursor(window);
                &[CursorGrabMode::Locked, CursorGrabMode::Confined]
            } else {
                &[CursorGrabMode::None]
            };
            self.captured =
                modes.iter().any(|mode| window.set_cursor_grab(*mode).is_ok()) && wanted;
            window.set_cursor_visible(!self.captured);
        }
    }

    /// Lays the interface out in HUD units.
    pub fn lay_out(&mut self, interface: impl FnMut(&mut egui::Ui)) -> egui::FullOutput {
        self.last_frame = Instant::now();
        // A Wayland window is never told that it has moved, and at first is on no screen.
        if self.refresh.1.elapsed() > Duration::from_secs(1) {
            self.find_refresh_rate();
        }
        let zoom =
            hud_scale(self.size().as_vec2()).max(0.1) / self.screen.window().scale_factor() as f32;
        self.context().options_mut(|options| options.zoom_factor = zoom);
        let input = self.egui.take_egui_input(self.screen.window());
        let mut output = self.context().run_ui(input, interface);
        if self.captured {
            output.platform_output.cursor_icon = egui::CursorIcon::None;
        }
        let for_platform = mem::take(&mut output.platform_output);
        self.egui.handle_platform_output(self.screen.window(), for_platform);
        output
    }

    /// Returns how soon the interface wants another frame, and any photo of this one.
    pub fn paint(
        &mut self,
        scenes: &[Scene],
        layout: egui::FullOutput,
        moving: bool,
        wants_photo: bool,
    ) -> Result<(Duration, Option<RgbImage>), Failure> {
        let delays = layout.viewport_output.values().map(|viewport| viewport.repaint_delay);
        let repaint = delays.min().unwrap_or(Duration::MAX);
        let began = Instant::now();
        let target = self.screen.target();
        if !scenes.is_empty() {
            let detail = self.detail();
            self.screen.renderer.split(scenes, &target, detail).map_err(Failure::usage)?;
        }
        self.screen.renderer.interface(self.egui.egui_ctx(), layout, &target);
        let photo = wants_photo.then(|| target.read());
        self.screen.present().map_err(Failure::usage)?;
        if moving && !scenes.is_empty() && self.quality.is_none() {
            self.governor.note(mem::take(&mut self.awaited) + began.elapsed(), self.refresh.0);
        }
        Ok((repaint, photo))
    }

    pub fn size(&self) -> UVec2 {
        UVec2::from_array(self.screen.window().inner_size().into())
    }

    fn find_refresh_rate(&mut self) {
        let monitor = self.screen.window().current_monitor();
        let millihertz = monitor.and_then(|monitor| monitor.refresh_rate_millihertz());
        let millihertz =
            millihertz.filter(|rate| *rate >= USUAL_MILLIHERTZ / 3).unwrap_or(USUAL_MILLIHERTZ);
        self.refresh = (Duration::from_secs(1000) / millihertz, Instant::now());
    }
}
