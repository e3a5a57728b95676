// SPDX-License-Identifier: MIT

#include "helper.h"

#include "crash.h"
#include "environment.h"
#include "governor.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csetjmp>
#include <csignal>
#include <new>

#include <linux/futex.h>
#include <pthread.h>
#include <sys/mman.h>

namespace sidecheck::helper {
namespace {

constexpr int max_channels = 64;
constexpr int polls_between_clock_reads = 64;
constexpr Nanoseconds hang_time = second;
constexpr Nanoseconds watch_interval = hang_time / 4;

// Changed under `mutex`, except that the helper removes retired channels.
struct alignas(separation) Table {
  std::atomic<uint64_t> occupied{0}; // A bit for each of `channels`.
  std::atomic<bool> stopping{false};
  std::array<Channel *, max_channels> channels{};
} table;

// Guarded by `mutex`.
pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
pthread_t thread;
size_t thread_stack_bytes;
int owners;
bool finished;

// The helper's own: where a slice that is cut short leaves off.
struct alignas(separation) Recovery {
  sigjmp_buf point;
  Channel *volatile channel;
  volatile bool reporting;
} recovery;
__thread bool on_helper __attribute__((tls_model("initial-exec")));

template <typename Visitor> void for_each_slot(Visitor visit) {
  for (uint64_t rest = table.occupied.load(std::memory_order_acquire); rest; rest &= rest - 1)
    visit(__builtin_ctzll(rest), *table.channels[__builtin_ctzll(rest)]);
}

void unmap(int slot, Channel &channel) {
  table.occupied.fetch_and(~(uint64_t{1} << slot), std::memory_order_release);
  munmap(&channel, sizeof channel);
}

void unmap_retired() {
  for_each_slot([](int slot, Channel &channel) {
    if (channel.retired.load(std::memory_order_acquire))
      unmap(slot, channel);
  });
}

// Sends the helper to rest, for longer each time, while it has to share its CPU.
class StarvationMeter {
public:
  void skip_sleep() { last_ = read_clock(); }

  void update(Nanoseconds now) {
    const bool after_gap = now - last_ >= millisecond;
    awake_ += now - last_;
    last_ = now;
    if (awake_ < period && !after_gap)
      return;
    const Nanoseconds cpu_time = read_clock(CLOCK_THREAD_CPUTIME_ID);
    if (awake_ - (cpu_time - cpu_time_) >= std::max(awake_, period) / 4) {
      status.rests_until.store(now + rest_, std::memory_order_relaxed);
      rest_ = std::min(rest_ * 4, second);
    } else if (awake_ >= period) {
      rest_ = std::max(rest_ / 2, shortest_rest);
    } else {
      return;
    }
    cpu_time_ = cpu_time;
    awake_ = 0;
  }

private:
  static constexpr Nanoseconds period = 12 * millisecond; // Several of the kernel's time slices.
  static constexpr Nanoseconds shortest_rest = 8 * millisecond;

