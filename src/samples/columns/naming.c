// What the names of columns say about where the outputs are.
#include "samples/columns/plan.h"
#include "samples/names.h"

#include <ctype.h>
#include <string.h>

typedef struct {
  char chars[32];
} stem;

// In lower case and without a number at its end: "Out[3]" gives "out".
static stem stem_of(const char *name) {
  stem result = {{0}};
  size_t length = name ? strlen(name) : 0;
  while (length && strchr("0123456789_[]()<>. ", name[length - 1])) length--;
  for (size_t i = 0; i < length && i + 1 < sizeof result.chars; i++)
    result.chars[i] = (char)tolower((unsigned char)name[i]);
  return result;
}

static bool stem_is(const char *name, const char *choices) {
  stem own = stem_of(name);
  return bf_is_one_of(own.chars, strlen(own.chars), choices);
}

bool bf_names_an_output(const char *name) {
  stem own = stem_of(name);
  return stem_is(name, "out output outputs response responses resp label labels target class "
                       "result sum cout") ||
         bf_ends_with(own.chars, "_out") || !strncmp(own.chars, "out_", 4) ||
         !strncmp(own.chars, "output_", 7) || !strncmp(own.chars, "response_", 9);
}

static bool is_open(const bf_column *column) {
  return column->role == BF_UNDECIDED && !column->prose;
}

// The ends of the columns that are still open, and what is named among them.
typedef struct {
  size_t first, last, open;
  size_t plain_outputs, adder_outputs;
  size_t y; // the column called just "y", if none is called just "x"; otherwise SIZE_MAX
} survey;

static survey survey_names(const bf_column_plan *plan) {
  survey found = {.y = SIZE_MAX};
  bool has_x = false;
  for (size_t i = 0; i < plan->count; i++) {
    const char *name = plan->columns[i].name;
    if (!is_open(&plan->columns[i])) continue;
    if (found.open++ == 0) found.first = i;
    found.last = i;
    found.plain_outputs += bf_names_an_output(name);
    found.adder_outputs += stem_is(name, "sum cout c_out carry_out");
    if (name && !strcasecmp(name, "y")) found.y = i;
    has_x |= name && !strcasecmp(name, "x") && plan->columns[i].width == 1;
  }
  if (has_x) found.y = SIZE_MAX;
  return found;
}

// Names that outputs often have, and inputs sometimes.
static bool may_name_an_output(const char *name) {
  return stem_is(name, "y z f o q r s");
}

bool bf_outputs_by_name(bf_column_plan *plan, bf_stream *input) {
  survey found = survey_names(plan);
  bf_column *columns = plan->columns;
  for (size_t i = 0; found.plain_outputs && i < plan->count; i++)
    if (is_open(&columns[i]) && (bf_names_an_output(columns[i].name) ||
                                 (found.adder_outputs && stem_is(columns[i].name, "s carry co"))))
      columns[i].role = BF_OUTPUT;
  if (found.plain_outputs || found.y == SIZE_MAX || found.open < 2) return true;
  if (found.y != found.last && may_name_an_output(columns[found.last].name) &&
      found.y != found.first)
    return true;
  if (found.y != found.first && found.y != found.last)
    return bf_input_fail_at(input, 0, "the output could be %s or %s; say which with --outputs",
                            BF_COLUMN(plan, found.y), BF_COLUMN(plan, found.last));
  columns[found.y].role = BF_OUTPUT;
  return true;
}

// How many open columns, from `start` on in the direction of `step`, share its stem.
static size_t run_length(const bf_column_plan *plan, size_t start, size_t step) {
  stem own = stem_of(plan->columns[start].name);
  size_t length = 0;
  for (size_t i = start; i < plan->count; i += step) {
    if (!is_open(&plan->columns[i])) continue;
    if (strcmp(stem_of(plan->columns[i].name).chars, own.chars) != 0) break;
    length++;
  }
  return length;
}

// Numbered outputs at the end, as in a0 a1 b0 b1 p0 p1, or at the start, as in y0 y1 x0 x1.
bool bf_outputs_by_numbering(bf_column_plan *plan) {
  survey found = survey_names(plan);
  if (!found.open || !plan->columns[found.last].name) return false;
  size_t leading = run_length(plan, found.first, 1), trailing = run_length(plan, found.last, -1);
  const char *last = plan->columns[found.last].name;
  bool outputs_lead = leading + trailing == found.open && trailing > 1 &&
                      stem_is(plan->columns[found.first].name, "y r o f") &&
                      !may_name_an_output(last);
  // Most of the columns, as in clk d0 d1 d2, are not taken for outputs on their numbers alone.
  if (trailing == found.open ||
      (!outputs_lead && 2 * trailing > found.open && !may_name_an_output(last)))
    return false;
  for (size_t i = 0, seen = 0; i < plan->count; i++) {
    if (!is_open(&plan->columns[i])) continue;
    if (outputs_lead ? seen < leading : seen >= found.open - trailing)
      plan->columns[i].role = BF_OUTPUT;
    seen++;
  }
  plan->guessed = !outputs_lead && !may_name_an_output(last);
  return true;
}
