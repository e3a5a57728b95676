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

using Json = nlohmann::ordered_json;

// A byte that is not UTF-8 becomes U+FFFD, or is dropped.
std::string to_text(const Json &json,
                    Json::error_handler_t fault = Json::error_handler_t::replace) {
  return json.dump(-1, ' ', false, fault);
}

bool is_utf8(const std::string &text) {
  return to_text(text) == to_text(text, Json::error_handler_t::ignore);
}

double rounded(double cycles) {
  return std::isfinite(cycles) ? std::round(cycles * 10) / 10 : 0;
}

Json json_for(const CheckCounters &counters) {
  Json json = {{"file", counters.file},
               {"size", counters.size},
               {"reached", counters.reached},
               {"ran", counters.ran}};
  if (const std::optional<GuardCounters> &guard = counters.guard) {
    json["guard"] = {{"loop", guard->loop},
                     {"entered", guard->entered},
                     {"reached", guard->reached},
                     {"ran", guard->ran}};
    for (const TestCounters &test : guard->tests)
      json["guard"]["tests"].push_back({{"condition", test.condition}, {"failed", test.failed}});
  }
  return json;
}

void add_details(Json &json, const Row &row) {
  json["cycles"] = rounded(row.details.cycles);
  if (rounded(row.details.message_cycles) > 0) {
    json["message_cycles"] = rounded(row.details.message_cycles);
    json["message_site"] = row.details.message_site;
  }
  if (!row.details.handler.empty())
    json["handler"] = row.details.handler;
  if (row.details.handler_returns)
    json["handler_returns"] = true;
  if (row.details.in_library_loop)
    json["in_library_loop"] = true;
  if (row.is_lto)
    json["lto"] = true;
  if (!is_utf8(row.site.file))
    json["file_hex"] = in_hexadecimal(row.site.file);
  if (!row.source.md5.empty()) {
    json["file_md5"] = row.source.md5;
    json["file_mtime"] = row.source.mtime;
  }
  if (row.counters)
    json["counters"] = json_for(*row.counters);
}

std::string to_json(const Row &row, size_t rows_in_file) {
  Json json;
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
  add_details(json, row);
  return to_text(json);
}

template <typename Write>
std::optional<std::string> replace_file(const std::string &path, Write write) {
  std::error_code failure;
  std::filesystem::create_directories(std::filesystem::path(path).parent_path(), failure);
  if (failure)
    return failure.message();

  std::string draft = path + "." + std::to_string(getpid()) + ".tmp";
  std::ofstream stream(draft);
  write(stream);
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

} // namespace

std::optional<std::string> write_rows(const std::string &path, const std::vector<Row> &rows) {
  return replace_file(path, [&](std::ostream &stream) {
    for (const Row &row : rows)
      stream << to_json(row, rows.size()) << '\n';
  });
}

std::optional<std::string> write_handlers(const std::string &path,
                                          const std::map<std::string, bool> &is_found) {
  return replace_file(path, [&](std::ostream &stream) { stream << to_text(is_found) << '\n'; });
}

std::string in_hexadecimal(const std::string &bytes) {
  std::string text;
  for (unsigned char byte : bytes)
    text.append({"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]});
  return text;
}

} // namespace sidecheck
