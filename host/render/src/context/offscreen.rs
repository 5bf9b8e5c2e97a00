//! Each system's way to a context with no window on the screen.

use glutin::config::{ConfigTemplateBuilder, GlConfig};
use glutin::display::GlDisplay;

use super::Graphics;
use super::opening::no_gl;
use crate::{Error, Renderer};

fn first_config<D: GlDisplay>(
    display: &D,
    template: ConfigTemplateBuilder,
) -> Result<D::Config, Error> {
    // SAFETY: any window in the template is one that the caller holds.
    let configs = unsafe { display.find_configs(template.build()) }.map_err(no_gl)?;
    let best = configs.min_by_key(|config| !config.hardware_accelerated());
    best.ok_or_else(|| no_gl("the driver offers none"))
}

#[cfg(not(target_vendor = "apple"))]
fn through_egl(
    display: glutin::error::Result<glutin::api::egl::display::Display>,
    graphics: Graphics,
) -> Result<Renderer, Error> {
    use glutin::config::{Api, ConfigSurfaceTypes};

    let display = display
        .map_err(|error| no_gl(format_args!("drawing without a window needs EGL ({error})")))?;
    let template = ConfigTemplateBuilder::new()
        .with_surface_type(ConfigSurfaceTypes::empty())
        .with_api(if graphics == Graphics::Gles { Api::GLES3 } else { Api::OPENGL });
    let (config, attributes) =
        (first_config(&display, template)?, graphics.attributes().build(None));
    // SAFETY: no native handles are passed in. The renderer owns the context.
    unsafe {
        let context = display.create_context(&config, &attributes).map_err(no_gl)?;
        let context = context.make_current_surfaceless().map_err(no_gl)?;
        super::opening::renderer(&display, std::rc::Rc::new(context))
    }
}

#[cfg(not(any(windows, target_vendor = "apple")))]
pub fn open(graphics: Graphics) -> Result<Renderer, Error> {
    use glutin::api::egl::device::Device;
    use glutin::api::egl::display::Display;
    use winit::raw_window_handle::XlibDisplayHandle;

    let devices = Device::query_devices().into_iter().flatten();
    // SAFETY: no native handles are passed in.
    let tries = devices.map(|it| through_egl(unsafe { Display::with_device(&it, None) }, graphics));
    let mut failure = None;
    for tried in tries {
        match tried {
            Ok(renderer) => return Ok(renderer),
            Err(error) => failure = Some(error),
        }
    }
    // ANGLE lists no devices, and has only its default display.
    // SAFETY: as above.
    let usual = || unsafe { Display::new(XlibDisplayHandle::new(None, 0).into()) };
    failure.map_or_else(|| through_egl(usual(), graphics), Err)
}

#[cfg(target_vendor = "apple")]
pub fn open(graphics: Graphics) -> Result<Renderer, Error> {
    use glutin::api::cgl::display::Display;
    use winit::raw_window_handle::AppKitDisplayHandle;

    // SAFETY: no native handles are passed in. The renderer owns the context.
    unsafe {
        let display = Display::new(AppKitDisplayHandle::new().into()).map_err(no_gl)?;
        let config = first_config(&display, ConfigTemplateBuilder::new())?;
        let context =
            display.create_context(&config, &graphics.attributes().build(None)).map_err(no_gl)?;
        let context = context.make_current_surfaceless().map_err(no_gl)?;
        super::opening::renderer(&display, std::rc::Rc::new(context))
    }
}

/// WGL needs a window, which is never shown. It goes when its thread ends.
#[cfg(windows)]
pub fn open(graphics: Graphics) -> Result<Renderer, Error> {
    use std::num::{NonZeroIsize, NonZeroU32};
    use std::ptr;

    use glutin::api::wgl::display::Display;
    use glutin::context::NotCurrentGlContext;
    use glutin::surface::{SurfaceAttributesBuilder, WindowSurface};
    use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
    use windows_sys::Win32::UI::WindowsAndMessaging::{
        CS_OWNDC, CreateWindowExW, DefWindowProcW, RegisterClassW, WNDCLASSW,
    };
    use winit::raw_window_handle::{Win32WindowHandle, WindowsDisplayHandle};

    if graphics == Graphics::Gles {
        // SAFETY: no native handles are passed in.
        let display =
            unsafe { glutin::api::egl::display::Display::new(WindowsDisplayHandle::new().into()) };
        return through_egl(display, graphics);
    }
    let (name, none, side) =
        (windows_sys::w!("CabinetOffscreen"), ptr::null_mut(), NonZeroU32::MIN);
    // SAFETY: the name is static, and the window outlives the context and the surface, which the
    // renderer owns. A class that is registered already stays as it is.
    unsafe {
        let module = GetModuleHandleW(ptr::null());
        RegisterClassW(&WNDCLASSW {
            style: CS_OWNDC,
            lpfnWndProc: Some(DefWindowProcW),
            hInstance: module,
            lpszClassName: name,
            ..WNDCLASSW::default()
        });
        let window =
            CreateWindowExW(0, name, name, 0, 0, 0, 64, 64, none, none, module, ptr::null());
        let window =
            NonZeroIsize::new(window as isize).ok_or_else(|| no_gl("no window can be made"))?;
        let mut handle = Win32WindowHandle::new(window);
        handle.hinstance = NonZeroIsize::new(module as isize);
        let handle = handle.into();

        let display =
            Display::new(WindowsDisplayHandle::new().into(), Some(handle)).map_err(no_gl)?;
        let config = first_config(
            &display,
            ConfigTemplateBuilder::new().compatible_with_native_window(handle),
        )?;
        let context = display
            .create_context(&config, &graphics.attributes().build(Some(handle)))
            .map_err(no_gl)?;
        let surface = SurfaceAttributesBuilder::<WindowSurface>::new().build(handle, side, side);
        let surface = display.create_window_surface(&config, &surface).map_err(no_gl)?;
        let context = context.make_current(&surface).map_err(no_gl)?;
        super::opening::renderer(&display, std::rc::Rc::new((context, surface)))
    }
}
