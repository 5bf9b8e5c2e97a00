// Wraps a game's whole fragment shader, whose result is not premultiplied.

out vec4 cab_result;
vec4 result = vec4(0.0, 0.0, 0.0, 1.0);

void cab_main();

void main() {
    cab_main();
    result = clamp(result, 0.0, 1.0);
#if CUTOUT
    if (result.a < cab_cutoff.x) discard;
#endif
#if ADDED
    cab_result = cab_layer(result.rgb * result.a, min(0.25 * object_glow, 1.0) * result.a);
#elif BLENDED
    cab_result = vec4(cab_veil(result.rgb, result.a), 1.0) * result.a;
#else
    cab_result = vec4(cab_exactly(result.rgb), 0.25 * object_glow);
#endif
}

#define main cab_main
