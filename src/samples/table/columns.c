// From what the columns hold to how each is read, or to the reason why it cannot be.
#include "samples/names.h"
#include "samples/table/layout.h"

#include <ctype.h>
#include <stdlib.h>

static bool names_an_index(const char *name) {
  if (!name) return false;
  return bf_is_one_of(name, strlen(name), "index idx id row no no. nr n # sample t date cycle") ||
         !strncasecmp(name, "unnamed", 7) || !strncasecmp(name, "time", 4);
}

// The first cell of the header is blank and the second is not, as above pandas' index.
static bool heads_an_index(const bf_table_layout *layout) {
  bf_cells cells = bf_cells_of(layout->header, layout->separator);
  bf_cell first, second;
  return bf_next_cell(&cells, &first) && bf_next_cell(&cells, &second) && !first.length &&
         second.length;
}

// Whether the column numbers or times the rows. It is `leading` when no data stands before it.
static bool is_index(const bf_table_layout *layout, size_t column, bool leading) {
  const bf_profile *profile = &layout->profiles[column];
  const char *name = layout->plan.columns[column].name;
  if (name && bf_is_one_of(name, strlen(name), "addr address challenge input in a b x"))
    return false;
  bool named = names_an_index(name) || (column == 0 && heads_an_index(layout));
  bool plain_digits = !profile->counts[BF_CELL_HEX] && !profile->prefixed;
  bool counts = !profile->unsteady && plain_digits && profile->counts[BF_CELL_DECIMAL];
  switch (profile->kind) {
  case BF_CELL_BIT: // the index of one or two rows
    return named && column == 0 && !profile->unsteady && layout->plan.count > 2 &&
           !(name && strlen(name) == 1);
  case BF_CELL_REAL: return named || (leading && !profile->falls);
  case BF_CELL_TEXT:
    return !profile->counts[BF_CELL_BIT] && profile->ending_in_bit < profile->values &&
           (named || (leading && profile->with_digits == profile->values));
  case BF_CELL_LIST:
  case BF_CELL_EMPTY: return false;
  default: break;
  }
  // Numbers before one lone bit are its inputs, even if they rise.
  if (!named && layout->plan.count == 2 && layout->profiles[1].kind == BF_CELL_BIT &&
      layout->request->content != BF_ONLY_OUTPUTS)
    return false;
  if (layout->request->options->radix != BF_UNSET)
    return plain_digits && layout->plan.count > 2 && (named || (counts && leading && !name));
  return profile->kind == BF_CELL_DECIMAL &&
         (named || counts || (leading && !profile->stalls && profile->varies && !profile->padded));
}

static void mark_asides(bf_table_layout *layout) {
  bool leading = true, has_radix = layout->request->options->radix != BF_UNSET;
  for (size_t i = 0; i < layout->plan.count; i++) {
    bf_column *column = &layout->plan.columns[i];
    bf_profile *profile = &layout->profiles[i];
    bf_cell_kind kind = profile->kind;
    column->width = 1;
    column->list = kind == BF_CELL_LIST;
    if (column->marked || bf_names_an_output(column->name) ||
        (column->name && !strcasecmp(column->name, "y")))
      continue;
    // A last column of NaN is an output that is not known, and no trailing separator.
    bool padding = kind == BF_CELL_EMPTY && !column->name &&
                   !(profile->marks_missing && i + 1 == layout->plan.count);
    bool label = kind == BF_CELL_TEXT || kind == BF_CELL_REAL ||
                 (kind == BF_CELL_DECIMAL && !has_radix && profile->values > 2);
    bool index = is_index(layout, i, leading);
    profile->unchanged =
        padding || (!index && label && !profile->varies && !profile->ending_in_bit);
    column->aside = index || profile->unchanged;
    column->prose = kind == BF_CELL_TEXT && !profile->counts[BF_CELL_BIT] &&
                    profile->ending_in_bit < profile->values;
    if (padding) column->width = 0;
    leading &= column->aside;
  }
}

// The next width that --bits gives, or 0.
static bool take_width(const char **list, size_t *width, boolfit_error *error) {
  *width = 0;
  if (!*list) return true;
  char *end;
  *width = strtoull(*list, &end, 10);
  if (*width < 1 || *width > BF_MOST_PORTS || (*end && *end != ','))
    return bf_bad_usage(error, "bits takes widths from 1 to %u, as in 64 or 8,8,9", BF_MOST_PORTS);
  *list = *end ? end + 1 : NULL;
  return true;
}

// Where a prefix shows that the values are numbers, they may lack leading zeros.
static size_t guess_width(const bf_table_layout *layout, bf_profile *profile) {
  if (profile->kind == BF_CELL_DECIMAL) return BF_MAX(profile->decimal_bits, 1);
  bool loose = 2 * profile->prefixed > profile->values && !profile->padded;
  profile->digits = loose ? 0 : profile->usual;
  size_t width =
      (loose ? profile->longest : profile->usual) * (profile->kind == BF_CELL_HEX ? 4 : 1);
  // Hex rounds a width up.
  const bf_ports *expected = layout->request->expected;
  bool rounded = expected && profile == layout->profiles && profile->kind == BF_CELL_HEX &&
                 layout->request->content != BF_ONLY_OUTPUTS &&
                 (expected->inputs + 3) / 4 * 4 == width;
  return rounded ? expected->inputs : width;
}

