// A wave runs out from the pole, and grows as it goes.

uniform sampler2D emblem;

void vertex(inout Vertex v) {
    float phase = 3.5 * v.position.x + v.position.y - 5.0 * time;
    v.position.z += 0.3 * v.uv.x * sin(phase);
    v.normal = normalize(vec3(-v.uv.x * cos(phase), 0.0, 1.0));
}

void surface(inout Surface s) {
    vec4 heart = texture(emblem, clamp((s.uv - 0.5) * vec2(2.4, 1.6) + 0.5, 0.0, 1.0));
    vec3 field = mix(vec3(1.0, 0.85, 0.3), vec3(0.1, 0.65, 0.65), smoothstep(-0.01, 0.01, sin(14.0 * (s.uv.x + 0.6 * s.uv.y))));
    s.color = to_linear(field * (1.0 - heart.a) + heart.rgb);
}
