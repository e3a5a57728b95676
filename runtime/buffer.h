// SPDX-License-Identifier: MIT
// One thread's circular buffer of `behind` jobs. testsuite/runtime/protocol.pml models it.
//
// The owner fills the segment at `tail` privately and publishes it with one release store. The
// helper claims segments from the oldest on; a joining owner withdraws them from the newest back,
// so the two meet at a single segment:
//
//          oldest    head                       tail
//     ...  read      claimed  written  written  read (open)  ...
//                    helper ->        <- owner
//
// The helper stops at a failed segment. Only a run in program order, with every earlier job known
// to pass, may report.
#pragma once

#include "abi.h"
#include "costs.h"
#include "kernel.h"
#include "shares.h"

#include <array>
#include <atomic>

namespace sidecheck {

// Whether the thread is writing a job or is inside libhelper: the caller has interrupted it, or is
// nested in a slice. Refused jobs count the gate down a little.
inline bool gate_is_busy(int64_t gate) {
  return gate > SIDECHECK_GATE_BUSY / 2;
}

// A busy gate that also says that the thread has yet to reach the check of its newest job.
constexpr int64_t gate_while_early = SIDECHECK_GATE_BUSY / 2 * 3;

// Runs the jobs in [JOB, END) in order up to the first that fails, and says whether all passed.
// Adds the number run to COUNTER.
bool run_jobs(const char *job, const char *end, bool report, std::atomic<uint64_t> &counter);

// Makes this thread's floating-point control word equal an owner's.
class FloatAdopter {
public:
  void adopt(FloatControl wanted) {
    if (wanted != current_)
      set_float_control(current_ = wanted);
  }

private:
  FloatControl current_ = float_control();
};

// Nonzero while some thread runs jobs to report them, so that nobody reports them again.
inline std::atomic<int> reporters{0};

// Lives in zero-filled memory, and leaves the segments that it does not use untouched.
class Buffer {
public:
  static constexpr size_t segment_count = 8;
  enum class Room : uint8_t { available, full, failed };

  // The owner calls these. Only those that say so wait.

  // Whether a segment can be opened, or an earlier job has failed.
  Room find_room() { return tail_ - oldest_ < segment_count ? Room::available : reclaim_timed(); }

  // How long a cache line takes to go to the helper and back, as lately measured.
  Nanoseconds round_trip() const { return round_trip_ != 0 ? round_trip_ : time_of(costs::join); }

  // Whether every published job has passed, or one has failed.
  bool drained() { return reclaim() == Room::failed || oldest_ == tail_; }

  // Starts a segment, given room, and returns its data.
  char *open() {
    at(tail_).control = float_control();
    at(tail_).flags = float_flags();
    return open_data();
  }

  char *open_data() { return at(tail_).data.data(); }
  char *next_data() { return at(tail_ + 1).data.data(); }

  // Whether a second segment could follow the open one.
  bool has_room_for_next() {
    return tail_ + 1 - oldest_ < segment_count ||
           (reclaim_timed() != Room::failed && tail_ + 1 - oldest_ < segment_count);
  }

  // Starts to fetch the open segment up to END, and the next one's start if END is past CAPACITY.
  // The helper has read those lines, so each store to one would otherwise wait for a round trip.
  void prefetch(const char *end, size_t capacity);

  // Keeps JOB, and its other part, from being reported while the gate is `gate_while_early`.
  void mark_early(const char *job) { early_job_.store(job, std::memory_order_relaxed); }

  // Hands over the open segment, which ends at END.
  void publish(const char *end) {
    Segment &segment = at(tail_);
    segment.bytes = static_cast<uint32_t>(end - segment.data.data());
    segment.state.store(State::written, std::memory_order_release);
    ++tail_;
  }

  // Settles every job, reporting the first that fails; waits for a claimed segment. OPEN_END is
  // the end of the open segment, or null. Fills in TIMES, unless that is null.
  void join(const char *open_end, JoinTimes *times);

  // Reports the first failure among the unsettled jobs, if any. Changes nothing and does not wait,
  // so it may interrupt the owner anywhere.
  void replay(const char *open_end, int64_t gate);

  // Keeps every job from being reported before the next join, which may never come: the owner
  // is about to be abandoned in the middle of something.
  void excuse() { is_excused_.store(true, std::memory_order_relaxed); }

  // Forgets every job and keeps the helper off the owner's cursor for good; waits as join does.
  void close();

  // In a forked child, takes back what the parent's helper held.
  void orphan();

  // The helper calls these. None waits.

  // Runs the oldest published segment, if there is one.
  bool serve(FloatAdopter &floats);

  // Lets go after a slice was cut short. Its owner will run it again.
  void abandon();

  // A number that changes whenever the owner joins or the helper finishes a segment.
  uint64_t activity() const { return joins_.load(std::memory_order_relaxed) + head_; }

  // Reports a failed job, published or not, in place of an OWNER that shows no sign of joining.
  void report_overdue(const volatile sidecheck_thread_state &owner, FloatAdopter &floats);

private:
  enum class State : uint32_t { read = 0, written, claimed, failed };
  // Who may run the open segment.
  enum class Custody : uint8_t { nobody = 0, owner, helper };

  // The flag shares a cache line with the first job, so that one miss delivers both.
  struct alignas(separation) Segment {
    std::atomic<State> state;
    uint32_t bytes;
    Nanoseconds finished_at; // By the helper.
    FloatControl control;
    FloatFlags flags; // A handler may print them, as Fortran's ERROR STOP does.
    std::array<char, SIDECHECK_MAX_JOB_BYTES> data;

    // Reads before it writes: a futile attempt must not take the line from the other thread.
    bool move(State from, State to) {
      return state.load(std::memory_order_relaxed) == from &&
             state.compare_exchange_strong(from, to, std::memory_order_acq_rel);
    }
    // The owner's control word may have changed since: a signal handler starts with the default.
    bool run_on_owner(const char *end, bool report, std::atomic<uint64_t> &counter) const;
    const char *end() const { return data.data() + bytes; }
    bool holds(const char *end) const { return end > data.begin() && end <= data.end(); }
    bool holds_job(const char *job) const { return job >= data.begin() && job < data.end(); }
  };

  Segment &at(uint64_t index) { return segments_[index % segment_count]; }
  Room reclaim();
  Room reclaim_timed();
  bool withdraw_newest();
  bool await_claimed();
  bool try_custody(Custody taker);
  void end_custody() { custody_.store(Custody::nobody, std::memory_order_release); }
  const char *early_job(int64_t gate) const;

  alignas(separation) uint64_t oldest_;
  uint64_t tail_;
  const char *prefetched_to_;
  Nanoseconds round_trip_;
  uint32_t reclaims_;
  std::atomic<uint64_t> joins_;
  std::atomic<const char *> early_job_;
  std::atomic<Custody> custody_;
  std::atomic<bool> is_excused_;

  alignas(separation) uint64_t head_;

  std::array<Segment, segment_count> segments_;
};

} // namespace sidecheck
