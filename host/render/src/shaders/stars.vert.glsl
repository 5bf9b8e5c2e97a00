layout(location = 0) in vec3 corner;

out vec2 from_centre;
flat out vec3 starlight;

// A number from 0 to 1 that is fixed for each star and purpose.
float chance(uint purpose) {
    uint bits = (uint(gl_InstanceID) * 4u + purpose + 1u) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15u)) * 0x85ebca77u;
    bits = (bits ^ (bits >> 13u)) * 0xc2b2ae3du;
    return float(bits >> 8u) / 16777216.0;
}

void main() {
    float height = 2.0 * chance(0u) - 1.0;
    float angle = 6.2831853 * chance(1u);
    vec2 level = sqrt(1.0 - height * height) * vec2(cos(angle), sin(angle));
    vec3 direction = vec3(level.x, height, level.y);
    float size = pow(chance(2u), 6.0);
    // Stars drown where the sky is bright.
    float darkness = clamp(1.0 - 1.6 * dot(sky(direction), vec3(0.33)), 0.0, 1.0);
    starlight = mix(vec3(0.65, 0.78, 1.0), vec3(1.0, 0.88, 0.72), chance(3u)) * (0.4 + 0.9 * size) * darkness * cab_stars;

    vec2 zoom = vec2(projection[0][0], projection[1][1]);
    zoom *= cab_is_flat > 0.0 ? 1.7 / zoom.y : 1.0;
    vec3 seen = mat3(world_to_eye) * direction;
    float pixels = max((1.4 + 2.0 * size) * resolution.y / 720.0, 1.3);
    from_centre = 2.0 * corner.xy;
    gl_Position = vec4(seen.xy * zoom - from_centre * 2.0 * pixels / resolution * seen.z, -seen.zz);
}
