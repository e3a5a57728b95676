// SPDX-License-Identifier: GPL-3.0-or-later
// Dependence analysis on stated loops: the answer, and which test gave it.
#include "notation.h"
#include "random-system.h"

#include <gtest/gtest.h>

namespace sidecheck::test {
namespace {

using dependence::Access;
using dependence::Analysis;
using dependence::Answer;

// As in "(0, 1.., *, -3..4)".
std::string to_string(const dependence::Vector &vector) {
  std::string text;
  for (const auto &[least, most] : vector) {
    text += text.empty() ? "" : ", ";
    if (least == most)
      text += least ? least->get_str() : "*";
    else
      text += (least ? least->get_str() : "") + ".." + (most ? most->get_str() : "");
  }
  return "(" + text + ")";
}

std::string describe(const dependence::Dependence &dependence) {
  std::string text = testing::PrintToString(dependence.exists);
  for (const dependence::Vector &vector : dependence.vectors)
    text += " " + to_string(vector);
  return text;
}

// The dependence, and the test that settled it.
std::string between(const Access &source, const Access &sink) {
  Analysis analysis;
  const std::string text = describe(analysis.between(source, sink));
  const std::array names{"ZIV", "GCD", "strong SIV", "weak-zero SIV", "triangular", "Omega"};
  size_t test = 0;
  while (analysis.counters().settled_by.at(test) == 0)
    ++test;
  return text + " by " + names.at(test);
}

std::string flow_into(const Access &read, const std::vector<Access> &accesses) {
  std::string text;
  for (const auto &[write, exists, carrier, distance] : Analysis().flow_into(read, accesses))
    text += "[write " + std::to_string(write) +
            (carrier ? ", loop " + std::to_string(*carrier) : "") + ", " + distance.get_str() + "]";
  return text;
}

class Dependence : public testing::Test, public Notation {
protected:
  // From a write to a read that precedes it in the same loops.
  std::string flow(const std::string &counters, const std::string &domain,
                   const std::string &written, const std::string &loaded, unsigned long size = 1) {
    const Access source = write(counters, domain, written, size);
    return between(source, read(counters, domain, loaded, size));
  }
};

TEST_F(Dependence, Ziv) {
  EXPECT_EQ(flow("i", "i < n", "1", "2"), "no by ZIV");
  EXPECT_EQ(flow("i", "i < n", "n + 1", "n"), "no by ZIV");
  EXPECT_EQ(flow("i", "i < n", "n", "n"), "yes (1..) by ZIV");
  EXPECT_EQ(flow("i", "i < n, p < q", "p", "q"), "no by Omega");
}

TEST_F(Dependence, StrongSiv) {
  EXPECT_EQ(flow("i", "i < n", "i + 2", "i"), "yes (2) by strong SIV");
  EXPECT_EQ(flow("i", "i < n", "i", "i + 2"), "no by strong SIV");
  EXPECT_EQ(flow("i", "i < 2", "i + 2", "i"), "no by strong SIV");
  EXPECT_EQ(flow("i", "i < n", "2*i + 1", "2*i"), "no by GCD");
  EXPECT_EQ(flow("i", "i < n", "i + n", "i"), "no by Omega");
  EXPECT_EQ(flow("i, j", "i < n, j < n", "i + 1, j", "i, j + 1"), "yes (1, -1) by strong SIV");
  EXPECT_EQ(flow("i, j", "i < n, j < n", "j + 1", "j"), "yes (1.., 1) (0, 1) by strong SIV");
}

TEST_F(Dependence, WeakZeroSiv) {
  EXPECT_EQ(flow("i", "i < n", "i + 1", "0"), "no by weak-zero SIV");
  EXPECT_EQ(flow("i", "i < 10", "i", "10"), "no by weak-zero SIV");
  EXPECT_EQ(flow("i", "i < 10", "i", "9"), "no by weak-zero SIV");
  EXPECT_EQ(flow("i", "i < n", "i", "n"), "no by Omega");
}

TEST_F(Dependence, TriangularBounds) {
  EXPECT_EQ(flow("i, j", "i + 1 + j < n", "i", "i + 1 + j"), "no by triangular");
  EXPECT_EQ(flow("i, j", "j < i < n", "j", "i"), "no by triangular");
  EXPECT_EQ(flow("i, j", "j < i < n", "i", "j"), "yes (1.., 1..) by Omega");
  EXPECT_EQ(flow("i, j", "i + 1 + j < n", "i + 1 + j, j", "i, j"), "yes (1.., 0) by triangular");
}

TEST_F(Dependence, CoupledSubscripts) {
  EXPECT_EQ(flow("i, j", "j < i < n", "i, j", "j, i"), "no by triangular");
  EXPECT_EQ(flow("i, j", "", "i + j, i - j", "2*i + 1, 2*j"), "no by Omega");
  EXPECT_EQ(flow("i", "i < 10", "i", "9 - i"), "yes (1..9) by Omega");
}

TEST_F(Dependence, DistancesReachTheTypeBounds) {
  EXPECT_EQ(flow("i", "i < n < 2^64", "i", "n - i"), "yes (1..18446744073709551613) by Omega");
  EXPECT_EQ(flow("i", "i < n < 2^32, m >= 2^32", "i + m", "i"), "no by strong SIV");
  EXPECT_EQ(flow("i", "i < n < 2^32, m >= 2^33", "i + m", "2*i"), "no by Omega");
}

TEST_F(Dependence, BytesOverlap) {
  EXPECT_EQ(flow("i", "i < n", "p + 8*i + 16", "p + 8*i", 8), "yes (2) by strong SIV");
  EXPECT_EQ(flow("i", "i < n", "p + 8*i + 12", "p + 8*i", 8), "yes (1..2) by strong SIV");
  EXPECT_EQ(flow("i", "i < n", "p + 16*i + 24", "p + 16*i", 8), "no by GCD");
  EXPECT_EQ(between(read("", "", "7", 1), write("", "", "0", 8)), "yes () by ZIV");
  EXPECT_EQ(between(read("", "", "8", 1), write("", "", "0", 8)), "no by ZIV");
}

TEST_F(Dependence, AnUnknownSizeReachesUpwardsOnly) {
  EXPECT_EQ(between(read("", "", "2^40"), write("", "", "0", 0)), "yes () by ZIV");
  EXPECT_EQ(between(read("", "", "-1"), write("", "", "0", 0)), "no by ZIV");
}

TEST_F(Dependence, ConstantStrides) {
  EXPECT_EQ(flow("j, i", "j < n, i < 99", "800*j + 8*i + 800", "800*j + 8*i + 8", 8),
            "yes (1, -1) by strong SIV");
  EXPECT_EQ(flow("j, i", "j < 2, i < 101", "100*j + i", "100*j + i"), "yes (1, -100) by Omega");
}

TEST_F(Dependence, SymbolicStrides) {
  EXPECT_EQ(flow("j, i", "j < m, i < n", "8*n*j + 8*n + 8*i", "8*n*j + 8*i", 8),
            "yes (1, 0) by strong SIV");
  EXPECT_EQ(flow("k, j, i", "j < m, i < n - 1", "n*m*k + n*j + i + 1", "n*m*k + n*j + i"),
            "yes (0, 0, 1) by strong SIV");
  EXPECT_EQ(flow("j, i", "i < n - 1", "n*j + i", "n*j + n - 1"), "no by weak-zero SIV");
  EXPECT_EQ(flow("j, i", "i < w <= s <= n", "n*j + i", "n*j + i"), "no by Omega");
  EXPECT_EQ(flow("i", "s >= 1", "s*i + 3*s", "s*i"), "yes (3) by strong SIV");
}

TEST_F(Dependence, AStrideThatTheDomainDoesNotValidateStaysUnknown) {
  EXPECT_EQ(flow("j, i", "i <= n", "n*j + i", "n*j + i"), "gave_up (1.., *) (0, 1..) by Omega");
  EXPECT_EQ(flow("i", "", "s*i", "s*i"), "gave_up (1..) by Omega");
  EXPECT_EQ(flow("i", "", "2*s*i + 1", "2*s*i"), "no by Omega");
  EXPECT_EQ(flow("i", "", "i, 0", "i + 1"), "gave_up (1..) by ZIV");
  EXPECT_EQ(flow("i", "s >= 8", "s*i", "s*i", 0), "gave_up (1..) by Omega");
}

TEST_F(Dependence, ALocalDiffersAtEachExecution) {
  Access halving = write("i", "2*q <= i <= 2*q + 1", "q");
  halving.locals = variables("q");
  EXPECT_EQ(between(halving, halving), "yes (1) by Omega");
}

TEST_F(Dependence, SiblingLoopsShareOnlyTheOuter) {
  EXPECT_EQ(between(read("t, i", "i < n", "i"), write("t, j", "j < n", "j + n")), "no by Omega");
  EXPECT_EQ(between(read("t, i", "i < n", "i"), write("t, j", "j < n", "j")),
            "yes (1..) (0) by Omega");
}

TEST_F(Dependence, VectorsOfANest) {
  const std::string domain = "i < n, j < n";
  Analysis analysis;
  const dependence::Dependence all =
      analysis.of_nest({read("i, j", domain, "i, j + 1"), read("i, j", domain, "i + 2, j + 1"),
                        read("i, j", domain, "i + 1, j"), write("i, j", domain, "i + 1, j + 1")});
  EXPECT_EQ(describe(all), "yes (1, 0) (0, 1)");
  EXPECT_EQ(analysis.counters().to_string(), "dependence queries: 7\n"
                                             "  settled by ZIV: 0 (0%)\n"
                                             "  settled by GCD: 0 (0%)\n"
                                             "  settled by strong SIV: 7 (100%)\n"
                                             "  settled by weak-zero SIV: 0 (0%)\n"
                                             "  settled by triangular bounds: 0 (0%)\n"
                                             "  reached Omega: 0 (0%)\n"
                                             "  budgets exhausted: 0 (0%)\n"
                                             "  independent: 4 (57%)\n"
                                             "  strides split: 0\n");
}

TEST_F(Dependence, FlowEdges) {
  Access load = read("t, i", "i < n", "i");
  load.position = 2;
  EXPECT_EQ(flow_into(load, {load, write("t, i", "i < n", "i + 64"), write("t", "", "0")}),
            "[write 1, loop 0, 1][write 1, loop 1, 64][write 2, loop 0, 1][write 2, 0]");
  EXPECT_EQ(flow_into(read("i", "", "i"), {write("i", "", "2*i + 5")}), "[write 0, loop 0, 5]");
}

TEST_F(Dependence, AnExhaustedBudgetIsCountedAndKeepsTheDependence) {
  Analysis analysis(1);
  EXPECT_EQ(describe(analysis.between(write("i", "i < n", "i + n"), read("i", "i < n", "i"))),
            "gave_up (1..)");
  EXPECT_EQ(analysis.counters().budgets_exhausted, 1);
}

} // namespace
} // namespace sidecheck::test
