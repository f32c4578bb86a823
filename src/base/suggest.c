#include "base/suggest.h"

#include "base/text.h"

#include <string.h>

static size_t edit_distance(const char *a, const char *b) {
  enum { LONGEST = 63 };
  size_t row[LONGEST + 1], length = strlen(b);
  if (length > LONGEST) return SIZE_MAX;
  for (size_t j = 0; j <= length; j++) row[j] = j;
  for (; *a; a++) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= length; j++) {
      size_t replaced = diagonal + (*a != b[j - 1]), skipped = BF_MIN(row[j], row[j - 1]) + 1;
      diagonal = row[j];
      row[j] = BF_MIN(replaced, skipped);
    }
  }
  return row[length];
}

const char *boolfit_closest_name(const char *typed, const char *const *names, size_t count) {
  const char *closest = NULL;
  size_t length = strlen(typed), least = length / 3 + 2;
  for (size_t i = 0; i < count; i++) {
    size_t distance = edit_distance(typed, names[i]);
    if (length >= 3 && strstr(names[i], typed)) distance = BF_MIN(distance, 2);
    if (distance >= least) continue;
    least = distance;
    closest = names[i];
  }
  return closest;
}

bool bf_fail_unknown(boolfit_error *error, const char *what, const char *typed,
                     const char *const *names, size_t count) {
  const char *closest = boolfit_closest_name(typed, names, count);
  if (closest)
    return bf_bad_usage(error, "unknown %s '%s'; did you mean '%s'?", what, typed, closest);
  bf_arena arena = {0};
  bf_text list = {.arena = &arena};
  for (size_t i = 0; i < count; i++) bf_text_add(&list, "%s%s", i ? ", " : "; try ", names[i]);
  bf_bad_usage(error, "unknown %s '%s'%s", what, typed, bf_text_string(&list));
  bf_arena_free(&arena);
  return false;
}
