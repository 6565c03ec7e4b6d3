/* Raw memory for the allocator. Small blocks come from pages that each hold one size, which needs no header
 * and no search; the rest come from malloc. Under AddressSanitizer all come from malloc, so all are checked.
 */
#ifndef HOST_LIMITS_PAGES_H
#define HOST_LIMITS_PAGES_H

#include <stddef.h>

/* Blocks are aligned to this. */
enum { HOST_ALIGNMENT = 16 };

/* Each returns NULL if the system has no more. Sizes are above 0, and a block's size must be told exactly. */
void *host_take(size_t size);
void *host_retake(void *block, size_t old_size, size_t new_size);
void host_give(void *block, size_t size);

/* Bytes in use, counting the whole of each page that holds a block. */
size_t host_held(void);

/* Gives up the gaps in partly used pages. A forked process that filled them would copy each such page. */
void host_close_pages(void);

#endif
