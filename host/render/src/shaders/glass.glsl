// Without FILTERS, bends a copy of what is behind. With it, tints that and adds what glass reflects.

uniform sampler2D cab_scene;
uniform sampler2D cab_scene_depth;
uniform vec4 cab_copied; // the first and last pixel of the copy

const float CAB_INDEX = 1.52;
// A quad has no thickness, but should still look like a pane.
const float CAB_THINNEST_PANE = 0.1;

vec3 cab_rippled(Surface s) {
    vec3 n = abs(s.normal), p = s.position;
    vec2 across = n.y > max(n.x, n.z) ? p.xz : vec2(n.x > n.z ? p.z : p.x, 0.6 * p.y);
    return (noise(across * 0.16).rgg - vec3(0.5)) * vec3(1.0, 1.0, -1.0) * (1.0 - s.gloss);
}

#if FILTERS
void cab_finish(Surface s) {
    float clearness = cab_clearness(s.position), reflected = 0.05 + 0.6 * cab_grazing(s);
    vec3 tint = cab_shown(s), around = cab_gradient(reflect(-s.to_eye, s.normal).y);
#if SLAB
    // Seen through its edge, a pane is thick, and green.
    vec3 inset = (0.5 - abs(cab_local)) * abs(object_scale);
    float second = inset.x + inset.y + inset.z - cab_peak(inset) + cab_peak(-inset);
    vec3 added = tint * vec3(0.3, 0.42, 0.4) * clamp(1.0 - 25.0 * second, 0.0, 1.0);
#else
    s.gloss = 1.0;
    vec3 added = sunlight * cab_highlight(s, to_sun);
#endif
    added += around * reflected + tint * (0.03 + 0.3 * object_glow);
    cab_tint(vec4(mix(vec3(1.0), tint * (1.0 - reflected), clearness), 1.0), added * clearness, cab_backdrop);
}
#else
void cab_finish(Surface s) {
    vec3 inside = refract(-s.to_eye, s.normal, 1.0 / CAB_INDEX);
    float steepness = max(-dot(inside, s.normal), 0.05);
#if SLAB
    float path = max(cab_thickness, CAB_THINNEST_PANE) / steepness;
    vec3 onwards = -s.to_eye;
#else
    // Anything round is taken for a ball.
    float path = cab_thickness * steepness;
    vec3 onwards = refract(inside, -cab_unit(s.normal + 2.0 * steepness * inside), CAB_INDEX);
#endif
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec2 uv = (gl_FragCoord.xy - cab_view_corner) / resolution;
    float gap = cab_distance(uv, texelFetch(cab_scene_depth, pixel, 0).r) - cab_distance(uv, gl_FragCoord.z);
    path = min(path, max(gap, 0.0));
    float beyond = clamp(gap - path, 0.0, 4.0 + 2.0 * cab_thickness);
    vec3 place = s.position + inside * path + (onwards + 0.16 * cab_rippled(s)) * beyond;

    vec4 seen = world_to_clip * vec4(place, 1.0);
    vec2 bent = clamp(cab_view_corner + (0.5 * seen.xy / seen.w + 0.5) * resolution, cab_copied.xy, cab_copied.zw);
    // What stands in front of the glass cannot be seen through it.
    bool is_behind = texelFetch(cab_scene_depth, ivec2(bent), 0).r >= gl_FragCoord.z;
    cab_result = textureLod(cab_scene, (is_behind ? bent : gl_FragCoord.xy) / vec2(textureSize(cab_scene, 0)), 0.0);
}
#endif
