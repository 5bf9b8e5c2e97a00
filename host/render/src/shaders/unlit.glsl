// What is too bright to show keeps its hue, and pales.
vec3 cab_burn(vec3 color) {
    float excess = max(cab_peak(color) - 1.0, 0.0);
    return min(mix(color / (1.0 + excess), vec3(1.0), 0.4 * excess), 1.0);
}

void cab_finish(Surface s) {
#if ADDED
    float strength = s.alpha * cab_clearness(s.position) * (1.0 + 0.6 * object_glow);
#if HALO
    float facing = clamp(dot(s.normal, s.to_eye), 0.0, 1.0);
    strength *= facing * facing * facing;
#endif
    vec3 light = cab_burn(cab_shown(s) * strength);
    cab_result = cab_layer(light, cab_peak(light) * min(0.25 * object_glow, 1.0));
#else
    cab_cover(s, cab_burn(cab_shown(s) * max(0.6 + 0.4 * object_glow, 1.0)), 0.25 * object_glow);
#endif
}
