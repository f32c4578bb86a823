// Folds are runs of a dataset's rows, counted from its end.
#pragma once

#include "base/run.h"
#include "learn/dataset.h"

bf_range bf_fold_range(size_t rows, size_t folds, size_t fold);

// The rows inside or outside a range. They borrow from `data` where they can, so that the first
// fold of a large file costs no copy. A lack of memory marks the arena.
bf_dataset bf_rows_inside(bf_arena *arena, const bf_dataset *data, bf_range range);
bf_dataset bf_rows_outside(bf_arena *arena, const bf_dataset *data, bf_range range);
