#include "puf/design.h"

#include "base/suggest.h"

#include <string.h>
#include <unistd.h>

enum { MOST_STAGES = 65536, MOST_CHAINS = 64 };

#define FIELD(name) offsetof(bf_design, name)

static const bf_option keys[] = {
    {"stages", BF_INTEGER, FIELD(stages), "N", "64", 1, MOST_STAGES, "bits in a challenge"},
    {"chains", BF_INTEGER, FIELD(chains), "N", "1", 1, MOST_CHAINS, "chains that are XORed"},
    {"down", BF_INTEGER, FIELD(chains), "N", "1", 1, MOST_CHAINS, "another name for chains"},
    {"up", BF_INTEGER, FIELD(up), "N", "0", 0, MOST_CHAINS, "chains in the upper layer"},
    {"position", BF_INTEGER, FIELD(position), "N", NULL, 0, MOST_STAGES,
     "the stage that the upper layer drives; unset, the middle one"},
    {"transform", BF_CHOICE, FIELD(transform), "parity|raw|lightweight|permutation", "parity", 0, 0,
     "how a challenge reaches the stages"},
    {"loops", BF_TEXT, FIELD(loops), "I-J+I-J", NULL, 0, 0, "feed-forward loops"},
    {"votes", BF_INTEGER, FIELD(votes), "N", "1", 1, 9999, "races in each chain's majority"},
    {"noise", BF_REAL, FIELD(noise), "X", "0", 0, 100, "noise, relative to a chain's delay"},
    {"reversed", BF_SWITCH, FIELD(reversed), NULL, NULL, 0, 0, "the last input drives stage 0"},
    {"instance", BF_INTEGER, FIELD(instance), "N", "1", 0, 1e15, "seed of the weights"},
    {"weights", BF_TEXT, FIELD(weights), "FILE", NULL, 0, 0, "weights to use in place of a seed"},
    {0}};

static const struct {
  const char *name, *defaults;
} designs[] = {
    {"arbiter", ""},
    {"xor-arbiter", "chains=4"},
    {"feed-forward", "loops=15-25"},
    {"xor-feed-forward", "loops=15-25,chains=2"},
    {"interpose", "up=1,down=4"},
    {"lightweight-secure", "transform=lightweight,chains=4"},
    {"permutation", "transform=permutation,chains=4"},
    {"majority-vote", "chains=4,votes=5"},
    {"bistable-ring", "transform=raw"},
};

bool bf_is_design(const char *text) {
  for (size_t i = 0; i < BF_COUNT(designs); i++)
    if (bf_spec_is(text, designs[i].name)) return true;
  // A mistyped design deserves a better message than a missing file.
  size_t name = strcspn(text, ":./");
  return (!text[name] || text[name] == ':') && strcmp(text, "-") != 0 && access(text, F_OK) != 0;
}

static bool check(bf_design *design, boolfit_error *error) {
  if (design->votes % 2 == 0) return bf_bad_usage(error, "votes must be odd");
  if (design->transform == BF_LIGHTWEIGHT_TRANSFORM && design->stages % 2)
    return bf_bad_usage(error, "the lightweight transform needs an even number of stages");
  if (design->transform == BF_RAW_TRANSFORM && (design->loops || design->up))
    return bf_bad_usage(error, "a ring has no stages for loops or an upper layer to drive");
  if (design->loops && design->up)
    return bf_bad_usage(error, "a design has either loops or an upper layer");
  if (design->position != BF_UNSET && !design->up)
    return bf_bad_usage(error, "position needs an upper layer, as in up=1");
  if (design->position > design->stages)
    return bf_bad_usage(error, "position must be at most the number of stages");
  if (design->position == BF_UNSET) design->position = design->stages / 2;
  return true;
}

bool bf_design_parse(const char *spec, bf_design *design, bf_arena *arena, boolfit_error *error) {
  const char *names[BF_COUNT(designs)];
  size_t length = strcspn(spec, ":");
  for (size_t i = 0; i < BF_COUNT(designs); i++) {
    names[i] = designs[i].name;
    if (!bf_spec_is(spec, names[i])) continue;
    const char *given = spec + length + (spec[length] == ':');
    const char *whole = bf_format(arena, ":%s,%s", designs[i].defaults, given);
    if (!whole) return bf_no_memory(error);
    return bf_spec_parse(whole, keys, design, arena, error) && check(design, error);
  }
  const char *name = bf_format(arena, "%.*s", (int)length, spec);
  return name ? bf_fail_unknown(error, "design", name, names, BF_COUNT(names))
              : bf_no_memory(error);
}