// With a radix and a width for every column, even one that starts with only 0 and 1 is numbers.
static bool sizes_every_column(const bf_table_layout *layout, const char *widths) {
  if (!widths || layout->request->options->radix == BF_UNSET) return false;
  size_t given = 1, used = 0;
  for (; *widths; widths++) given += *widths == ',';
  for (size_t i = 0; i < layout->plan.count; i++)
    used += layout->plan.columns[i].role != BF_SKIPPED;
  return given == used;
}

static bool set_widths(bf_table_layout *layout) {
  const bf_request *request = layout->request;
  const char *given = request->content == BF_ONLY_OUTPUTS ? NULL : request->options->bits;
  bool all_words = sizes_every_column(layout, given);
  for (size_t i = 0; i < layout->plan.count; i++) {
    bf_column *column = &layout->plan.columns[i];
    bf_profile *profile = &layout->profiles[i];
    if (column->role == BF_SKIPPED) continue;
    if (all_words && profile->kind == BF_CELL_BIT)
      profile->kind = bf_kind_of_radix(request->options->radix);
    column->width = profile->kind == BF_CELL_LIST ? profile->usual : 1;
    if (profile->kind < BF_CELL_BINARY || profile->kind > BF_CELL_HEX) continue;
    if (!take_width(&given, &column->width, layout->input->error)) return false;
    if (!column->width) column->width = guess_width(layout, profile);
  }
  return true;
}

static uint64_t line_of(const bf_table_layout *layout, bf_cell cell) {
  for (const bf_line *line = layout->lines; line < layout->lines + layout->line_count; line++)
    if ((uintptr_t)cell.chars - (uintptr_t)line->text.chars <= line->text.length)
      return line->number;
  return 0;
}

static bool check_readable(const bf_table_layout *layout, size_t column) {
  const bf_profile *profile = &layout->profiles[column];
  const char *cause = NULL;
  bf_cell value = profile->odd.length ? profile->odd : profile->first;
  if (profile->kind == BF_CELL_DECIMAL && layout->request->options->radix == BF_UNSET)
    cause = "could be hex or decimal: give --radix hex or --radix decimal, or leave the column out "
            "with --inputs and --outputs";
  else if (profile->kind == BF_CELL_REAL && memmem(value.chars, value.length, "E+", 2))
    cause = "is a rounded number: if a spreadsheet made it of a bit string, the bits are lost, so "
            "export the column again as text";
  else if (profile->kind == BF_CELL_REAL || profile->kind == BF_CELL_TEXT)
    cause = "is not a bit, a bit string or hex; --inputs and --outputs choose the columns to read";
  else if (profile->kind == BF_CELL_LIST && column > 1 && profile[-1].kind == BF_CELL_BIT &&
           isdigit((unsigned char)value.chars[value.length - 1]) &&
           layout->request->options->separator == BF_UNSET)
    cause = "holds a second kind of separator; say with --separator which one is between columns";
  return !cause || bf_input_fail_at(layout->input, line_of(layout, value), "%s: '%s' %s",
                                    BF_COLUMN(&layout->plan, column), BF_QUOTED(value), cause);
}

static void describe_words(bf_table_layout *layout) {
  static const char *const names[BF_CELL_KINDS] = {[BF_CELL_BINARY] = "bit strings",
                                                   [BF_CELL_HEX] = "hex, highest bit first",
                                                   [BF_CELL_DECIMAL] =
                                                       "decimal, highest bit first"};
  bool told[BF_CELL_KINDS] = {0};
  for (size_t i = 0; i < layout->plan.count; i++) {
    bf_cell_kind kind = layout->profiles[i].kind;
    if (layout->plan.columns[i].role == BF_SKIPPED || !names[kind] || told[kind]) continue;
    bf_text_add(&layout->reading, "; %s", names[kind]);
    told[kind] = true;
  }
}

bool bf_plan_columns(bf_table_layout *layout) {
  bf_column_plan *plan = &layout->plan;
  const bf_read_options *options = layout->request->options;
  mark_asides(layout);
  if (!bf_choose_columns(plan, layout->request, layout->input) || !set_widths(layout) ||
      !bf_complete_plan(plan, layout->request, layout->input))
    return false;
  for (size_t i = 0; i < plan->count; i++) {
    if (plan->columns[i].role != BF_SKIPPED && !check_readable(layout, i)) return false;
    if (plan->columns[i].width) layout->needed_cells = i + 1;
  }
  for (size_t i = plan->count; i-- > 0;) {
    bf_profile *profile = &layout->profiles[i];
    bf_role role = plan->columns[i].role;
    profile->unchanged &= role == BF_SKIPPED && !(options->inputs && options->outputs) &&
                          !(plan->named && profile->kind == BF_CELL_TEXT);
    if (role == BF_SKIPPED || profile->kind > BF_CELL_BIT) continue;
    profile->run =
        1 + (i + 1 < plan->count && plan->columns[i + 1].role == role ? profile[1].run : 0);
  }
  describe_words(layout);
  bf_describe_plan(plan, &layout->reading);
  return true;
}
