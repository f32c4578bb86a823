#include "explain/image.h"

#include "kernels/count.h"

#include <math.h>

enum { SAMPLED_ROWS = 2048, LEAST_SIDE = 4, MOST_ASPECT = 4 };
static const double LEAST_PEAK = 0.03;

static double mean_correlation(const bf_bits *columns, size_t distance) {
  const bf_count_kernels *count = bf_count_kernels_get();
  double sum = 0, pairs = 0, rows = (double)columns->columns;
  for (size_t i = 0; i + distance < columns->rows; i++) {
    const uint64_t *a = bf_bits_row(columns, i), *b = bf_bits_row(columns, i + distance);
    double p = (double)count->ones(a, columns->stride) / rows,
           q = (double)count->ones(b, columns->stride) / rows;
    double spread = sqrt(p * (1 - p) * q * (1 - q));
    if (spread == 0) continue;
    sum += ((double)count->both(a, b, columns->stride) / rows - p * q) / spread;
    pairs++;
  }
  return pairs > 0 ? sum / pairs : 0;
}

size_t bf_image_width(bf_arena *arena, const bf_bits *rows) {
  bf_bits sample = bf_bits_slice(rows, 0, BF_MIN(rows->rows, SAMPLED_ROWS));
  bf_bits columns = bf_bits_transposed(arena, &sample);
  size_t inputs = rows->columns, best = 0;
  // A peak must stand clear of what chance gives on so few rows.
  double highest = LEAST_PEAK + 4 / sqrt((double)(sample.rows * inputs));
  for (size_t width = LEAST_SIDE; columns.words && width * LEAST_SIDE <= inputs; width++) {
    size_t height = inputs / width;
    if (inputs % width || width > MOST_ASPECT * height || height > MOST_ASPECT * width) continue;
    double peak = mean_correlation(&columns, width) - fmax(mean_correlation(&columns, width - 1),
                                                           mean_correlation(&columns, width + 1));
    if (peak <= highest) continue;
    highest = peak;
    best = width;
  }
  return best;
}
