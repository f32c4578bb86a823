// What a mistyped name may have meant.
#pragma once

#include "base/error.h"

// A usage error: "unknown <what> '<typed>'", with the closest of `names` or else all of them.
bool bf_fail_unknown(boolfit_error *error, const char *what, const char *typed,
                     const char *const *names, size_t count);
