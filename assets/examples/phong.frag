// Phong shading blends the normals, and works the light out at each pixel.

in vec3 position;
in vec3 blended_normal;

vec3 shade(vec3 incoming, vec3 to_light) {
    vec3 normal = normalize(blended_normal), to_eye = normalize(eye - position);
    float diffuse = max(dot(normal, to_light), 0.0);
    float specular = pow(max(dot(reflect(-to_light, normal), to_eye), 0.0), 40.0);
    return incoming * (to_linear(object_color.rgb) * diffuse + specular);
}

void main() {
    vec3 light = ambient * to_linear(object_color.rgb) + shade(sunlight, to_sun);
    for (int index = 0; index < light_count; index++) {
        vec3 to_light, incoming = lamp(index, position, to_light);
        light += shade(incoming, to_light);
    }
    result = vec4(fogged(to_display(light), position), 1.0);
}
