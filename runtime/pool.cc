// SPDX-License-Identifier: MIT

#include "pool.h"

#include "cpus.h"
#include "crash.h"
#include "environment.h"
#include "staffing.h"
#include "text.h"

#include <algorithm>
#include <bitset>
#include <climits>
#include <mutex>
#include <new>

namespace sidecheck::pool {
namespace {

// A thread counts as busy for this long after a sign of life.
constexpr Nanoseconds busy_time = 16 * millisecond;
constexpr Nanoseconds quota_lifetime = 4 * second;

Mutex mutex;
// Guarded by `mutex`.
std::array<Helper, max_helpers> helpers;
std::array<size_t, max_helpers> memory_taken;
int owners;
bool is_finished;
int quota;
Nanoseconds quota_read_at;

int helper_limit() {
  if (options.cpu >= 0)
    return 1;
  return options.helpers != 0 ? options.helpers : helper_forced() ? 1 : max_helpers;
}

int index_of(const Helper &helper) {
  return static_cast<int>(&helper - helpers.data());
}

// The calling thread's CPUs, and the one that cpu= names.
CpuSet usable_cpus() {
  CpuSet cpus = CpuSet::allowed();
  if (options.cpu >= 0)
    cpus.add(options.cpu);
  return cpus;
}

int current_quota(Nanoseconds now) {
  if (quota_read_at == 0 || std::abs(now - quota_read_at) >= quota_lifetime) {
    quota = cpu_quota();
    quota_read_at = now;
  }
  return quota;
}

struct Census {
  std::array<HelperLoad, max_helpers> loads;
  int unused_cpus; // Those that the thread may use, less those that this process keeps busy.
};

[[gnu::noinline]] void take_census(Census &census, const Seat *own, Nanoseconds now) {
  const CpuSet cpus = usable_cpus();
  // Threads that are confined to other CPUs take none of these, and nor do their helpers.
  std::bitset<max_helpers> local_helpers;
  if (own)
    local_helpers[index_of(*own->wanted)] = true;
  int threads = 1, local_threads = 1;
  for (const Seat &seat : seats) {
    const Helper *helper = seat.wanted;
    if (!helper || &seat == own)
      continue;
    const bool is_busy = helper_forced() || now - seat.seen_at < busy_time;
    threads += is_busy ? 1 : 0;
    if (cpus.has(seat.cpu)) {
      local_threads += is_busy ? 1 : 0;
      local_helpers[index_of(*helper)] = true;
    }
    if (helper_forced() || now - seat.offloaded_at < busy_time)
      ++census.loads[index_of(*helper)].owners;
  }
  for (int i = 0; i < helper_limit(); ++i) {
    census.loads[i].is_resting = !helper_forced() && helpers[i].rests(now);
    census.loads[i].is_awake = helpers[i].is_awake();
    if (census.loads[i].is_awake) {
      ++threads;
      local_threads += local_helpers[i] ? 1 : 0;
    }
  }
  census.unused_cpus = std::min(cpus.size() - local_threads, quota - threads);
}

struct Choice {
  Helper *helper = nullptr;
  bool is_shared = false;
};

[[gnu::noinline]] Choice choose(const Channel *channel) {
  if (is_finished)
    return {};
  const Nanoseconds now = read_clock();
  int idle = helper_forced() ? 1 : idle_cpus();
  if (idle < 0 || (!helper_forced() && current_quota(now) < 2))
    return {};
  Census census{};
  take_census(census, channel ? channel->seat : nullptr, now);
  if (!helper_forced())
    idle = std::min(idle, census.unused_cpus);
  const std::optional<int> best = choose_helper(census.loads.data(), helper_limit(),
                                                channel ? index_of(*channel->seat->wanted) : -1,
                                                idle, helper_forced() ? INT_MAX : most_sharers);
  return best ? Choice{&helpers[*best], census.loads[*best].owners != 0} : Choice{};
}

// Keeps a helper that serves the calling thread alone to the CPUs that share that thread's cache,
// unless it has lately had to rest. It stays off the thread's own CPU: on a virtual machine Linux
// is apt to wake it there, though another is idle. Says whether the system obeyed cpu=.
[[gnu::noinline]] bool place(const Helper &helper) {
  CpuSet cpus;
  if (options.cpu >= 0) {
    cpus.add(options.cpu);
    return cpus.confine(helper.thread_id());
  }
  const int own_cpu = kernel::current_cpu();
  if (!helper.rests(read_clock() - second))
    cpus = CpuSet::near(own_cpu);
  cpus.intersect(CpuSet::allowed());
  if (cpus.size() < 2)
    cpus = CpuSet::allowed();
  cpus.remove(own_cpu);
  cpus.confine(helper.thread_id());
  return true;
}

// Starts HELPER, or replaces it if its stack has less than ROOM.
bool start(Helper &helper, size_t room, kernel::Signals blocked) {
  if (helper.is_running() && helper.stack_room() >= room)
    return true;
  size_t &own_memory = memory_taken[index_of(helper)];
  size_t memory = memory_for_helper(room) - own_memory;
  for (const size_t taken : memory_taken)
    memory += taken;
  // A helper that could not be replaced still has the channels of owners that need its old room.
  for (const Seat &seat : seats)
    if (seat.wanted == &helper)
      room = std::max(room, seat.channel.load()->stack_room);
  Stack stack;
  if (memory > memory_budget() || may_be_in_signal_handler(blocked) || !stack.map(room))
    return false;
  own_memory = helper.start(stack) ? memory_for_helper(room) : 0;
  return helper.is_running();
}

void refuse_cpu_option(Helper &helper) {
  (Text() << "sidecheck: checks stay in place: this process may not use 'cpu=" << options.cpu
          << "' of SIDECHECK_OPTIONS")
      .print();
  helper.stop();
  is_finished = true;
}

bool staff(Choice choice, size_t room, kernel::Signals blocked) {
  const int old_thread = choice.helper->thread_id();
  if (!start(*choice.helper, room, blocked))
    return false;
  const bool has_started = choice.helper->thread_id() != old_thread;
  if ((!choice.is_shared || has_started) && !place(*choice.helper))
    refuse_cpu_option(*choice.helper);
  return choice.helper->is_running();
}

Channel *connect(Choice choice, kernel::Signals blocked) {
  auto *seat = std::find_if(seats.begin(), seats.end(), [](Seat &seat) { return !seat.channel; });
  if (seat == seats.end() || !can_catch_faults(blocked) || may_be_in_signal_handler(blocked))
    return nullptr;
  auto *channel = reinterpret_cast<Channel *>(kernel::map(sizeof(Channel), PROT_READ | PROT_WRITE));
  if (!channel)
    return nullptr;
  channel->stack_room = own_stack_room();
  if (!staff(choice, channel->stack_room, blocked)) {
    kernel::unmap(channel, sizeof *channel);
    return nullptr;
  }
  catch_faults();
  channel->owner = &sidecheck_thread;
  channel->seat = seat;
  channel->active_at = kernel::time();
  seat->channel = channel;
  seat->wanted = choice.helper;
  choice.helper->admit(*seat);
  ++owners;
  return channel;
}

// Asks for the channel at SEAT to be passed to WANTED. It may be unmapped at once if that is null.
void reseat(Seat &seat, Helper *wanted) {
  seat.wanted = wanted;
  Helper &server = *seat.server;
  if (server.is_running())
    server.wake_sleeper();
  else if (!is_finished) // Otherwise it may be stuck in a slice.
    server.pass_on_channels();
}

bool stop_all(Nanoseconds deadline) {
  bool have_stopped = true;
  for (Helper &helper : helpers)
    have_stopped &= !helper.is_running() || helper.stop(deadline);
  memory_taken.fill(0);
  return have_stopped;
}

} // namespace

bool has_spare_cpu(const Channel *channel) {
  if (usable_cpus().size() < 2)
    return false;
  const std::lock_guard lock(mutex);
  return choose(channel).helper != nullptr;
}

bool provide_helper(Channel *&channel, kernel::Signals blocked) {
  if (usable_cpus().size() < 2)
    return false;
  const std::lock_guard lock(mutex);
  const Choice choice = choose(channel);
  if (!choice.helper)
    return false;
  if (!channel)
    channel = connect(choice, blocked);
  else if (staff(choice, channel->stack_room, blocked))
    reseat(*channel->seat, choice.helper);
  if (!channel)
    return false;
  Seat &seat = *channel->seat;
  seat.cpu = kernel::current_cpu();
  seat.seen_at = seat.offloaded_at = channel->staffed_at = read_clock();
  return seat.wanted.load()->is_running();
}

void disconnect(Channel &channel) {
  const std::lock_guard lock(mutex);
  reseat(*channel.seat, nullptr);
  if (--owners != 0 || is_finished)
    return;
  stop_all(no_deadline);
  for (Helper &helper : helpers)
    helper.pass_on_channels();
}

void shut_down() {
  // Another thread's job must not hold up the exit for ever.
  const Nanoseconds deadline = kernel::time() + second;
  // A helper gets here if it is reporting, and the handler has called exit.
  if (Helper::is_calling_thread() || !mutex.lock(deadline))
    return;
  is_finished = true;
  const bool have_stopped = stop_all(deadline);
  mutex.unlock();
  if (!have_stopped || reporters != 0)
    return;

  // This thread takes the helpers' place, one buffer at a time.
  const FloatControl own_control = float_control();
  FloatAdopter floats;
  for (const Seat &seat : seats) {
    Channel *channel = seat.channel;
    if (!channel || channel->owner == &sidecheck_thread)
      continue;
    for (size_t i = 0; i < Buffer::segment_count; ++i)
      channel->buffer.serve(floats);
    channel->buffer.report_overdue(*channel->owner, floats);
  }
  floats.adopt(own_control);
}

void forget(const Channel *kept) {
  // Only what is in use is written, since most children have nothing to forget.
  for (Seat &seat : seats)
    if (Channel *channel = seat.channel) {
      if (channel != kept)
        kernel::unmap(channel, sizeof *channel);
      seat.channel = nullptr;
      seat.wanted = nullptr;
    }
  if (owners != 0 || !mutex.lock(0))
    for (Helper &helper : helpers)
      helper.forget();
  new (&mutex) Mutex;
  memory_taken.fill(0);
  owners = 0;
}

} // namespace sidecheck::pool
