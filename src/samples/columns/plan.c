#include "samples/columns/plan.h"

#include "samples/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  size_t columns, bits, words; // a word is a column of several bits
  bf_column *first, *last;
} tally;

static tally tally_role(const bf_column_plan *plan, bf_role role) {
  tally sum = {0};
  for (bf_column *column = plan->columns; column < plan->columns + plan->count; column++) {
    if (column->role != role) continue;
    if (sum.columns++ == 0) sum.first = column;
    sum.last = column;
    sum.bits += column->width;
    sum.words += column->width > 1;
  }
  return sum;
}

// Gives a role to all that have none. If the outputs were `named`, prose is safe to skip.
static void settle(bf_column_plan *plan, bf_role role, bool named) {
  plan->named = named;
  for (bf_column *column = plan->columns; column < plan->columns + plan->count; column++)
    if (column->role == BF_UNDECIDED) column->role = named && column->prose ? BF_SKIPPED : role;
}

static int compare_names(const void *a, const void *b) {
  return bf_compare_names(*(const char *const *)a, *(const char *const *)b);
}

// Gives the role to the columns of those names if they are just as many. Marks a failure.
static bool match_names(bf_column_plan *plan, const char **names, size_t count, bf_role role,
                        bf_arena *arena) {
  const char **sorted = names && count ? bf_duplicate(arena, names, count, sizeof *names) : NULL;
  if (!sorted) return false;
  qsort(sorted, count, sizeof *sorted, compare_names);
  for (bf_column *column = plan->columns; column < plan->columns + plan->count; column++)
    if (column->role == BF_UNDECIDED && column->name &&
        bsearch(&column->name, sorted, count, sizeof *sorted, compare_names))
      column->role = role;
  if (tally_role(plan, role).bits == count) return true;
  for (bf_column *column = plan->columns; column < plan->columns + plan->count; column++)
    if (column->role == role) column->role = BF_UNDECIDED;
  return false;
}

// The expected counts settle it, unless a string and a bit plainly say otherwise.
static bool split_as_expected(bf_column_plan *plan, const bf_ports *expected) {
  tally open = tally_role(plan, BF_UNDECIDED);
  if (!expected || (open.columns == 2 && open.words == 1)) return false;
  if (open.bits != expected->inputs && open.bits != expected->inputs + expected->outputs)
    return false;
  if (open.columns == 1) plan->outputs = open.bits - expected->inputs;
  size_t before = 0;
  for (bf_column *column = open.first; column && column <= open.last; column++) {
    if (column->role != BF_UNDECIDED) continue;
    column->role = before < expected->inputs ? BF_INPUT : BF_OUTPUT;
    before += column->width;
  }
  return true;
}

static void split_by_shape(bf_column_plan *plan) {
  tally open = tally_role(plan, BF_UNDECIDED);
  if (open.columns == 1 && open.first->list) plan->outputs = plan->guessed = true;
  if (open.columns < 2) return;
  if (open.columns == 2 && open.words == 1) {
    (open.first->width == 1 ? open.first : open.last)->role = BF_OUTPUT;
  } else if (!bf_outputs_by_numbering(plan)) {
    plan->guessed = open.columns > 2;
    open.last->role = BF_OUTPUT;
    if (open.words != 1 || open.first->width == 1) return;
    open.first->role = BF_INPUT;
    settle(plan, BF_OUTPUT, false);
  }
}

static bool find_outputs(bf_column_plan *plan, const bf_request *request, bf_stream *input) {
  const bf_ports *expected = request->options->ignore_names ? NULL : request->expected;
  bool named = expected && match_names(plan, expected->output_names, expected->outputs, BF_OUTPUT,
                                       &input->arena);
  if (expected && !named &&
      match_names(plan, expected->input_names, expected->inputs, BF_INPUT, &input->arena)) {
    settle(plan, BF_OUTPUT, true);
    return true;
  }
  for (bf_column *column = plan->columns; !named && column < plan->columns + plan->count; column++)
    if (column->marked) column->role = BF_OUTPUT;
  if (!tally_role(plan, BF_OUTPUT).columns && !bf_outputs_by_name(plan, input)) return false;
  named = tally_role(plan, BF_OUTPUT).columns;
  if (!named && !split_as_expected(plan, request->expected)) split_by_shape(plan);
  settle(plan, BF_INPUT, named);
  return true;
}

// The rest are of one role. Where some of them are named as outputs, those alone are outputs.
static void fill_one_side(bf_column_plan *plan, bf_role role) {
  size_t named = 0;
  for (bf_column *column = plan->columns; column < plan->columns + plan->count; column++)
    if (column->role == BF_UNDECIDED && (column->marked || bf_names_an_output(column->name))) {
      column->role = role == BF_OUTPUT ? BF_OUTPUT : BF_SKIPPED;
      named++;
    }
  settle(plan, named && role == BF_OUTPUT ? BF_SKIPPED : role, true);
}

