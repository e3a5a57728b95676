// SPDX-License-Identifier: MIT

#include "owner.h"

#include "cpus.h"
#include "crash.h"
#include "environment.h"
#include "helper.h"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <new>
#include <tuple>

#include <pthread.h>
#include <sys/resource.h>
#include <threads.h>

__thread volatile sidecheck_thread_state sidecheck_thread
    __attribute__((tls_model("initial-exec")));

uint64_t sidecheck_min_job_cycles = static_cast<uint64_t>(3 * sidecheck::costs::join);

static_assert(offsetof(sidecheck_thread_state, gate) == SIDECHECK_THREAD_GATE);
static_assert(offsetof(sidecheck_thread_state, cursor) == SIDECHECK_THREAD_CURSOR);
static_assert(offsetof(sidecheck_thread_state, limit) == SIDECHECK_THREAD_LIMIT);
static_assert(offsetof(sidecheck_thread_state, pending) == SIDECHECK_THREAD_PENDING);
static_assert(sizeof(sidecheck_thread_state) == SIDECHECK_THREAD_BYTES);

extern "C" [[gnu::weak, gnu::visibility("default")]] void __tsan_init();

namespace sidecheck {

__thread Owner owner __attribute__((tls_model("initial-exec")));

namespace {

pthread_key_t exit_key; // Its destructor tells of a thread's end.
std::atomic<bool> loaded;
pid_t process; // The one that libhelper's state describes.

// vfork, _Fork and clone run no fork handlers, so their child inherits a stale state.
bool is_unannounced_child() {
  return getpid() != process;
}

// Keeps a stretch of system calls from the program's sight: no errno, cancellation or signal.
class Unobserved {
public:
  Unobserved() {
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state_);
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &signals_);
  }
  ~Unobserved() {
    pthread_sigmask(SIG_SETMASK, &signals_, nullptr);
    pthread_setcancelstate(cancel_state_, nullptr);
    errno = errno_;
  }
  Unobserved(const Unobserved &) = delete;
  Unobserved &operator=(const Unobserved &) = delete;

  const sigset_t &blocked_signals() const { return signals_; }

private:
  int errno_ = errno;
  int cancel_state_ = 0;
  sigset_t signals_{};
};

// An instrumented program would report races, since it cannot see libhelper's ordering.
bool hidden_from_thread_sanitizer() {
#ifdef __SANITIZE_THREAD__
  return false;
#else
  return __tsan_init != nullptr;
#endif
}

// The most that the helper's stack may take from a program whose memory is limited.
size_t affordable_stack_bytes() {
  constexpr rlim_t usual = rlim_t{8} << 20, share = 64;
  rlimit addresses{}, data{};
  getrlimit(RLIMIT_AS, &addresses);
  getrlimit(RLIMIT_DATA, &data);
  return std::max(usual, std::min(addresses.rlim_cur, data.rlim_cur) / share);
}

// As large as this thread's stack, and as the default, so that one size serves most threads.
size_t helper_stack_bytes() {
  const size_t unlimited = std::min(size_t{1} << 30, affordable_stack_bytes());
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  size_t bytes = 0;
  pthread_attr_t attributes;
  if (gettid() != getpid() && pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstacksize(&attributes, &bytes);
    pthread_attr_destroy(&attributes);
  }
  return std::max(bytes, limit.rlim_cur == RLIM_INFINITY ? unlimited : limit.rlim_cur);
}

bool attach() {
  const size_t stack_bytes = helper_stack_bytes();
  Channel *channel =
      stack_bytes <= affordable_stack_bytes() ? helper::connect(stack_bytes) : nullptr;
  if (!channel)
    return false;
  if (pthread_setspecific(exit_key, channel) != 0) {
    channel->buffer.close();
    helper::disconnect(channel);
    return false;
  }
  catch_faults();
  // A signal handler may call exit, and the program's exit handlers then free what jobs read.
  static std::atomic<bool> watches_exit;
  if (!watches_exit.exchange(true))
    atexit(sidecheck_leaving);
  use_signal_stack(channel->signal_stack.data(), channel->signal_stack.size());
  owner.channel = channel;
  return true;
}

