#version 300 es
/* A stroke is all the discs between those at its ends. A pixel takes the one it is deepest in. */
precision highp float;

in vec2 within;
flat in vec3 taper, shape;
flat in vec4 colour;
out vec4 result;

void main() {
    float centre = clamp(within.x + abs(within.y) * taper.z, 0.0, taper.x);
    float radius = shape.x + taper.y * centre;
    float away = length(within - vec2(centre, 0.0));
    float outward = min(away / max(radius, 0.001), 1.0);
    result = vec4(colour.rgb * (1.0 - shape.z * outward * outward),
                  colour.a * smoothstep(-0.5, 0.5, (radius - away) * shape.y));
}
