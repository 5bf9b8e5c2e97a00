// Bright where it is seen through most gas, with bands that race away from the nozzle.

void surface(inout Surface s) {
    float through = abs(dot(s.normal, s.to_eye)), left = 1.0 - s.local.z;
    s.alpha *= through * left * (0.85 + 0.15 * sin(22.0 * s.local.z - 60.0 * time));
}
