#include "study/sizes.h"

#include "base/option.h"

#include <math.h>
#include <string.h>

enum { STEPS = 10 };

// Reads part of a text as a whole number, with the suffixes and the messages of an option.
static bool read_number(const char *name, const char *text, size_t length, double least,
                        size_t *number, boolfit_error *error) {
  const bf_option option = {name, BF_INTEGER, .least = least, .most = 4e9};
  bf_arena arena = {0};
  int64_t value = 0;
  const char *part = bf_format(&arena, "%.*s", (int)length, text);
  bool read = part && bf_option_set(&option, &value, part, &arena, error);
  *number = value;
  return bf_arena_finish(&arena, error) && read;
}

bool bf_read_range(const char *name, const char *text, size_t length, double least, size_t range[2],
                   boolfit_error *error) {
  const char *dots = memmem(text, length, "..", 2), *second = dots ? dots + 2 : text;
  if (!read_number(name, text, dots ? (size_t)(dots - text) : length, least, &range[0], error) ||
      !read_number(name, second, text + length - second, least, &range[1], error))
    return false;
  return range[0] <= range[1] || bf_bad_usage(error, "the range %.*s is empty", (int)length, text);
}

static void insert_size(bf_sizes *sizes, size_t rows) {
  size_t at = 0;
  while (at < sizes->count && sizes->rows[at] < rows) at++;
  if (at < sizes->count && sizes->rows[at] == rows) return;
  memmove(sizes->rows + at + 1, sizes->rows + at, (sizes->count++ - at) * sizeof rows);
  sizes->rows[at] = rows;
}

// Equal steps on a logarithmic scale, rounded to two digits.
static void insert_range(bf_sizes *sizes, const size_t range[2]) {
  insert_size(sizes, range[0]);
  for (int step = 1; step < STEPS - 1; step++) {
    double rows = range[0] * pow((double)range[1] / range[0], step / (STEPS - 1.0));
    double unit = pow(10, fmax(floor(log10(rows)) - 1, 0));
    size_t rounded = (size_t)llround(round(rows / unit) * unit);
    insert_size(sizes, BF_MIN(BF_MAX(rounded, range[0]), range[1]));
  }
  insert_size(sizes, range[1]);
}

bool bf_sizes_parse(const char *text, bf_sizes *sizes, boolfit_error *error) {
  sizes->count = 0;
  for (;; text++) {
    size_t length = strcspn(text, ","), range[2];
    if (!bf_read_range("sizes", text, length, 1, range, error)) return false;
    if (sizes->count + STEPS > BF_MOST_SIZES) return bf_bad_usage(error, "sizes lists too many");
    insert_range(sizes, range);
    text += length;
    if (!*text) return true;
  }
}

bf_sizes bf_sizes_up_to(size_t largest) {
  bf_sizes sizes = {0};
  for (size_t rows = 10, step = 0; rows < largest; step++) {
    insert_size(&sizes, rows);
    rows = step % 3 == 1 ? rows / 2 * 5 : rows * 2;
  }
  insert_size(&sizes, largest);
  size_t dropped = sizes.count - BF_MIN(sizes.count, STEPS);
  sizes.count -= dropped;
  memmove(sizes.rows, sizes.rows + dropped, sizes.count * sizeof *sizes.rows);
  return sizes;
}

bool bf_shard_parse(const char *text, bf_shard *shard, boolfit_error *error) {
  *shard = (bf_shard){0, 1};
  if (!text) return true;
  const char *slash = strchr(text, '/');
  if (!slash) return bf_bad_usage(error, "shard takes I/N, such as 3/8, not '%s'", text);
  if (!read_number("shard", text, slash - text, 0, &shard->index, error) ||
      !read_number("shard", slash + 1, strlen(slash + 1), 1, &shard->count, error))
    return false;
  if (shard->index > shard->count) return bf_bad_usage(error, "there is no shard %s", text);
  if (shard->index == shard->count) shard->index = 0;
  return true;
}
