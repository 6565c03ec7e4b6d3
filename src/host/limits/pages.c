#include "host/limits/pages.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#ifdef CAROM_SANITIZE
enum { LARGEST_SMALL = 0 };
#else
enum { LARGEST_SMALL = 1024 };
#endif

enum { PAGE_SIZE = 16 << 10, BATCH_SIZE = 2 << 20 /* one of the processor's huge pages */ };

/* Stands at the start of its page, which is aligned to PAGE_SIZE. It takes a whole cache line, so that blocks
 * of whole lines straddle none. */
typedef struct page {
    _Alignas(64) struct page *next;
    struct page **link; /* what points here in `open_pages` */
    void *freed;        /* a list through the first word of each block */
    char *fresh;        /* blocks from here on were never used */
    unsigned live, capacity;
} page;

static page *open_pages[(LARGEST_SMALL / HOST_ALIGNMENT) + 1]; /* by size class: those with room */
static page *empty_pages;
static char *batch, *batch_end; /* never used, and so not yet resident */
static size_t held;

static size_t class_of(size_t size) {
    return (size + HOST_ALIGNMENT - 1) / HOST_ALIGNMENT;
}

static void list_page(page *it, size_t class) {
    it->link = &open_pages[class];
    it->next = *it->link;
    if (it->next) it->next->link = &it->next;
    *it->link = it;
}

static void unlist_page(const page *it) {
    *it->link = it->next;
    if (it->next) it->next->link = it->link;
}

static page *new_page(size_t class) {
    page *it = empty_pages;
    if (it) {
        empty_pages = it->next;
    } else {
        if (batch == batch_end) {
            char *more = aligned_alloc(BATCH_SIZE, BATCH_SIZE);
            if (!more) return NULL;
            /* Huge pages save a large scene TLB misses. A small script would only lose the time that it takes
             * to zero one.
             */
            if (batch) (void)madvise(more, BATCH_SIZE, MADV_HUGEPAGE);
            batch = more;
            batch_end = more + BATCH_SIZE;
        }
        it = (page *)batch;
        batch += PAGE_SIZE;
    }
    *it = (page){.fresh = (char *)(it + 1), .capacity = (PAGE_SIZE - sizeof *it) / (class * HOST_ALIGNMENT)};
    list_page(it, class);
    held += PAGE_SIZE;
    return it;
}

static void *take_small(size_t class) {
    page *it = open_pages[class] ? open_pages[class] : new_page(class);
    if (!it) return NULL;
    void *block = it->freed;
    if (block) {
        it->freed = *(void **)block;
    } else {
        block = it->fresh;
        it->fresh += class * HOST_ALIGNMENT;
    }
    if (++it->live == it->capacity) unlist_page(it);
    return block;
}

static void give_small(void *block, size_t class) {
    page *it = (page *)((char *)block - ((uintptr_t)block % PAGE_SIZE));
    *(void **)block = it->freed;
    it->freed = block;
    if (it->live == it->capacity) list_page(it, class);
    if (--it->live > 0) return;
    unlist_page(it);
    it->next = empty_pages;
    empty_pages = it;
    held -= PAGE_SIZE;
}

void *host_take(size_t size) {
    if (size <= LARGEST_SMALL) return take_small(class_of(size));
    void *block = malloc(size);
    if (block) held += size;
    return block;
}

void host_give(void *block, size_t size) {
    if (size <= LARGEST_SMALL) {
        give_small(block, class_of(size));
    } else {
        free(block);
        held -= size;
    }
}

void *host_retake(void *block, size_t old_size, size_t new_size) {
    if (old_size > LARGEST_SMALL && new_size > LARGEST_SMALL) {
        void *moved = realloc(block, new_size);
        if (moved) held += new_size - old_size;
        return moved;
    }
    void *moved = host_take(new_size);
    if (!moved) return NULL;
    memcpy(moved, block, old_size < new_size ? old_size : new_size);
    host_give(block, old_size);
    return moved;
}

void host_close_pages(void) {
    for (size_t class = 0; class < sizeof open_pages / sizeof(page *); class ++) {
        for (page *it; (it = open_pages[class]);) {
            unlist_page(it);
            it->next = NULL;
            it->link = &it->next; /* so that unlisting it again does nothing */
        }
    }
}

size_t host_held(void) {
    return held;
}
