// Leans with the current and sways in the swell. The object's value is its yaw.

uniform vec3 current;

void vertex(inout Vertex v) {
    float height = max(v.position.y, 0.0);
    float beat = 1.1 * time + 0.15 * object_position.x + 0.11 * object_position.z - 0.33 * height;
    vec2 along = current.xz * (0.8 + 0.7 * sin(beat));
    vec2 across = vec2(-current.z, current.x) * 0.35 * sin(1.37 * beat + object_value);
    vec2 lean = (along + across) * 0.45 * height / (1.0 + 0.09 * height);

    // The vertex is in the mesh's own space, so the yaw is taken out of the lean.
    float c = cos(object_value), s = sin(object_value);
    v.position.xz += mat2(c, s, -s, c) * lean;
}

void surface(inout Surface s) {
    // A leaf dissolves, pixel by pixel, before it can hide the view.
    float grain = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584))));
    if (distance(s.position, eye) < 3.5 + 2.0 * grain) discard;

    // Light comes through a leaf, so neither side is dark.
    s.emission += 0.22 * s.color;
}
