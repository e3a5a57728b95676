// SPDX-License-Identifier: MIT

#include "crash.h"

#include "helper.h"
#include "owner.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

#include <pthread.h>

namespace sidecheck {
namespace {

using Action = struct sigaction;

constexpr std::array faults{SIGILL, SIGTRAP, SIGBUS, SIGFPE, SIGSEGV};
std::array<Action, *std::max_element(faults.begin(), faults.end()) + 1> earlier_actions;

bool is_handler(const Action &action) {
  return action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN;
}

// Does what the kernel would have done without libhelper.
void pass_on(int signal, siginfo_t *info, void *context, bool is_fault) {
  const Action &earlier = earlier_actions[signal];
  if (earlier.sa_handler == SIG_IGN && !is_fault)
    return;
  if (!is_handler(earlier) || (earlier.sa_flags & SA_RESETHAND) != 0)
    std::signal(signal, SIG_DFL);
  if (!is_handler(earlier))
    raise(signal); // Delivered on return, so that a core dump shows the faulting instruction.
  else if ((earlier.sa_flags & SA_SIGINFO) != 0)
    earlier.sa_sigaction(signal, info, context);
  else
    earlier.sa_handler(signal);
}

void on_signal(int signal, siginfo_t *info, void *context) {
  const bool is_fault = info->si_code > 0; // Not sent by kill or raise.
  if (is_fault) {
    const int saved_errno = errno;
    helper::abandon_slice(true);
    // An earlier job may raise this same signal, which would kill the process while it is blocked.
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
    unblock_faults();
    replay_own_jobs();
    pthread_sigmask(SIG_SETMASK, &blocked, nullptr);
    errno = saved_errno;
  }
  pass_on(signal, info, context, is_fault);
}

Action current_action(int signal) {
  Action action{};
  sigaction(signal, nullptr, &action);
  return action;
}

void install_handlers() {
  for (const int signal : faults) {
    Action action = current_action(signal);
    if (action.sa_sigaction == on_signal) // A fork interrupted this loop.
      continue;
    earlier_actions[signal] = action;
    const int kept_flags = is_handler(action) ? action.sa_flags & (SA_NODEFER | SA_RESTART) : 0;
    action.sa_sigaction = on_signal;
    action.sa_flags = kept_flags | SA_SIGINFO | SA_ONSTACK;
    sigaction(signal, &action, nullptr);
  }
}

} // namespace

void catch_faults() {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, install_handlers);
}

void release_faults() {
  for (const int signal : faults)
    if (current_action(signal).sa_sigaction == on_signal)
      sigaction(signal, &earlier_actions[signal], nullptr);
}

void unblock_faults() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : faults)
    sigaddset(&signals, signal);
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

bool blocks_faults(const sigset_t &blocked) {
  return std::any_of(faults.begin(), faults.end(),
                     [&](int signal) { return sigismember(&blocked, signal) == 1; });
}

void use_signal_stack(char *stack, size_t bytes) {
  stack_t current{};
  if (sigaltstack(nullptr, &current) != 0 || (current.ss_flags & SS_DISABLE) == 0)
    return;
  const stack_t wanted{stack, 0, bytes};
  sigaltstack(&wanted, nullptr);
}

void leave_signal_stack(const char *stack) {
  stack_t current{};
  if (sigaltstack(nullptr, &current) != 0 || current.ss_sp != stack)
    return;
  const stack_t none{nullptr, SS_DISABLE, 0};
  sigaltstack(&none, nullptr);
}

// A handler runs with its own signal blocked, unless it asked not to: then there is no telling.
// Handlers of faults are left out, since no fault interrupts a sound malloc.
bool may_be_in_signal_handler(const sigset_t &blocked) {
  for (int signal = 1; signal < NSIG; ++signal) {
    if (std::find(faults.begin(), faults.end(), signal) != faults.end())
      continue;
    const Action action = current_action(signal);
    const bool handled = is_handler(action) || (action.sa_flags & SA_RESETHAND) != 0;
    if (handled && (sigismember(&blocked, signal) == 1 || (action.sa_flags & SA_NODEFER) != 0))
      return true;
  }
  return false;
}

} // namespace sidecheck
