// The numbers in a study's flags: ranges, training sizes and the shard.
#pragma once

#include "base/arena.h"

enum { BF_MOST_SIZES = 256 };

// Reads "A..B", or just "A", from part of a text.
bool bf_read_range(const char *name, const char *text, size_t length, double least, size_t range[2],
                   boolfit_error *error);

typedef struct {
  size_t rows[BF_MOST_SIZES]; // rising
  size_t count;
} bf_sizes;

bool bf_sizes_parse(const char *text, bf_sizes *sizes, boolfit_error *error);
// Up to ten sizes from the series 10, 20, 50, 100, ..., of which the last is `largest` itself.
bf_sizes bf_sizes_up_to(size_t largest);

typedef struct {
  size_t index, count; // the index is below the count
} bf_shard;

// Reads "I/N", in which N/N and 0/N are the same shard. NULL is the whole study.
bool bf_shard_parse(const char *text, bf_shard *shard, boolfit_error *error);
