// SPDX-License-Identifier: GPL-3.0-or-later
// Names the report files, so that a rebuild replaces its own rows and no others.
#pragma once

#include "report/row.h"
#include "support/gcc.h"

namespace sidecheck {

// Writes this compilation's file in DIRECTORY, even if there are no rows. Reports a failure.
void write_report(const std::string &directory, std::vector<Row> rows);

// Removes what an earlier link of the same output wrote: it may have had more partitions.
void remove_link_reports(const std::string &directory);

} // namespace sidecheck
