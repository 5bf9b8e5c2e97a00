// Reads a surface's maps at a pixel.

in vec3 cab_place;
in vec2 cab_uv;
flat in vec4 cab_cell; // the corners of the part of the texture that shows
in vec4 cab_tangent;
in vec2 cab_second_uv;

uniform sampler2D cab_emission_map;
uniform sampler2D cab_normal_map;
uniform sampler2D cab_roughness_map;
uniform sampler2D cab_occlusion_map;
uniform sampler2D cab_transmission_map;
// For each slot, the two rows of its transform. The first ends in 1 if it takes the second uv.
uniform vec4 cab_placements[12];
// The normal map's scale, the occlusion map's strength, 1 / the roughness map's mean, and 1 if a
// cell repeats.
uniform vec4 cab_map_factors;

vec2 cab_placed(int slot) {
    vec4 across = cab_placements[2 * slot], down = cab_placements[2 * slot + 1];
    vec3 uv = vec3(across.w > 0.0 ? cab_second_uv : cab_uv, 1.0);
    return vec2(dot(across.xyz, uv), dot(down.xyz, uv));
}

// A cell is read only from texels that lie wholly inside it, at the coarser of the two mipmaps.
vec4 cab_color_texel() {
#if CROPPED && TEXTURED
    vec2 size = vec2(textureSize(cab_texture, 0)), span = max(cab_cell.zw - cab_cell.xy, 1e-6);
    float shrink = max(length(dFdx(cab_uv) * size), length(dFdy(cab_uv) * size));
    float level = floor(log2(max(min(span.x * size.x, span.y * size.y) / 3.0, 1.0)));
    level = min(log2(max(shrink, 1.0)), level);
    vec2 texels = max(floor(size / exp2(ceil(level))), 1.0);
    vec2 first = ceil(cab_cell.xy * texels - 0.2) + 0.5, last = max(floor(cab_cell.zw * texels + 0.2) - 0.5, first);
    vec2 uv = cab_map_factors.w > 0.0 ? cab_cell.xy + mod(cab_uv - cab_cell.xy, span) : cab_uv;
    return cab_straight(textureLod(cab_texture, clamp(uv, first / texels, last / texels), level));
#else
    return object_texture(cab_uv);
#endif
}

// Where a mesh has no tangents, they are found from how the map lies across the pixel.
vec3 cab_bumped(vec3 normal) {
#if NORMAL_MAP
    vec2 uv = cab_placed(2), uv_x = dFdx(uv), uv_y = dFdy(uv);
    vec3 x = dFdx(cab_place), y = dFdy(cab_place);
    float side = sign(uv_x.x * uv_y.y - uv_y.x * uv_x.y);
    vec3 right = (x * uv_y.y - y * uv_x.y) * side, up = (x * uv_y.x - y * uv_x.x) * side;
    if (dot(cab_tangent.xyz, cab_tangent.xyz) > 0.01) {
        right = cab_tangent.xyz;
        up = cross(normal, right) * cab_tangent.w;
    }
    right = cab_unit(right - normal * dot(right, normal));
    up = cab_unit(up - normal * dot(up, normal));
    vec3 bump = 2.0 * texture(cab_normal_map, uv).xyz - 1.0;
    return cab_unit((right * bump.x + up * bump.y) * cab_map_factors.x + normal * max(bump.z, 0.01));
#else
    return normal;
#endif
}

void cab_apply_maps(inout Surface s) {
#if ROUGHNESS_MAP
    vec3 texel = texture(cab_roughness_map, cab_placed(3)).rgb;
    s.gloss = max(1.0 - (1.0 - s.gloss) * texel.g * cab_map_factors.z, 0.0);
    s.metal *= texel.b;
#endif
#if OCCLUSION_MAP
    s.occlusion = mix(1.0, texture(cab_occlusion_map, cab_placed(4)).r, cab_map_factors.y);
#endif
#if TRANSMISSION_MAP
    s.transmission *= texture(cab_transmission_map, cab_placed(5)).r;
#endif
}
