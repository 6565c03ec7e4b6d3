#ifndef BIND_SERIES_H
#define BIND_SERIES_H

#include "bind/calls.h"

/* Records the step just taken in every series. */
void bind_record_series(bind_calls *calls);

#endif
