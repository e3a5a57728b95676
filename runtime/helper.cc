// SPDX-License-Identifier: MIT

#include "helper.h"

#include "crash.h"
#include "environment.h"

#include <algorithm>
#include <new>

#include <sys/prctl.h>

namespace sidecheck {
namespace {

constexpr int polls_between_clock_reads = 64;
constexpr Nanoseconds hang_time = second;
constexpr Nanoseconds watch_interval = hang_time / 4;

__thread Helper *this_helper __attribute__((tls_model("initial-exec")));

// Says how long the helper should rest: longer each time, while it has to share its CPU.
class StarvationMeter {
public:
  void skip_sleep(Nanoseconds time) { began_ += time; }

  Nanoseconds update(Nanoseconds now) {
    const Nanoseconds awake = now - began_, cpu_time = kernel::time(CLOCK_THREAD_CPUTIME_ID);
    const bool is_starved = awake - (cpu_time - cpu_time_) >= std::max(awake, period) / 4;
    if (!is_starved && awake < period)
      return 0;
    began_ = now;
    cpu_time_ = cpu_time;
    const Nanoseconds rest = is_starved ? rest_ : 0;
    rest_ = std::clamp(is_starved ? rest_ * 4 : rest_ / 2, shortest_rest, longest_rest);
    return rest;
  }

private:
  static constexpr Nanoseconds period = 12 * millisecond; // Several of the kernel's time slices.
  static constexpr Nanoseconds shortest_rest = 2 * millisecond, longest_rest = 512 * millisecond;

