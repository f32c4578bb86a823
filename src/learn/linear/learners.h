// The learners of one weighted sum, of the inputs or of their parities.
#pragma once

#include "learn/learner.h"

extern const bf_learner bf_logistic_learner, bf_perceptron_learner, bf_svm_learner;
