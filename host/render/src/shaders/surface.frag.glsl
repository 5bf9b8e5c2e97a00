// Describes the surface at a pixel. One of lit.glsl, unlit.glsl, mirror.glsl and glass.glsl follows.

in vec3 cab_place;
CAB_FACE in vec3 cab_normal;
in vec3 cab_local;
in vec2 cab_uv;
CAB_FACE in vec4 cab_paint;
flat in float cab_thickness;

uniform vec3 cab_emission;
uniform sampler2D cab_emission_texture;

// Premultiplied. Its alpha is opacity if BLENDED, and otherwise how much it blooms.
layout(location = 0, index = 0) out vec4 cab_result;
#if FILTERS
// What is already drawn is multiplied by this.
layout(location = 0, index = 1) out vec4 cab_filter;
#endif

void surface(inout Surface s);
void cab_finish(Surface s);

void main() {
    vec4 texel = object_texture(cab_uv);
    Surface s;
    s.position = cab_place;
    s.normal = cab_unit(cab_normal);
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
#if EMISSION_TEXTURE
    s.emission += cab_emission * to_linear(texture(cab_emission_texture, cab_uv).rgb);
#elif EMISSION
    s.emission += cab_emission;
#endif
    s.sunlight = vec3(1.0);
#if OWN_SURFACE
    surface(s);
    s.normal = cab_unit(s.normal);
    s.alpha = clamp(s.alpha, 0.0, 1.0);
#endif
#if CUTOUT
    if (s.alpha < 0.5) discard;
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

void cab_cover(Surface s, vec3 color, float bloom) {
    color = fogged(color, s.position);
#if BLENDED
    cab_result = vec4(color, 1.0) * s.alpha;
#else
    cab_result = vec4(color, bloom * cab_clearness(s.position));
#endif
}

#define gl_VertexID 0
#define gl_InstanceID 0
