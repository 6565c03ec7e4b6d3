/* Stopping has three stages, each with a timer behind it. A signal first sets a hook, which stops at the
 * next instruction with the exact line and with stdio at rest. Hooks do not run inside a C function or a
 * finalizer, so after a moment the timer's handler does the same from wherever the script is. Should that
 * block or fault, the last stage only says why and exits. Only the first stage can run Lua, so only it calls
 * the function that saves what the run has to show. */
#include "host/limits/stop.h"

#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#include "host/limits/wrap.h"

enum { LIMIT_STATUS = 3 };
static const double HOOK_SECONDS = 0.05, FLUSH_SECONDS = 1;
/* With something to save, a long step gets time to reach the hook, and the saving gets time to end. */
static const double SAVING_HOOK_SECONDS = 2, SAVING_SECONDS = 20;

static lua_State *volatile running;
static void (*volatile pending)(lua_State *L);
static struct {
    lua_Hook hook;
    int mask, count;
} displaced;

static const char *volatile cause; /* set once stopping has begun */
static volatile sig_atomic_t cause_signal;
static char place[LUA_IDSIZE + 16];
static char timeout_cause[80], settled_cause[80];
static volatile sig_atomic_t saves; /* its address is the registry's key for the function that does */

int tracked_resume(lua_State *L, lua_State *from, int arguments, int *results) HOST_IN_PLACE_OF(lua_resume);
int plain_resume(lua_State *L, lua_State *from, int arguments, int *results) HOST_ORIGINAL(lua_resume);

/* Hooks and stacks belong to a thread, so we must know which one runs. */
int tracked_resume(lua_State *L, lua_State *from, int arguments, int *results) {
    lua_State *outer = running;
    running = L;
    int status = plain_resume(L, from, arguments, results);
    running = outer;
    return status;
}

static void handle(int number, void (*handler)(int), int flags) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = flags};
    sigaction(number, &action, NULL);
}

static void set_timer(double seconds) {
    long long micro = (long long)(seconds * 1e6);
    struct itimerval timer = {.it_value = {.tv_sec = micro / 1000000, .tv_usec = micro % 1000000}};
    setitimer(ITIMER_REAL, &timer, NULL);
}

/* The nearest line outside carom's own Lua. */
static void find_place(lua_State *L) {
    lua_Debug frame;
    for (int level = 0; L && lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        if (frame.currentline <= 0 || strncmp(frame.source, "=[carom]", strlen("=[carom]")) == 0) continue;
        for (char *c = frame.short_src; *c; c++)
            if ((unsigned char)*c < ' ') *c = '?';
        (void)snprintf(place, sizeof place, "%s:%d: ", frame.short_src, frame.currentline);
        return;
    }
}

/* After a signal the process dies of that signal, so that a shell that runs it in a loop stops too. */
static _Noreturn void leave(int unused) {
    (void)unused;
    handle(SIGALRM, SIG_DFL, 0);
    set_timer(FLUSH_SECONDS);
    dprintf(STDERR_FILENO, "carom: %s%s\n", place, cause);
    if (cause_signal) {
        handle(cause_signal, SIG_DFL, 0);
        (void)raise(cause_signal);
    }
    _exit(cause_signal ? 128 + cause_signal : LIMIT_STATUS);
}

static _Noreturn void finish(lua_State *L) {
    handle(SIGALRM, leave, SA_NODEFER);
    handle(SIGSEGV, leave, 0);
    handle(SIGPIPE, SIG_IGN, 0);
    set_timer(FLUSH_SECONDS);
    if (!place[0]) find_place(L);
    (void)fflush(NULL);
    leave(0);
}

/* The function may set other limits, which rewrites their causes. */
static _Noreturn void save_and_finish(lua_State *L) {
    if (saves && lua_checkstack(L, 2)) {
        saves = false;
        set_timer(SAVING_SECONDS);
        find_place(L);
        (void)snprintf(settled_cause, sizeof settled_cause, "%s", cause);
        cause = settled_cause;
        lua_rawgetp(L, LUA_REGISTRYINDEX, (const void *)&saves);
        lua_pushfstring(L, "%s%s", place, cause);
        lua_pcall(L, 1, 0, 0);
    }
    finish(L);
}

static void on_hook(lua_State *L, lua_Debug *event) {
    (void)event;
    if (cause) save_and_finish(L);
    lua_sethook(L, displaced.hook, displaced.mask, displaced.count);
    pending(L);
}

void host_interrupt(void (*action)(lua_State *L)) {
    lua_State *L = running;
    if (!L || lua_gethook(L) == on_hook) return;
    pending = action;
    displaced.hook = lua_gethook(L);
    displaced.mask = lua_gethookmask(L);
    displaced.count = lua_gethookcount(L);
    lua_sethook(L, on_hook, LUA_MASKCOUNT | LUA_MASKCALL | LUA_MASKRET, 1);
}

static void on_signal(int number) {
    if (cause) {
        if (number == SIGALRM) finish(running);
        return;
    }
    cause_signal = number == SIGALRM ? 0 : number;
    cause = number == SIGALRM ? timeout_cause : number == SIGINT ? "interrupted" : "terminated";
    set_timer(saves ? SAVING_HOOK_SECONDS : HOOK_SECONDS);
    host_interrupt(finish);
}

/* A signal that came to us ignored, as Ctrl-C does to a background job, stays ignored. */
static void catch_unless_ignored(int number) {
    struct sigaction before;
    sigaction(number, NULL, &before);
    if (before.sa_handler != SIG_IGN) handle(number, on_signal, SA_RESTART | SA_NODEFER);
}

static void do_nothing(int number) {
    (void)number;
}

void host_supervise(lua_State *L) {
    running = L;
    catch_unless_ignored(SIGINT);
    catch_unless_ignored(SIGTERM);
    handle(SIGALRM, on_signal, SA_RESTART | SA_NODEFER);
    handle(SIGPIPE, SIG_DFL, 0);
    /* A write past the file size limit then fails as any other does. Child programs would inherit SIG_IGN. */
    handle(SIGXFSZ, do_nothing, SA_RESTART);
}

void host_limit_time(double seconds) {
    (void)snprintf(timeout_cause, sizeof timeout_cause, "time limit of %.10g s reached (--timeout)", seconds);
    if (!cause) set_timer(seconds);
}

void host_on_stop(lua_State *L) {
    bool given = !lua_isnil(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, (const void *)&saves);
    saves = given;
}

void host_stop_from_hook(lua_State *L, const char *reason) {
    if (!cause) cause = reason;
    save_and_finish(L);
}

void host_stop(const char *reason) {
    if (!cause) cause = reason;
    finish(running);
}
