// The sun and the sky light the corners, and lamps light each pixel. The program's `main` follows.

uniform mat4 world_to_clip;

out vec3 place;
out vec2 uv;
out vec3 shade; // sRGB without lamps, and linear with them
#if LAMPS > 0
out vec3 facing;
out vec3 paint;
#endif

// The position and the normal are in the world.
void place_corner(vec3 position, vec3 normal, vec2 texture_place, vec3 color) {
    normal = normalize(normal);
    place = position;
    uv = texture_place;
    shade = color * (AMBIENT * (0.8 + 0.35 * normal.y) + SUNLIGHT * max(dot(normal, TO_SUN), 0.0));
#if LAMPS > 0
    facing = normal;
    paint = color;
#else
    shade = pow(shade, vec3(1.0 / 2.2));
#endif
    gl_Position = world_to_clip * vec4(position, 1.0);
}
