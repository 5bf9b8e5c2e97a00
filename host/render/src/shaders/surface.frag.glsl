// Describes the surface at a pixel. One of the files that have `cab_finish` follows.

CAB_FACE in vec3 cab_normal;
in vec3 cab_local;
CAB_FACE in vec4 cab_paint;
flat in float cab_thickness;

uniform vec3 cab_emission;
uniform vec2 cab_substance; // metal and transmission

// Premultiplied. Its alpha is opacity if BLENDED, and otherwise how much it blooms.
#if FILTERS && TWO_RESULTS
layout(location = 0, index = 0) out vec4 cab_result;
// What is already drawn is multiplied by this.
layout(location = 0, index = 1) out vec4 cab_filter;
#else
out vec4 cab_result;
#endif

void surface(inout Surface s);
void cab_finish(Surface s);

void main() {
    vec4 texel = cab_color_texel();
    Surface s;
    s.position = cab_place;
    s.normal = cab_bumped(cab_unit(cab_normal));
#if TWO_SIDED
    s.normal *= gl_FrontFacing ? 1.0 : -1.0;
#endif
    s.to_eye = cab_unit(cab_towards_eye(cab_place));
    s.local = cab_local;
    s.uv = cab_uv;
#if LINEAR && TEXTURED
    texel.rgb = to_linear(texel.rgb);
#endif
    s.color = cab_paint.rgb * texel.rgb;
    s.alpha = cab_paint.a * texel.a;
    s.gloss = object_gloss;
    s.emission = s.color * object_glow;
#if EMISSION_MAP
    s.emission += cab_emission * to_linear(texture(cab_emission_map, cab_placed(1)).rgb);
#elif EMISSION
    s.emission += cab_emission;
#endif
    s.sunlight = vec3(1.0);
    s.metal = cab_substance.x;
    s.occlusion = 1.0;
    s.transmission = cab_substance.y;
    cab_apply_maps(s);
#if OWN_SURFACE
    surface(s);
    s.normal = cab_unit(s.normal);
    s.alpha = clamp(s.alpha, 0.0, 1.0);
#endif
#if CUTOUT
    if (s.alpha < cab_cutoff.x) discard;
#endif
#if THINNED
    // What is behind cannot be read, so it is blended. A quarter stays, for what glass reflects.
    s.alpha *= 1.0 - 0.75 * s.transmission;
#endif
#if BROKEN
    s.color = vec3(1.0, 0.0, 0.8);
    s.emission = 0.5 * s.color;
#endif
    cab_finish(s);
}

// The colour of a surface that takes no light, in sRGB.
vec3 cab_shown(Surface s) {
#if LINEAR
    return cab_encode(clamp(s.color + s.emission - s.color * object_glow, 0.0, 1.0));
#else
    return s.color;
#endif
}

// Strong where a surface is seen edge on.
float cab_grazing(Surface s) {
    float away = 1.0 - clamp(dot(s.normal, s.to_eye), 0.0, 1.0);
    away *= away;
    return away * away;
}

// How much of a light glints towards the eye.
float cab_highlight(Surface s, vec3 to_light) {
    vec3 halfway = to_light + s.to_eye;
    float aligned = dot(s.normal, halfway);
    float off = 1.0 - aligned * aligned / (dot(halfway, halfway) + 1e-6);
    float polish = s.gloss * s.gloss;
    float glint = 1.0 / (1.0 + off * (2.5 + 110.0 * polish * polish + 20.0 * polish));
    return 1.7 * polish * glint * glint;
}

void cab_write(Surface s, vec3 drawn, float bloom) {
#if BLENDED
    cab_result = vec4(drawn, 1.0) * s.alpha;
#elif HDR
    cab_result = vec4(drawn, min(bloom, 1.0) * cab_clearness(s.position));
#else
    cab_result = vec4(drawn, 0.0);
#endif
}

// Covers the pixel with an sRGB colour.
void cab_cover(Surface s, vec3 color, float bloom) {
#if BLENDED
    cab_write(s, cab_veil(fogged(color, s.position), s.alpha), bloom);
#else
    cab_write(s, cab_exactly(fogged(color, s.position)), bloom);
#endif
}

// Covers it with linear light.
void cab_cover_lit(Surface s, vec3 light, float bloom) {
#if HDR
    // Any more would undo the smoothing of edges, and shows no brighter.
    light = max(light, 0.0) * min(64.0 / max(cab_peak(light), 1.0), 1.0);
#if FOG
    // Mixing the roots makes it look as thick as it does on colours.
    light = mix(sqrt(cab_exactly(cab_fog(s.position))), sqrt(light), cab_clearness(s.position));
    light *= light;
#endif
    cab_write(s, light, bloom);
#else
    cab_cover(s, to_display(light), bloom);
#endif
}

#if FILTERS
// Multiplies what is drawn, bloom included, and adds to it. Both are as they would be in sRGB. ES
// takes a draw for each.
void cab_tint(vec4 passed, vec3 added, vec3 backdrop) {
#if HDR
    added = to_linear(backdrop * passed.rgb + added) - to_linear(backdrop * passed.rgb);
    passed.rgb = to_linear(passed.rgb);
#endif
    cab_result = vec4(added, 0.0);
#if TWO_RESULTS
    cab_filter = passed;
#elif FIRST
    cab_result = passed;
#endif
}
#endif

#define gl_VertexID 0
#define gl_InstanceID 0
