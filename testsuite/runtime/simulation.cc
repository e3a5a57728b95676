// SPDX-License-Identifier: GPL-3.0-or-later
// Drives the governor, and the choice of helpers, with seeded traces and no clock. Regret is the
// time taken over the time that the best choices, known in hindsight, would have taken, less one.
// With SCENARIO_VERBOSE set, each trace prints its own.

#include "scenario.h"

#include "environment.h"
#include "governor.h"
#include "staffing.h"

#include <cmath>
#include <cstdio>
#include <random>
#include <set>
#include <vector>

namespace sidecheck::test {
namespace {

constexpr double most_regret = 0.03;
constexpr unsigned seeds = 6;
constexpr double us = microsecond, ms = millisecond;

// A site, with the time from one of its jobs to the program's next.
struct Site {
  uintptr_t address;
  double in_place, offloaded;
  int jobs = 1; // In a row, in each turn of the program's loop.
};

struct Trace {
  // Fills in the program's loop as it is at a given time.
  std::function<void(double now, std::vector<Site> &loop)> program;
  double duration = 2000 * ms;
  double noise = 0.1; // Each job's time varies by up to this much either way.
  // The mean time between preemptions of each thread, and the length of one.
  double owner_preempted_every = INFINITY, helper_preempted_every = INFINITY;
  double preemption = 3 * ms;
};

// Calls a governor as libhelper does.
class Thread {
public:
  bool offloads(uintptr_t address, double now) {
    constexpr uint64_t job_bytes = 24;
    const uint64_t before = progress_;
    progress_ += job_bytes;
    if (before < review_at_ && !governor.wants_helper() && !governor.awaits())
      return false; // The gate is closed, so the governor does not hear of the site.
    const Governor::Sites site = governor.visit(address);
    if (before >= review_at_ || governor.awaits(site)) {
      const auto time = static_cast<Nanoseconds>(now);
      governor.observe(site, {time, before, static_cast<Nanoseconds>(stalled)});
      review_at_ = before + pacer_.stride(time, before, job_bytes);
    }
    return governor.offloads(site);
  }

