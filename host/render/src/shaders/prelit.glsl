// Finishes a surface whose light was worked out at its corners, and is in its colour.

void cab_finish(Surface s) {
#if TEXTURED
    // The squeeze of `to_display`, made on colours that are already encoded.
    const float KNEE = 0.9, SHOULDER = 0.15;
    float peak = max(cab_peak(s.color), KNEE), excess = peak - KNEE;
    s.color *= min(KNEE + SHOULDER * excess / (excess + SHOULDER), 1.0) / peak;
#endif
    cab_cover(s, s.color, max(0.27 * object_glow * cab_peak(s.color * s.color) - 0.07, 0.0));
}