// Jobs are pending here only if a signal handler left their function, so their memory is gone.
void on_thread_exit(void * /*unused*/) {
  if (is_unannounced_child())
    return;
  const Unobserved unobserved;
  Channel *channel = owner.channel;
  channel->buffer.close();
  channel->scan.withdraw();
  leave_signal_stack(channel->signal_stack.data());
  owner = Owner{};
  owner.retired = true;
  sidecheck_thread.cursor = sidecheck_thread.limit = sidecheck_thread.pending = 0;
  helper::disconnect(channel);
}

// The child starts afresh. Only a signal handler can fork with work under way: that work, and all
// that follows on this thread, then runs in place.
void on_fork_in_child() {
  const int saved_errno = errno;
  process = getpid();
  Channel *channel = owner.channel;
  stack_t signal_stack{};
  const bool in_use =
      channel &&
      (sidecheck_thread.pending != 0 || gate_is_busy(sidecheck_thread.gate) ||
       owner.ahead.in_loop ||
       (sigaltstack(nullptr, &signal_stack) == 0 && signal_stack.ss_flags == SS_ONSTACK));
  if (in_use) {
    channel->buffer.orphan();
    channel->scan.abandon();
    owner.retired = true;
  } else if (channel) {
    leave_signal_stack(channel->signal_stack.data());
    owner = Owner{};
    set_gate(0);
  }
  if (channel)
    pthread_setspecific(exit_key, nullptr);
  helper::forget(in_use ? channel : nullptr);
  reporters = 0;
  room_for_job.leave();
  room_for_loop.leave();
  new (&stats) Stats;
  errno = saved_errno;
}

// Once a static program holds pthread_key_create, libgfortran, libgcc and libstdc++ take it to have
// threads, and call these through weak references, which alone would leave them null.
[[gnu::used]] constexpr std::tuple called_by_gcc_libraries{
    &pthread_cond_broadcast, &pthread_cond_destroy,  &pthread_cond_init,     &pthread_cond_signal,
    &pthread_cond_wait,      &pthread_detach,        &pthread_getspecific,   &pthread_join,
    &pthread_mutex_destroy,  &pthread_mutex_init,    &pthread_mutex_trylock, &pthread_once,
    &pthread_rwlock_rdlock,  &pthread_rwlock_unlock, &pthread_rwlock_wrlock, &sched_yield};

// -fsplit-stack wraps pthread_create, and refers to the real one weakly. This links it in.
[[gnu::used]] constexpr auto calls_real_pthread_create = &thrd_create;

// In a static link these run before the program's constructors and after its destructors.
[[gnu::constructor(101)]] void on_load() {
  const int saved_errno = errno;
  process = getpid();
  read_options();
  if (helper_forced())
    sidecheck_min_job_cycles = 0;
  loaded = options.helper != HelperMode::off && !hidden_from_thread_sanitizer() &&
           pthread_atfork(nullptr, nullptr, on_fork_in_child) == 0 &&
           pthread_key_create(&exit_key, on_thread_exit) == 0;
  errno = saved_errno;
}

[[gnu::destructor(101)]] void on_unload() {
  if (!is_unannounced_child() && loaded.exchange(false)) {
    const Unobserved unobserved;
    helper::shut_down();
    release_faults();
    pthread_key_delete(exit_key);
  }
  if (options.stats)
    print_stats();
}

} // namespace

bool has_spare_cpu() {
  if (!loaded || owner.retired || is_unannounced_child())
    return false;
  const Unobserved unobserved;
  if (!affinity_allows_helper(options.cpu))
    return false;
  if (helper_forced())
    return true;
  const bool awake = helper::running() && helper::status.sleeping == 0;
  return !helper::rests(read_clock()) && some_cpu_is_idle(awake) &&
         (helper::running() || quota_allows_helper());
}

bool prepare_to_offload() {
  if (!has_spare_cpu())
    return false;
  if (owner.channel)
    return helper::running();
  const Unobserved unobserved;
  const sigset_t &blocked = unobserved.blocked_signals();
  return !blocks_faults(blocked) && !may_be_in_signal_handler(blocked) && attach();
}

void replay_own_jobs() {
  if (!owner.channel || owner.replaying)
    return;
  const int64_t gate = sidecheck_thread.gate;
  set_gate(SIDECHECK_GATE_BUSY);
  owner.replaying = true;
  owner.channel->buffer.replay(cursor(), gate);
  owner.replaying = false;
  set_gate(gate);
}

} // namespace sidecheck
