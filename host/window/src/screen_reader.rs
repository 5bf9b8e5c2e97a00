//! Lets a desktop's screen reader in, through AccessKit. That has no way into a page.

use egui_winit::State;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::Window;

cfg_select! {
    target_family = "wasm" => {
        pub enum ReaderEvent {}

        pub fn connect<T>(_: &mut State, _: &ActiveEventLoop, _: &Window, _: EventLoopProxy<T>) {}

        pub fn serve(_: &mut State, _: ReaderEvent) {}
    }
    _ => {
        pub use egui_winit::accesskit_winit::Event as ReaderEvent;
        use egui_winit::accesskit_winit::WindowEvent;

        pub fn connect<T: From<ReaderEvent> + Send>(
            egui: &mut State,
            event_loop: &ActiveEventLoop,
            window: &Window,
            signals: EventLoopProxy<T>,
        ) {
            egui.init_accesskit(event_loop, window, signals);
        }

        /// The menus are described only while something is listening.
        pub fn serve(egui: &mut State, event: ReaderEvent) {
            match event.window_event {
                WindowEvent::InitialTreeRequested => egui.egui_ctx().enable_accesskit(),
                WindowEvent::AccessibilityDeactivated => egui.egui_ctx().disable_accesskit(),
                // Cabinet keeps the focus itself. egui would take the keys with it.
                WindowEvent::ActionRequested(request) if request.action == egui::accesskit::Action::Focus => {}
                WindowEvent::ActionRequested(request) => egui.on_accesskit_action_request(request),
            }
        }
    }
}
