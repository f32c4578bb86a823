#include "learn/linear/learners.h"

#include "learn/families.h"

const bf_learner *const bf_linear_learners[] = {&bf_logistic_learner, &bf_perceptron_learner,
                                                &bf_svm_learner, NULL};
