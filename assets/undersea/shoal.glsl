// Each fish weaves and beats its tail in its own time. A vertex has its fish's number in u, and
// how far it lies towards the tail in v.

void vertex(inout Vertex v) {
    float own = 40.0 * v.uv.x;
    v.position += 0.5 * sin(time * vec3(0.9, 0.7, 1.2) + own * vec3(1.0, 2.0, 3.0));
    v.position.x += 0.14 * v.uv.y * v.uv.y * sin(11.0 * time + own);
}
