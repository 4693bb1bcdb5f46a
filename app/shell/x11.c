#include "shell/x11.h"

#include <SDL_syswm.h>
#include <stdlib.h>

/* Xlib's own handler would exit, and a parent may vanish at any time. */
static int ignore_error(Display *display, XErrorEvent *error) {
    (void)display;
    (void)error;
    return 0;
}

static Display *connection_of(SDL_Window *window, Window *own) {
    SDL_SysWMinfo facts;
    SDL_VERSION(&facts.version);
    if (!SDL_GetWindowWMInfo(window, &facts) || facts.subsystem != SDL_SYSWM_X11) {
        return NULL;
    }
    XSetErrorHandler(ignore_error);
    *own = facts.info.x11.window;
    return facts.info.x11.display;
}

bool x11_measure(SDL_Window *window, unsigned long other, int *width, int *height) {
    Window own = None;
    XWindowAttributes facts;
    Display *display = connection_of(window, &own);
    if (display == NULL ||
        !XGetWindowAttributes(display, other != 0 ? other : DefaultRootWindow(display), &facts)) {
        return false;
    }
    *width = facts.width;
    *height = facts.height;
    return true;
}

void x11_embed(SDL_Window *window, unsigned long parent) {
    Window own = None;
    Display *display = connection_of(window, &own);
    if (display != NULL) {
        XReparentWindow(display, own, parent != 0 ? parent : DefaultRootWindow(display), 0, 0);
        XLowerWindow(display, own);
        XMapWindow(display, own);
        XSync(display, False);
    }
}

void x11_focus(SDL_Window *window) {
    Window own = None;
    Display *display = connection_of(window, &own);
    if (display != NULL) {
        XSetInputFocus(display, own, RevertToPointerRoot, CurrentTime);
    }
}

float x11_chosen_dpi(SDL_Window *window) {
    Window own = None;
    Display *display = connection_of(window, &own);
    const char *dpi = display != NULL ? XGetDefault(display, "Xft", "dpi") : NULL;
    return dpi != NULL ? strtof(dpi, NULL) : 0;
}
