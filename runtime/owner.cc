// SPDX-License-Identifier: MIT

#include "owner.h"

#include "crash.h"
#include "environment.h"
#include "pool.h"

#include <cerrno>
#include <cstdlib>
#include <new>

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

// What pthread_atfork calls, under names that the program cannot have taken.
extern "C" int __register_atfork(void (*prepare)(), void (*parent)(), void (*child)(),
                                 void *module);
extern "C" [[gnu::visibility("hidden")]] void *__dso_handle;

// Once a static program holds pthread_key_create, libgfortran, libgcc and libstdc++ take it to have
// threads, and call these through weak references, which alone would leave them null. Naming them
// links them in; libhelper calls none.
asm(".globl pthread_cond_broadcast, pthread_cond_destroy, pthread_cond_init, pthread_cond_signal\n"
    ".globl pthread_cond_wait, pthread_detach, pthread_getspecific, pthread_join, pthread_once\n"
    ".globl pthread_mutex_destroy, pthread_mutex_init, pthread_mutex_trylock, pthread_self\n"
    ".globl pthread_rwlock_rdlock, pthread_rwlock_unlock, pthread_rwlock_wrlock, sched_yield");

namespace sidecheck {

__thread Owner owner __attribute__((tls_model("initial-exec")));

namespace {

tss_t exit_key; // Its destructor tells of a thread's end.
std::atomic<bool> loaded;
int process; // The one that libhelper's state describes.

// vfork, _Fork and clone run no fork handlers, so their child inherits a stale state.
bool is_unannounced_child() {
  return kernel::process_id() != process;
}

// Keeps a stretch of system calls from the program's sight: no errno, cancellation or signal.
class Unobserved {
public:
  Unobserved() = default;
  ~Unobserved() {
    kernel::change_blocked_signals(SIG_SETMASK, signals_);
    errno = errno_;
  }
  Unobserved(const Unobserved &) = delete;
  Unobserved &operator=(const Unobserved &) = delete;

  kernel::Signals blocked_signals() const { return signals_; }

private:
  // glibc sends this one to every thread when the process changes its user, and waits for them.
  static constexpr int set_id_signal = __SIGRTMIN + 1;

  int errno_ = errno;
  kernel::Signals signals_ =
      kernel::change_blocked_signals(SIG_SETMASK, ~kernel::signal_bit(set_id_signal));
};

// An instrumented program would report races, since it cannot see libhelper's ordering.
bool hidden_from_thread_sanitizer() {
#ifdef __SANITIZE_THREAD__
  return false;
#else
  return __tsan_init != nullptr;
#endif
}

bool may_offload() {
  return loaded && !owner.retired && !is_unannounced_child();
}

// Arranges for a new channel to be given up with its thread.
bool adopt(Channel &channel) {
  if (tss_set(exit_key, &channel) != thrd_success) {
    channel.buffer.close();
    pool::disconnect(channel);
    return false;
  }
  // A signal handler may call exit, and the program's exit handlers then free what jobs read.
  static std::atomic<bool> watches_exit;
  if (!watches_exit.exchange(true))
    atexit(sidecheck_leaving);
  owner.channel = &channel;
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
  owner = Owner{};
  owner.retired = true;
  sidecheck_thread.cursor = sidecheck_thread.limit = sidecheck_thread.pending = 0;
  pool::disconnect(*channel);
}

// The child starts afresh. Only a signal handler can fork with work under way: that work, and all
// that follows on this thread, then runs in place.
void on_fork_in_child() {
  process = kernel::process_id();
  Channel *channel = owner.channel;
  const bool in_use = channel && (sidecheck_thread.pending != 0 ||
                                  gate_is_busy(sidecheck_thread.gate) || owner.ahead.in_loop);
  if (in_use) {
    channel->buffer.orphan();
    channel->scan.abandon();
    owner.retired = true;
  } else if (channel) {
    owner = Owner{};
    set_gate(0);
  }
  if (channel)
    tss_set(exit_key, nullptr);
  pool::forget(in_use ? channel : nullptr);
  reporters = 0;
  room_for_job.leave();
  room_for_loop.leave();
  new (&stats) Stats;
}

// In a static link these run before the program's constructors and after its destructors.
[[gnu::constructor(101)]] void on_load() {
  const int saved_errno = errno;
  process = kernel::process_id();
  read_options();
  if (helper_forced())
    sidecheck_min_job_cycles = 0;
  loaded = options.helper != HelperMode::off && !hidden_from_thread_sanitizer() &&
           __register_atfork(nullptr, nullptr, on_fork_in_child, __dso_handle) == 0 &&
           tss_create(&exit_key, on_thread_exit) == thrd_success;
  errno = saved_errno;
}

[[gnu::destructor(101)]] void on_unload() {
  if (!is_unannounced_child() && loaded.exchange(false)) {
    const Unobserved unobserved;
    pool::shut_down();
    release_faults();
    tss_delete(exit_key);
  }
  if (options.stats)
    print_stats();
}

} // namespace

bool has_spare_cpu() {
  const Unobserved unobserved;
  return may_offload() && pool::has_spare_cpu(owner.channel);
}

bool prepare_to_offload() {
  const Unobserved unobserved;
  Channel *channel = owner.channel;
  return may_offload() && pool::provide_helper(channel, unobserved.blocked_signals()) &&
         (owner.channel || adopt(*channel));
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
