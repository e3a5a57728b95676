// SPDX-License-Identifier: GPL-3.0-or-later
// Writes a GeoJSON map with RapidJSON, parses it in place and prints it indented, under ASan.
// RapidJSON 1.1.0 has an ill-formed template member that Clang would otherwise reject.
// on: -O2 -DNDEBUG -g1 -fsanitize=address
// off: -O2 -DNDEBUG
// clang: -fdelayed-template-parsing
// library: RapidJSON
#include "../suite/suite.h"

#include <rapidjson/document.h>
#include <rapidjson/prettywriter.h>
#include <vector>

std::vector<char> write_map(unsigned *seed) {
  rapidjson::StringBuffer buffer;
  rapidjson::Writer<rapidjson::StringBuffer> writer(buffer);
  writer.StartArray();
  for (int road = 0; road < 200; road++) {
    writer.StartObject();
    writer.Key("type"), writer.String("LineString");
    writer.Key("name"), writer.String("The \"old\" road from the harbour to the upper town");
    writer.Key("coordinates"), writer.StartArray();
    for (int point = 0; point < 12; point++) {
      writer.StartArray();
      writer.Double(next_random(seed) / 1e5), writer.Double(next_random(seed) / 1e6);
      writer.EndArray();
    }
    writer.EndArray(), writer.EndObject();
  }
  writer.EndArray();
  return {buffer.GetString(), buffer.GetString() + buffer.GetSize() + 1};
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 2, 30, 150);
  unsigned seed = 1;
  size_t sum = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    std::vector<char> text = write_map(&seed);
    if (pass == run.faulty_pass)
      text.back() = ' '; // Fault: the text has no terminator.
    rapidjson::Document map;
    map.ParseInsitu(text.data());
    rapidjson::StringBuffer indented;
    rapidjson::PrettyWriter<rapidjson::StringBuffer> writer(indented);
    map.Accept(writer);
    sum += indented.GetSize();
  }
  printf("%zu\n", sum);
}
