// Leans with the current and sways in the swell. The object's value is its yaw.

uniform vec3 current;

void vertex(inout Vertex v) {
    float height = max(v.position.y, 0.0);
    float beat = 1.1 * time + 0.15 * object_position.x + 0.11 * object_position.z - 0.33 * height;
    vec2 along = current.xz * (0.8 + 0.7 * sin(beat));
    vec2 across = vec2(-current.z, current.x) * 0.35 * sin(1.37 * beat + object_value);
    vec2 lean = (along + across) * 0.45 * height / (1.0 + 0.09 * height);

    // Leaves narrow to nothing before they can hide the view.
    vec3 stem = object_position + object_scale * vec3(lean.x, height, lean.y);
    v.position.xz *= smoothstep(4.0, 6.5, distance(stem, eye));

    // The vertex is in the mesh's own space, so the yaw is taken out of the lean.
    float c = cos(object_value), s = sin(object_value);
    v.position.xz += mat2(c, s, -s, c) * lean;
}
