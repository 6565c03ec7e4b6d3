/* Which build of the solver's batches runs. */
#ifndef SIM_SOLVER_CPU_H
#define SIM_SOLVER_CPU_H

#include <stdbool.h>

/* glibc is asked, and not the CPU itself, so that GLIBC_TUNABLES can turn AVX2 off. */
#if defined(__x86_64__) && __has_include(<sys/platform/x86.h>)
#include <sys/platform/x86.h>
#define SOLVER_FOR_AVX2 __attribute__((target("avx2")))
#define SOLVER_AVX2_MAX __builtin_ia32_maxpd256
#define SOLVER_AVX2_MIN __builtin_ia32_minpd256
#define SOLVER_USES_AVX2 CPU_FEATURE_ACTIVE(AVX2)
#else
#define SOLVER_FOR_AVX2
#define SOLVER_AVX2_MAX(a, b) ((void)(b), (a))
#define SOLVER_AVX2_MIN SOLVER_AVX2_MAX
#define SOLVER_USES_AVX2 false
#endif

#endif
