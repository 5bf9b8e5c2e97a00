use glow::HasContext;
use rustc_hash::FxHashMap;

use super::Gl;

struct Uniform {
    location: glow::UniformLocation,
    kind: u32,
    /// What the shader's own initialiser gives it.
    initial: [f32; 4],
}

pub struct Program {
    gl: Gl,
    id: glow::Program,
    shaders: Vec<glow::Shader>,
    uniforms: FxHashMap<String, Uniform>,
}

/// A program that the driver may still be working on.
pub struct Compiling(Program);

impl Compiling {
    /// It asks the driver nothing, since each answer would wait for the work.
    pub fn start(gl: &Gl, vertex: &str, fragment: &str) -> Result<Self, String> {
        let raw = &gl.raw;
        // SAFETY: the context is current, and each name is used only while its object lives.
        unsafe {
            let id = raw.create_program()?;
            let (shaders, uniforms) = Default::default();
            let mut program = Program { gl: gl.clone(), id, shaders, uniforms };
            for (stage, source) in
                [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)]
            {
                let shader = raw.create_shader(stage)?;
                program.shaders.push(shader);
                raw.shader_source(shader, source);
                raw.compile_shader(shader);
                raw.attach_shader(id, shader);
            }
            raw.link_program(id);
            Ok(Self(program))
        }
    }

    /// Whether `finish` need not wait. A driver that cannot tell is taken to be done.
    pub fn is_done(&self) -> bool {
        let Program { gl, id, .. } = &self.0;
        // SAFETY: the context is current, the program lives, and the driver has the extension.
        !gl.compiles_in_background() || unsafe { gl.raw.get_program_completion_status(*id) }
    }

    /// Fails with the driver's log.
    pub fn finish(self) -> Result<Program, String> {
        let Self(mut program) = self;
        let (gl, id) = (program.gl.clone(), program.id);
        let raw = &gl.raw;
        // SAFETY: the context is current, and the program and its shaders live. A uniform is read
        // into as many numbers as its type has.
        unsafe {
            if !raw.get_program_link_status(id) {
                let failed =
                    program.shaders.iter().filter(|it| !raw.get_shader_compile_status(**it));
                let logs = Vec::from_iter(failed.map(|shader| raw.get_shader_info_log(*shader)));
                return Err(if logs.is_empty() {
                    raw.get_program_info_log(id)
                } else {
                    logs.join("\n")
                });
            }
            for active in (0..raw.get_active_uniforms(id))
                .filter_map(|index| raw.get_active_uniform(id, index))
            {
                let Some(location) = raw.get_uniform_location(id, &active.name) else { continue };
                let mut uniform = Uniform { location, kind: active.utype, initial: [0.0; 4] };
                let count = match uniform.kind {
                    glow::FLOAT | glow::INT | glow::UNSIGNED_INT | glow::BOOL => 1,
                    glow::FLOAT_VEC2 => 2,
                    glow::FLOAT_VEC3 => 3,
                    glow::FLOAT_VEC4 => 4,
                    _ => 0,
                };
                // ES has no initialisers, and a browser is slow to answer.
                if count > 0 && !gl.is_es() {
                    raw.get_uniform_f32(id, &uniform.location, &mut uniform.initial[..count]);
                }
                program.uniforms.insert(active.name.trim_end_matches("[0]").into(), uniform);
            }
            Ok(program)
        }
    }
}

impl Program {
    /// Waits for the driver, and fails with its log.
    pub fn new(gl: &Gl, vertex: &str, fragment: &str) -> Result<Self, String> {
        Compiling::start(gl, vertex, fragment)?.finish()
    }

    pub fn bind(&self) {
        // SAFETY: the context is current, and the program lives.
        unsafe { self.gl.raw.use_program(Some(self.id)) }
    }

    /// Sets a uniform of the bound program from as many of the numbers as its type takes, or an
    /// array of `vec4` from all of them. One that the program does not use is skipped.
    pub fn set(&self, name: &str, numbers: &[f32]) {
        let (Some(uniform), &[x, y, z, _, ..]) = (self.uniforms.get(name), numbers) else { return };
        let (raw, at) = (&self.gl.raw, Some(&uniform.location));
        // SAFETY: the context is current, and GL checks the location against the bound program.
        unsafe {
            match uniform.kind {
                glow::FLOAT => raw.uniform_1_f32(at, x),
                glow::FLOAT_VEC2 => raw.uniform_2_f32(at, x, y),
                glow::FLOAT_VEC3 => raw.uniform_3_f32(at, x, y, z),
                glow::FLOAT_VEC4 => raw.uniform_4_f32_slice(at, numbers),
                glow::UNSIGNED_INT => raw.uniform_1_u32(at, x as u32),
                glow::INT | glow::BOOL => raw.uniform_1_i32(at, x as i32),
                _ => {}
            }
        }
    }

    /// Gives a uniform back the value that it was declared with.
    pub fn reset(&self, name: &str) {
        self.uniforms.get(name).inspect(|uniform| self.set(name, &uniform.initial));
    }

    pub fn set_sampler(&self, name: &str, unit: u32) {
        let is_sampler = |uniform: &&Uniform| {
            matches!(
                uniform.kind,
                glow::SAMPLER_2D
                    | glow::SAMPLER_2D_SHADOW
                    | glow::SAMPLER_CUBE
                    | glow::UNSIGNED_INT_SAMPLER_2D
            )
        };
        if let Some(uniform) = self.uniforms.get(name).filter(is_sampler) {
            // SAFETY: as in `set`.
            unsafe { self.gl.raw.uniform_1_i32(Some(&uniform.location), unit as i32) }
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: the context is current, and nothing else owns the program or its shaders.
        unsafe {
            self.gl.raw.delete_program(self.id);
            self.shaders.iter().for_each(|shader| self.gl.raw.delete_shader(*shader));
        }
    }
}
