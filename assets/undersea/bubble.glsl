// A wobbling skin: clear in the middle, and bright with a little colour at the rim.

void vertex(inout Vertex v) {
    v.position *= 1.0 + 0.07 * sin(14.0 * time + vec3(0.0, 2.0, 4.0));
}

void surface(inout Surface s) {
    float rim = 1.0 - max(dot(s.normal, s.to_eye), 0.0);
    float glint = smoothstep(0.93, 0.98, dot(s.normal, normalize(to_sun + s.to_eye)));
    s.alpha = min(0.1 + 1.2 * rim * rim + glint, 1.0);
    s.emission = 0.75 + 0.25 * sin(9.0 * rim + vec3(0.0, 2.0, 4.0));
    s.color *= 0.2;
}
