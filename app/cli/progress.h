/* A line on the terminal that says what is going on, once work has taken a second. */
#ifndef VIV_CLI_PROGRESS_H
#define VIV_CLI_PROGRESS_H

/* Does nothing unless standard error is a terminal. */
void progress_start(void);
void progress_stop(void);

void progress_show(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Wipes the line until the next progress_show. Call it before printing. */
void progress_hide(void);

#endif
