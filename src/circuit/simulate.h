// Bit-parallel simulation.
#pragma once

#include "base/bits.h"
#include "base/run.h"
#include "circuit/schedule.h"

// `columns` is padded and has one vector for each input (see bf_bits_transposed). The result is
// padded and has one vector for each root; on a lack of memory the arena is marked.
bf_bits bf_simulate(bf_arena *arena, const bf_aig *aig, const bf_lit *roots, size_t count,
                    const bf_bits *columns);

// The same from one row for each sample, which it transposes a block at a time.
bf_bits bf_simulate_rows(bf_arena *arena, const bf_aig *aig, const bf_lit *roots, size_t count,
                         const bf_bits *rows);

// The same for a schedule that is at hand, as a finished circuit's is, into vectors of the
// caller's.
bool bf_answer_rows(const bf_schedule *schedule, const bf_bits *rows, bf_bits *answers,
                    const bf_run *run, boolfit_error *error);
bool bf_answer_columns(const bf_schedule *schedule, const bf_bits *columns, bf_bits *answers,
                       boolfit_error *error);
