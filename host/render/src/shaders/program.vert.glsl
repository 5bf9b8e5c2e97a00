// Comes before a game's whole vertex shader, and `program_end.vert.glsl` after it.

void cab_main();

#define main cab_main
