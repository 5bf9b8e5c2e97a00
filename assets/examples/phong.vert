out vec3 position;
out vec3 blended_normal;

void main() {
    position = (object_to_world * vec4(vertex_position, 1.0)).xyz;
    blended_normal = normalize(normal_to_world * vertex_normal);
    gl_Position = projection * world_to_eye * vec4(position, 1.0);
}
