#include "base/random.h"
#include "kernels/bytes.h"
#include "samples/builder.h"
#include "samples/pla/cubes.h"

enum {
  MOST_NARROW_INPUTS = 20,
  MOST_ROWS_DRAWN = 1 << 16,
  MOST_CELLS = 1 << 28 // rows times columns, so that a small file cannot ask for much memory
};
static const uint64_t most_work = 1ull << 32;

// Chosen assignments, and for each output those of them that a cube puts in each set.
typedef struct {
  const bf_cubes *cubes;
  bf_arena arena;
  bool narrow; // if so, point p is the assignment that reads as p with the first input highest
  bf_bits points, columns;
  bf_bits on, off, free;
  uint64_t **marked; // the vectors of the sets that the current cube adds to
  size_t marks;
  uint64_t work;
} table;

static size_t affordable_rows(const bf_ports *ports) {
  return MOST_CELLS / (ports->inputs + ports->outputs);
}

bool bf_cubes_are_narrow(const bf_cubes *cubes) {
  const bf_ports *ports = &cubes->rows->ports;
  return ports->inputs <= MOST_NARROW_INPUTS && 1ull << ports->inputs <= affordable_rows(ports);
}

static uint64_t dashes_of(const bf_cubes *cubes, size_t cube, size_t word) {
  return cube < cubes->dashes.rows ? bf_bits_row(&cubes->dashes, cube)[word] : 0;
}

static uint64_t reversed(uint64_t bits, size_t count) {
  uint64_t result = 0;
  for (size_t i = 0; i < count; i++) result = result << 1 | (bits >> i & 1);
  return result;
}

static bool choose_points(table *self, const bf_run *run) {
  const bf_ports *ports = &self->cubes->rows->ports;
  size_t count =
      self->narrow ? 1ull << ports->inputs : BF_MIN(MOST_ROWS_DRAWN, affordable_rows(ports));
  self->points = bf_bits_new(&self->arena, count, ports->inputs);
  self->on = bf_bits_new(&self->arena, ports->outputs, count);
  self->off = bf_bits_new(&self->arena, ports->outputs, count);
  self->free = bf_bits_new(&self->arena, ports->outputs, count);
  self->marked = BF_NEW(&self->arena, uint64_t *, ports->outputs);
  if (self->arena.failed) return false;
  bf_random random = {bf_subseed(run->seed, 0)};
  for (size_t point = 0; point < count; point++)
    for (size_t word = 0; word < self->points.stride; word++)
      bf_bits_row(&self->points, point)[word] =
          self->narrow ? reversed(point, ports->inputs)
                       : bf_random_bits(&random) & bf_word_mask(ports->inputs, word);
  self->columns = bf_bits_transposed(&self->arena, &self->points);
  return !self->arena.failed;
}

static void choose_marks(table *self, size_t cube) {
  const boolfit_samples *rows = self->cubes->rows;
  int type = self->cubes->type;
  self->marks = 0;
  for (size_t output = 0; output < rows->ports.outputs; output++) {
    uint8_t label = bf_samples_label(rows, cube, output);
    const bf_bits *set = NULL;
    if (label == 1) set = &self->on;
    else if (label == 0) set = type == BF_PLA_FR || type == BF_PLA_FDR ? &self->off : NULL;
    else if (bf_bit(bf_bits_row(&rows->outputs, output), cube))
      set = type == BF_PLA_FD || type == BF_PLA_FDR ? &self->free : NULL;
    if (set) self->marked[self->marks++] = bf_bits_row(set, output);
  }
}

// Marks those of 64 points that lie in the cube.
static void mark_word(table *self, size_t cube, size_t word) {
  const bf_bits *values = &self->cubes->rows->inputs;
  uint64_t inside = bf_word_mask(self->points.rows, word);
  for (size_t part = 0; inside && part < values->stride; part++) {
    uint64_t fixed = ~dashes_of(self->cubes, cube, part) & bf_word_mask(values->columns, part);
    for (self->work++; inside && fixed; fixed &= fixed - 1, self->work++) {
      size_t input = part * 64 + __builtin_ctzll(fixed);
      uint64_t flip = (uint64_t)bf_bit(bf_bits_row(values, cube), input) - 1;
      inside &= bf_bits_row(&self->columns, input)[word] ^ flip;
    }
  }
  for (size_t i = 0; inside && i < self->marks; i++, self->work++) self->marked[i][word] |= inside;
}

static void mark_cube(table *self, size_t cube) {
  choose_marks(self, cube);
  if (!self->narrow) {
    for (size_t word = 0; word < self->on.stride; word++) mark_word(self, cube, word);
    return;
  }
  // Only the words whose numbers the cube allows.
  const bf_bits *values = &self->cubes->rows->inputs;
  uint64_t fixed = reversed(values->words[cube], values->columns) / 64;
  uint64_t varying = reversed(dashes_of(self->cubes, cube, 0), values->columns) / 64, choice = 0;
  do mark_word(self, cube, fixed | choice);
  while ((choice = (choice - varying) & varying));
}

static bool mark_cubes(table *self, bf_stream *input, const bf_run *run) {
  for (size_t cube = 0; cube < self->cubes->rows->inputs.rows; cube++) {
    if (bf_stopped(run)) return bf_fail(input->error, BOOLFIT_STOPPED, "stopped while reading");
    if (self->work > most_work)
      return bf_input_fail_at(input, 0, "the PLA has too many large cubes to expand");
    mark_cube(self, cube);
  }
  for (size_t i = 0; i < self->on.rows * self->on.stride; i++)
    if (self->on.words[i] & self->off.words[i])
      return bf_input_fail_at(input, 0,
                              "overlapping cubes make output %zu both 0 and 1; --pla-type fd reads "
                              "them as a cover, where 1 wins",
                              i / self->on.stride + 1);
  return true;
}

