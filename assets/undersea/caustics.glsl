// Sunlight that the waves have gathered into bright lines: three layers, each moving its own way.

uniform sampler2D pattern;

void surface(inout Surface s) {
    // Sliding along the sun's rays keeps the pattern from smearing down the side of a rock.
    vec2 at = s.position.xz - to_sun.xz * s.position.y + 0.4 * s.position.y;
#if QUALITY > 0
    at += 0.3 * sin(0.55 * at.yx + time * vec2(1.3, 1.1));
#endif
    float fine = texture(pattern, at / 17.0 + time * vec2(0.021, 0.012)).r;
    float middle = texture(pattern, at.yx / 26.0 + time * vec2(-0.016, 0.009)).r;
#if QUALITY > 0
    float broad = texture(pattern, at / -61.0 + time * vec2(0.003, -0.008)).r;
#else
    float broad = 0.2;
#endif
    s.sunlight *= 0.42 + 1.1 * fine + 1.2 * middle + 0.4 * broad + 3.0 * fine * middle;
}
