// A wave runs from nose to tail, growing as it goes. The object's value is the beat, in radians.

uniform float body_length;
uniform float dapple; // 1 while caustics are on

void vertex(inout Vertex v) {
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
    s.emission += s.color * vec3(0.12, 0.2, 0.2) * (0.6 - 0.5 * s.normal.y);
}
