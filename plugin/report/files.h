// SPDX-License-Identifier: GPL-3.0-or-later
// Names the report files, so that a rebuild replaces its own rows and no others.
#pragma once

#include "plan/ledger.h"
#include "report/row.h"
#include "support/gcc.h"

namespace sidecheck {

// Writes this compilation's file in DIRECTORY, even if there are no rows. Reports a failure.
// HANDLERS are as for write_handlers().
void write_report(const std::string &directory, std::vector<Row> rows,
                  const std::map<std::string, bool> &handlers);

// The file to which the program adds the counts of the current function, whose VERDICTS name their
// counters. Another build of the function has another file, unless nothing has changed.
std::filesystem::path counts_path(const std::string &directory,
                                  const std::vector<Verdict> &verdicts);

const SourceVersion &version_of(const std::string &source);

// Whether this is a trial compilation by Autoconf, CMake or Meson.
bool is_probe();

// Removes what an earlier link of the same output wrote: it may have had more partitions.
void remove_link_reports(const std::string &directory);

} // namespace sidecheck
