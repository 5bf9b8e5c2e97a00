// The arms spread and close, each curling in its own time. The object's value is the beat.

void vertex(inout Vertex v) {
    float out_along = max(length(v.position.xz) - 0.6, 0.0) * step(v.position.y, -0.2);
    float beat = object_value - 1.5 * out_along;
    v.position.y += 0.3 * out_along * sin(beat + 0.8 * sin(3.0 * atan(v.position.x, v.position.z + 1e-5)));
    v.position.xz *= 1.0 + 0.1 * out_along * cos(beat) - 0.04 * max(v.position.y, 0.0) * sin(object_value);
}

void surface(inout Surface s) {
    s.emission += 0.25 * s.color;
}
