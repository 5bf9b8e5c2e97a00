// Finds all the light that falls on a surface. lit.glsl or physical.glsl follows, to reflect it.

uniform usampler2D cab_lamps;
uniform sampler2DShadow cab_lamp_shadows;
uniform sampler2D cab_occlusion;

void cab_add_light(Surface s, vec3 light, vec3 to_light, inout vec3 diffuse, inout vec3 glint);

// `shadow` has the entry of the lamp's first matrix, whether it has one for each face of a cube, and
// how far a point is lifted for each unit from the lamp.
float cab_lamp_shine(vec4 shadow, vec3 from_lamp, vec3 position, vec3 normal) {
#if LAMP_SHADOWS
    if (shadow.x == 0.0) return 1.0;
    vec3 size = abs(from_lamp);
    int axis = size.x > max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    int at = int(shadow.x) + 4 * int(shadow.y) * (2 * axis + int(from_lamp[axis] < 0.0));
    mat4 to_map = mat4(cab_numbers_at(cab_lamps, at), cab_numbers_at(cab_lamps, at + 1),
                       cab_numbers_at(cab_lamps, at + 2), cab_numbers_at(cab_lamps, at + 3));
    vec4 seen = to_map * vec4(position + normal * shadow.z * length(from_lamp), 1.0);
    return cab_unshadowed(cab_lamp_shadows, seen.xyz / seen.w);
#else
    return 1.0;
#endif
}

// Shadows go by the surface without its bumps.
void cab_add_lights(Surface s, inout vec3 diffuse, inout vec3 glint) {
#if NORMAL_MAP
    vec3 normal = cab_unit(cab_normal) * (dot(cab_normal, s.normal) < 0.0 ? -1.0 : 1.0);
#else
    vec3 normal = s.normal;
#endif
    vec3 to_light, light = sunlight * s.sunlight * sunshine(s.position, normal);
    cab_add_light(s, light, to_sun, diffuse, glint);
    for (int index = 0; index < LIGHTS; index++) {
        light = lamp(index, s.position, to_light);
        cab_add_light(s, light, to_light, diffuse, glint);
    }
#if ALL_LAMPS
    // The table is described in lamps.rs.
    vec3 away = s.position - cab_lamp_centre;
    int groups = int(cab_lamp_groups);
    ivec3 slices = min(ivec3(128.0 + 128.0 * away / (abs(away) + cab_lamp_scale)), 255) + ivec3(0, 256, 512);
    for (int group = 0; group < groups; group++) {
        ivec3 masks = slices * groups + group;
        uvec4 words = cab_entry(cab_lamps, masks.x) & cab_entry(cab_lamps, masks.y) & cab_entry(cab_lamps, masks.z);
        for (int word = 0; word < 4; word++) {
            for (uint bits = words[word]; bits != 0u; bits &= bits - 1u) {
                int lowest = int(floatBitsToUint(float(bits & (~bits + 1u))) >> 23) - 127;
                int at = 768 * groups + 4 * (128 * group + 32 * word + lowest);
                vec4 place = cab_numbers_at(cab_lamps, at);
                light = cab_shine(place, cab_numbers_at(cab_lamps, at + 1), cab_numbers_at(cab_lamps, at + 2), s.position, to_light);
                if (cab_peak(light) <= 0.0 || dot(s.normal, to_light) <= 0.0) continue;
                light *= cab_lamp_shine(cab_numbers_at(cab_lamps, at + 3), s.position - place.xyz, s.position, normal);
                cab_add_light(s, light, to_light, diffuse, glint);
            }
        }
    }
#endif
}

// How much of the ambient light reaches it. The occlusion's picture is coarser than this one, so only
// those of its pixels count that are as far away.
float cab_openness(Surface s) {
#if OCCLUDED
    ivec2 size = textureSize(cab_occlusion, 0);
    vec2 at = (gl_FragCoord.xy - cab_view_corner) / resolution * vec2(size) - 0.5, sum = vec2(1e-3);
    float away = -(world_to_eye * vec4(s.position, 1.0)).z;
    for (int tap = 0; tap < 4; tap++) {
        vec2 pixel = floor(at) + vec2(tap & 1, tap >> 1), nearness = 1.05 - abs(at - pixel);
        vec2 found = texelFetch(cab_occlusion, clamp(ivec2(pixel), ivec2(0), size - 1), 0).rg;
        sum += vec2(found.r, 1.0) * nearness.x * nearness.y * max(1.0 - 20.0 * abs(found.g - away) / away, 0.0);
    }
    return s.occlusion * sum.x / sum.y;
#else
    return s.occlusion;
#endif
}

float cab_bloom(Surface s, vec3 glint) {
    return max(0.27 * cab_peak(s.emission) + 0.1 * clamp(cab_peak(glint) - 0.7, 0.0, 3.0) - 0.07, 0.0);
}
