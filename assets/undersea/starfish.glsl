// The arms row one after another, and the face keeps still. The object's value is the beat.

uniform float dismay; // 1 turns its smile upside down

void vertex(inout Vertex v) {
    // Only the mouth is dark red.
    if (dismay > 0.5 && v.color.r > 0.3 && v.color.g < 0.12) {
        v.position = vec3(-v.position.x, -0.43 - v.position.y, v.position.z - 0.06);
    }

    float out_along = max(length(v.position.xy) - 0.55, 0.0);
    // 0 at the head and 1 at the feet, on either side.
    float down = abs(atan(v.position.x, v.position.y + 1e-5)) / 3.1416;
    float beat = object_value - 3.5 * down - 1.6 * out_along;
    float bend = out_along * out_along * (0.3 + down);
    v.position.z += 0.55 * bend * sin(beat);
    v.position.xy += vec2(-v.position.y, v.position.x) * 0.3 * bend * cos(beat) * clamp(3.0 * v.position.x, -1.0, 1.0);
}

void surface(inout Surface s) {
    // Its own light keeps it warm in blue water, and a rim parts it from what is behind.
    float rim = 1.0 - max(dot(s.normal, s.to_eye), 0.0);
    s.emission += s.color * (vec3(0.5, 0.36, 0.3) * (1.0 - 0.6 * rim) + 0.5 * rim * rim * rim);
}
