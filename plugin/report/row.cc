// SPDX-License-Identifier: GPL-3.0-or-later
#include "report/row.h"

#include <cerrno>
#include <cmath>
#include <filesystem>
#include <fstream>

#include <nlohmann/json.hpp>
#include <unistd.h>

namespace sidecheck {
namespace {

// Goes up only when a field changes its meaning or disappears.
constexpr int format_version = 1;

std::string to_json(const Row &row, size_t rows_in_file) {
  nlohmann::ordered_json json;
  json["version"] = format_version;
  json["rows"] = rows_in_file;
  json["file"] = row.site.file;
  json["line"] = row.site.line;
  json["column"] = row.site.column;
  json["function"] = row.site.function;
  json["symbol"] = row.symbol;
  json["mode"] = row.mode;
  json["kind"] = row.kind;
  json["placement"] = row.placement;
  json["reason"] = row.reason;
  json["frequency"] = row.frequency;
  if (row.calls)
    json["calls"] = *row.calls;
  if (row.aec && std::isfinite(*row.aec))
    json["aec"] = *row.aec;
  if (row.dcc && std::isfinite(*row.dcc))
    json["dcc"] = *row.dcc;
  if (row.in_library)
    json["in_library"] = true;
  if (row.origin.file != row.site.file || row.origin.line != row.site.line) {
    json["origin_file"] = row.origin.file;
    json["origin_line"] = row.origin.line;
    json["origin_function"] = row.origin.function;
  }
  return json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

} // namespace

std::optional<std::string> write_rows(const std::string &path, const std::vector<Row> &rows) {
  std::error_code failure;
  std::filesystem::create_directories(std::filesystem::path(path).parent_path(), failure);
  if (failure)
    return failure.message();

  std::string draft = path + "." + std::to_string(getpid()) + ".tmp";
  std::ofstream stream(draft);
  for (const Row &row : rows)
    stream << to_json(row, rows.size()) << '\n';
  if (stream)
    stream.close();
  if (stream)
    std::filesystem::rename(draft, path, failure);
  else
    failure.assign(errno, std::generic_category());
  if (!failure)
    return std::nullopt;
  unlink(draft.c_str());
  return failure.message();
}

} // namespace sidecheck
