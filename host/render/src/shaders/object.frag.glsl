// Compiled three times: with LIT, with HALO, and with neither for unlit objects.

in vec3 to_eye;
in vec3 normal;
in vec4 paint;
flat in vec2 finish;

out vec4 result; // premultiplied

// Ordinary colours pass unchanged. Brighter ones are squeezed, and burn towards white.
vec3 tone_map(vec3 light) {
    const float KNEE = 0.8;
    float peak = max(max(light.r, light.g), max(light.b, 1e-6));
    float excess = max(peak - KNEE, 0.0);
    float squeezed = min(peak, KNEE) + (1.0 - KNEE) * excess / (excess + 1.0 - KNEE);
    return mix(light * (squeezed / peak), vec3(squeezed), 1.0 - 1.0 / (0.15 * (peak - squeezed) + 1.0));
}

void main() {
    float glow = finish.x;
    float gloss = finish.y;
    float range = length(to_eye);
    float clearness = exp(-range * range * fog.w * fog.w);
    vec3 n = normal / max(length(normal), 1e-6);
    vec3 v = to_eye / range;
    float facing = clamp(dot(n, v), 0.0, 1.0);

#if defined(HALO)
    float density = facing * facing * facing;
    result = vec4(to_display(tone_map(paint.rgb * (1.0 + glow))) * density * paint.a * clearness, 0.0);
#else
#if defined(LIT)
    float sunward = max(dot(n, to_sun.xyz), 0.0);
    // Ambient light comes mostly from above, which keeps shaded sides from looking flat.
    vec3 light = paint.rgb * (sunlight.rgb * sunward + ambient.rgb * (0.8 + 0.35 * n.y) + glow);
    float highlight = pow(max(dot(n, normalize(to_sun.xyz + v)), 1e-4), 8.0 + 150.0 * gloss * gloss);
    light += sunlight.rgb * (highlight * gloss * gloss * 1.5 * min(4.0 * sunward, 1.0));
    float grazing = (1.0 - facing) * (1.0 - facing);
    vec3 sky = sky_color(reflect(-v, n).y);
    light += sky * sky * (gloss * gloss * (0.04 + 0.6 * grazing * grazing));
    vec3 shown = to_display(tone_map(light));
#else
    vec3 shown = to_display(max(paint.rgb, 0.0));
#endif
    result = vec4(mix(fog.rgb, shown, clearness), 1.0) * paint.a;
#endif
}
