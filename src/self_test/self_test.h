/* Checks at start-up that the Chipmunk library which was loaded is the one that the headers describe. carom
 * reads and writes Chipmunk's private structs, so another build of it could crash, or change results unseen.
 */
#ifndef SELF_TEST_SELF_TEST_H
#define SELF_TEST_SELF_TEST_H

#include "base/problem.h"

/* Why the library cannot be used, as words to follow its name, or NULL. Safe with any build of it. */
sim_problem self_test_refusal(void);

/* Why results would differ from other machines', in the same form, or NULL. Only where there is no refusal.
 */
sim_problem self_test_warning(void);

/* The path of the library's file. */
const char *self_test_library(void);

#endif
