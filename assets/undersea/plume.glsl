// A vent's column of fire, on a cylinder. The object's value is its heat, from 0 to 1.

void surface(inout Surface s) {
    float around = atan(s.local.x, s.local.z + 1e-5) / 6.2832;
    vec4 flames = noise(vec2(around, 0.012 * s.position.y - 0.45 * time));
    float core = abs(dot(s.normal, s.to_eye));
    float fire = core * (0.35 + 0.8 * flames.r + 0.5 * flames.b);
    s.alpha = object_value * smoothstep(0.15, 0.6, fire) * min(3.0 - 6.0 * s.local.y, 1.0);
    s.emission = mix(vec3(1.2, 0.1, 0.01), vec3(2.4, 1.3, 0.25), smoothstep(0.5, 1.3, fire));
    s.color = vec3(0.0);
}
