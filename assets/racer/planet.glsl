// Air that glows at the planet's edge, most on its sunny side.

uniform vec3 air;

void surface(inout Surface s) {
    float rim = 1.0 - max(dot(s.normal, s.to_eye), 0.0);
    s.emission = to_linear(air) * rim * rim * rim * (0.55 + 0.6 * dot(s.normal, to_sun));
}
