// The glow around a sun, on a shell that is a little larger. It is brightest at the sun's own edge.

void surface(inout Surface s) {
    float facing = max(dot(s.normal, s.to_eye), 0.0);
    s.alpha *= facing * facing * 16.0 * smoothstep(0.3, 0.2, facing);
}
