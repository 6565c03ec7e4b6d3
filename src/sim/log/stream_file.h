/* Writes lines so that a full disk or a signal never leaves half of one. */
#ifndef SIM_LOG_STREAM_FILE_H
#define SIM_LOG_STREAM_FILE_H

#include <stdbool.h>
#include <stdio.h>

bool sim_is_regular(FILE *file);

/* Writes whatever stdio holds for the file, and then the lines, of which the last ends in a line feed.
 * `regular` is what sim_is_regular said. Returns 0 or an errno. */
int sim_write_lines(FILE *file, bool regular, const char *lines, size_t size);

#endif
