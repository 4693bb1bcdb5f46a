/* What the engine's shaders share. layout.h describes the texels. */
precision highp float;

const ivec2 TEXEL = ivec2(16, 8);

uniform highp usampler2D cells;
uniform ivec2 grid_size;
/* This is where on the grid the window of fragment (0, 0) starts. */
uniform ivec2 origin;

layout(location = 0) out uvec4 result;

/* Gives a mask of the bits from `from` to just before `to`, within the lowest 31. */
uint bits_between(int from, int to) {
    return (1u << clamp(to, 0, 31)) - (1u << clamp(from, 0, 31));
}