// Adds each point of which some output is known.
static bool add_points(const table *self, bf_builder *builder) {
  bool cover = self->cubes->type == BF_PLA_F || self->cubes->type == BF_PLA_FD;
  for (size_t output = 0; output < self->on.rows; output++)
    for (size_t word = 0; word < self->on.stride; word++) {
      size_t i = output * self->on.stride + word;
      if (!cover) self->free.words[i] |= ~(self->on.words[i] | self->off.words[i]);
      self->on.words[i] &= ~self->free.words[i];
    }
  for (size_t point = 0; point < self->points.rows; point++) {
    size_t output = 0;
    while (output < self->on.rows && bf_bit(bf_bits_row(&self->free, output), point)) output++;
    if (output == self->on.rows) continue;
    uint64_t *row = bf_builder_add(builder);
    if (!row) return false;
    memcpy(row, bf_bits_row(&self->points, point), self->points.stride * sizeof *row);
    for (output = 0; output < self->on.rows; output++)
      bf_builder_label(builder, output, bf_bit(bf_bits_row(&self->on, output), point),
                       bf_bit(bf_bits_row(&self->free, output), point));
  }
  return true;
}

boolfit_samples *bf_tabulate_cubes(const bf_cubes *cubes, bf_stream *input, const bf_run *run) {
  const bf_ports *ports = &cubes->rows->ports;
  if (!ports->outputs) return bf_split_cubes(cubes, input, run);
  table self = {.cubes = cubes, .narrow = bf_cubes_are_narrow(cubes)};
  bf_builder builder = {0};
  bool made = (choose_points(&self, run) || bf_no_memory(input->error)) &&
              mark_cubes(&self, input, run) &&
              bf_builder_start(&builder, input, ports->inputs, ports->outputs) &&
              add_points(&self, &builder);
  bf_arena_free(&self.arena);
  boolfit_samples *samples = bf_builder_finish(&builder, made);
  if (!samples) return NULL;
  samples->complete = self.narrow;
  if (cubes->type == BF_PLA_FR || cubes->type == BF_PLA_FDR)
    samples->reading = "cubes, expanded to the rows in them";
  else if (self.narrow) samples->reading = "cover, expanded to its truth table";
  else samples->reading = "cover, too wide to tabulate and so sampled at random";
  return samples;
}

static size_t count_dashes(const bf_cubes *cubes, size_t cube) {
  size_t count = 0;
  for (size_t word = 0; word < cubes->dashes.stride; word++)
    count += __builtin_popcountll(dashes_of(cubes, cube, word));
  return count;
}

// Row number `index` of the cube, or a random one.
static bool add_row_of(const bf_cubes *cubes, size_t cube, size_t index, bf_random *random,
                       bf_builder *builder) {
  const boolfit_samples *rows = cubes->rows;
  uint64_t *row = bf_builder_add(builder);
  if (!row) return false;
  for (size_t word = 0; word < rows->inputs.stride; word++) {
    uint64_t dashes = dashes_of(cubes, cube, word);
    row[word] = bf_bits_row(&rows->inputs, cube)[word];
    if (random) row[word] |= dashes & bf_random_bits(random);
    for (; dashes && !random; dashes &= dashes - 1, index /= 2)
      if (index % 2) row[word] |= dashes & -dashes;
  }
  for (size_t output = 0; output < rows->ports.outputs; output++) {
    uint8_t label = bf_samples_label(rows, cube, output);
    bf_builder_label(builder, output, label == 1, label == BOOLFIT_UNKNOWN);
  }
  return true;
}

// Every row of each cube if they are few, and otherwise an equal share of rows from each.
boolfit_samples *bf_split_cubes(const bf_cubes *cubes, bf_stream *input, const bf_run *run) {
  const bf_ports *ports = &cubes->rows->ports;
  size_t count = cubes->rows->inputs.rows, total = 0, affordable = affordable_rows(ports);
  for (size_t cube = 0; cube < count; cube++)
    total += 1ull << BF_MIN(count_dashes(cubes, cube), 30);
  bool exact = total - count <= BF_MIN(1u << MOST_NARROW_INPUTS, affordable);
  size_t share = exact ? total : BF_MAX(1, BF_MIN(MOST_ROWS_DRAWN, affordable) / BF_MAX(count, 1));
  bf_random random = {bf_subseed(run->seed, 0)};
  bf_builder builder;
  bool made = bf_builder_start(&builder, input, ports->inputs, ports->outputs);
  for (size_t cube = 0; made && cube < count; cube++) {
    size_t size = 1ull << BF_MIN(count_dashes(cubes, cube), 30);
    for (size_t index = 0; made && index < BF_MIN(size, share); index++)
      made = add_row_of(cubes, cube, index, size > share ? &random : NULL, &builder);
  }
  boolfit_samples *samples = bf_builder_finish(&builder, made);
  if (!samples) return NULL;
  samples->complete = exact;
  samples->reading = exact ? "cubes, expanded to the rows in them"
                           : "cubes, too large to expand and so each sampled at random";
  return samples;
}
