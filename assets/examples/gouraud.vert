// Gouraud shading works the light out at each vertex, and blends the colours in between.

out vec3 light;

vec3 shade(vec3 incoming, vec3 to_light, vec3 normal, vec3 to_eye) {
    float diffuse = max(dot(normal, to_light), 0.0);
    float specular = pow(max(dot(reflect(-to_light, normal), to_eye), 0.0), 40.0);
    return incoming * (to_linear(object_color.rgb) * diffuse + specular);
}

void main() {
    vec3 position = (object_to_world * vec4(vertex_position, 1.0)).xyz;
    vec3 normal = normalize(normal_to_world * vertex_normal), to_eye = normalize(eye - position);
    light = ambient * to_linear(object_color.rgb) + shade(sunlight, to_sun, normal, to_eye);
    for (int index = 0; index < light_count; index++) {
        vec3 to_light, incoming = lamp(index, position, to_light);
        light += shade(incoming, to_light, normal, to_eye);
    }
    gl_Position = world_to_clip * vec4(position, 1.0);
}
