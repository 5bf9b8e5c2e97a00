// A churning ball of ink, with a bright rim that shows against dark water. Its value sets it apart.

void vertex(inout Vertex v) {
    vec3 churn = sin(9.0 * v.position.yzx + vec3(11.0, 8.0, 13.0) * time + object_value);
    v.position *= 1.0 + 0.1 * (churn.x + churn.y + churn.z);
}

void surface(inout Surface s) {
    float rim = 1.0 - max(dot(s.normal, s.to_eye), 0.0);
    float swirl = noise(0.3 * s.local.xy + 0.2 * time).g;
    s.color = vec3(0.01, 0.0, 0.03);
    s.emission = vec3(0.9, 0.15, 1.6) * (rim * rim + 0.25 * smoothstep(0.55, 0.7, swirl));
}
