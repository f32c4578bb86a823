#include "samples/table/layout.h"

#include <ctype.h>

enum { MOST_LINES = 400, FEWEST_LINES = 8, ENOUGH_BYTES = 1 << 18 };

// In the order of the option's choices, which is also that of precedence: where a line has two
// kinds, the earlier separates the columns and the later is a decimal comma or separates a list.
static const struct {
  char character;
  const char *name;
} separators[] = {{';', "semicolon"}, {'\t', "tab"},  {'|', "bar"},
                  {',', "comma"},     {':', "colon"}, {' ', "space"}};

static bool keep_line(bf_table_layout *layout, bf_cell text, size_t mark) {
  text = (bf_cell){text.chars + mark, text.length - mark};
  char *copy = BF_NEW(&layout->arena, char, text.length + BF_LINE_SLACK);
  if (!copy) return bf_no_memory(layout->input->error);
  memcpy(copy, text.chars, text.length);
  layout->lines[layout->line_count++] = (bf_line){{copy, text.length}, layout->input->line, mark};
  return true;
}

// Of a run of comments only the last is kept, as it may be the header.
static bool read_first_lines(bf_table_layout *layout) {
  layout->lines = BF_NEW(&layout->arena, bf_line, MOST_LINES);
  if (!layout->lines) return bf_no_memory(layout->input->error);
  size_t bytes = 0;
  for (bf_span span; layout->line_count < MOST_LINES &&
                     bytes < (layout->line_count < FEWEST_LINES ? BF_LONGEST_LINE : ENOUGH_BYTES) &&
                     bf_input_line(layout->input, &span);) {
    bf_cell text = {span.chars, span.length};
    if ((int64_t)layout->input->line <= layout->request->options->skip_rows ||
        !span.chars[strspn(span.chars, " \t,;")])
      continue;
    size_t mark = bf_comment_mark(text);
    if (mark && layout->line_count && layout->lines[layout->line_count - 1].comment)
      bf_release(&layout->arena, (void *)layout->lines[--layout->line_count].text.chars);
    if (!keep_line(layout, text, mark)) return false;
    if (!mark) bytes += text.length;
  }
  while (layout->line_count && layout->lines[layout->line_count - 1].comment) layout->line_count--;
  return layout->line_count || bf_input_fail_at(layout->input, 0, "the file holds no samples");
}

size_t bf_count_cells(bf_cell line, char separator) {
  bf_cells cells = bf_cells_of(line, separator);
  size_t count = 0;
  for (bf_cell cell; count <= BF_MOST_PORTS && bf_next_cell(&cells, &cell);) count++;
  return count;
}

static bool is_split_by(bf_cell line, char separator) {
  if (separator == ':' && line.chars[strcspn(line.chars, " \t")]) return false;
  if (separator == '\t' && (line.chars[0] == '\t' || strstr(line.chars, ",\t")) &&
      memchr(line.chars, ',', line.length))
    return false;
  bf_cells cells = bf_cells_of(line, separator);
  bf_cell cell;
  return bf_next_cell(&cells, &cell) && cells.next &&
         (separator != '\t' || cells.next[strspn(cells.next, " \t")]);
}

static size_t guess_separator(const bf_table_layout *layout, size_t first) {
  size_t choice = 0;
  for (; choice + 1 < BF_COUNT(separators); choice++) {
    ptrdiff_t lead = 0;
    for (const bf_line *line = layout->lines + first; line < layout->lines + layout->line_count;
         line++)
      if (!line->comment) lead += is_split_by(line->text, separators[choice].character) ? 1 : -1;
    if (lead >= 0) break;
  }
  return choice;
}

// The number of cells that most lines have.
static size_t count_columns(const bf_table_layout *layout, size_t first) {
  size_t usual = 0, votes = 0;
  for (const bf_line *line = layout->lines + first; line < layout->lines + layout->line_count;
       line++) {
    if (line->comment) continue;
    size_t count = bf_count_cells(line->text, layout->separator);
    if (votes == 0 && (count > usual || line + 1 < layout->lines + layout->line_count))
      usual = count;
    if (count == usual) votes++;
    else if (votes) votes--;
  }
  return usual;
}

// The later half of the lines is taken to be rows, but for titles that reach into it.
static size_t find_later_rows(const bf_table_layout *layout) {
  size_t later = layout->line_count / 2, last = layout->line_count - 1;
  while (isalpha((unsigned char)*layout->lines[later].text.chars) && last - later < 3 &&
         !isalpha((unsigned char)*layout->lines[last].text.chars))
    later++;
  return later;
}

bool bf_find_layout(bf_table_layout *layout) {
  if (!read_first_lines(layout)) return false;
  size_t later = find_later_rows(layout);
  int given = layout->request->options->separator;
  size_t choice = given == BF_UNSET ? guess_separator(layout, later) : (size_t)given;
  layout->separator = separators[choice].character;
  size_t count = layout->plan.count = count_columns(layout, later);
  if (count > BF_MOST_PORTS)
    return bf_input_fail_at(layout->input, layout->lines[later].number,
                            "more columns than the limit of %s", BF_GROUPED(BF_MOST_PORTS));
  layout->plan.columns = BF_NEW(&layout->arena, bf_column, count);
  layout->profiles = BF_NEW(&layout->arena, bf_profile, count);
  if (layout->arena.failed) return bf_no_memory(layout->input->error);
  layout->reading.arena = &layout->arena;
  if (count == 1) bf_text_add(&layout->reading, "one column");
  else bf_text_add(&layout->reading, "%s-separated table", separators[choice].name);
  bf_profile_columns(layout, later);
  if (!bf_find_header(layout)) return false;
  bf_profile_columns(layout, layout->first_row);
  return bf_plan_columns(layout);
}
