// Fits a feed-forward chain: short descents from new or partly new weights, then a long one.
#pragma once

#include "learn/learner.h"
#include "learn/networks/sections.h"

// The best chain that the task's effort finds, in either stage order. A lack of memory marks the
// arena.
bf_looped_chain bf_search_looped_chain(bf_task *task, const bf_sectioning *layout, bf_arena *arena);