  Governor governor;
  double stalled = 0;

private:
  Pacer pacer_;
  uint64_t progress_ = 0, review_at_ = 0;
};

double regret_of(const Trace &trace, unsigned seed) {
  constexpr double time_to_sleep = 400 * us, time_to_wake = 40 * us;
  std::minstd_rand random(seed);
  const auto fraction = [&] { return static_cast<double>(random()) / std::minstd_rand::max(); };
  const auto gap = [&](double mean) { return -mean * std::log(fraction()); };
  const double helper_slowdown = 1 + trace.preemption / trace.helper_preempted_every;
  double owner_runs_for = gap(trace.owner_preempted_every);
  double helper_runs_for = gap(trace.helper_preempted_every);
  double now = 0, best = 0, offloaded_at = 0, preempted = 0;
  Thread thread;
  for (std::vector<Site> loop; now < trace.duration;) {
    trace.program(now, loop);
    for (const Site &site : loop)
      for (int job = 0; job < site.jobs; ++job) {
        const double noise = 1 + trace.noise * (2 * fraction() - 1);
        const bool is_offloaded = thread.offloads(site.address + 64 * seed, now);
        const double time = noise * (is_offloaded ? site.offloaded : site.in_place);
        best += noise * std::min(site.offloaded * helper_slowdown, site.in_place);
        if (is_offloaded) {
          now += now - offloaded_at > time_to_sleep ? time_to_wake : 0;
          for (helper_runs_for -= time; helper_runs_for < 0;
               helper_runs_for += gap(trace.helper_preempted_every)) {
            now += trace.preemption;
            thread.stalled += trace.preemption;
            // The best choice would have met the same stalls, but not their average.
            if (site.offloaded * helper_slowdown < site.in_place)
              preempted += trace.preemption;
          }
          if (site.offloaded * helper_slowdown < site.in_place)
            preempted -= time * (helper_slowdown - 1);
          offloaded_at = now + time;
        }
        now += time;
        for (owner_runs_for -= time; owner_runs_for < 0;
             owner_runs_for += gap(trace.owner_preempted_every)) {
          now += trace.preemption;
          preempted += trace.preemption;
        }
      }
  }
  return (now - preempted) / best - 1;
}

void require_low_regret(const std::string &name, const std::function<double(unsigned)> &regret) {
  skip_under_thread_sanitizer();
  double worst = 0;
  for (unsigned seed = 1; seed <= seeds; ++seed)
    worst = std::max(worst, regret(seed));
  if (worst > most_regret || getenv("SCENARIO_VERBOSE"))
    dprintf(STDOUT_FILENO, "%s: regret %.1f%%\n", name.c_str(), 100 * worst);
  REQUIRE(worst <= most_regret);
}

void require_low_regret(const std::string &name, const Trace &trace) {
  require_low_regret(name, [&](unsigned seed) { return regret_of(trace, seed); });
}

Trace steady(const std::vector<Site> &sites) {
  return {[=](double, std::vector<Site> &loop) { loop = sites; }};
}

// One site whose jobs take 10 us in place, and RATIO of that when offloaded.
Trace changing(const std::function<double(double now)> &ratio) {
  return {[=](double now, std::vector<Site> &loop) {
    loop = {{1, 10 * us, 10 * us * ratio(now), 8}};
  }};
}

SCENARIO(regret_under_steady_gain_and_loss, passes) {
  for (const double job : {5 * us, 300 * us, 5 * ms})
    for (const double ratio : {0.5, 0.9, 0.98, 1.02, 1.1, 2.0, 10.0}) {
      Trace trace = steady({{1, job, job * ratio, 4}});
      trace.duration = std::max(500 * ms, 8000 * job);
      require_low_regret("steady " + std::to_string(job) + " " + std::to_string(ratio), trace);
    }
}

SCENARIO(regret_over_a_few_long_jobs, passes) {
  Trace trace = steady({{1, 50 * ms, 30 * ms}});
  trace.duration = 10 * 30 * ms;
  require_low_regret("ten long jobs", trace);
}

SCENARIO(regret_with_irregular_jobs, passes) {
  for (const double ratio : {0.6, 0.9, 1.1, 1.6}) {
    Trace trace = steady({{1, 100 * us, 100 * us * ratio}});
    trace.noise = 0.9;
    require_low_regret("irregular " + std::to_string(ratio), trace);
  }
}

SCENARIO(regret_after_a_slow_start, passes) {
  for (const double start : {3 * ms, 30 * ms, 300 * ms})
    require_low_regret("slow start " + std::to_string(start),
                       changing([=](double now) { return now < start ? 3 : 0.6; }));
}

SCENARIO(regret_over_phases, passes) {
  for (const double phase : {400 * ms, 1000 * ms}) {
    Trace trace =
        changing([=](double now) { return std::fmod(now, 2 * phase) < phase ? 0.6 : 1.4; });
    trace.duration = 6 * phase;
    require_low_regret("phases " + std::to_string(phase), trace);
  }
}

SCENARIO(regret_under_preemption, passes) {
  for (const double ratio : {0.6, 0.9, 1.3}) {
    Trace trace = changing([=](double) { return ratio; });
    trace.owner_preempted_every = 10 * ms;
    require_low_regret("owner preempted " + std::to_string(ratio), trace);
    trace.owner_preempted_every = INFINITY;
    for (const double gap : {12 * ms, 100 * ms}) {
      trace.helper_preempted_every = gap;
      require_low_regret("helper preempted " + std::to_string(ratio) + " " + std::to_string(gap),
                         trace);
    }
  }
}

// Each job pays for ten round trips, of between 70 and 970 ns.
SCENARIO(regret_under_a_changing_round_trip, passes) {
  require_low_regret("jumping round trip", [](unsigned seed) {
    std::minstd_rand random(seed);
    std::array<double, 8> trips{};
    for (double &trip : trips)
      trip = static_cast<double>(70 + random() % 900);
    return regret_of(changing([&](double now) {
                       return 0.5 + trips[static_cast<size_t>(now / (300 * ms))] / us;
                     }),
                     seed);
  });
  require_low_regret("drifting round trip", changing([](double now) {
                       return 0.5 + (520 + 450 * std::sin(now / (200 * ms))) / us;
                     }));
}

SCENARIO(regret_with_several_sites, passes) {
  require_low_regret("one wins, one loses", steady({{1, 20 * us, 12 * us}, {2, 10 * us, 25 * us}}));
  require_low_regret("a rare winner", steady({{1, 6 * ms, 3 * ms}, {2, 5 * us, 8 * us, 1000}}));
  require_low_regret("a rare loser", steady({{1, 3 * ms, 5 * ms}, {2, 8 * us, 5 * us, 1000}}));
  require_low_regret("in turn", steady({{1, 10 * us, 6 * us, 5000}, {2, 10 * us, 15 * us, 5000}}));
  for (const double ratio : {0.7, 1.3}) {
    std::vector<Site> sites;
    for (uintptr_t address = 1; address <= 30; ++address)
      sites.push_back({address, 5 * us, 5 * us * ratio});
    require_low_regret("30 alike " + std::to_string(ratio), steady(sites));
  }
}

SCENARIO(one_stall_or_jump_of_the_clock_overturns_nothing, passes) {
  skip_under_thread_sanitizer();
  for (const double jump : {20 * ms, -1000 * ms})
    for (int stalled_job = 0; stalled_job < 1000; stalled_job += 7) {
      Thread thread;
      double now = 2000 * ms;
      int in_place = 0; // In a row. A trial's turn is shorter than a verdict lasts.
      for (int job = 0; job < 3000; ++job) {
        const bool is_offloaded = thread.offloads(1, now);
        now += (is_offloaded ? 6 * us : 10 * us) + (job == stalled_job ? jump : 0);
        thread.stalled += job == stalled_job && is_offloaded ? std::max(jump, 0.0) : 0;
        in_place = is_offloaded ? 0 : in_place + 1;
        REQUIRE(in_place < 250);
      }
    }
}

// Owners that each run one busy loop, on a machine of their own. A job takes 1 to compute and 0.8
// to check. Sending it takes 0.1, and as much again for each further owner of the same helper.
class Machine {
public:
  Machine(int owners, int cpus) : cpus_(cpus), owners_(owners) {}

