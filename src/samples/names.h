// Comparing names.
#pragma once

#include <stdbool.h>
#include <string.h>
#include <strings.h>

// Whether the word, whatever its case, is one of `choices`, which spaces separate.
static inline bool bf_is_one_of(const char *word, size_t length, const char *choices) {
  for (size_t size; *choices; choices += size + (choices[size] == ' ')) {
    size = strcspn(choices, " ");
    if (size == length && strncasecmp(word, choices, length) == 0) return true;
  }
  return false;
}

// As strcmp, with NULL for an empty name.
static inline int bf_compare_names(const char *a, const char *b) {
  return strcmp(a ? a : "", b ? b : "");
}
