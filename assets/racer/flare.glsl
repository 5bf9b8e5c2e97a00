// A tongue of fire, which thins out at its edges and licks away from its root.

void surface(inout Surface s) {
    float through = abs(dot(s.normal, s.to_eye));
    float licks = noise(vec2(s.local.x + s.local.y, 0.25 * s.local.z - 0.5 * time)).g;
    s.alpha *= through * smoothstep(0.0, 0.6, 1.15 * licks + 0.35 - s.local.z) * (1.0 - s.local.z * s.local.z);
}
