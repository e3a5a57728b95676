// SPDX-License-Identifier: MIT
// The entry points for checks placed `behind`. Each keeps the gate busy while it works.

#include "abi.h"
#include "environment.h"
#include "helper.h"
#include "owner.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>

namespace sidecheck {
namespace {

using Phase = Policy::Phase;

// Cheap jobs to run in place before looking again at a full buffer.
constexpr int64_t jobs_shared_at_once = 16;
// How far ahead of its stores the owner fetches the buffer, and so how often cheap jobs call for
// room.
constexpr ptrdiff_t prefetched_bytes = 1024;
// Dividing a job copies it.
constexpr ptrdiff_t most_divided_bytes = 1024;

// A call for room, by one of the three sequences in abi.h.
struct Request {
  enum class Kind : uint8_t { cheap, strip, costly };

  Request(Kind kind, const void *site, uint64_t bytes, uint64_t cycles = 0)
      : kind(kind), cycles(static_cast<uint32_t>(std::min<uint64_t>(cycles, UINT32_MAX))),
        bytes(bytes), site(reinterpret_cast<uintptr_t>(site)) {}

  Kind kind;
  uint32_t cycles; // The plugin's estimate. A costly job has none, and is timed.
  uint64_t bytes;
  uintptr_t site; // Where the call returns to.
};
using Kind = Request::Kind;

// Where a costly job is written to be timed. Guarded by `room_for_job`.
struct Sample {
  alignas(16) std::array<char, SIDECHECK_MAX_JOB_BYTES> data{};

