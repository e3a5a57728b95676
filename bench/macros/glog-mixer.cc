// SPDX-License-Identifier: GPL-3.0-or-later
// An audio mixer whose accessors use glog's DCHECK_LT, which yields a null pointer or a message.
// on: -O3 -lglog
// off: -O3 -DNDEBUG -lglog
// library: glog
// target: 1.15
#include "../suite/suite.h"

#include <cstdio>
#include <glog/logging.h>
#include <unistd.h>
#include <vector>

class Channel {
  std::vector<float> samples_;

public:
  explicit Channel(size_t frames) : samples_(frames) {}
  size_t size() const { return samples_.size(); }
  float &operator[](size_t i) {
    DCHECK_LT(i, samples_.size());
    return samples_[i];
  }
  float operator[](size_t i) const {
    DCHECK_LT(i, samples_.size());
    return samples_[i];
  }
};

__attribute__((noinline)) void mix(Channel &out, const Channel &in, float gain, size_t frames) {
  for (size_t i = 0; i < frames; i++)
    out[i] = 0.5f * out[i] + gain * in[i];
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 400, 24000, 120000);
  FLAGS_log_prefix = false, FLAGS_logtostderr = true;
  google::InitGoogleLogging("mixer");
  google::InstallFailureFunction([]() __attribute__((noreturn)) { _exit(3); });
  std::vector<Channel> sources(8, Channel(512));
  Channel out(512);
  for (size_t s = 0; s < 8; s++)
    for (size_t i = 0; i < 512; i++)
      sources[s][i] = (i * (s + 1)) % 97 / 97.f;
  for (int block = 0; block < run.passes; block++)
    // Fault: one frame too many.
    for (const Channel &source : sources)
      mix(out, source, 0.125f, out.size() + (block == run.faulty_pass));
  std::printf("%.4f\n", out[100]);
}
