#include "learn/logic/logic.h"

const bf_learner *const bf_logic_learners[] = {&bf_anneal_learner, &bf_rules_learner,
                                               &bf_split_learner, NULL};

void bf_describe_literal(bf_text *text, const bf_task *task, const char *separator, bf_lit lit) {
  size_t input = bf_node_of(lit) - 1;
  const char *name = task->input_names ? task->input_names[input] : NULL;
  if (name) bf_text_add(text, "%s%s = %d", separator, name, !bf_is_negated(lit));
  else bf_text_add(text, "%sx[%zu] = %d", separator, input, !bf_is_negated(lit));
}

json_t *bf_listing(json_t *lines, bf_arena *arena) {
  json_t *details = json_pack("{s:o}", "listing", lines);
  arena->failed |= !details;
  return details;
}

size_t bf_nth_one(const uint64_t *words, size_t n) {
  size_t word = 0;
  for (size_t here; n >= (here = words[word] ? __builtin_popcountll(words[word]) : 0); word++)
    n -= here;
  uint64_t rest = words[word];
  while (n--) rest &= rest - 1;
  return 64 * word + __builtin_ctzll(rest);
}
