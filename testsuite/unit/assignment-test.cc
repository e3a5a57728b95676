// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/assignment.h"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

namespace sidecheck {
namespace {

TEST(Assignment, ACheckGoesOnlyIfItCostsMoreThanItsData) {
  auto placed = assign({{1, 10, {0}}, {1, 9, {1}}}, {{1, 9}, {1, 9}});
  EXPECT_TRUE(placed[0].goes_to_helper);
  EXPECT_FALSE(placed[1].goes_to_helper);
  EXPECT_DOUBLE_EQ(placed[1].dcc, 9);
}

TEST(Assignment, ChecksShareADatumByTheirFrequencies) {
  auto placed = assign({{3, 5, {0}}, {1, 5, {0}}}, {{2, 8}});
  for (const Assignment &check : placed) {
    EXPECT_TRUE(check.goes_to_helper);
    EXPECT_DOUBLE_EQ(check.dcc, 2.0 / 4 * 8);
  }
}

TEST(Assignment, AJoinOutsideALoopIsSpreadOverItsIterations) {
  EXPECT_DOUBLE_EQ(assign({{100, 50, {0, 1}}}, {{100, 3}, {1, 700}})[0].dcc, 10);
  EXPECT_FALSE(assign({{10, 50, {0, 1}}}, {{10, 3}, {1, 700}})[0].goes_to_helper);
}

TEST(Assignment, ACheckThatStaysCanTakeOthersWithIt) {
  // Shared by three the datum costs each 4, by two 6, and the last alone 12.
  auto placed = assign({{1, 3, {0}}, {1, 5, {0}}, {1, 13, {0}}}, {{1, 12}});
  EXPECT_FALSE(placed[0].goes_to_helper);
  EXPECT_FALSE(placed[1].goes_to_helper);
  EXPECT_TRUE(placed[2].goes_to_helper);
  EXPECT_DOUBLE_EQ(placed[1].dcc, 6);
  EXPECT_DOUBLE_EQ(placed[2].dcc, 12);
}

TEST(Assignment, ForcedChecksAllGoAndAreStillPriced) {
  auto placed = assign({{1, 1, {0}}, {1, 1, {0}}}, {{1, 12}}, true);
  EXPECT_TRUE(placed[0].goes_to_helper && placed[1].goes_to_helper);
  EXPECT_DOUBLE_EQ(placed[0].dcc, 6);
}

TEST(Assignment, ACheckThatNeverRunsPaysInFull) {
  EXPECT_DOUBLE_EQ(assign({{0, 5, {0}}}, {{0, 9}})[0].dcc, 9);
}

// The shares of the checks that go add up to the cost of their data, and each check gains.
TEST(Assignment, SettlesOnAGainForTheMainThread) {
  std::mt19937 random(1);
  auto up_to = [&](unsigned most) { return static_cast<double>(1 + random() % most); };
  for (int round = 0; round < 2000; round++) {
    std::vector<Datum> data(6);
    for (Datum &datum : data)
      datum = {up_to(10), up_to(10)};
    std::vector<Contender> checks(8);
    for (Contender &check : checks) {
      check = {up_to(10), up_to(15), {}};
      for (size_t i = 0; i < data.size(); i++)
        if (random() % 3 == 0)
          check.data.push_back(i);
    }
    auto placed = assign(checks, data);
    std::vector<double> sent(data.size());
    double shares = 0;
    for (size_t k = 0; k < checks.size(); k++) {
      ASSERT_EQ(placed[k].goes_to_helper, checks[k].aec > placed[k].dcc);
      if (!placed[k].goes_to_helper)
        continue;
      shares += checks[k].ratio * placed[k].dcc;
      for (size_t i : checks[k].data)
        sent[i] = data[i].ratio * data[i].cost;
    }
    ASSERT_NEAR(shares, std::accumulate(sent.begin(), sent.end(), 0.0), 1e-9);
  }
}

} // namespace
} // namespace sidecheck
