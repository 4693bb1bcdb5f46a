#include "shell/show/console.h"

#include <fcntl.h>
#include <linux/major.h>
#include <linux/vt.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/sysmacros.h>
#include <unistd.h>

enum {
    LOOK_MILLISECONDS = 100,
    /* A show on the console that was in front has this long to let go of the screen and camera. */
    HANDOVER_MILLISECONDS = 500
};

static int number_in_front(void) {
    char name[16] = "";
    int file = open("/sys/class/tty/tty0/active", O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return 0;
    }
    ssize_t length = read(file, name, sizeof name - 1);
    close(file);
    return length > 0 ? (int)strtol(name + strlen("tty"), NULL, 10) : 0;
}

static int open_terminal(void) {
    return open("/dev/tty", O_RDONLY | O_CLOEXEC);
}

console console_find(void) {
    unsigned device = 0;
    int terminal = open_terminal();
    bool is_console = ioctl(terminal, TIOCGDEV, &device) == 0 && major(device) == TTY_MAJOR &&
                      minor(device) <= MAX_NR_CONSOLES;
    close(terminal);
    return (console){.number = is_console ? (int)minor(device) : number_in_front(), .terminal = -1};
}

bool console_is_in_front(const console *self) {
    int front = number_in_front();
    return front == self->number || front == 0;
}

bool console_await(const console *self, const viv_cancel *stop) {
    while (!console_is_in_front(self) && !viv_cancel_requested(stop)) {
        poll(NULL, 0, LOOK_MILLISECONDS);
        poll(NULL, 0, console_is_in_front(self) ? HANDOVER_MILLISECONDS : 0);
    }
    return !viv_cancel_requested(stop);
}

void console_silence(console *self) {
    int terminal = open_terminal();
    /* A background job would be stopped for touching the terminal. */
    if (tcgetpgrp(terminal) != getpgrp() || tcgetattr(terminal, &self->before) != 0) {
        close(terminal);
        return;
    }
    struct termios silent = self->before;
    silent.c_lflag &= ~(tcflag_t)ECHO;
    silent.c_iflag &= ~(tcflag_t)IXON;
    silent.c_cc[VSUSP] = silent.c_cc[VQUIT] = _POSIX_VDISABLE;
    tcsetattr(terminal, TCSANOW, &silent);
    self->terminal = terminal;
}

void console_discard_typing(const console *self) {
    if (self->terminal >= 0) {
        tcflush(self->terminal, TCIFLUSH);
    }
}

bool console_return(const console *self) {
    return ioctl(self->terminal, VT_ACTIVATE, (unsigned long)self->number) == 0;
}

void console_restore(console *self) {
    if (self->terminal >= 0) {
        console_discard_typing(self);
        tcsetattr(self->terminal, TCSANOW, &self->before);
        close(self->terminal);
        self->terminal = -1;
    }
}
