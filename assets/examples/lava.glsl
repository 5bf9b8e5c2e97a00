// Dark rock, with cracks that glow and drift.

uniform float heat;

void surface(inout Surface s) {
    vec4 crust = noise(s.local.xy * 0.45 + s.local.z * 0.3 + 0.01 * time);
    float crack = 1.0 - smoothstep(0.0, 0.12, abs(crust.r + 0.4 * crust.b - 0.7));
    s.color = vec3(0.05, 0.035, 0.035) * (0.5 + crust.a);
    s.emission = heat * crack * mix(vec3(0.6, 0.03, 0.0), vec3(1.0, 0.35, 0.03), crack * crack);
}
