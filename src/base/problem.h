/* How a function that can fail says why. */
#ifndef BASE_PROBLEM_H
#define BASE_PROBLEM_H

/* NULL for success, else a constant sentence that names the cause. */
typedef const char *sim_problem;
#define SIM_NO_MEMORY "not enough memory"

#define SIM_QUOTE(text) #text
/* A limit as a string literal, for messages. */
#define SIM_TEXT(limit) SIM_QUOTE(limit)

#endif
