// Wraps a game's whole vertex shader.

void cab_main();

void main() {
    cab_begin();
    cab_main();
}

#define main cab_main
