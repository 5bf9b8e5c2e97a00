void cab_add_light(Surface s, vec3 light, vec3 to_light, inout vec3 diffuse, inout vec3 glint) {
    float facing = max(dot(s.normal, to_light), 0.0);
    diffuse += light * facing;
#if GLOSSY
    glint += light * (cab_highlight(s, to_light) * min(4.0 * facing, 1.0));
#endif
}

void cab_finish(Surface s) {
    vec3 diffuse = cab_ambient(s.normal), glint = vec3(0.0);
    cab_add_light(s, sunlight * s.sunlight * sunshine(s.position, s.normal), to_sun, diffuse, glint);
    for (int index = 0; index < LIGHTS; index++) {
        vec3 to_light, light = lamp(index, s.position, to_light);
        cab_add_light(s, light, to_light, diffuse, glint);
    }
#if GLOSSY
    vec3 around = cab_gradient(reflect(-s.to_eye, s.normal).y);
    glint += around * around * (s.gloss * s.gloss * (0.04 + 0.6 * cab_grazing(s)));
#endif
    float bloom = 0.27 * cab_peak(s.emission) + 0.1 * max(cab_peak(glint) - 0.7, 0.0) - 0.07;
    cab_cover(s, to_display(s.color * diffuse + glint + s.emission), max(bloom, 0.0));
}
