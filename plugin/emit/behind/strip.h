// SPDX-License-Identifier: GPL-3.0-or-later
// Emits a strip: one job for a run of iterations, which the loop fills in place.
//
//     for (;;) {                              slice(job, report):
//       if (++index == length) {                if (!report) {
//         close(); job = open(); index = 0;       for (i < count) {
//       }                                           speculated checks, whatever the tag says;
//       tag = 0;                                    if (tags[i] == hot path) its checks in a row;
//       ...                                         else each check whose bit is set;
//       if (!job) check in place;                 }
//       else { records[index] = ...;              if (all passed) return size;
//              tags[index] = tag |= bit; }      }
//       ...                                     // Guarantee code: only what was reached, in order.
//     }                                         for (i < count) each check whose bit is set;
//     close();                                  return size;
#pragma once

#include "emit/behind/job.h"

namespace sidecheck::behind {

class StripEmitter {
public:
  // Outlines the slice. SITES are those of the strip's members.
  StripEmitter(const Strip &strip, std::vector<Site *> sites);

  // These two leave SSA form to be updated. Joins on the loop's edges go in between.
  void send();
  void split_loop();

private:
  class Slice;

  HOST_WIDE_INT bytes() const { return header_.bytes() + strip_.length * record_bytes_; }
  tree bytes_for(tree count) const;
  tree record_at(tree job, tree index) const;
  void open(Code &code) const;
  void close(Code &code) const;

  const Strip &strip_;
  std::vector<Site *> sites_;
  JobLayout header_;
  HOST_WIDE_INT count_, tags_, record_bytes_;
  std::unordered_map<tree, HOST_WIDE_INT> offsets_; // In the header, or in a record.
  tree slice_;
  // Register variables. The job is null while the strip is refused.
  tree job_, index_, tag_, iterations_before_;
};

} // namespace sidecheck::behind
