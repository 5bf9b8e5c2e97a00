// The kraken's hide: mottled, with spots that light up in waves. The object's value is their strength.

uniform float flash; // 1 at the moment of a wound

void surface(inout Surface s) {
    // Only its red skin has spots, and not its eyes, horns or suckers.
    float skin = 1.0 - smoothstep(0.12, 0.3, s.color.g / max(s.color.r, 0.001));
    vec3 at = 1.7 * s.local + 0.9 * sin(0.8 * s.local.yzx);
    float spot = smoothstep(0.62, 0.8, sin(at.x) * sin(at.y) * sin(at.z));
    float wave = 0.55 + 0.45 * sin(2.5 * time - 0.3 * (s.local.y - s.local.z));
    float rim = 1.0 - max(dot(s.normal, s.to_eye), 0.0);
    s.color *= 1.0 - 0.45 * skin * noise(0.04 * (s.local.xy + s.local.zx)).b;
    s.emission += skin * spot * wave * object_value * vec3(0.15, 1.1, 0.9);
    s.emission += s.color * (0.16 + 0.7 * rim * rim) + flash * vec3(1.0, 0.8, 0.6);
}
