out vec3 place;

void main() {
    place = (object_to_world * vec4(vertex_position, 1.0)).xyz;
    gl_Position = world_to_clip * vec4(place, 1.0);
}
