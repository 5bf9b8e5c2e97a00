// Goes before every shader. Names that begin with cab_ are the host's own; the rest are promised
// to games in docs/shaders.md.

layout(std140) uniform cab_Stage {
    mat4 world_to_eye;
    mat4 projection;
    mat4 world_to_clip;
    mat4 cab_eye_to_world;
    mat4 cab_world_to_sun;
    // For each: what takes the sun's space to its map, as a scale and an offset. The scale's last
    // number is how far a point is lifted off its surface.
    vec4 cab_cascades[8];
    vec4 cab_unprojection[2]; // the last two rows of the projection's inverse
    vec3 eye;
    float time;
    vec3 to_sun;
    float cab_cascade_count;
    vec3 sunlight;
    float cab_is_flat; // 1 if there is no perspective
    vec3 ambient;
    float cab_handedness; // -1 in a mirror
    vec3 cab_fog_color; // sRGB, like the sky's
    float cab_fog_rate;
    vec3 cab_sky_top;
    float cab_stars;
    vec3 cab_sky_horizon;
    float cab_clouds;
    vec3 cab_sky_bottom;
    float cab_dimness; // how far this pass's mirrors have faded, from 0 to 1
    vec3 cab_sky_fill; // what surfaces reflect is the sky times the gain, plus this
    float cab_sky_gain;
    vec3 cab_backdrop; // sRGB: a guess at what lies behind light that is added
    float cab_lamp_groups;
    vec3 cab_lamp_centre;
    float cab_lamp_scale;
    vec2 resolution;
    vec2 cab_view_corner; // in pixels
};

uniform samplerCube cab_skybox;
uniform sampler2D cab_noise;

float cab_peak(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

vec3 cab_unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-24));
}

// Tables are textures of this width, whose entries are counted along each row.
uvec4 cab_entry(usampler2D table, int index) {
    return texelFetch(table, ivec2(index & 2047, index >> 11), 0);
}

vec4 cab_numbers_at(usampler2D table, int index) {
    return uintBitsToFloat(cab_entry(table, index));
}

#if HDR
vec3 to_linear(vec3 c) {
    return mix(c / 12.92, pow((abs(c) + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

vec3 cab_encode(vec3 light) {
    return mix(12.92 * light, 1.055 * pow(light + 1e-9, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}
#else
// This and the next are within 1.5 / 255 of the sRGB curve. Without a GPU, `pow` costs far more.
vec3 to_linear(vec3 c) {
    return c * (0.04999564 + c * (0.45602327 + c * (0.69399058 - 0.20000949 * c)));
}

vec3 cab_encode(vec3 light) {
    vec3 s = sqrt(light);
    return light * (1.49334979 - 0.80019211 * s + 0.36098472 * light) / (s + 0.04811558);
}
#endif

// Ordinary colours pass unchanged. Light from the knee to 1.5 is squeezed into what is left, and
// keeps its hue. Brighter light fills the other channels too, so that fire turns yellow and then white.
const float CAB_KNEE = 0.8, CAB_SHOULDER = 0.28;

vec3 to_display(vec3 light) {
    light = max(light, 0.0);
    float peak = max(cab_peak(light), 1e-6);
    float excess = max(peak - CAB_KNEE, 0.0);
    float squeezed = min(min(peak, CAB_KNEE) + CAB_SHOULDER * excess / (excess + CAB_SHOULDER), 1.0);
    float burn = 0.09 * max(peak - 1.5, 0.0);
    return cab_encode((min(light * (squeezed / min(peak, 1.5)), 1.0) + burn) / (1.0 + burn));
}

// What to draw so that exactly this sRGB colour shows. With HDR, that is the light which
// `to_display` turns into it.
vec3 cab_exactly(vec3 color) {
#if HDR
    vec3 light = to_linear(clamp(color, 0.0, 1.0));
    float peak = max(cab_peak(light), 1e-6), excess = max(peak - CAB_KNEE, 0.0);
    return light * (min(peak, CAB_KNEE) + CAB_SHOULDER * excess / (CAB_SHOULDER - excess)) / peak;
#else
    return color;
#endif
}

// What to add so that a backdrop looks brighter by this sRGB colour.
vec3 cab_added(vec3 color, vec3 backdrop) {
#if HDR
    return to_linear(backdrop + color) - to_linear(backdrop);
#else
    return color;
#endif
}

// Layers of light pile up more slowly than layers of colour do, which would leave a fire dull. So those
// with no bloom count themselves in its place, downwards from zero, and their sum is multiplied by this.
// It spares the faintest channel, so that orange turns yellow before it turns white.
vec3 cab_heat(vec3 light, float bloom) {
    float layers = -8.0 * min(bloom, 0.0);
    return 1.0 + min(1.6 * layers * layers, 24.0) * smoothstep(0.1, 0.28, light / max(cab_peak(light), 1e-6));
}

vec4 cab_layer(vec3 color, float bloom) {
#if HDR
    vec3 light = cab_added(color, cab_backdrop);
    float count = -0.125 * cab_peak(color);
    if (bloom > 0.0) return vec4(light * (1.0 + min(4.0 * cab_peak(color), 1.0)), bloom);
    return vec4(light / cab_heat(light, count), count);
#else
    return vec4(color, bloom);
#endif
}

vec4 noise(vec2 point) {
    return textureLod(cab_noise, point, 0.0);
}

// `height` is the Y of a direction of length 1.
vec3 cab_gradient(float height) {
    float away = 1.0 - abs(height);
    away *= away;
    return mix(height > 0.0 ? cab_sky_top : cab_sky_bottom, cab_sky_horizon, away * away);
}

vec3 sky(vec3 direction) {
#if SKYBOX
    return textureLod(cab_skybox, direction * vec3(1.0, 1.0, -1.0), 0.0).rgb;
#else
    direction = cab_unit(direction);
    vec3 color = cab_gradient(direction.y);
#if SUN_DISC
    float off = 1.0 - dot(direction, to_sun);
    float shine = 0.0012 / (off + 0.003) + 0.02 / (off + 0.12) + clamp(3.0 - 6000.0 * off, 0.0, 1.0);
    color += sqrt(sunlight) * shine * min(12.0 * max(direction.y + 0.05, 0.0), 1.0);
#endif
#if CLOUDS
    vec2 over = direction.xz / (abs(direction.y) + 0.18) * 0.085 + time * vec2(0.0011, 0.0004);
    vec4 lumps = noise(over), wisps = noise(over.yx * 3.7);
    float mass = dot(lumps, vec4(0.52, 0.25, 0.11, 0.05)) + dot(wisps.gba, vec3(0.035, 0.02, 0.015));
    float depth = mass - mix(0.68, 0.25, cab_clouds);
    vec3 lit = min(0.45 * cab_sky_horizon + 0.62 * sqrt(sunlight), 1.0);
    vec3 cloud = mix(lit, 0.6 * lit + 0.22 * cab_sky_top, smoothstep(0.08, 0.35, depth));
    color = mix(color, cloud, smoothstep(0.0, 0.14, depth) * smoothstep(0.0, 0.22, direction.y));
#endif
    return min(color, 1.0);
#endif
}

// From a depth buffer's number, at a point of the view, to the distance along the camera's axis.
float cab_distance(vec2 uv, float depth) {
    vec4 clip = vec4(2.0 * vec3(uv, depth) - 1.0, 1.0);
    return -dot(cab_unprojection[0], clip) / dot(cab_unprojection[1], clip);
}
