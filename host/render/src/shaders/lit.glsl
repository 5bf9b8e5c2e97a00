// Finishes paint, whose highlight is broader and stronger than a real one.

void cab_add_light(Surface s, vec3 light, vec3 to_light, inout vec3 diffuse, inout vec3 glint) {
    float facing = max(dot(s.normal, to_light), 0.0);
    diffuse += light * facing;
#if GLOSSY
    glint += light * (cab_highlight(s, to_light) * min(4.0 * facing, 1.0));
#endif
}

void cab_finish(Surface s) {
    vec3 diffuse = cab_ambient(s.normal) * cab_openness(s), glint = vec3(0.0);
    cab_add_lights(s, diffuse, glint);
#if GLOSSY
    vec3 around = cab_gradient(reflect(-s.to_eye, s.normal).y);
    glint += around * around * (s.gloss * s.gloss * (0.04 + 0.6 * cab_grazing(s)));
#endif
    cab_cover_lit(s, s.color * diffuse + glint + s.emission, cab_bloom(s, glint));
}
