// With FILTERS, tints a reflection that has been drawn. Otherwise stands in for one.

void cab_finish(Surface s) {
    vec3 tint = cab_shown(s), bounced = reflect(-s.to_eye, s.normal);
    vec3 sheen = tint * min(0.25 * object_glow, 1.0);
#if !SLAB
    vec3 glint = sunlight * cab_highlight(s, to_sun) * sunshine(s.position, s.normal);
    cab_cover(s, sky(bounced) * mix(tint, vec3(1.0), cab_grazing(s)) + glint + sheen, 0.0);
#else
    vec3 haze = cab_gradient(bounced.y) * 0.7;
#if FOG && !HAZE
    if (cab_fog_rate < 0.0) haze = cab_fog_color;
#endif
#if FILTERS
    vec3 passed = mix(vec3(1.0), tint * (1.0 - sheen), cab_clearness(s.position));
    cab_tint(vec4(passed, 1.0) * (1.0 - cab_dimness), haze * passed * cab_dimness + sheen * cab_clearness(s.position), haze);
#else
    cab_cover(s, haze * tint * (1.0 - sheen) + sheen, 0.0);
#endif
#endif
}