  Nanoseconds last_ = read_clock();
  Nanoseconds cpu_time_ = read_clock(CLOCK_THREAD_CPUTIME_ID);
  Nanoseconds awake_ = 0;
  Nanoseconds rest_ = shortest_rest;
};

// Gives each channel one segment and one strip at a time, and says whether there were any.
bool poll(FloatAdopter &floats) {
  bool worked = false;
  for (int i = 0; i < polls_between_clock_reads && !table.stopping; ++i) {
    bool found = false;
    for_each_slot([&](int, Channel &channel) {
      recovery.channel = &channel;
      found |= channel.buffer.serve(floats);
      found |= channel.scan.serve(floats);
    });
    if (!found)
      relax();
    worked |= found;
  }
  recovery.channel = nullptr;
  return worked;
}

// Reports for owners that hang past a failed check.
void watch(Nanoseconds now, FloatAdopter &floats) {
  for_each_slot([&](int, Channel &channel) {
    const uint64_t activity = channel.buffer.activity();
    if (activity != channel.activity) {
      channel.activity = activity;
      channel.active_at = now;
    } else if (now - channel.active_at >= hang_time) {
      channel.active_at = now;
      recovery.channel = &channel;
      recovery.reporting = true;
      channel.buffer.report_overdue(*channel.owner, floats);
      recovery.reporting = false;
      recovery.channel = nullptr;
    }
  });
}

void serve() {
  FloatAdopter floats;
  StarvationMeter meter;
  Nanoseconds worked_at = read_clock();
  Nanoseconds watched_at = worked_at;
  bool drowsy = false; // `sleeping` was set before the latest poll.
  while (!table.stopping) {
    // Even an idle helper must come to the jobs of an owner that hangs.
    const bool shirks = options.is_helper_idle && read_clock() - watched_at < watch_interval;
    const bool worked = !shirks && poll(floats);
    const Nanoseconds now = read_clock();
    meter.update(now);
    unmap_retired();
    if (now - watched_at >= watch_interval)
      watch(watched_at = now, floats);

    if (worked || (drowsy && status.sleeping == 0)) {
      if (drowsy)
        status.sleeping = 0;
      drowsy = false;
      worked_at = now;
    } else if (drowsy) {
      const timespec timeout{0, watch_interval};
      if (!table.stopping)
        syscall(SYS_futex, &status.sleeping, FUTEX_WAIT_PRIVATE, 1, &timeout);
      meter.skip_sleep();
    } else if (now - worked_at >= helper_spin_time) {
      status.sleeping = 1;
      drowsy = true;
    }
  }
}

void *run_thread(void * /*unused*/) {
  on_helper = true;
  sidecheck_thread.gate = SIDECHECK_GATE_BUSY; // Checks nested in a slice run in place.
  pthread_setname_np(pthread_self(), "sidecheck");
  static std::array<char, size_t{64} * 1024> signal_stack;
  use_signal_stack(signal_stack.data(), signal_stack.size());
  unblock_faults();

  if (sigsetjmp(recovery.point, 1) != 0) {
    recovery.channel->buffer.abandon();
    recovery.channel->scan.abandon();
    recovery.channel = nullptr;
    recovery.reporting = false;
  }
  status.sleeping = 0;
  serve();
  leave_signal_stack(signal_stack.data());
  return nullptr;
}

bool start(size_t stack_bytes) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  if (options.cpu >= 0) {
    cpu_set_t cpus;
    CPU_ZERO(&cpus);
    CPU_SET(options.cpu, &cpus);
    pthread_attr_setaffinity_np(&attributes, sizeof cpus, &cpus);
  }
  table.stopping = false;
  status.running = pthread_create(&thread, &attributes, run_thread, nullptr) == 0;
  pthread_attr_destroy(&attributes);
  thread_stack_bytes = stack_bytes;
  return running();
}

// Says whether the helper ended before DEADLINE, if there is one.
bool stop(const timespec *deadline = nullptr) {
  table.stopping = true;
  wake_sleeper();
  return pthread_timedjoin_np(thread, nullptr, deadline) == 0;
}

// Starts the helper, or replaces one whose stack is too small.
bool provide_thread(size_t stack_bytes) {
  if (!running())
    return start(stack_bytes);
  const size_t old_bytes = thread_stack_bytes;
  if (old_bytes >= stack_bytes)
    return true;
  stop();
  if (start(stack_bytes))
    return true;
  start(old_bytes); // The other owners keep theirs.
  return false;
}

Channel *map_channel() {
  void *memory =
      mmap(nullptr, sizeof(Channel), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    return nullptr;
  mprotect(memory, 1, PROT_NONE);
  auto *channel = static_cast<Channel *>(memory);
  channel->owner = &sidecheck_thread;
  channel->active_at = read_clock();
  return channel;
}

Channel *connect_locked(size_t stack_bytes) {
  const uint64_t vacant = ~table.occupied.load(std::memory_order_acquire);
  Channel *channel = finished || vacant == 0 ? nullptr : map_channel();
  if (!channel)
    return nullptr;
  if (!provide_thread(stack_bytes)) {
    munmap(channel, sizeof *channel);
    return nullptr;
  }
  const int slot = __builtin_ctzll(vacant);
  table.channels[slot] = channel;
  table.occupied.fetch_or(uint64_t{1} << slot, std::memory_order_release);
  ++owners;
  return channel;
}

} // namespace

void wake_sleeper() {
  if (status.sleeping.exchange(0) == 0)
    return;
  const int saved_errno = errno;
  syscall(SYS_futex, &status.sleeping, FUTEX_WAKE_PRIVATE, 1);
  errno = saved_errno;
}

Channel *connect(size_t stack_bytes) {
  pthread_mutex_lock(&mutex);
  Channel *channel = connect_locked(stack_bytes);
  pthread_mutex_unlock(&mutex);
  return channel;
}

void disconnect(Channel *channel) {
  pthread_mutex_lock(&mutex);
  channel->retired = true;
  if (--owners == 0 && status.running.exchange(false))
    stop();
  if (running())
    wake_sleeper();
  else if (!finished)
    unmap_retired();
  pthread_mutex_unlock(&mutex);
}

void shut_down() {
  if (on_helper) // It is reporting, and the handler has called exit.
    return;
  timespec deadline{};
  clock_gettime(CLOCK_REALTIME, &deadline);
  ++deadline.tv_sec; // Another thread's job must not hold up the exit for ever.
  if (pthread_mutex_timedlock(&mutex, &deadline) != 0)
    return;
  finished = true;
  const bool stopped = status.running.exchange(false) && stop(&deadline);
  pthread_mutex_unlock(&mutex);
  if (!stopped || reporters != 0)
    return;

  // This thread takes the helper's place, one buffer at a time.
  const FloatControl own_control = float_control();
  FloatAdopter floats;
  for_each_slot([&](int, Channel &channel) {
    if (channel.owner == &sidecheck_thread)
      return;
    for (size_t i = 0; i < Buffer::segment_count; ++i)
      channel.buffer.serve(floats);
    channel.buffer.report_overdue(*channel.owner, floats);
  });
  floats.adopt(own_control);
}

void forget(const Channel *kept) {
  for_each_slot([&](int slot, Channel &channel) {
    if (&channel != kept)
      unmap(slot, channel);
  });
  table.occupied = 0;
  mutex = PTHREAD_MUTEX_INITIALIZER;
  owners = 0;
  new (&status) Status;
  recovery.channel = nullptr;
  recovery.reporting = false;
}

void abandon_slice(bool fault) {
  if (on_helper && recovery.channel && (fault || !recovery.reporting))
    siglongjmp(recovery.point, 1);
}

} // namespace sidecheck::helper
