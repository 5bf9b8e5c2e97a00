// Boiling cells of gas with dark lanes between them, which are redder towards the edge.

void surface(inout Surface s) {
    vec2 at = s.uv * vec2(10.0, 5.0);
    vec4 swirl = noise(at + 0.01 * time);
    vec4 cells = noise(at * 2.0 + 0.07 * swirl.gb - 0.015 * time);
    float heat = 0.5 * swirl.r + 0.3 * cells.b + 0.25 * cells.a + 0.2 * dot(s.normal, s.to_eye);
    s.color = vec3(0.0);
    s.emission = mix(vec3(0.35, 0.015, 0.0), vec3(1.5, 0.36, 0.02), smoothstep(0.35, 0.65, heat))
        + vec3(1.0, 0.9, 0.3) * smoothstep(0.62, 0.85, heat);
}
