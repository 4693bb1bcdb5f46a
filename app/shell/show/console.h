/* The Linux console that a show fills when there is no desktop.
 *
 * SDL reads the keyboards directly, whichever console is in front, and by default turns off the
 * console's own keyboard. Here that stays on, so the kernel goes on switching consoles, and a crash
 * leaves nothing to repair. In return, what the console hears must be thrown away. */
#ifndef VIV_SHELL_SHOW_CONSOLE_H
#define VIV_SHELL_SHOW_CONSOLE_H

#include <vivace/base.h>

#include <termios.h>

typedef struct console {
    int number;   /* as in tty1, or 0 if the machine has no consoles */
    int terminal; /* the descriptor of the terminal while it is silenced, or -1 */
    struct termios before;
} console;

/* Gives the console that the process was started on, or over ssh or in tmux, the one in front. */
console console_find(void);
bool console_is_in_front(const console *self);
/* Waits until it is in front. Gives false if `stop` is requested first. */
bool console_await(const console *self, const viv_cancel *stop);

/* Until console_restore, typing shows nothing, and Ctrl+Z cannot freeze the show over the screen.
 */
void console_silence(console *self);
/* Call this often, or the shell would run what visitors had typed before a crash. */
void console_discard_typing(const console *self);
/* Asks for the console to be put in front again. Gives false if that is not allowed. */
bool console_return(const console *self);
void console_restore(console *self);

#endif
