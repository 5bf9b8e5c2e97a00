// Ambient occlusion. With FIRST it asks how much of the sky each point's neighbours hide, and
// otherwise it smooths that. The result is how open a point is, and its distance.

uniform sampler2D cab_scene_depth;
uniform sampler2D cab_texture;

out vec4 result;

ivec2 inside(ivec2 pixel) {
    return clamp(pixel, ivec2(0), ivec2(resolution) - 1);
}

#if FIRST
// In the eye's space.
vec3 point(ivec2 pixel) {
    vec2 uv = (vec2(inside(pixel)) + 0.5) / resolution;
    float away = cab_distance(uv, texelFetch(cab_scene_depth, inside(pixel), 0).r);
    vec2 aside = (2.0 * uv - 1.0) / vec2(projection[0][0], projection[1][1]);
    return vec3(aside * (cab_is_flat > 0.0 ? 1.0 : away), -away);
}

// The step to whichever neighbour is more likely to be on the same surface.
vec3 slope(ivec2 pixel, ivec2 way, vec3 here) {
    vec3 ahead = point(pixel + way) - here, behind = here - point(pixel - way);
    bool is_last = inside(pixel + way) == pixel, is_first = inside(pixel - way) == pixel;
    return is_first || !is_last && abs(ahead.z) < abs(behind.z) ? ahead : behind;
}

void main() {
    const int TAPS = 12;
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 here = point(pixel);
    vec3 normal = cab_unit(cross(slope(pixel, ivec2(1, 0), here), slope(pixel, ivec2(0, 1), here)));
    float pixels_a_unit = 0.5 * resolution.y * projection[1][1] / (cab_is_flat > 0.0 ? 1.0 : -here.z);
    float pixels = clamp(0.8 * pixels_a_unit, 0.03 * resolution.y, 0.14 * resolution.y);
    float reach = pixels / pixels_a_unit;
    // Each pixel of a square of 16 looks other ways, and the next pass joins them.
    float turn = float((pixel.x & 3) * 4 + (pixel.y & 3)), start = fract(0.4375 * turn + 0.03), hidden = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        float angle = 2.39996 * float(tap) + 0.3927 * turn, along = (float(tap) + start) / float(TAPS);
        vec2 aside = vec2(cos(angle), sin(angle)) * (1.0 + along * pixels);
        vec3 towards = point(pixel + ivec2(round(aside))) - here;
        float nearness = clamp(1.0 - dot(towards, towards) / (2.25 * reach * reach), 0.0, 1.0);
        hidden += nearness * max(dot(cab_unit(towards), normal) - 0.12, 0.0);
    }
    result = vec4(max(1.0 - 3.0 * hidden / float(TAPS), 0.1), min(-here.z, 6e4), 0.0, 0.0);
}
#else
void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float away = texelFetch(cab_texture, pixel, 0).g;
    vec2 sum = vec2(0.0);
    for (int tap = 0; tap < 16; tap++) {
        vec2 other = texelFetch(cab_texture, inside(pixel + ivec2(tap & 3, tap >> 2) - 2), 0).rg;
        sum += vec2(other.r, 1.0) * max(1.0 - 16.0 * abs(other.g - away) / away, 0.0);
    }
    result = vec4(sum.x / sum.y, away, 0.0, 0.0);
}
#endif
