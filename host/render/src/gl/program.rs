use glam::{Mat4, Vec4};
use glow::HasContext;

use super::Gl;
use crate::Error;

pub struct Program {
    gl: Gl,
    id: glow::Program,
}

impl Program {
    /// `prelude` goes before both stages, after the version line.
    pub fn new(gl: &Gl, prelude: &str, vertex: &str, fragment: &str) -> Result<Self, Error> {
        let raw = &gl.raw;
        // SAFETY: the context is current, and each name is used only while its object lives.
        unsafe {
            let program = Self { gl: gl.clone(), id: raw.create_program().map_err(Error::Driver)? };
            let mut log = String::new();
            for (stage, source) in
                [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)]
            {
                let shader = raw.create_shader(stage).map_err(Error::Driver)?;
                raw.shader_source(
                    shader,
                    &format!("#version 330 core\n{prelude}\n#line 1\n{source}"),
                );
                raw.compile_shader(shader);
                log += &raw.get_shader_info_log(shader);
                raw.attach_shader(program.id, shader);
                raw.delete_shader(shader);
            }
            raw.link_program(program.id);
            if raw.get_program_link_status(program.id) {
                Ok(program)
            } else {
                Err(Error::Driver(log + &raw.get_program_info_log(program.id)))
            }
        }
    }

    pub fn bind(&self) {
        // SAFETY: the context is current, and the program lives.
        unsafe { self.gl.raw.use_program(Some(self.id)) }
    }

    /// Binds the program and sets its uniforms. Those that it does not use are skipped.
    pub fn set(&self, matrices: &[(&str, Mat4)], vectors: &[(&str, Vec4)]) {
        self.bind();
        let raw = &self.gl.raw;
        // SAFETY: the context is current, the program is bound, and the slices are whole values.
        unsafe {
            for (name, matrix) in matrices {
                raw.uniform_matrix_4_f32_slice(
                    raw.get_uniform_location(self.id, name).as_ref(),
                    false,
                    matrix.as_ref(),
                );
            }
            for (name, vector) in vectors {
                raw.uniform_4_f32_slice(
                    raw.get_uniform_location(self.id, name).as_ref(),
                    vector.as_ref(),
                );
            }
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: the context is current, and nothing else owns the program.
        unsafe { self.gl.raw.delete_program(self.id) }
    }
}
