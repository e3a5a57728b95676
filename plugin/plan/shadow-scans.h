// SPDX-License-Identifier: GPL-3.0-or-later
// Guards over shadow memory. An access whose address is bounded in a nest touches a known range of
// bytes. If the shadow of all that range is clean before the nest, and nothing in the nest changes
// it, AddressSanitizer's test of that access is sure to pass.
#pragma once

#include "plan/corners.h"

namespace sidecheck {

class ShadowScans {
public:
  // A strip is short, so its range may be scanned even if the loop can end early.
  ShadowScans(ScopeAnalysis &analysis, Corners &corners, bool is_strip);

  // The guard for CHECK, an access of BYTES. It may leave the scan itself to an earlier guard of
  // the same nest, which it widens. If it can never hold, REASON says why.
  Guard cover(const Check &check, const ShadowedBytes &bytes, std::string &reason);
  // Call it after the last check.
  void finish();

private:
  struct Range {
    std::shared_ptr<ShadowScan> scan;
    Polynomial address;
    basic_block block;
  };

  void find_changes_of_shadow();
  Loop *loop_to_remember_in(const Polynomial &address) const;
  bool has_known_length(Loop *loop);
  bool is_entered_regularly(Loop *loop);
  bool is_sparse(const Check &check, const Polynomial &address);
  const char *why_scan_would_be_wasted(const Check &check, const Polynomial &address);
  std::optional<Polynomial> trips_of(const Check &check, std::vector<Guard> &guards);
  Range *range_to_share(const Check &check, const Polynomial &address, const ShadowScan &own);

  ScopeAnalysis &analysis_;
  Corners &corners_;
  bool is_strip_;
  gimple *poisoner_ = nullptr; // A statement that may free or poison any memory.
  std::vector<tree> scoped_;
  std::vector<Loop *> steady_loops_; // Those around the nest that keep the shadow, innermost first.
  std::vector<Range> ranges_;
  long covered_ = 0;
};

} // namespace sidecheck
