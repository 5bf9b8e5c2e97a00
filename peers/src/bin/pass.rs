//! The measure for the games' frames: a clear, and one textured, lit pass over the whole screen.

use peers::Trial;
use peers::gl::*;

const SIDE: i32 = 512;

fn main() {
    let mut trial = Trial::from_arguments();
    // SAFETY: the context is current, and the pixels fill the texture.
    show(move || unsafe {
        let vertex = "
            out vec2 uv; out vec3 normal;
            void main() {
                vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
                uv = corner * vec2(4.0, 2.25); normal = vec3(corner - 0.5, 1.0);
                gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);
            }";
        let fragment = "
            in vec2 uv; in vec3 normal; uniform sampler2D picture; out vec4 result;
            void main() {
                float light = 0.3 + max(dot(normalize(normal), vec3(0.36, 0.48, 0.8)), 0.0);
                result = vec4(texture(picture, uv).rgb * light, 1.0);
            }";
        program(vertex, fragment);
        let (mut texture, pixels) =
            (0, (0..SIDE * SIDE).map(|index| index.wrapping_mul(0x2c1b_3c6d)).collect::<Vec<_>>());
        glGenTextures(1, &mut texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(
            GL_TEXTURE_2D,
            0,
            GL_RGBA as i32,
            SIDE,
            SIDE,
            0,
            GL_RGBA,
            GL_UNSIGNED_BYTE,
            pixels.as_ptr().cast(),
        );
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR as i32);
        glEnable(GL_DEPTH_TEST);
        move || {
            trial.next_frame();
            glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
            glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        }
    });
}
