// The surface from below. Where a wave tips it towards the eye, the bright sky shows through;
// elsewhere it mirrors the deep.

in vec3 place;

uniform vec3 deep_color;
uniform vec3 clear_color;

void main() {
    vec2 at = place.xz + 0.7 * sin(0.35 * place.zx + time * vec2(1.1, 0.9));
    vec4 swell = noise(at * 0.013 + time * vec2(0.009, 0.004));
#if QUALITY > 0
    swell = 0.5 + 0.7 * (swell + noise(at.yx * 0.017 - time * vec2(0.006, 0.011)) - 1.0);
#endif
    vec2 slope = swell.gr + 0.5 * swell.ba - 0.75;
    vec3 ray = normalize(place - eye);
    float clear = smoothstep(0.15, 0.95, ray.y + 0.7 * dot(slope, ray.xz));
    float crest = 1.0 - min(abs(slope.x + slope.y) * 5.0, 1.0);
    float sunward = max(dot(normalize(ray + 0.3 * vec3(slope.x, 0.0, slope.y)), to_sun), 0.0);
    sunward *= sunward;
    sunward *= sunward;
    vec3 color = mix(deep_color, clear_color, clear) + 0.28 * crest * crest + 0.5 * sunward * sunward;
    result = vec4(fogged(min(color, 1.0), place), 1.0);
}
