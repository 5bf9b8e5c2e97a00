// The red cracks in the texture glow, and the heat drifts along them.

void surface(inout Surface s) {
    float crack = max(s.color.r - s.color.b, 0.0);
    float heat = noise(s.position.xz * 0.008 + time * 0.006).r;
    s.emission += vec3(3.2, 0.65, 0.06) * crack * (0.2 + 2.2 * heat * heat);
}
