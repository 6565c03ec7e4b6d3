/* bench_stopwatch PROGRAM [ARG...] runs a program. After the program's own output it prints a line with the
 * seconds that passed and the peak memory in bytes, and it exits as the program did. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: bench_stopwatch PROGRAM [ARG...]\n", stderr);
        return 2;
    }
    double start = now();
    pid_t child = fork();
    if (child == 0) execvp(argv[1], argv + 1);
    int status = 0;
    struct rusage usage;
    if (child <= 0 || wait4(child, &status, 0, &usage) < 0) {
        perror(argv[1]);
        return 127;
    }
    printf("\n%.6f %ld\n", now() - start, usage.ru_maxrss * 1024);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
