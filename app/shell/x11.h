/* What SDL cannot do or tell on X11.
 */
#ifndef VIV_SHELL_X11_H
#define VIV_SHELL_X11_H

#include <SDL.h>
#include <stdbool.h>

/* Each asks on the window's own connection, and does nothing on another kind of display. */

/* False if there is no such window, or no more. 0 is the root. */
bool x11_measure(SDL_Window *window, unsigned long other, int *width, int *height);
/* SDL_CreateWindowFrom fails on xscreensaver's window, whose visual is not one that EGL takes. */
void x11_embed(SDL_Window *window, unsigned long parent);
/* For a window that no window manager looks after. */
void x11_focus(SDL_Window *window);
/* The dots an inch that the desktop asks programs to draw at, or 0. */
float x11_chosen_dpi(SDL_Window *window);

#endif
