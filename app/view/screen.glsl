#version 300 es
/* Blows the coloured texels up to the screen, with a grid between them when they are large. */
precision highp float;
precision highp int;

uniform lowp sampler2D texels;
uniform vec2 origin;  /* the texels' top-left corner, in pixels from the screen's bottom-left */
uniform float scale;
uniform vec4 lines;   /* their colour, and how strongly they show */
uniform float fade;   /* scaling sRGB about -0.055 scales its light evenly */
out vec4 colour;

void main() {
    vec2 at = vec2(gl_FragCoord.x - origin.x, origin.y - gl_FragCoord.y) / scale;
    vec2 pixels_left = (1.0 - fract(at)) * scale;
    float on_line = min(pixels_left.x, pixels_left.y) < 1.0 ? lines.a : 0.0;
    vec3 tint = mix(texelFetch(texels, ivec2(at), 0).rgb, lines.rgb, on_line);
    colour = vec4(tint - fade * (tint + 0.055), 1.0);
}
