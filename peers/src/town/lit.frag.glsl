uniform sampler2D PICTURE;
uniform vec3 eye;

in vec3 place;
in vec2 uv;
in vec3 shade;
#if LAMPS > 0
uniform vec3 lamps[LAMPS];
in vec3 facing;
in vec3 paint;
#endif

out vec4 result;

void main() {
    vec3 light = shade;
#if LAMPS > 0
    vec3 normal = normalize(facing);
    float shine = 0.0;
    for (int lamp = 0; lamp < LAMPS; lamp++) {
        vec3 to_lamp = lamps[lamp] - place;
        float squared = dot(to_lamp, to_lamp);
        float left = max(1.0 - squared / (LAMP_REACH * LAMP_REACH), 0.0);
        shine += left * left / (5.0 - 4.0 * left) * max(dot(normal, to_lamp), 0.0) * inversesqrt(squared);
    }
    // It is close to the power of 1 / 2.2, which costs far more without a GPU.
    light = sqrt(light + paint * LAMPLIGHT * shine);
    light *= 1.16 - 0.17 * min(light, 1.0);
#endif
    vec3 away = place - eye;
    result = vec4(mix(SKY, texture(PICTURE, uv).rgb * light, exp2(dot(away, away) * FOG_RATE)), 1.0);
}
