// A bubble that shows only at its rim.

void surface(inout Surface s) {
    float rim = 1.0 - max(dot(s.normal, s.to_eye), 0.0);
    s.alpha *= rim * rim * 1.5;
}