  bool holds(const char *end) const { return end >= data.begin() && end <= data.end(); }
} sample;

void set_open_segment(const char *cursor, const char *limit) {
  __atomic_store_n(&sidecheck_thread.cursor, reinterpret_cast<uintptr_t>(cursor), __ATOMIC_RELEASE);
  sidecheck_thread.limit = reinterpret_cast<uintptr_t>(limit);
}

// Turns down this job, and MORE_JOBS of its size without being asked.
void *refuse(uint64_t bytes, int64_t more_jobs = 0) {
  const int64_t gate = more_jobs * static_cast<int64_t>(bytes);
  owner.behind.progress += bytes + gate;
  owner.behind.counted_gate = options.stats ? gate : 0;
  count(stats.on_main);
  set_gate(options.stats ? 0 : gate);
  return nullptr;
}

void count_progress(const char *end) {
  BehindState &state = owner.behind;
  state.progress += std::max(end, state.counted_to) - state.counted_to;
  state.counted_to = end;
}

void close_segment(const char *end) {
  count_progress(end);
  set_open_segment(nullptr, nullptr);
}

void hand_over(const char *end) {
  close_segment(end);
  owner.channel->buffer.publish(end);
  own_helper().wake();
}

template <typename Condition> void leave_to_helper(Condition done) {
  if (done())
    return;
  count(stats.waits);
  spin_until([&] { return done() || !own_helper().is_running(); });
}

void join_buffer() {
  Buffer &buffer = owner.channel->buffer;
  if (owner_waits()) {
    if (cursor())
      hand_over(cursor());
    leave_to_helper([&] { return buffer.drained(); });
  }
  const char *open_end = cursor();
  if (open_end)
    close_segment(open_end);
  owner.behind.segment_bytes = first_segment_bytes;
  Shares &shares = owner.channel->shares;
  JoinTimes *times = shares.wants_times() ? &owner.channel->join_times : nullptr;
  buffer.join(open_end, times);
  if (times && shares.wants_times())
    shares.learn(*times, buffer.round_trip() / 2);
}

// Returns the start of a new segment, or null if the buffer is full.
char *open_segment() {
  Buffer &buffer = owner.channel->buffer;
  if (owner_waits())
    leave_to_helper([&] { return buffer.find_room() != Buffer::Room::full; });
  const Buffer::Room room = buffer.find_room();
  if (room == Buffer::Room::full)
    return nullptr;
  if (room == Buffer::Room::failed)
    join_buffer();
  sidecheck_thread.pending = 1;
  owner.behind.counted_to = buffer.open_data();
  return buffer.open();
}

// Each segment costs the owner about a round trip, and at a join it runs the last one itself. The
// sum is least if their size goes with the square roots of the round trip and of the batch so far.
void enlarge_segments(Nanoseconds round_trip) {
  constexpr int64_t bytes_per_nanosecond = 2, nanoseconds_to_fill = 32;
  const int64_t largest =
      std::clamp<int64_t>(nanoseconds_to_fill * bytes_per_nanosecond * round_trip,
                          SIDECHECK_MAX_JOB_BYTES / 4, SIDECHECK_MAX_JOB_BYTES);
  uint32_t &bytes = owner.behind.segment_bytes;
  const int64_t growth = std::max<int64_t>(bytes_per_nanosecond * round_trip, cache_line);
  bytes = static_cast<uint32_t>(std::min(bytes + growth, largest));
}

void *reserve_in_buffer(const Request &request) {
  BehindState &state = owner.behind;
  Buffer &buffer = owner.channel->buffer;
  const uint64_t capacity =
      request.kind == Kind::costly ? SIDECHECK_MAX_JOB_BYTES : state.segment_bytes;
  char *job = cursor();
  if (job && job + request.bytes > buffer.open_data() + capacity) {
    hand_over(job);
    enlarge_segments(buffer.round_trip());
    job = nullptr;
  }
  if (!job && !(job = open_segment()))
    return refuse(request.bytes, request.kind == Kind::cheap ? jobs_shared_at_once : 0);

  // A strip that is refused counts in full, however little of it the loop would have used. So must
  // one that is accepted, which is why each comes here.
  const char *limit = job + request.bytes;
  count_progress(job);
  if (request.kind == Kind::strip)
    count_progress(limit);
  if (request.kind == Kind::cheap)
    limit = std::max<const char *>(
        limit, std::min(job + prefetched_bytes, buffer.open_data() + state.segment_bytes));
  // A run that ends in its first segment never leaves this thread's cache.
  if (request.kind != Kind::costly && state.segment_bytes > first_segment_bytes) {
    // A strip is fetched while the one before it is filled, which may be in another segment.
    const size_t step = request.kind == Kind::strip ? request.bytes : prefetched_bytes;
    const bool is_last = limit + request.bytes > buffer.open_data() + state.segment_bytes;
    buffer.prefetch(limit + step, is_last ? limit - buffer.open_data() : state.segment_bytes);
  }
  set_open_segment(job, limit);
  return job;
}

void set_units(char *job, uint64_t from, uint64_t to) {
  memcpy(job + SIDECHECK_JOB_FROM, &from, sizeof from);
  memcpy(job + SIDECHECK_JOB_TO, &to, sizeof to);
}

// Hands over the first of the UNITS of JOB, and leaves the rest as a job in the open segment.
void hand_over_in_part(char *job, char *end, uint64_t units) {
  Channel &channel = *owner.channel;
  uintptr_t slice = 0;
  memcpy(&slice, job, sizeof slice);
  const uint64_t kept = helper_forced() ? units / 2 : channel.shares.kept(slice, units);
  if (channel.shares.wants_times())
    channel.join_times.sent = read_clock();
  if (kept == 0 || end - job > most_divided_bytes || !channel.buffer.has_room_for_next()) {
    hand_over(end);
    return;
  }
  set_units(job, 0, units - kept);
  // Once the job is published, reading it would take its cache line back from the helper.
  char *rest = static_cast<char *>(memcpy(channel.buffer.next_data(), job, end - job));
  set_units(rest, units - kept, units);
  hand_over(end);
  channel.buffer.open();
  owner.behind.counted_to = rest + (end - job); // The governor sees one job, divided or not.
  set_open_segment(owner.behind.counted_to, owner.behind.counted_to);
}

// Has the job checked in place, so that no failure is overtaken while there is no helper to report
// a hang. A costly job is written to `sample`, for sidecheck_publish to run and time at once.
void *measure_job(const Request &request) {
  JobGainEstimator &estimator = owner.behind.estimator;
  if (!estimator.in_batch())
    estimator.start_batch(read_clock());
  sidecheck_thread.pending = 1; // Asks to be told of the next join.
  if (request.kind == Kind::cheap)
    estimator.add_job(request.bytes, request.cycles / cycles_per_nanosecond);
  else if (request.kind == Kind::strip)
    estimator.add_strip(request.bytes, request.cycles / cycles_per_nanosecond);
  else if (room_for_job.enter())
    return sample.data.data();
  return refuse(request.bytes);
}

// Says whether the jobs pass. Without REPORT it returns even if they do not.
bool time_sample(const char *end, bool report, bool is_divisible) {
  const Nanoseconds start = read_clock();
  const bool passed = run_jobs(sample.data.data(), end, report, stats.on_main);
  owner.behind.estimator.add_timed_job(end - sample.data.data(), read_clock() - start,
                                       is_divisible);
  room_for_job.leave();
  return passed;
}

// The gate turns down every site's jobs, so it closes only while no site is offloaded.
void *refuse_until_review(const Request &request) {
  const BehindState &state = owner.behind;
  if (!state.refuses_all())
    return refuse(request.bytes);
  if (cursor())
    hand_over(cursor());
  const uint64_t rest = state.review_at - std::min(state.review_at, state.progress + 1);
  return refuse(request.bytes, static_cast<int64_t>(rest / request.bytes));
}

// Looks at the clock, and may change the phase, before it places a job.
[[gnu::noinline]] void *review_and_reserve(const Request &request) {
  BehindState &state = owner.behind;
  if (options.helper == HelperMode::off)
    return refuse(request.bytes, INT32_MAX);
  if (state.phase == Phase::estimating && state.estimator.due()) {
    const Nanoseconds now = read_clock();
    state.conclude_estimate(helper_forced() ? Verdict::gains : state.estimator.judge(now), now);
  }
  if (state.phase == Phase::estimating)
    return measure_job(request);

  if (cursor())
    count_progress(cursor());
  const Nanoseconds now = read_clock();
  if (!helper_forced() || !state.governor)
    state.review(request.site, now);
  if (state.phase == Phase::estimating)
    return measure_job(request);
  state.review_at = helper_forced() && state.governor
                        ? UINT64_MAX
                        : state.progress + state.pacer.stride(now, state.progress, request.bytes);
  return state.offloads(request.site) ? reserve_in_buffer(request) : refuse_until_review(request);
}

void *reserve(const Request &request) {
  set_gate(SIDECHECK_GATE_BUSY);
  BehindState &state = owner.behind;
  if (state.counted_gate > 0) {
    state.counted_gate -= static_cast<int64_t>(request.bytes);
    count(stats.on_main);
    set_gate(0);
    return nullptr;
  }
  const Policy::Place place = state.place(request.site);
  return place == Policy::Place::helper     ? reserve_in_buffer(request)
         : place == Policy::Place::in_place ? refuse_until_review(request)
                                            : review_and_reserve(request);
}

// Before the thread abandons whatever it was doing. Work that holds the gate cannot be finished
// from here, so its jobs stay in the buffer, where they must not be judged on memory that has
// changed.
void settle_for_good(bool may_replay) {
  if (!gate_is_busy(sidecheck_thread.gate)) {
    if (sidecheck_thread.pending != 0)
      sidecheck_join();
  } else if (owner.channel) {
    if (may_replay)
      replay_own_jobs();
    owner.channel->buffer.excuse();
  }
}

} // namespace
} // namespace sidecheck

