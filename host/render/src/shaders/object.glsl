// Goes before both stages of every object's shaders. CAB_PASSED is `out` in one and `in` in the other.

struct Vertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec4 color;
};

struct Surface {
    vec3 position;
    vec3 normal;
    vec3 to_eye;
    vec3 local;
    vec2 uv;
    vec3 color;
    float alpha;
    float gloss;
    vec3 emission;
    vec3 sunlight;
    float metal;
    float occlusion;
    float transmission;
};

flat CAB_PASSED vec4 object_color;
flat CAB_PASSED vec3 object_position;
flat CAB_PASSED vec3 object_scale;
flat CAB_PASSED float object_glow;
flat CAB_PASSED float object_gloss;
flat CAB_PASSED float object_value;

// Half a cube has one corner for each face that gives it its normal and its light.
#if HALF_CUBE
#define CAB_FACE flat
#else
#define CAB_FACE smooth
#endif

uniform sampler2D cab_texture;
uniform sampler2DShadow cab_shadows;
uniform samplerCube cab_environment;
uniform vec4 cab_cutoff;
// For each light: its place and 1 / reach^2, its colour and whether it fades as real light does, and
// a plane that gives the cone's fade.
uniform vec4 cab_lights[3 * LIGHTS + 1];
const int light_count = LIGHTS;

// A texture with holes is stored premultiplied.
vec4 cab_straight(vec4 texel) {
#if CLEAR_TEXTURE
    return vec4(texel.rgb / max(texel.a, 1e-3), texel.a);
#else
    return vec4(texel.rgb, 1.0);
#endif
}

vec4 object_texture(vec2 uv) {
#if TEXTURED
    return cab_straight(texture(cab_texture, uv));
#else
    return vec4(1.0);
#endif
}

vec3 cab_shine(vec4 place, vec4 color, vec4 cone, vec3 position, out vec3 to_light) {
    vec3 away = place.xyz - position;
    float squared = dot(away, away) + 1e-8;
    to_light = away * inversesqrt(squared);
    float left = max(1.0 - squared * place.w, 0.0);
    float fade = left * left / (5.0 - 4.0 * left);
#if REAL_LAMPS
    float window = left * (2.0 - left);
    fade = color.w > 0.0 ? window * window / max(squared, 0.01) : fade;
#endif
#if SPOTLIGHTS
    float within = clamp(dot(to_light, cone.xyz) + cone.w, 0.0, 1.0);
    fade *= within * within * (3.0 - 2.0 * within);
#endif
    return color.rgb * fade;
}

vec3 lamp(int index, vec3 position, out vec3 to_light) {
    return cab_shine(cab_lights[3 * index], cab_lights[3 * index + 1], cab_lights[3 * index + 2], position, to_light);
}

// How much of a light gets to a point of its shadow map.
float cab_unshadowed(sampler2DShadow map, vec3 at) {
    const int SIDE = QUALITY + 1;
    vec2 texel = 1.2 / vec2(textureSize(map, 0));
    float lit = 0.0;
    for (int tap = 0; tap < SIDE * SIDE; tap++) {
        vec2 aside = (vec2(tap % SIDE, tap / SIDE) - 0.5 * float(QUALITY)) * texel;
        lit += textureLod(map, vec3(at.xy + aside, min(at.z, 1.0)), 0.0);
    }
    return lit / float(SIDE * SIDE);
}

// Each cascade is a disc, which fades into the next at its rim. With HDR there are up to four, in the
// quarters of one map.
float sunshine(vec3 position, vec3 normal) {
    float shade = 0.0;
#if SHADOWED
    vec3 place = mat3(cab_world_to_sun) * position, up = mat3(cab_world_to_sun) * normal;
    float left = 1.0;
#if HDR
    for (int cascade = 0; cascade < int(cab_cascade_count) && left > 0.0; cascade++) {
#else
    const int cascade = 0;
    {
#endif
        vec4 scale = cab_cascades[2 * cascade];
        vec3 at = (place + up * scale.w) * scale.xyz + cab_cascades[2 * cascade + 1].xyz;
        vec2 outwards = 2.0 * at.xy - 1.0;
        float share = left * clamp(3.94 - 4.0 * dot(outwards, outwards), 0.0, 1.0);
#if HDR
        if (share == 0.0 || at.z > 1.0) continue;
        at.xy = 0.5 * (at.xy + vec2(cascade & 1, cascade >> 1));
#endif
        shade += share * (1.0 - cab_unshadowed(cab_shadows, at));
        left -= share;
    }
#endif
    return 1.0 - shade;
}

// The light that comes from one way, blurred as a surface of this roughness reflects it.
vec3 cab_surroundings(vec3 way, float roughness) {
#if SKY_MAP
    return textureLod(cab_environment, way * vec3(1.0, 1.0, -1.0), 5.0 * sqrt(roughness)).rgb * cab_sky_gain + cab_sky_fill;
#else
    // A bare gradient would make every metal blue plastic. So it is paled, and given a ground and a
    // brightness about the sun.
    vec3 above = to_linear(mix(cab_gradient(max(way.y, 0.0)), mix(cab_sky_top, cab_sky_horizon, 0.4), roughness));
    above = mix(above, vec3(cab_peak(above)), 0.5) * cab_sky_gain + cab_sky_fill;
    float sunward = 0.5 + 0.5 * dot(way, to_sun);
    above += sunlight * mix(0.45, 0.15, roughness) * pow(max(sunward, 1e-3), mix(10.0, 3.0, roughness));
    vec3 ground = (ambient + sunlight * max(to_sun.y, 0.0)) * mix(0.1, 0.2, max(-way.y, roughness));
    float blur = 0.02 + 1.3 * roughness * roughness;
    return mix(ground, above, smoothstep(-blur, blur, way.y));
#endif
}

vec3 cab_ambient(vec3 normal) {
#if SKY_LIT
    return cab_surroundings(normal, 1.0);
#else
    // It comes mostly from above, which keeps shaded sides from looking flat.
    return ambient * (0.8 + 0.35 * normal.y);
#endif
}

// What to draw for an sRGB colour of this opacity. Only a solid one needs to be exact.
vec3 cab_veil(vec3 color, float opacity) {
#if HDR
    opacity *= opacity;
    return mix(to_linear(color), cab_exactly(color), opacity * opacity);
#else
    return color;
#endif
}

// Not of length 1.
vec3 cab_towards_eye(vec3 position) {
    return cab_is_flat > 0.0 ? cab_eye_to_world[2].xyz : eye - position;
}

// How much of a point shows through the fog.
float cab_clearness(vec3 position) {
#if FOG
    vec3 away = position - eye;
    return exp2(dot(away, away) * cab_fog_rate);
#else
    return 1.0;
#endif
}

// In sRGB.
vec3 cab_fog(vec3 position) {
#if HAZE
    return cab_gradient(cab_unit(position - eye).y);
#else
    return cab_fog_color;
#endif
}

vec3 fogged(vec3 color, vec3 position) {
#if FOG
    return mix(cab_fog(position), color, cab_clearness(position));
#else
    return color;
#endif
}
