in vec3 light;

void main() {
    result = vec4(to_display(light), 1.0);
}
