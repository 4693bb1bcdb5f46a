/* Lays a quad along a stroke. The inputs are the fields of `stroke`, in order. Software GL pays for
 * every pixel, so the quad narrows with the stroke. */
layout(location = 0) in vec4 ends;
layout(location = 1) in vec4 form;
layout(location = 2) in vec4 tint;
out vec2 within;     /* along the stroke from its start, and across it */
flat out vec3 taper; /* the length, and the sine and tangent of the angle of the sides */
flat out vec3 shape; /* the first radius, the inverse of the blur, and the shading */
flat out vec4 colour;

void main() {
    vec2 line = ends.zw - ends.xy;
    float span = max(length(line), 0.001);
    vec2 along = span > 0.001 ? line / span : vec2(1.0, 0.0);
    float sine = clamp((form.y - form.x) / span, -0.999, 0.999);
    float secant = inversesqrt(1.0 - sine * sine);
    vec2 radii = form.xy + form.z / 2.0;
    vec2 corner = unit_corner();
    float x = mix(min(-radii.x, span - radii.y), max(radii.x, span + radii.y), corner.x);
    float reach = abs(sine) < 0.6 ? (radii.x + sine * x) * secant : max(radii.x, radii.y);
    within = vec2(x, mix(-reach, reach, corner.y));
    taper = vec3(span, sine, sine * secant);
    shape = vec3(form.x, 1.0 / form.z, form.w);
    colour = tint;
    gl_Position = position_of(ends.xy + mat2(along, -along.y, along.x) * within);
}
