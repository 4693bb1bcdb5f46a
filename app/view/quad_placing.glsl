#version 300 es
/* Each quad of a batch is one instance. Places are in pixels, and y runs down. */
uniform vec2 screen;
uniform vec2 turn; /* the cosine and sine of the screen's clockwise rotation */

vec2 unit_corner() {
    return vec2(gl_VertexID & 1, gl_VertexID >> 1);
}

vec4 position_of(vec2 pixel) {
    vec2 upright = (pixel / screen * 2.0 - 1.0) * vec2(1.0, -1.0);
    return vec4(mat2(turn.x, -turn.y, turn.y, turn.x) * upright, 0.0, 1.0);
}