using namespace sidecheck;

void *sidecheck_reserve(uint64_t bytes) {
  return reserve({Kind::costly, __builtin_return_address(0), bytes});
}

void *sidecheck_reserve_cheap(uint64_t bytes, uint64_t cycles) {
  return reserve({Kind::cheap, __builtin_return_address(0), bytes, cycles});
}

void *sidecheck_reserve_strip(uint64_t bytes, uint64_t cycles) {
  if (has_traps(float_control())) { // A speculated check could raise one.
    set_gate(SIDECHECK_GATE_BUSY);
    return refuse(bytes, jobs_shared_at_once);
  }
  return reserve({Kind::strip, __builtin_return_address(0), bytes, cycles});
}

void sidecheck_publish(void *end) {
  if (sample.holds(static_cast<char *>(end)))
    time_sample(static_cast<char *>(end), true, false);
  else
    hand_over(static_cast<char *>(end));
  set_gate(0);
}

int sidecheck_dispatch(void *job, void *end, uint64_t units, int early) {
  char *const first = static_cast<char *>(job), *const last = static_cast<char *>(end);
  if (units != 0)
    set_units(first, 0, units);
  bool is_taken = true;
  if (sample.holds(last)) {
    is_taken = time_sample(last, early == 0, units > 1);
  } else {
    if (early != 0) {
      owner.channel->buffer.mark_early(first);
      set_gate(gate_while_early);
    }
    if (units > 1)
      hand_over_in_part(first, last, units);
    else
      hand_over(last);
  }
  if (early == 0 || !is_taken)
    set_gate(0);
  return is_taken ? 1 : 0;
}

void sidecheck_join() {
  const int64_t gate = sidecheck_thread.gate;
  if (gate_is_busy(gate)) // The pending jobs belong to the code that was interrupted.
    return;
  set_gate(SIDECHECK_GATE_BUSY);
  sidecheck_thread.pending = 0;
  if (owner.behind.estimator.in_batch())
    owner.behind.estimator.end_batch(read_clock());
  else if (owner.channel)
    join_buffer();
  set_gate(gate);
}

void sidecheck_failing() {
  Helper::abandon_slice(false);
  settle_for_good(true);
}

void sidecheck_leaving() {
  if (owner.channel && owner.ahead.in_loop)
    owner.channel->scan.withdraw();
  settle_for_good(reporters == 0); // The handler of a failed job may exit, or be jumped out of.
}
