/* What every part of the Lua API shares.
 *
 * Reading a table can run a script's metamethods, which may do anything to the world. So a function reads its
 * options first, and only then checks that its objects are live, reads selectors, and acts. Finalizers can
 * run at any allocation, so they are refused everything but plain getters. */
#ifndef BIND_BIND_H
#define BIND_BIND_H

#include "bind/error.h"
#include "bind/handle.h"
#include "bind/push.h"
#include "bind/selector.h"

#endif
