#include "host/process.h"

#include <errno.h>
#include <fcntl.h>
#include <lauxlib.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "host/limits/pages.h"

/* The parent reads on a timer rather than at every message, so a pipe must hold what comes in between. */
enum { PIPE_BYTES = 1 << 20, READ_BYTES = 1 << 16 };

static int check_int(lua_State *L, int index) {
    return (int)luaL_checkinteger(L, index);
}

/* A pid of 0 or 1 would turn a signal for one worker's group into a signal for far more. */
static pid_t check_pid(lua_State *L, int index) {
    pid_t pid = check_int(L, index);
    luaL_argcheck(L, pid > 1, index, "not a worker");
    return pid;
}

/* The signals that ask a run to end, and the one that tells of a worker's end. */
static sigset_t watched_signals(void) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGINT);
    sigaddset(&set, SIGTERM);
    struct sigaction hangup;
    sigaction(SIGHUP, NULL, &hangup);
    if (hangup.sa_handler != SIG_IGN) sigaddset(&set, SIGHUP); /* `nohup` still means what it says. */
    sigaddset(&set, SIGCHLD);
    return set;
}

static void mask_signals(int how) {
    sigset_t set = watched_signals();
    sigprocmask(how, &set, NULL);
}

/* A worker leads its own process group, so that whatever a spec starts can be stopped with it, and it
 * cannot outlive its parent even when that is killed outright. */
static void become_worker(pid_t parent, int output) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (getppid() != parent || nothing < 0) _exit(1);
    dup2(nothing, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    mask_signals(SIG_UNBLOCK);
}

static int process_fork(lua_State *L) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return luaL_fileresult(L, 0, NULL);
    fcntl(ends[0], F_SETPIPE_SZ, PIPE_BYTES);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    (void)fflush(NULL);
    (void)signal(SIGCHLD, SIG_DFL); /* If it came to us ignored, exit statuses would be thrown away. */
    pid_t parent = getpid();
    pid_t pid = fork();
    if (pid < 0) {
        int results = luaL_fileresult(L, 0, NULL);
        close(ends[0]);
        close(ends[1]);
        return results;
    }
    if (pid == 0) become_worker(parent, ends[1]);
    if (pid > 0) setpgid(pid, pid);
    close(ends[pid == 0 ? 0 : 1]);
    lua_pushinteger(L, pid);
    lua_pushinteger(L, ends[pid == 0 ? 1 : 0]);
    return 2;
}

static int process_write(lua_State *L) {
    int fd = check_int(L, 1);
    size_t left = 0;
    const char *bytes = luaL_checklstring(L, 2, &left);
    (void)fflush(stdout);
    while (left > 0) {
        ssize_t written = write(fd, bytes, left);
        if (written < 0 && errno == EINTR) continue;
        if (written < 0) _exit(1);
        bytes += written;
        left -= (size_t)written;
    }
    return 0;
}

static int process_read(lua_State *L) {
    int fd = check_int(L, 1);
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    char chunk[READ_BYTES];
    while (luaL_bufflen(&buffer) < PIPE_BYTES) {
        ssize_t count = read(fd, chunk, sizeof chunk);
        if (count <= 0) break;
        luaL_addlstring(&buffer, chunk, (size_t)count);
    }
    luaL_pushresult(&buffer);
    return 1;
}

static int process_close(lua_State *L) {
    close(check_int(L, 1));
    return 0;
}

static int push_ending(lua_State *L, const siginfo_t *info) {
    if (info->si_code == CLD_EXITED)
        lua_pushinteger(L, info->si_status);
    else
        lua_pushstring(L, strsignal(info->si_status));
    return 1;
}

/* The copy shares this worker's pipe and process group, so it costs little more than the fork itself. */
static int process_fork_and_wait(lua_State *L) {
    host_close_pages();
    pid_t parent = getpid();
    pid_t pid = fork();
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parent) _exit(1);
        return 0;
    }
    siginfo_t info = {0};
    if (pid < 0 || waitid(P_PID, (id_t)pid, &info, WEXITED) != 0)
        return luaL_error(L, "cannot start a process: %s", strerror(errno));
    return push_ending(L, &info);
}

/* The group is killed before its leader is reaped: until then no other process can have that number. */
static int process_reap(lua_State *L) {
    pid_t pid = check_pid(L, 1);
    siginfo_t info = {0};
    if (waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0) {
        return luaL_error(L, "cannot wait for a worker: %s", strerror(errno));
    }
    if (info.si_pid == 0) return 0;
    kill(-pid, SIGKILL);
    waitpid(pid, NULL, 0);
    return push_ending(L, &info);
}

static int process_kill(lua_State *L) {
    kill(-check_pid(L, 1), SIGKILL);
    return 0;
}

/* Not SIGINT, which a worker ignores while it waits in os.execute. */
static int process_terminate(lua_State *L) {
    kill(check_pid(L, 1), SIGTERM);
    return 0;
}

static int process_hold_signals(lua_State *L) {
    mask_signals(lua_toboolean(L, 1) ? SIG_BLOCK : SIG_UNBLOCK);
    return 0;
}

static int process_pause(lua_State *L) {
    struct timespec span = {.tv_nsec = check_int(L, 1) * 1000000L};
    sigset_t set = watched_signals();
    int received = sigtimedwait(&set, NULL, &span);
    if (received < 0 || received == SIGCHLD) return 0;
    lua_pushinteger(L, received);
    return 1;
}

/* A shell stops its own loop only if the command died of the signal, so an exit status will not do. */
static int process_die(lua_State *L) {
    int received = check_int(L, 1);
    (void)fflush(NULL);
    (void)signal(received, SIG_DFL);
    mask_signals(SIG_UNBLOCK);
    (void)raise(received);
    _exit(128 + received);
}

static int process_exit(lua_State *L) {
    int status = check_int(L, 1);
    (void)fflush(NULL);
    _exit(status);
}

static int process_clock(lua_State *L) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    lua_pushnumber(L, (double)now.tv_sec + (double)now.tv_nsec * 1e-9);
    return 1;
}

static int process_cores(lua_State *L) {
    cpu_set_t set;
    lua_pushinteger(L, sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : 1);
    return 1;
}

int luaopen_carom_process(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"fork", process_fork},
        {"fork_and_wait", process_fork_and_wait},
        {"write", process_write},
        {"read", process_read},
        {"close", process_close},
        {"reap", process_reap},
        {"kill", process_kill},
        {"terminate", process_terminate},
        {"pause", process_pause},
        {"hold_signals", process_hold_signals},
        {"die", process_die},
        {"exit", process_exit},
        {"clock", process_clock},
        {"cores", process_cores},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
