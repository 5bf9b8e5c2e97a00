// A shaft of sunlight, on a strip that faces the camera. The object's value sets it apart.

void vertex(inout Vertex v) {
    // Strips that are faint anyway, close by, are folded away, since they would fill the picture.
    float away = distance(eye.xz, object_position.xz);
    float strength = smoothstep(10.0, 22.0, away) * (1.0 - smoothstep(55.0, 80.0, away));
#if QUALITY == 0
    strength *= step(0.45, object_value);
#endif
    v.position.x *= step(0.01, strength);
    v.color.a *= strength * (0.7 + 0.3 * sin(0.7 * time + 50.0 * object_value));
}

void surface(inout Surface s) {
    float across = 1.0 - 4.0 * s.local.x * s.local.x;
    float up = s.local.y + 0.5;
    float streaks = 0.75 + 0.25 * sin(13.0 * s.local.x + 0.9 * time + 30.0 * object_value);
    s.alpha *= 0.3 * across * across * streaks * up * min(8.0 - 8.0 * up, 1.0);
}
