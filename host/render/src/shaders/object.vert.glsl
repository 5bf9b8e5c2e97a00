layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 corner_normal;
layout(location = 2) in vec4 corner_color;
layout(location = 3) in vec3 position;
layout(location = 4) in vec4 rotation;
layout(location = 5) in vec3 scale;
layout(location = 6) in vec4 color;
layout(location = 7) in vec2 glow_and_gloss;

out vec3 to_eye;
out vec3 normal;
out vec4 paint; // linear, and opacity
flat out vec2 finish;

vec3 rotate(vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

void main() {
    vec4 world = vec4(position + rotate(corner * scale), 1.0);
    to_eye = eye.xyz - world.xyz;
    // Dividing by the scale, in a way that survives a scale of 0.
    vec3 cofactors = scale.yzx * scale.zxy * (scale.x * scale.y * scale.z < 0.0 ? -1.0 : 1.0);
    vec3 stretched = rotate(corner_normal * cofactors);
    normal = stretched / max(length(stretched), 1e-20);
    paint = vec4(to_linear(color.rgb * corner_color.rgb), clamp(color.a * corner_color.a, 0.0, 1.0));
    finish = vec2(max(glow_and_gloss.x, 0.0), clamp(glow_and_gloss.y, 0.0, 1.0));
    gl_ClipDistance[0] = dot(clip_plane, world);
    gl_Position = world_to_clip * world;
}
