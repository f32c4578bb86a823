// Steps that the learners of one weighted sum share.
#pragma once

#include "learn/linear/chains.h"
#include "learn/linear/fit.h"

enum { BF_FULL_FIT = 300 }; // passes; a fit usually ends long before

typedef struct {
  bf_encoding encoding;
  bool promising; // the fit was better than chance would explain
} bf_encoding_choice;

// Of the encodings from `first` on, the one on which a short logistic fit does best.
bf_encoding_choice bf_choose_encoding(bf_fitter *fitter, bf_encoding first);

// One chain with weights of 0, and the task's first `rows` rows in its encoding.
typedef struct {
  bf_chains chain;
  bf_examples examples;
} bf_single;

bf_single bf_single_new(bf_fitter *fitter, bf_encoding encoding, size_t rows);

// If the labels look like a threshold with some of them flipped, which drags a logistic fit, this
// fits the flips as well.
void bf_discount_flips(bf_fitter *fitter, bf_single *single);

// Looks for small whole weights that fit as well as the real ones, and puts them in their place.
// Returns their root mean square, or 0 if there are none.
double bf_make_weights_whole(bf_fitter *fitter, bf_single *single);

// The keys that these learners share. Their settings start with these.
typedef struct {
  int encoding;
  int64_t rows;
} bf_single_settings;

// clang-format off
#define BF_SINGLE_KEYS                                                                             \
  {"features", BF_CHOICE, offsetof(bf_single_settings, encoding), "raw|parity|reversed", NULL, 0, 0,\
   "the inputs, or an arbiter chain's parities in either stage order; chosen by a trial if unset"},\
  {"rows", BF_INTEGER, offsetof(bf_single_settings, rows), "N", NULL, 1, 1e12,                     \
   "train on only this many rows"}
// clang-format on

// The chain and the rows that those keys ask for.
bf_single bf_single_start(bf_fitter *fitter);
// Offers real weights, as "<method> on <the features>".
bool bf_offer_single(bf_fitter *fitter, const bf_single *single, const char *spec,
                     const char *method);
