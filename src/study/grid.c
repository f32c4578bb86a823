#include "study/grid.h"

#include "study/sizes.h"

#include <ctype.h>
#include <string.h>

enum { MOST_KEYS = 64 };

bool bf_grid_add(bf_grid *grid, const char *spec, bf_arena *arena, boolfit_error *error) {
  for (size_t i = 0; i < grid->count; i++)
    if (strcmp(grid->specs[i], spec) == 0) return true;
  if (grid->count == BF_MOST_SPECS)
    return bf_bad_usage(error, "a study has at most %d combinations", BF_MOST_SPECS);
  if (!BF_RESERVE(arena, grid->specs, grid->capacity, grid->count + 1)) return bf_no_memory(error);
  grid->specs[grid->count++] = spec;
  return true;
}

static bool add_values(bf_grid *values, const char *text, size_t length, bf_arena *arena,
                       boolfit_error *error) {
  size_t range[2] = {0, 0};
  bool ranged = isdigit((unsigned char)*text) && memmem(text, length, "..", 2);
  if (ranged && !bf_read_range("a range", text, length, 0, range, error)) return false;
  for (size_t i = range[0]; i <= range[1]; i++) {
    const char *value =
        ranged ? bf_format(arena, "%zu", i) : bf_format(arena, "%.*s", (int)length, text);
    if (!value) return bf_no_memory(error);
    if (!bf_grid_add(values, value, arena, error)) return false;
  }
  return true;
}

// Reads the values at `*text`. A comma before a digit or a point starts a value, and not a key.
static bool read_values(const char **text, bf_grid *values, bf_arena *arena, boolfit_error *error) {
  for (;; ++*text) {
    size_t length = strcspn(*text, ",");
    if (!add_values(values, *text, length, arena, error)) return false;
    *text += length;
    if (!**text || !(isdigit((unsigned char)(*text)[1]) || (*text)[1] == '.')) return true;
  }
}

bool bf_grid_expand(bf_grid *grid, const char *spec, bf_arena *arena, boolfit_error *error) {
  bf_grid heads = {0};
  if (!bf_grid_add(&heads, "", arena, error)) return false;
  for (size_t keys = 0; *spec; keys++) {
    if (keys == MOST_KEYS) return bf_bad_usage(error, "a SPEC has at most %d keys", MOST_KEYS);
    const char *key = spec;
    spec += strcspn(spec, "=");
    spec += *spec == '=';
    int length = (int)(spec - key);
    bf_grid values = {0}, longer = {0};
    if (!read_values(&spec, &values, arena, error)) return false;
    for (size_t i = 0; i < heads.count * values.count; i++) {
      const char *head = bf_format(arena, "%s%.*s%s", heads.specs[i / values.count], length, key,
                                   values.specs[i % values.count]);
      if (!head) return bf_no_memory(error);
      if (!bf_grid_add(&longer, head, arena, error)) return false;
    }
    heads = longer;
  }
  for (size_t i = 0; i < heads.count; i++)
    if (!bf_grid_add(grid, heads.specs[i], arena, error)) return false;
  return true;
}
