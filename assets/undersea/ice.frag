// Pack ice from below: pale floes, with daylight in the cracks between them.

in vec3 place;

void main() {
    vec4 floes = noise(place.xz * 0.006);
    vec4 frost = noise(place.zx * 0.021);
    float crack = 1.0 - smoothstep(0.0, 0.035, abs(floes.r + 0.3 * floes.b + 0.06 * frost.b - 0.68));
    float thickness = smoothstep(0.25, 0.75, 0.6 * floes.g + 0.25 * frost.g + 0.15 * frost.a);
    vec3 color = mix(vec3(0.86, 0.96, 1.0), vec3(0.36, 0.62, 0.86), thickness) + crack;
    result = vec4(fogged(min(color, 1.0), place), 1.0);
}
