// SPDX-License-Identifier: GPL-3.0-or-later
// Searches a text for patterns with std::regex, under hardened libstdc++.
// on: -O2 -D_GLIBCXX_ASSERTIONS
// off: -O2
// library: libstdc++
#include "../suite/sample-text.h"

#include <regex>
#include <string>

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 1, 8, 40);
  unsigned seed = 1;
  std::string text(30000, ' ');
  write_sample_text(text.data(), long(text.size()), &seed);
  const std::regex pattern("([a-z]+)(in|es|ed) ([aeiou][a-z]*)");
  long sum = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    for (std::sregex_iterator match(text.begin(), text.end(), pattern), end; match != end; ++match)
      sum += match->position(3) + match->length(1);
    if (pass == run.faulty_pass)
      sum += std::smatch()[1].length(); // Fault: nothing has been searched.
  }
  printf("%ld\n", sum);
}
