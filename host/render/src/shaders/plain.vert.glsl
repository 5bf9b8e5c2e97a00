// Covers the view, with no stage.

layout(location = 0) in vec3 corner;

out vec2 cab_uv;

void main() {
    cab_uv = corner.xy + 0.5;
    gl_Position = vec4(2.0 * corner.xy, 0.0, 1.0);
}
