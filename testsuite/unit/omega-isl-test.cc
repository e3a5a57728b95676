// SPDX-License-Identifier: GPL-3.0-or-later
// The Omega test against isl, on systems too wide to enumerate.  SIDECHECK_TEST_SYSTEMS sets how
// many are tried for satisfiability; a tenth as many are bounded.
#include "random-system.h"

#include <cstdlib>
#include <gtest/gtest.h>
#include <iostream>
#include <isl/ctx.h>
#include <isl/ilp.h>
#include <isl/set.h>
#include <isl/val_gmp.h>
#include <memory>

namespace sidecheck::test {
namespace {

using omega::Answer;
using Set = std::unique_ptr<isl_set, decltype(&isl_set_free)>;

std::string text_of(const omega::Form &form) {
  std::string text = form.constant.get_str();
  for (const auto &[variable, coefficient] : form.terms)
    text += (coefficient < 0 ? " - " : " + ") + mpz_class(abs(coefficient)).get_str() + "x" +
            std::to_string(variable);
  return text;
}

std::string text_of(const Constraints &constraints) {
  std::string text = "0 = 0";
  for (const omega::Form &form : constraints.inequalities)
    text += " and " + text_of(form) + " >= 0";
  for (const omega::Form &form : constraints.equalities)
    text += " and " + text_of(form) + " = 0";
  return text;
}

class OmegaAgainstIsl : public testing::Test {
protected:
  Set make_set(unsigned variables, const std::string &condition) {
    std::string tuple = "x0";
    for (unsigned variable = 1; variable < variables; ++variable)
      tuple += ", x" + std::to_string(variable);
    const std::string text = "{ [" + tuple + "] : " + condition + " }";
    return {isl_set_read_from_str(context_.get(), text.c_str()), isl_set_free};
  }

  // CHECK returns false if Omega gave up, which it may do on MOST_PER_MILLE of the systems.
  template <typename Check>
  void compare(unsigned long fraction, unsigned long most_per_mille, Check check) {
    const char *requested = std::getenv("SIDECHECK_TEST_SYSTEMS");
    const unsigned long count = (requested ? std::stoul(requested) : 2000) / fraction;
    unsigned long gave_up = 0;
    for (unsigned long seed = 0; seed < count && !HasFailure(); ++seed) {
      Random random(seed);
      const Constraints constraints = seed % 2 == 0 ? dense_system(random) : program_system(random);
      SCOPED_TRACE("seed " + std::to_string(seed) + ": " + text_of(constraints));
      omega::Budget budget(100000);
      gave_up +=
          check(constraints, make_set(constraints.variables, text_of(constraints)), budget) ? 0 : 1;
    }
    std::cout << count << " systems, gave up on " << gave_up << "\n";
    EXPECT_LE(gave_up * 1000, count * most_per_mille);
  }

private:
  std::unique_ptr<isl_ctx, decltype(&isl_ctx_free)> context_{isl_ctx_alloc(), isl_ctx_free};
};

// Takes VALUE.
std::optional<mpz_class> finite(isl_val *value) {
  std::optional<mpz_class> result;
  if (isl_val_is_int(value) == isl_bool_true)
    isl_val_get_num_gmp(value, result.emplace().get_mpz_t());
  isl_val_free(value);
  return result;
}

TEST_F(OmegaAgainstIsl, Satisfiability) {
  compare(1, 2, [](const Constraints &constraints, const Set &set, omega::Budget &budget) {
    const omega::Solution solution = constraints.system().solve(budget);
    if (solution.exists == Answer::gave_up)
      return false;
    EXPECT_EQ(isl_set_is_empty(set.get()), isl_bool_ok(solution.exists == Answer::no));
    EXPECT_TRUE(solution.exists == Answer::no || is_witness(constraints, solution.values));
    return true;
  });
}

TEST_F(OmegaAgainstIsl, Bounds) {
  compare(10, 30, [](const Constraints &constraints, const Set &set, omega::Budget &budget) {
    const omega::Bounds bounds = constraints.system().bounds({{{0, 1}}, 0}, budget);
    if (bounds.satisfiable == Answer::gave_up)
      return false;
    EXPECT_EQ(bounds.lower, finite(isl_set_dim_min_val(isl_set_copy(set.get()), 0)));
    EXPECT_EQ(bounds.upper, finite(isl_set_dim_max_val(isl_set_copy(set.get()), 0)));
    return true;
  });
}

} // namespace
} // namespace sidecheck::test
