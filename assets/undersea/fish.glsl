// A wave runs from nose to tail, growing as it goes. The object's value is the beat, in radians.

uniform float body_length;
uniform float dapple; // 1 while caustics are on
uniform float gape; // 1 with a shark's jaws wide open

void vertex(inout Vertex v) {
    // The lower jaw drops and the snout lifts, which stretches the mouth that is painted between them.
    float below = 1.0 - smoothstep(-0.45, 0.05, v.position.y);
    float jaw = smoothstep(-3.3, -3.05, v.position.z) * (1.0 - smoothstep(-2.9, -1.6, v.position.z));
    v.position.yz -= gape * vec2(0.85, 0.55) * jaw * below;
    v.position.y += gape * 0.55 * (1.0 - smoothstep(-3.7, -2.2, v.position.z)) * (1.0 - jaw * below);

    float along = v.position.z / body_length + 0.45;
    float beat = object_value - 5.0 * along;
    float swing = 0.015 + 0.1 * along * along;
    v.position.x += body_length * swing * sin(beat);
    float slope = 0.2 * along * sin(beat) - 5.0 * swing * cos(beat);
    v.normal = normalize(v.normal - vec3(0.0, 0.0, slope * v.normal.x));
}

void surface(inout Surface s) {
    vec4 ripples = noise(s.position.xz * 0.05 + time * 0.03);
    float line = 1.0 - min(abs(ripples.r + ripples.g - 1.0) * 6.0, 1.0);
    s.sunlight *= mix(1.0, 0.85 + 1.3 * line * line, dapple);
    // The sand throws light back up at its belly.
    s.emission += s.color * min(0.6 * ambient, 0.2) * (0.6 - 0.5 * s.normal.y);
}
