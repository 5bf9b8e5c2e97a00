// The headlight's beam, on a cone whose point is the lamp. It fades along its length and at its outline.

void surface(inout Surface s) {
    float nearness = s.local.y + 0.5;
    s.alpha *= 0.3 * nearness * nearness * abs(dot(s.normal, s.to_eye));
}
