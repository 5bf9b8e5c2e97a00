use winit::platform::windows::{IconExtWindows, WindowAttributesExtWindows};
use winit::window::{Icon, WindowAttributes};

pub fn with_icon(attributes: WindowAttributes) -> WindowAttributes {
    let icon = Icon::from_resource(1, None).ok();
    attributes.with_taskbar_icon(icon.clone()).with_window_icon(icon)
}
