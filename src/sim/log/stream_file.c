#include "sim/log/stream_file.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

bool sim_is_regular(FILE *file) {
    struct stat status;
    return fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode);
}

/* Writes from *done up to `end`. Returns 0 or an errno. */
static int write_range(int descriptor, const char *bytes, size_t *done, size_t end) {
    while (*done < end) {
        ssize_t written = write(descriptor, bytes + *done, end - *done);
        if (written >= 0)
            *done += (size_t)written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

/* How many of the first `size` bytes are whole lines. */
static size_t whole_lines(const char *lines, size_t size) {
    while (size > 0 && lines[size - 1] != '\n') size--;
    return size;
}

/* A signal that kills can stop a write between two pages, so signals wait. */
static int write_to_disk(int descriptor, const char *lines, size_t size) {
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    size_t done = 0;
    int error = write_range(descriptor, lines, &done, size);
    off_t torn = (off_t)(done - whole_lines(lines, done));
    if (torn > 0 && ftruncate(descriptor, lseek(descriptor, -torn, SEEK_CUR)) != 0) error = errno;
    sigprocmask(SIG_SETMASK, &before, NULL);
    return error;
}

/* A pipe may block for ever, so signals must get through. It takes up to PIPE_BUF bytes whole or not at all.
 */
static int write_to_pipe(int descriptor, const char *lines, size_t size) {
    int error = 0;
    for (size_t done = 0; done < size && !error;) {
        size_t most = size - done < PIPE_BUF ? size - done : PIPE_BUF;
        size_t whole = whole_lines(lines + done, most);
        error = write_range(descriptor, lines, &done, done + (whole > 0 ? whole : most));
    }
    return error;
}

int sim_write_lines(FILE *file, bool regular, const char *lines, size_t size) {
    if (fflush(file) != 0) return errno;
    return regular ? write_to_disk(fileno(file), lines, size) : write_to_pipe(fileno(file), lines, size);
}