static bool assign_roles(bf_column_plan *plan, const bf_request *request, bf_stream *input) {
  const bf_read_options *options = request->options;
  if (request->content != BF_WHOLE_SAMPLES) {
    fill_one_side(plan, request->content == BF_ONLY_INPUTS ? BF_INPUT : BF_OUTPUT);
  } else if (options->output_bits != BF_UNSET) {
    plan->outputs = options->output_bits;
    settle(plan, BF_INPUT, true);
  } else if (options->outputs) settle(plan, BF_INPUT, true);
  else if (options->inputs) fill_one_side(plan, BF_OUTPUT);
  else return find_outputs(plan, request, input);
  return true;
}

bool bf_complete_plan(bf_column_plan *plan, const bf_request *request, bf_stream *input) {
  if (!assign_roles(plan, request, input)) return false;
  if (input->arena.failed) return bf_no_memory(input->error);
  // So far `outputs` counts those that are cut from the end of the input columns.
  size_t next[] = {[BF_INPUT] = 0, [BF_OUTPUT] = tally_role(plan, BF_INPUT).bits};
  plan->inputs = next[BF_OUTPUT] - BF_MIN(plan->outputs, next[BF_OUTPUT]);
  for (bf_column *column = plan->columns; column < plan->columns + plan->count; column++) {
    column->offset = next[column->role];
    next[column->role] += column->width;
  }
  plan->outputs = next[BF_OUTPUT] - plan->inputs;
  return true;
}

bf_column_label bf_label_column(const bf_column_plan *plan, size_t column) {
  bf_column_label label;
  const char *name = plan->columns[column].name;
  bool shown = name && strlen(name) <= 60;
  snprintf(label.chars, sizeof label.chars, shown ? "column %zu (%.60s)" : "column %zu", column + 1,
           name);
  return label;
}

// In the spelling that --inputs and --outputs take.
static void describe_range(const bf_column_plan *plan, size_t first, size_t last, bf_text *text) {
  const char *from = plan->columns[first].name, *to = plan->columns[last].name;
  if (first == last && from) bf_text_add(text, "%s", from);
  else if (first == last) bf_text_add(text, "column %zu", first + 1);
  else if (from && to && strcmp(from, to) != 0) bf_text_add(text, "%s..%s", from, to);
  else bf_text_add(text, "columns %zu-%zu", first + 1, last + 1);
}

static void describe_role(const bf_column_plan *plan, bf_role role, const char *title,
                          bf_text *text) {
  enum { MOST_RANGES = 4 };
  for (size_t first = 0, ranges = 0; first < plan->count; first++) {
    if (plan->columns[first].role != role || !plan->columns[first].width) continue;
    size_t last = first;
    while (last + 1 < plan->count && plan->columns[last + 1].role == role) last++;
    if (ranges <= MOST_RANGES) bf_text_add(text, "%s", ranges ? ", " : title);
    if (ranges == MOST_RANGES) bf_text_add(text, "...");
    if (ranges++ < MOST_RANGES) describe_range(plan, first, last, text);
    first = last;
  }
}

void bf_describe_plan(const bf_column_plan *plan, bf_text *text) {
  describe_role(plan, BF_INPUT, "; in: ", text);
  describe_role(plan, BF_OUTPUT, "; out: ", text);
  if (plan->outputs && !tally_role(plan, BF_OUTPUT).columns)
    bf_text_add(text, plan->outputs > 1 ? "; out: the last %zu bits" : "; out: the last bit",
                plan->outputs);
  if (plan->guessed) bf_text_add(text, " (a guess; --outputs overrides)");
  describe_role(plan, BF_SKIPPED, "; skipped: ", text);
}

void bf_name_ports(const bf_column_plan *plan, boolfit_samples *samples) {
  bf_arena *arena = &samples->arena;
  bf_ports *ports = &samples->ports;
  for (const bf_column *column = plan->columns; column < plan->columns + plan->count; column++) {
    // A string that is all of the inputs, or of the outputs, does not tell them apart.
    size_t side = column->offset < ports->inputs ? ports->inputs : ports->outputs;
    if (column->role == BF_SKIPPED || !column->name || (column->width > 1 && column->width >= side))
      continue;
    for (size_t bit = 0, port = column->offset; bit < column->width; bit++, port++) {
      bool is_input = port < ports->inputs;
      const char ***names = is_input ? &ports->input_names : &ports->output_names;
      if (!*names) *names = BF_NEW(arena, const char *, is_input ? ports->inputs : ports->outputs);
      if (!*names) return;
      (*names)[is_input ? port : port - ports->inputs] = bf_format(
          arena, column->width > 1 ? "%.200s[%zu]" : "%s", column->name, column->width - 1 - bit);
    }
  }
}
