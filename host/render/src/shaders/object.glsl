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
// For each light: its place and 1 / reach^2, its colour, and a plane that gives the cone's fade.
uniform vec4 cab_lights[3 * LIGHTS + 1];
const int light_count = LIGHTS;

vec4 object_texture(vec2 uv) {
#if CLEAR_TEXTURE
    vec4 texel = texture(cab_texture, uv);
    return vec4(texel.rgb / max(texel.a, 1e-3), texel.a);
#elif TEXTURED
    return vec4(texture(cab_texture, uv).rgb, 1.0);
#else
    return vec4(1.0);
#endif
}

vec3 lamp(int index, vec3 position, out vec3 to_light) {
    vec4 place = cab_lights[3 * index], cone = cab_lights[3 * index + 2];
    vec3 away = place.xyz - position;
    float squared = dot(away, away) + 1e-8;
    to_light = away * inversesqrt(squared);
    float left = max(1.0 - squared * place.w, 0.0);
    float within = clamp(dot(to_light, cone.xyz) + cone.w, 0.0, 1.0);
    float fade = left * left / (5.0 - 4.0 * left) * within * within * (3.0 - 2.0 * within);
    return cab_lights[3 * index + 1].rgb * fade;
}

float sunshine(vec3 position, vec3 normal) {
#if SHADOWED
    const int SIDE = QUALITY + 1;
    vec3 at = (cab_world_to_shadow * vec4(position + normal * cab_shadow_texel * (0.6 + 0.6 * SIDE), 1.0)).xyz;
    vec2 texel = 1.2 / vec2(textureSize(cab_shadows, 0));
    float lit = 0.0;
    for (int tap = 0; tap < SIDE * SIDE; tap++) {
        vec2 aside = (vec2(tap % SIDE, tap / SIDE) - 0.5 * QUALITY) * texel;
        lit += textureLod(cab_shadows, vec3(at.xy + aside, min(at.z, 1.0)), 0.0);
    }
    vec2 outwards = 2.0 * at.xy - 1.0;
    return mix(lit / (SIDE * SIDE), 1.0, clamp(4.0 * dot(outwards, outwards) - 3.0, 0.0, 1.0));
#else
    return 1.0;
#endif
}

// It comes mostly from above, which keeps shaded sides from looking flat.
vec3 cab_ambient(vec3 normal) {
    return ambient * (0.8 + 0.35 * normal.y);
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

vec3 fogged(vec3 color, vec3 position) {
#if HAZE
    return mix(cab_gradient(cab_unit(position - eye).y), color, cab_clearness(position));
#elif FOG
    return mix(cab_fog_color, color, cab_clearness(position));
#else
    return color;
#endif
}
