// SPDX-License-Identifier: GPL-3.0-or-later
// Tests of libhelper that each run in a process of their own, since many of them end it.
#pragma once

#include "emitted.h"

#include <atomic>
#include <csignal>
#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include <unistd.h>

namespace sidecheck::test {

// How a process ends: its exit status, or minus its signal, and all that it wrote to stderr.
struct Ending {
  int status = 0;
  std::string errors;

  bool operator==(const Ending &other) const {
    return status == other.status && errors == other.errors;
  }
};

inline const Ending passes{};
Ending reports(uint64_t check, const char *thread = "its owner");

Ending run_in_child(const std::function<void()> &body);

// The process starts with helper=always.
#define SCENARIO(name, ending)                                                                     \
  void name();                                                                                     \
  const bool name##_added = add_scenario(#name, name, ending);                                     \
  void name()
bool add_scenario(const char *name, void (*body)(), const Ending &ending);

#define REQUIRE(condition) ((condition) ? void() : unmet(#condition, __FILE__, __LINE__))
[[noreturn]] void unmet(const char *condition, const char *file, int line);
[[noreturn]] void skip();

// ThreadSanitizer has threads, signal handlers and ideas about fork of its own.
void skip_under_thread_sanitizer();

// Connects this thread, then makes it behave as under helper=auto with offloading always paying:
// it runs checks when the buffer is full, and helps when it joins.
void share_with_helper();

// Makes libhelper read these files, by their paths below "/", in place of the system's.
void fake_system(const std::map<std::string, std::string> &files);

// Fakes a machine with this many idle CPUs.
void fake_idle_cpus(int count);

bool is_mapped(void *address);

bool on_helper();
int thread_count();
void sleep_for_microseconds(long microseconds);
void wait_for(const std::function<bool()> &condition);

// A check is a predicate and its operand, which is also its name in a report.
using Predicate = bool (*)(uint64_t operand);
void check_cheap(Predicate predicate, uint64_t operand);
void check_costly(Predicate predicate, uint64_t operand);

// A job that holds for each of UNITS numbers from 0 up. Says whether libhelper has taken it.
bool dispatch(Predicate predicate, uint64_t units, bool is_early = false);

// The failure path of a check that stayed in place.
[[noreturn]] void fail(uint64_t check);

// Predicates. The first counts where it ran, which a real one could not.
inline std::atomic<uint64_t> runs_on_helper, runs_on_owner;
bool holds(uint64_t operand);
bool fails(uint64_t operand);

// While it lives, the helper is stuck in a job of the calling thread.
class StuckHelper {
public:
  StuckHelper();
  ~StuckHelper() { release(); }
  static void release();
};

// Runs a loop of TRIPS whose checks are SCAN, and returns where the check-free copy stopped.
uint64_t run_ahead(sidecheck_scan_fn scan, uint64_t live_in, uint64_t trips, uint64_t strip,
                   const std::function<void(uint64_t from, uint64_t to)> &body = {});

// A scan whose live-in value is the iteration that fails.
uint64_t scan_until(const void *live_ins, uint64_t from, uint64_t to);

// Faults, in a way that the compiler cannot see through.
void crash();

} // namespace sidecheck::test
