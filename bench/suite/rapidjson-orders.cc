// SPDX-License-Identifier: GPL-3.0-or-later
// Parses a JSON list of orders with RapidJSON, totals it through the DOM and writes it out again.
// RapidJSON 1.1.0 has an unused, ill-formed template member that Clang 19 would otherwise reject.
// on: -O2
// off: -O2 -DNDEBUG
// clang: -fdelayed-template-parsing
// library: RapidJSON
#include "suite.h"

#include <cstdio>
#include <rapidjson/document.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>
#include <string>

std::string make_orders(int count) {
  unsigned seed = count;
  std::string text = "[";
  for (int order = 0; order < count; order++) {
    text += R"({"id":)" + std::to_string(order) + R"(,"note":"leave at the door","lines":[)";
    for (unsigned lines = 1 + next_random(&seed) % 6; lines > 0; lines--) {
      text += R"({"quantity":)" + std::to_string(1 + next_random(&seed) % 9);
      text += R"(,"cents":)" + std::to_string(next_random(&seed) % 10000) + "},";
    }
    text.back() = ']';
    text += "},";
  }
  text.back() = ']';
  return text;
}

[[gnu::noinline]] long total_cents(const rapidjson::Value &orders) {
  long total = 0;
  for (rapidjson::SizeType i = 0; i < orders.Size(); i++)
    for (const auto &line : orders[i]["lines"].GetArray())
      total += long(line["quantity"].GetInt()) * line["cents"].GetInt();
  return total;
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 4, 40, 200);
  std::string text = make_orders(500);
  long sum = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    rapidjson::Document orders;
    orders.Parse(text.c_str());
    if (pass == run.faulty_pass)
      orders[300]["lines"][0]["cents"].SetString("free"); // Fault: text for a number.
    sum += total_cents(orders);
    rapidjson::StringBuffer buffer;
    rapidjson::Writer<rapidjson::StringBuffer> writer(buffer);
    orders.Accept(writer);
    sum += buffer.GetSize();
  }
  std::printf("%ld\n", sum);
}
