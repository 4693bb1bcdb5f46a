#version 300 es
/* Cairo's pixels have blue first, and are already multiplied by their opacity. */
precision highp float;

uniform lowp sampler2D letters;
in vec2 within;
out vec4 result;

void main() {
    vec4 pixel = texelFetch(letters, ivec2(within), 0);
    result = vec4(pixel.bgr / max(pixel.a, 0.001), pixel.a);
}
