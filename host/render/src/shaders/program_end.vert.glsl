// Firefox clears every output at the start of main, which must therefore follow the game's.

#undef main

void main() {
    cab_begin();
    cab_main();
}
