// Places a corner of half a cube, and lights it as Cabinet does. The program's `main` follows.

flat out vec3 shade;

void place_corner(vec3 corner, vec3 normal, vec3 centre, vec3 color) {
    // An odd number of reflections turns the faces inside out, so two of them are then swapped.
    vec3 sides = 2.0 * step(centre, EYE) - 1.0;
    bool is_odd = sides.x * sides.y * sides.z < 0.0;
    corner = (is_odd ? corner.yxz : corner) * sides;
    normal = (is_odd ? normal.yxz : normal) * sides;
    float light = AMBIENT * (0.8 + 0.35 * normal.y) + SUNLIGHT * max(dot(normal, TO_SUN), 0.0);
    shade = color * pow(light, 1.0 / 2.2);
    gl_Position = world_to_clip * vec4(centre + corner, 1.0);
}
