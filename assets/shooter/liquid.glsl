// The caverns' glowing water, and with a crust on it, the forge's lava.

uniform vec3 glow;
uniform float crust;

void surface(inout Surface s) {
    vec4 swell = noise(s.position.xz * 0.012 + 0.002 * time);
    vec4 ripple = noise(s.position.xz * 0.035 + 0.06 * swell.rg - 0.004 * time);
    float vein = 1.0 - smoothstep(0.0, 0.2, abs(0.65 * ripple.r + 0.35 * ripple.b - 0.5));
    float water = 0.1 + 0.25 * swell.g + 0.5 * vein * vein * vein;
    float lava = 0.03 + 1.5 * vein * vein * (0.15 + swell.r * swell.r * 1.6);
    float heat = mix(water, lava, crust);
    s.color = vec3(0.0);
    s.emission = glow * glow * heat + glow * heat * heat * 0.25;
}
