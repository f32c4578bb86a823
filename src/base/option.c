#include "base/option.h"

#include "base/suggest.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const bf_option *bf_option_find(const bf_option *table, const char *name) {
  for (; table && table->name; table++)
    if (strcmp(table->name, name) == 0) return table;
  return NULL;
}

static int choice_position(const char *choices, const char *value) {
  for (int position = 0; *choices; position++) {
    size_t length = strcspn(choices, "|");
    if (length == strlen(value) && strncmp(choices, value, length) == 0) return position;
    choices += length + (choices[length] == '|');
  }
  return BF_UNSET;
}

static bool parse_real(const bf_option *option, const char *value, double *number) {
  char *end;
  *number = strtod(value, &end);
  if (end == value) return false;
  if (*end == 'k' || *end == 'M') *number *= *end++ == 'k' ? 1e3 : 1e6;
  return !*end && *number >= option->least && *number <= option->most;
}

static bool parse_integer(const bf_option *option, const char *value, int64_t *number) {
  double real;
  if (!parse_real(option, value, &real) || fabs(real - round(real)) > 1e-6) return false;
  // Plain digits are read again as an integer: a double would round a long seed.
  char *end;
  errno = 0;
  *number = strtoll(value, &end, 10);
  if (!*end) return errno == 0;
  if (fabs(real) > 0x1p53) return false;
  *number = llround(real);
  return true;
}

// Text is stored as it is given.
static bool store(const bf_option *option, void *settings, const char *value) {
  void *field = (char *)settings + option->offset;
  switch (option->kind) {
  case BF_SWITCH: {
    int position = choice_position("false|true|0|1|no|yes", value);
    *(bool *)field = position % 2 == 1;
    return position != BF_UNSET;
  }
  case BF_INTEGER: return parse_integer(option, value, field);
  case BF_REAL: return parse_real(option, value, field);
  case BF_CHOICE: return (*(int *)field = choice_position(option->value, value)) != BF_UNSET;
  case BF_TEXT: *(const char **)field = value; return true;
  }
  return false;
}

bool bf_option_set(const bf_option *option, void *settings, const char *value, bf_arena *arena,
                   boolfit_error *error) {
  if (option->kind == BF_TEXT && !(value = bf_format(arena, "%s", value)))
    return bf_no_memory(error);
  // A refused value must leave the setting as it was, so it is tried on a scratch field first.
  max_align_t scratch;
  bf_option trial = *option;
  trial.offset = 0;
  if (store(&trial, &scratch, value)) return store(option, settings, value);
  if (option->kind == BF_SWITCH || option->kind == BF_CHOICE)
    return bf_bad_usage(error, "%s takes %s, not '%s'", option->name,
                        option->kind == BF_SWITCH ? "true|false" : option->value, value);
  return bf_bad_usage(error, "%s takes a %snumber from %.10g to %.10g, not '%s'", option->name,
                      option->kind == BF_INTEGER ? "whole " : "", option->least, option->most,
                      value);
}

void bf_options_reset(const bf_option *table, void *settings) {
  for (; table && table->name; table++) {
    void *field = (char *)settings + table->offset;
    if (table->initial || table->kind == BF_TEXT) store(table, settings, table->initial);
    else if (table->kind == BF_SWITCH) *(bool *)field = false;
    else if (table->kind == BF_INTEGER) *(int64_t *)field = BF_UNSET;
    else if (table->kind == BF_REAL) *(double *)field = NAN;
    else *(int *)field = BF_UNSET;
  }
}

bool bf_spec_is(const char *spec, const char *name) {
  size_t length = strlen(name);
  return strncmp(spec, name, length) == 0 && (!spec[length] || spec[length] == ':');
}

static bool fail_unknown_key(const bf_option *table, const char *key, boolfit_error *error) {
  const char *names[64];
  size_t count = 0;
  for (; table && table->name && count < BF_COUNT(names); table++) names[count++] = table->name;
  return bf_fail_unknown(error, "key", key, names, count);
}

bool bf_spec_parse(const char *spec, const bf_option *table, void *settings, bf_arena *arena,
                   boolfit_error *error) {
  bf_options_reset(table, settings);
  const char *colon = strchr(spec, ':');
  if (!colon) return true;
  char *pairs = bf_format(arena, "%s", colon + 1), *rest;
  if (!pairs) return bf_no_memory(error);
  for (char *key = strtok_r(pairs, ",", &rest); key; key = strtok_r(NULL, ",", &rest)) {
    char *value = strchr(key, '=');
    if (value) *value++ = '\0';
    const bf_option *option = bf_option_find(table, key);
    if (!option) return fail_unknown_key(table, key, error);
    if (!value && option->kind != BF_SWITCH)
      return bf_bad_usage(error, "%s needs a value, as in %s=%s", key, key, option->value);
    if (!bf_option_set(option, settings, value ? value : "true", arena, error)) return false;
  }
  return true;
}
