/* Numbers as text, whatever the locale. Each function writes at `at`, adds no zero byte, and returns the end.
 */
#ifndef BASE_NUMBER_TEXT_H
#define BASE_NUMBER_TEXT_H

#include <stdint.h>

/* Enough for any number. */
#define SIM_NUMBER_ROOM 32

char *sim_put_whole(char *at, uint64_t value);
/* `value` with its last `places` digits after a point: 1250 and 3 give 1.250. At most 26 places. */
char *sim_put_fixed(char *at, uint64_t value, int places);
/* A finite number as JSON, which reads back as the same double. Minus zero is 0. */
char *sim_put_number(char *at, double value);

#endif
