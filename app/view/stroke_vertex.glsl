/* Lays a quad along a stroke. The inputs are the fields of `stroke`, in order. */
layout(location = 0) in vec4 ends;
layout(location = 1) in vec4 form;
layout(location = 2) in vec4 tint;
out vec2 within; /* along the stroke from its start, and across it */
flat out float span;
flat out vec4 shape, colour;

void main() {
    vec2 line = ends.zw - ends.xy;
    span = max(length(line), 0.001);
    vec2 along = span > 0.001 ? line / span : vec2(1.0, 0.0);
    float reach = max(form.x, form.y) + form.z;
    within = mix(vec2(-reach), vec2(span + reach, reach), unit_corner());
    shape = form;
    colour = tint;
    gl_Position = position_of(ends.xy + mat2(along, -along.y, along.x) * within);
}
