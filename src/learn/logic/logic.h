// The learners for control logic, and what they share.
#pragma once

#include "base/text.h"
#include "learn/families.h"

extern const bf_learner bf_anneal_learner, bf_rules_learner, bf_split_learner;

// Adds the separator and "name = value".
void bf_describe_literal(bf_text *text, const bf_task *task, const char *separator, bf_lit lit);
// A candidate's details, from lines whose reference it takes. A lack of memory marks the arena.
json_t *bf_listing(json_t *lines, bf_arena *arena);

// The position of the n-th 1 in a vector, counting from 0. There must be one.
size_t bf_nth_one(const uint64_t *words, size_t n);
