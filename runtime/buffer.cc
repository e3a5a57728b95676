// SPDX-License-Identifier: MIT

#include "buffer.h"

#include "environment.h"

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
  const FloatControl own = float_control();
  if (own != control)
    set_float_control(control);
  const bool passed = run_jobs(data.data(), end, report, counter);
  if (own != control)
    set_float_control(own);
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
      spin_until(released);
    }
  }
  oldest_ = tail_ -= failed ? 1 : 0;
  return !failed;
}

bool Buffer::try_custody() {
  uint64_t custody = custody_.load(std::memory_order_relaxed);
  return custody % 2 == 0 &&
         custody_.compare_exchange_strong(custody, custody + 1, std::memory_order_acquire);
}

void Buffer::end_custody(int step) {
  custody_.store(custody_.load(std::memory_order_relaxed) + step, std::memory_order_release);
}

void Buffer::join(const char *open_end) {
  spin_until([&] { return try_custody(); });
  uint64_t end = tail_;
  bool passed = reclaim() != Room::failed;
  if (open_end) {
    Segment &open = at(end++);
    open.bytes = static_cast<uint32_t>(open_end - open.data.data());
    passed = passed && open.run_on_owner(open_end, false, stats.on_main);
  }
  while (withdraw_newest())
    passed = passed && at(tail_).run_on_owner(at(tail_).end(), false, stats.on_main);
  passed = await_claimed() && passed;
  end_custody(+1);
  if (passed)
    return;

  // This returns if the fault was the helper's own, such as its stack running out.
  ++reporters;
  for (uint64_t index = tail_; index != end; ++index)
    at(index).run_on_owner(at(index).end(), true, reruns);
  --reporters;
}

void Buffer::replay(const char *open_end) {
  ++reporters;
  for (uint64_t index = oldest_; index < tail_; ++index)
    if (at(index).state.load(std::memory_order_acquire) != State::read)
      at(index).run_on_owner(at(index).end(), true, reruns);
  if (at(tail_).holds(open_end))
    at(tail_).run_on_owner(open_end, true, reruns);
  --reporters;
}

void Buffer::close() {
  spin_until([&] { return try_custody(); });
  while (withdraw_newest())
    continue;
  await_claimed();
}

void Buffer::orphan() {
  for (uint64_t index = oldest_; index < tail_; ++index)
    at(index).move(State::claimed, State::failed);
  custody_.store(0, std::memory_order_relaxed);
}

bool Buffer::serve(FloatAdopter &floats) {
  Segment &segment = at(head_);
  if (!segment.move(State::written, State::claimed))
    return false;
  floats.adopt(segment.control);
  const bool passed = segment.run(false, stats.on_helper);
  segment.state.store(passed ? State::read : State::failed, std::memory_order_release);
  head_ += passed ? 1 : 0;
  return true;
}

void Buffer::abandon() {
  if (at(head_).state.load(std::memory_order_relaxed) == State::claimed) {
    count(stats.on_helper);
    at(head_).state.store(State::failed, std::memory_order_release);
  }
  if (helper_has_custody_)
    end_custody(-1);
  helper_has_custody_ = false;
}

void Buffer::report_overdue(const volatile sidecheck_thread_state &owner, FloatAdopter &floats) {
  if (reporters != 0)
    return;
  Segment &segment = at(head_);
  if (segment.move(State::failed, State::claimed)) {
    floats.adopt(segment.control);
    segment.run(true, reruns);
    segment.state.store(State::failed, std::memory_order_release);
  } else if ((helper_has_custody_ = try_custody())) {
    // The owner may go on writing, but without a join it can neither reuse this segment nor touch
    // the jobs' lazy memory.
    const auto cursor = [&] {
      return reinterpret_cast<const char *>(__atomic_load_n(&owner.cursor, __ATOMIC_ACQUIRE));
    };
    const char *end = cursor();
    if (segment.holds(end)) {
      // A cursor that moves may have shortened a strip, leaving no job between it and END.
      for (const char *job = segment.data.data();
           job < end && see_earlier_stores() && cursor() == end;) {
        floats.adopt(segment.control);
        job += run_job(job, true);
      }
    }
    helper_has_custody_ = false;
    end_custody(-1);
  }
}

} // namespace sidecheck
