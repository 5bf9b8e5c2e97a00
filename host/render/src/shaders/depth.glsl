void cab_finish(Surface s) {
    cab_result = vec4(0.0);
}
