// Sand where the bed is level, and layers of red rock where it is steep.

void surface(inout Surface s) {
    vec4 grain = noise(vec2(0.012 * (s.position.x + s.position.z), 0.05 * s.position.y));
    float layer = s.position.y + 2.0 * noise(s.position.xz * 0.006).r + 0.5 * grain.g;
    float band = 0.5 + 0.3 * sin(1.1 * layer) + 0.2 * sin(2.9 * layer);
    vec3 rock = mix(vec3(0.42, 0.08, 0.03), vec3(0.95, 0.5, 0.22), band * band) * (0.8 + 0.4 * grain.b);
    float steep = 1.0 - smoothstep(0.6, 0.88, s.normal.y);
    s.color = mix(s.color, rock, steep);
    // The sand throws light back at the walls, and ripples of sunlight race down the stream.
    s.emission += 0.25 * steep * rock;
    vec4 ripples = noise(s.position.xz * vec2(0.02, 0.008) + vec2(0.0, 0.1 * time));
    float line = 1.0 - min(abs(ripples.g + ripples.b - 1.0) * 6.0, 1.0);
    s.sunlight *= 0.75 + line * line;
}
