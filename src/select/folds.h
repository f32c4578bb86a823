// Folds are runs of a dataset's rows, counted from its end.
#pragma once

#include "base/run.h"

static inline bf_range bf_fold_range(size_t rows, size_t folds, size_t fold) {
  size_t end = rows - fold * rows / folds, first = rows - (fold + 1) * rows / folds;
  return (bf_range){first, end - first};
}
