// SPDX-License-Identifier: MIT

#include "buffer.h"

#include "environment.h"
#include "waiting.h"

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace sidecheck {
namespace {

// Jobs that are run a second time are counted once.
std::atomic<uint64_t> reruns;

// Returns the size of the job, or 0 if it fails.
uint64_t run_job(const char *job, bool report) {
  sidecheck_slice_fn slice = nullptr;
  memcpy(&slice, job, sizeof slice);
  return slice(job, report ? 1 : 0);
}

} // namespace

bool run_jobs(const char *job, const char *end, bool report, std::atomic<uint64_t> &counter) {
  uint64_t jobs = 0;
  for (uint64_t bytes = 1; bytes != 0 && job < end; job += bytes, ++jobs)
    bytes = run_job(job, report);
  count(counter, jobs);
  return job >= end;
}

bool Buffer::Segment::run_on_owner(const char *end, bool report,
                                   std::atomic<uint64_t> &counter) const {
  // A speculated check that the program never reaches must leave no trace.
  const int saved_errno = errno;
  const FloatFlags own_flags = float_flags();
  const FloatControl own = float_control();
  if (own != control)
    set_float_control(control);
  if (report)
    set_float_flags(flags);
  const bool passed = run_jobs(data.data(), end, report, counter);
  if (own != control)
    set_float_control(own);
  if (float_flags() != own_flags)
    set_float_flags(own_flags);
  errno = saved_errno;
  return passed;
}

Buffer::Room Buffer::reclaim() {
  State state = State::read;
  while (oldest_ != tail_ &&
         (state = at(oldest_).state.load(std::memory_order_acquire)) == State::read)
    ++oldest_;
  if (state == State::failed)
    return Room::failed;
  return tail_ - oldest_ < segment_count ? Room::available : Room::full;
}

// Now and then times the load of a flag that the helper has written, which is half a round trip.
Buffer::Room Buffer::reclaim_timed() {
  constexpr uint32_t reclaims_per_sample = 4;
  if (oldest_ != tail_ && reclaims_++ % reclaims_per_sample == 0) {
    finish_instructions();
    const Nanoseconds start = read_clock();
    finish_instructions();
    const State state = at(oldest_).state.load(std::memory_order_relaxed);
    finish_instructions();
    const Nanoseconds usual = round_trip();
    if (state == State::read) // An interrupt must not count for much.
      round_trip_ =
          (3 * usual + std::clamp(2 * (read_clock() - start), usual / 2, 2 * usual) + 3) / 4;
  }
  return reclaim();
}

void Buffer::prefetch(const char *end, size_t capacity) {
  const auto fetch = [&](const char *data, const char *to) {
    if (prefetched_to_ < data || prefetched_to_ > data + SIDECHECK_MAX_JOB_BYTES + cache_line)
      prefetched_to_ = data + cache_line; // The helper polls the first line.
    for (; prefetched_to_ < to; prefetched_to_ += cache_line)
      prefetch_for_writing(prefetched_to_);
  };
  const char *open_end = open_data() + capacity;
  const bool is_in_next = at(tail_ + 1).holds(prefetched_to_);
  if (!is_in_next)
    fetch(open_data(), std::min(end, open_end));
  if (end > open_end && has_room_for_next())
    fetch(next_data(), next_data() + std::min<size_t>(end - open_end, capacity));
}

// Takes back the newest published segment, which is then at(tail_), unless the helper has it.
bool Buffer::withdraw_newest() {
  if (oldest_ == tail_ || !at(tail_ - 1).move(State::written, State::read))
    return false;
  --tail_;
  return true;
}

// With nothing left to withdraw, waits for the helper to let go. Says whether its segments passed;
// the one that did not is then at(tail_).
bool Buffer::await_claimed() {
  bool failed = false;
  if (oldest_ != tail_) {
    Segment &last = at(tail_ - 1);
    const auto released = [&] {
      const State state = last.state.load(std::memory_order_acquire);
      failed = state == State::failed && last.move(State::failed, State::read);
      return failed || state == State::read;
    };
    if (!released()) {
      count(stats.waits);
      await_helper(released);
    }
  }
  oldest_ = tail_ -= failed ? 1 : 0;
  return !failed;
}

bool Buffer::try_custody(Custody taker) {
  Custody holder = custody_.load(std::memory_order_relaxed);
  return holder == Custody::nobody &&
         custody_.compare_exchange_strong(holder, taker, std::memory_order_acquire);
}

// The first job that must not be reported yet, or null.
const char *Buffer::early_job(int64_t gate) const {
  const bool is_early = gate > SIDECHECK_GATE_BUSY / 4 * 5;
  return is_early ? early_job_.load(std::memory_order_relaxed) : nullptr;
}

void Buffer::join(const char *open_end, JoinTimes *times) {
  joins_.store(joins_.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  is_excused_.store(false, std::memory_order_relaxed);
  // Taking custody would wait for all of the thread's earlier stores and loads.
  if (!open_end && !times && reclaim() != Room::failed && oldest_ == tail_)
    return;
  spin_until([&] { return try_custody(Custody::owner); });
  const uint64_t published = tail_;
  uint64_t end = published;
  bool passed = true;
  if (times)
    times->joined = read_clock();
  if (open_end) {
    Segment &open = at(end++);
    open.bytes = static_cast<uint32_t>(open_end - open.data.data());
    // A look at the only segment ahead would take its line from the helper, just as that needs it.
    passed = (tail_ - oldest_ <= 1 || reclaim() != Room::failed) &&
             open.run_on_owner(open_end, false, stats.on_main);
  }
  if (times)
    times->owner_finished = read_clock();
  passed = (times ? reclaim_timed() : reclaim()) != Room::failed && passed;
  while (withdraw_newest())
    passed = passed && at(tail_).run_on_owner(at(tail_).end(), false, stats.on_main);
  passed = await_claimed() && passed;
  end_custody();
  if (times)
    times->helper_finished = tail_ == published ? at(tail_ - 1).finished_at : 0;
  if (passed)
    return;

  // This returns if the fault was the helper's own, such as its stack running out.
  ++reporters;
  for (uint64_t index = tail_; index != end; ++index)
    at(index).run_on_owner(at(index).end(), true, reruns);
  --reporters;
}

void Buffer::replay(const char *open_end, int64_t gate) {
  if (is_excused_.load(std::memory_order_relaxed))
    return;
  const char *early = early_job(gate);
  bool is_reached = true;
  ++reporters;
  for (uint64_t index = oldest_; index < tail_ && is_reached; ++index) {
    const Segment &segment = at(index);
    is_reached = !segment.holds_job(early);
    if (segment.state.load(std::memory_order_acquire) != State::read)
      segment.run_on_owner(is_reached ? segment.end() : early, true, reruns);
  }
  if (!early && at(tail_).holds(open_end))
    at(tail_).run_on_owner(open_end, true, reruns);
  --reporters;
}

void Buffer::close() {
  // The owner has custody already if a signal handler left a join.
  spin_until([&] { return custody_ == Custody::owner || try_custody(Custody::owner); });
  while (withdraw_newest())
    continue;
  await_claimed();
}

void Buffer::orphan() {
  for (uint64_t index = oldest_; index < tail_; ++index)
    at(index).move(State::claimed, State::failed);
  end_custody();
}

bool Buffer::serve(FloatAdopter &floats) {
  Segment &segment = at(head_);
  if (segment.state.load(std::memory_order_relaxed) != State::written)
    return false;
  __builtin_prefetch(&segment.data[cache_line]); // It travels while the claim does.
  if (!segment.move(State::written, State::claimed))
    return false;
  floats.adopt(segment.control);
  const bool passed = run_jobs(segment.data.data(), segment.end(), false, stats.on_helper);
  segment.finished_at = read_clock();
  segment.state.store(passed ? State::read : State::failed, std::memory_order_release);
  head_ += passed ? 1 : 0;
  return true;
}

void Buffer::abandon() {
  if (at(head_).state.load(std::memory_order_relaxed) == State::claimed) {
    count(stats.on_helper);
    at(head_).state.store(State::failed, std::memory_order_release);
  }
  if (custody_ == Custody::helper)
    end_custody();
}

void Buffer::report_overdue(const volatile sidecheck_thread_state &owner, FloatAdopter &floats) {
  if (reporters != 0 || is_excused_)
    return;
  const auto early = [&] { return early_job(__atomic_load_n(&owner.gate, __ATOMIC_ACQUIRE)); };
  Segment &segment = at(head_);
  if (segment.move(State::failed, State::claimed)) {
    floats.adopt(segment.control);
    const char *unreached = early();
    run_jobs(segment.data.data(), segment.holds_job(unreached) ? unreached : segment.end(), true,
             reruns);
    segment.state.store(State::failed, std::memory_order_release);
  } else if (try_custody(Custody::helper)) {
    // The owner may go on writing, but without a join it can neither reuse this segment nor touch
    // the jobs' lazy memory.
    const auto cursor = [&] {
      return reinterpret_cast<const char *>(__atomic_load_n(&owner.cursor, __ATOMIC_ACQUIRE));
    };
    const char *end = cursor();
    if (segment.holds(end) && !early()) {
      // A cursor that moves may have shortened a strip, leaving no job between it and END.
      for (const char *job = segment.data.data();
           job < end && kernel::see_earlier_stores() && cursor() == end;) {
        floats.adopt(segment.control);
        job += run_job(job, true);
      }
    }
    end_custody();
  }
}

} // namespace sidecheck
