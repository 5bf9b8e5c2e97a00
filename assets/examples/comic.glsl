// Inks the places where depth jumps, and leaves few steps of brightness.

uniform vec3 ink;

vec3 effect(vec2 uv) {
    vec2 pen = vec2(1.5, 1.5) * max(resolution.y / 720.0, 0.7) / resolution;
    float here = 1.0 / scene_depth(uv), around = 0.0;
    for (int side = 0; side < 4; side++) {
        around += 0.25 / scene_depth(uv + pen * vec2(side % 2 * 2 - 1, side / 2 * 2 - 1));
    }
    float edge = smoothstep(0.003, 0.01, abs(around - here) / max(here, around));

    vec3 color = scene_color(uv);
    float brightness = max(max(color.r, color.g), max(color.b, 0.01));
    return mix(color * ceil(brightness * 5.0) / (5.0 * brightness), ink, edge);
}