  double regret(unsigned seed) {
    constexpr double duration = 200 * ms;
    std::minstd_rand random(seed);
    double jobs = 0;
    for (double now = 0; now < duration; now += tick) {
      count_loads(now);
      const double share = cpu_share(static_cast<int>(owners_.size()) + awake_);
      for (Owner &owner : owners_) {
        review(owner, now);
        const double done = share * speed(owner.offloads ? senders_[owner.helper] : 0);
        owner.progress += static_cast<uint64_t>(done * static_cast<double>(950 + random() % 100));
        jobs += done;
      }
    }
    return best_speed() * duration / tick / jobs - 1;
  }

private:
  static constexpr double tick = 100 * us;

  struct Owner {
    Governor governor;
    uint64_t progress = 0;
    int helper = -1;
    bool had_helper = false;
    bool offloads = false;
    double staffed_at = 0;
  };

  // An owner's, if its helper serves SHARERS in all, or if it has none.
  static double speed(int sharers) {
    const double own = 1 + 0.1 * sharers;
    return 1 / (sharers == 0 ? 1.8 : std::max(own, (own + 0.8) / (1 + 1.0 / sharers)));
  }

  double cpu_share(int threads) const { return std::min(1.0, 1.0 * cpus_ / threads); }

  // Over every number of helpers, and of owners spread evenly over them.
  double best_speed() const {
    const int owners = static_cast<int>(owners_.size());
    double best = cpu_share(owners) * owners * speed(0);
    for (int helpers = 1; helpers <= max_helpers; ++helpers)
      for (int served = helpers; served <= owners; ++served) {
        const int each = served / helpers, fuller = served % helpers;
        best =
            std::max(best, cpu_share(owners + helpers) * ((owners - served) * speed(0) +
                                                          fuller * (each + 1) * speed(each + 1) +
                                                          (helpers - fuller) * each * speed(each)));
      }
    return best;
  }

  void count_loads(double now) {
    awake_ = 0;
    for (int i = 0; i < max_helpers; ++i) {
      worked_at_[i] = loads_[i].owners != 0 ? now : worked_at_[i];
      loads_[i].is_awake = loads_[i].is_awake && now - worked_at_[i] < 400 * us;
      awake_ += loads_[i].is_awake ? 1 : 0;
    }
  }

  bool staff(Owner &owner, double now) {
    const int idle = cpus_ - static_cast<int>(owners_.size()) - awake_;
    const std::optional<int> helper = choose_helper(loads_.data(), max_helpers, owner.helper, idle);
    owner.helper = helper.value_or(owner.helper);
    owner.staffed_at = now;
    return helper.has_value();
  }

  // As runtime/policy.cc does.
  void review(Owner &owner, double now) {
    const Governor::Sites site = owner.governor.visit(1);
    owner.governor.observe(site, {static_cast<Nanoseconds>(now), owner.progress, 0});
    if (owner.had_helper) {
      --loads_[owner.helper].owners;
      senders_[owner.helper] -= owner.offloads ? 1 : 0;
    }
    const auto needs_helper = [&] {
      return owner.governor.wants_helper() || owner.governor.is_on_trial();
    };
    if (needs_helper() && (!owner.had_helper || now - owner.staffed_at >= 32 * ms) &&
        !staff(owner, now))
      owner.governor.suspend();
    owner.had_helper = needs_helper();
    owner.offloads = owner.governor.offloads(site);
    if (owner.had_helper) {
      senders_[owner.helper] += owner.offloads ? 1 : 0;
      HelperLoad &load = loads_[owner.helper];
      ++load.owners;
      awake_ += load.is_awake ? 0 : 1;
      load.is_awake = true;
    }
  }

  int cpus_;
  int awake_ = 0;
  std::vector<Owner> owners_;
  std::array<HelperLoad, max_helpers> loads_{};
  std::array<int, max_helpers> senders_{}; // Its owners, less those that try checking in place.
  std::array<double, max_helpers> worked_at_{};
};

SCENARIO(regret_with_many_owners, passes) {
  for (const int owners : {2, 8, 64, 256})
    for (const int cpus : std::set{2, owners, owners + 1, owners * 3 / 2, 2 * owners})
      require_low_regret(std::to_string(owners) + " owners on " + std::to_string(cpus) + " CPUs",
                         [&](unsigned seed) { return Machine(owners, cpus).regret(seed); });
}

} // namespace
} // namespace sidecheck::test
