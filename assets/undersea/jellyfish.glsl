// The bell squeezes, and the squeeze runs down the tentacles. The object's value is the beat.

void vertex(inout Vertex v) {
    float below_top = 1.3 - v.position.y;
    float pulse = sin(object_value - 1.1 * below_top);
    v.position.xz *= 1.0 + 0.17 * pulse * min(below_top, 1.3);
    v.position.y -= 0.14 * sin(object_value);
    v.position.xz += 0.09 * max(-v.position.y, 0.0) * sin(0.5 * object_value + vec2(1.3, 1.9) * v.position.y);
}

void surface(inout Surface s) {
    // Jelly is thickest, and so brightest, where it is seen edge on.
    float rim = 1.0 - abs(dot(s.normal, s.to_eye));
    float tentacle = step(s.local.y, -0.2);
    // It fades more slowly than the fog would make it, so that it can be hunted from afar.
    float nearness = 1.0 - 0.8 * smoothstep(25.0, 100.0, distance(eye, s.position));
    // One that brushes past the camera would hide all else.
    nearness *= smoothstep(2.0, 5.0, distance(eye, s.position));
    s.alpha = mix(0.4 + 0.55 * rim * rim, 0.7, tentacle) * nearness;
    s.emission = s.color * (0.65 + 0.7 * rim * rim + 0.15 * sin(object_value));
    s.color *= 0.35;
}
