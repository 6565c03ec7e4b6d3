/* What every part of the Lua API shares.
 *
 * Reading a table can run a script's metamethods, which may do anything to the world. So a function reads its
 * options first, and only then checks that its objects are live, reads selectors, and acts. Finalizers can
 * run at any allocation, so they are refused everything but plain getters. */
#ifndef BIND_SUPPORT_BIND_H
#define BIND_SUPPORT_BIND_H

#include "bind/support/error.h"
#include "bind/support/handle.h"
#include "bind/support/push.h"
#include "bind/support/selector.h"

#endif
