layout(location = 0) in vec3 corner;

out vec3 direction;

void main() {
    vec4 near = clip_to_sky * vec4(corner.xy, -1.0, 1.0);
    direction = near.xyz / near.w;
    gl_Position = vec4(corner.xy, 1.0, 1.0);
}