  Nanoseconds began_ = kernel::time();
  Nanoseconds cpu_time_ = kernel::time(CLOCK_THREAD_CPUTIME_ID);
  Nanoseconds rest_ = shortest_rest;
};

} // namespace

template <typename Visitor> void Helper::for_each_seat(Visitor visit) {
  for (size_t word = 0; word < served_.size(); ++word)
    for (uint64_t rest = served_[word].load(std::memory_order_acquire); rest; rest &= rest - 1) {
      Seat &seat = seats[word * 64 + __builtin_ctzll(rest)];
      visit(seat, *seat.channel.load(std::memory_order_relaxed));
    }
}

void Helper::admit(Seat &seat) {
  const size_t index = &seat - seats.data();
  seat.server = this;
  served_[index / 64] |= uint64_t{1} << index % 64;
  wake_sleeper();
}

// Lets go of the channel at SEAT, if its owner has ended or chosen another helper.
bool Helper::pass_on(Seat &seat) {
  Helper *wanted = seat.wanted;
  if (wanted == this)
    return false;
  const size_t index = &seat - seats.data();
  served_[index / 64] &= ~(uint64_t{1} << index % 64);
  if (wanted)
    wanted->admit(seat);
  else
    kernel::unmap(seat.channel.exchange(nullptr), sizeof(Channel));
  return true;
}

void Helper::pass_on_channels() {
  for_each_seat([&](Seat &seat, Channel &) { pass_on(seat); });
}

// Gives each channel one segment and one strip at a time, and says whether there were any.
bool Helper::poll(FloatAdopter &floats) {
  bool worked = false;
  for (int i = 0; i < polls_between_clock_reads && !should_end_; ++i) {
    bool found = false;
    for_each_seat([&](Seat &seat, Channel &channel) {
      if (pass_on(seat))
        return;
      current_ = &channel;
      found |= channel.buffer.serve(floats);
      found |= channel.scan.serve(floats);
      current_ = nullptr;
    });
    if (!found)
      relax();
    worked |= found;
  }
  return worked;
}

// Reports for owners that hang past a failed check.
void Helper::watch(Nanoseconds now, FloatAdopter &floats) {
  for_each_seat([&](Seat &, Channel &channel) {
    const uint64_t activity = channel.buffer.activity();
    if (activity != channel.activity) {
      channel.activity = activity;
      channel.active_at = now;
    } else if (now - channel.active_at >= hang_time) {
      channel.active_at = now;
      current_ = &channel;
      is_reporting_ = true;
      channel.buffer.report_overdue(*channel.owner, floats);
      is_reporting_ = false;
      current_ = nullptr;
    }
  });
}

[[gnu::noinline]] void Helper::serve() {
  FloatAdopter floats;
  StarvationMeter meter;
  Nanoseconds worked_at = read_clock(), metered_at = worked_at;
  Nanoseconds watched_at = kernel::time();
  bool drowsy = false; // `sleeping_` was set before the latest poll.
  sleeping_ = 0;
  while (!should_end_) {
    // Even an idle helper must come to the jobs of an owner that hangs.
    const bool shirks = options.is_helper_idle && kernel::time() - watched_at < watch_interval;
    const bool worked = !shirks && poll(floats);
    const Nanoseconds now = read_clock();
    if (std::abs(now - metered_at) >= millisecond) {
      metered_at = now;
      const Nanoseconds exact = kernel::time();
      if (const Nanoseconds rest = meter.update(exact); rest != 0)
        rest_until(now + rest);
      if (exact - watched_at >= watch_interval && !shirks)
        watch(watched_at = exact, floats);
    }

    if (worked || (drowsy && sleeping_ == 0)) {
      if (drowsy)
        sleeping_ = 0;
      drowsy = false;
      worked_at = now;
    } else if (drowsy) {
      const Nanoseconds fell_asleep = kernel::time();
      if (!should_end_)
        kernel::wait(sleeping_, 1, watch_interval);
      meter.skip_sleep(kernel::time() - fell_asleep);
    } else if (std::abs(now - worked_at) >= helper_spin_time) {
      worked_at = now;
      drowsy = !is_expected_.exchange(false, std::memory_order_relaxed);
      sleeping_ = drowsy ? 1 : 0;
    }
  }
}

void Helper::run() {
  this_helper = this;
  sidecheck_thread.gate = SIDECHECK_GATE_BUSY; // Checks nested in a slice run in place.
  kernel::call(SYS_prctl, PR_SET_NAME, "sidecheck");
  const stack_t signal_stack{stack_.top(), 0, Stack::signal_bytes};
  kernel::call(SYS_sigaltstack, &signal_stack, 0);
  thread_id_ = kernel::thread_id();
  kernel::wake_one(thread_id_);

  if (__builtin_setjmp(recovery_point_.data()) != 0) {
    current_->buffer.abandon();
    current_->scan.abandon();
    current_ = nullptr;
    is_reporting_ = false;
  }
  const kernel::Signals blocked = unblock_faults();
  serve();
  kernel::change_blocked_signals(SIG_SETMASK, blocked);
  thread_id_ = 0;
}

void Helper::wake_sleeper() {
  if (sleeping_.exchange(0) != 0)
    kernel::wake_one(sleeping_);
}

bool Helper::start(Stack stack) {
  const auto enter = [](void *helper) {
    const auto run = [](void *self) { static_cast<Helper *>(self)->run(); };
    call_on_stack(helper, run, static_cast<Helper *>(helper)->stack_.top());
    return 0;
  };
  if (is_running())
    end_thread(no_deadline);
  stack_ = stack;
  should_end_ = false;
  is_running_ = true;
  if (thrd_create(&thread_, enter, this) != thrd_success) {
    is_running_ = false;
    stack_.unmap();
  }
  while (is_running() && thread_id_ == 0)
    kernel::wait(thread_id_, 0, millisecond);
  return is_running();
}

bool Helper::stop(Nanoseconds deadline) {
  is_running_ = false;
  return end_thread(deadline);
}

bool Helper::end_thread(Nanoseconds deadline) {
  const int thread = thread_id();
  should_end_ = true;
  wake_sleeper();
  // thrd_join is a cancellation point, and has no deadline. A thread that is detached once it has
  // ended is freed here, as by a join.
  while (thread_id_ != 0 || kernel::call(SYS_tgkill, kernel::process_id(), thread, 0) == 0) {
    if (kernel::time() >= deadline)
      return false;
    kernel::wait(sleeping_, sleeping_, 20 * microsecond);
  }
  thrd_detach(thread_);
  stack_.unmap();
  return true;
}

void Helper::forget() {
  if (this_helper != this) // A handler that it called may have forked.
    stack_.unmap();
  new (this) Helper;
}

bool Helper::is_calling_thread() {
  return this_helper != nullptr;
}

void Helper::abandon_slice(bool fault) {
  if (this_helper && this_helper->current_ && (fault || !this_helper->is_reporting_))
    __builtin_longjmp(this_helper->recovery_point_.data(), 1);
}

} // namespace sidecheck
