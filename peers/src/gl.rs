//! A window with no vsync, for programs that call GL themselves.

use std::ffi::CString;

use macroquad::miniquad::conf::{Conf, Platform};
pub use macroquad::miniquad::gl::*;
use macroquad::miniquad::{self, EventHandler};

use crate::SIZE;

struct Frames(Box<dyn FnMut()>);

impl EventHandler for Frames {
    fn update(&mut self) {}

    fn draw(&mut self) {
        (self.0)();
    }
}

pub fn window() -> Conf {
    let platform = Platform { swap_interval: Some(0), ..Platform::default() };
    Conf {
        window_width: SIZE[0],
        window_height: SIZE[1],
        sample_count: 1,
        platform,
        ..Conf::default()
    }
}

/// `prepare` returns what draws each frame.
pub fn show<F: FnMut() + 'static>(prepare: impl FnOnce() -> F + 'static) {
    miniquad::start(window(), || Box::new(Frames(Box::new(prepare()))));
}

/// Links a program and makes it and a vertex array the current ones.
///
/// # Safety
/// A context must be current.
pub unsafe fn program(vertex: &str, fragment: &str) -> GLuint {
    unsafe {
        let (program, mut array, mut linked) = (glCreateProgram(), 0, 0);
        for (stage, text) in [(GL_VERTEX_SHADER, vertex), (GL_FRAGMENT_SHADER, fragment)] {
            let (shader, text) =
                (glCreateShader(stage), CString::new(format!("#version 330\n{text}")).unwrap());
            glShaderSource(shader, 1, &text.as_ptr(), std::ptr::null());
            glCompileShader(shader);
            glAttachShader(program, shader);
        }
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &mut linked);
        assert_ne!(linked, 0, "the shaders do not link");
        glUseProgram(program);
        glGenVertexArrays(1, &mut array);
        glBindVertexArray(array);
        program
    }
}

/// What has been drawn in this frame.
///
/// # Safety
/// A context must be current.
pub unsafe fn picture() -> image::RgbImage {
    let mut rows = image::RgbImage::new(SIZE[0] as u32, SIZE[1] as u32);
    let pixels = rows.as_mut_ptr().cast();
    unsafe { glReadPixels(0, 0, SIZE[0], SIZE[1], GL_RGB, GL_UNSIGNED_BYTE, pixels) };
    image::imageops::flip_vertical(&rows)
}
