// Goes before every shader. Names that begin with cab_ are the host's own; the rest are promised
// to games in docs/shaders.md.

layout(std140) uniform cab_Stage {
    mat4 world_to_eye;
    mat4 projection;
    mat4 world_to_clip;
    mat4 cab_eye_to_world;
    mat4 cab_world_to_shadow;
    vec4 cab_clip_plane;
    vec3 eye;
    float time;
    vec3 to_sun;
    float cab_shadow_texel; // in world units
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

// This and the next are within 1.5 / 255 of the sRGB curve. Without a GPU, `pow` costs far more.
vec3 to_linear(vec3 c) {
    return c * (0.04999564 + c * (0.45602327 + c * (0.69399058 - 0.20000949 * c)));
}

vec3 cab_encode(vec3 light) {
    vec3 s = sqrt(light);
    return light * (1.49334979 - 0.80019211 * s + 0.36098472 * light) / (s + 0.04811558);
}

// Ordinary colours pass unchanged. Brighter ones are squeezed, and burn towards white.
vec3 to_display(vec3 light) {
    const float KNEE = 0.8;
    light = max(light, 0.0);
    float peak = max(cab_peak(light), 1e-6);
    float excess = max(peak - KNEE, 0.0);
    float squeezed = min(peak, KNEE) + (1.0 - KNEE) * excess / (excess + 1.0 - KNEE);
    float burn = 0.07 * (peak - squeezed);
    return cab_encode((light + burn * peak) * (squeezed / (peak + burn * peak)));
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

// From a depth buffer's number to the distance along the camera's axis.
float cab_distance(float depth) {
    float z = 2.0 * depth - 1.0;
    return cab_is_flat > 0.0 ? (projection[3][2] - z) / projection[2][2] : projection[3][2] / (z + projection[2][2]);
}
