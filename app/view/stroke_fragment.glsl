#version 300 es
/* A stroke is all the discs between those at its ends. A pixel takes the one it is deepest in. */
precision highp float;

in vec2 within;
flat in float span;
flat in vec4 shape, colour; /* `shape` is the two radii, the blur and the shading. */
out vec4 result;

void main() {
    float slope = clamp((shape.y - shape.x) / span, -0.999, 0.999);
    float centre = clamp(within.x + abs(within.y) * slope * inversesqrt(1.0 - slope * slope), 0.0, span);
    float radius = shape.x + slope * centre;
    float away = length(within - vec2(centre, 0.0));
    float outward = min(away / max(radius, 0.001), 1.0);
    result = vec4(colour.rgb * (1.0 - shape.w * outward * outward),
                  colour.a * smoothstep(-0.5, 0.5, (radius - away) / shape.z));
}
