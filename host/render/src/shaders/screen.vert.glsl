// Covers the view, as far away as can be.

layout(location = 0) in vec3 corner;

out vec2 cab_uv;
out vec3 cab_ray;

void main() {
    cab_uv = corner.xy + 0.5;
    // A view with no perspective borrows one for its sky.
    vec2 zoom = vec2(projection[0][0], projection[1][1]);
    zoom *= cab_is_flat > 0.0 ? 1.7 / zoom.y : 1.0;
    cab_ray = mat3(cab_eye_to_world) * vec3(2.0 * corner.xy / zoom, -1.0);
    gl_Position = vec4(2.0 * corner.xy, 1.0, 1.0);
}
