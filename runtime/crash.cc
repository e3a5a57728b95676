// SPDX-License-Identifier: MIT

#include "crash.h"

#include "helper.h"
#include "owner.h"

#include <algorithm>
#include <array>

// The name under which glibc exports sigaction to code that must not take the program's.
extern "C" int __sigaction(int signal, const struct sigaction *, struct sigaction *) noexcept;

namespace sidecheck {
namespace {

using Action = struct sigaction;

constexpr std::array faults{SIGILL, SIGTRAP, SIGBUS, SIGFPE, SIGSEGV};
constexpr kernel::Signals fault_set = [] {
  kernel::Signals set = 0;
  for (const int signal : faults)
    set |= kernel::signal_bit(signal);
  return set;
}();
std::array<Action, *std::max_element(faults.begin(), faults.end()) + 1> earlier_actions;

bool is_handler(const Action &action) {
  return action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN;
}

[[gnu::noinline]] void report_overtaken_check() {
  Helper::abandon_slice(true);
  // An earlier job may raise this same signal, which would kill the process while it is blocked.
  const kernel::Signals blocked = unblock_faults();
  replay_own_jobs();
  kernel::change_blocked_signals(SIG_SETMASK, blocked);
}

[[gnu::noinline]] void restore_default(int signal) {
  Action action = earlier_actions[signal];
  action.sa_handler = SIG_DFL;
  __sigaction(signal, &action, nullptr);
}

// Ends by doing what the kernel would have done without libhelper. The program's handler is a tail
// call, so it has all of its stack.
void on_signal(int signal, siginfo_t *info, void *context) {
  if (info->si_code > 0) // It was not sent by kill or raise.
    report_overtaken_check();
  const Action &earlier = earlier_actions[signal];
  if (!is_handler(earlier) || (earlier.sa_flags & SA_RESETHAND) != 0)
    restore_default(signal);
  if (!is_handler(earlier)) // Delivered on return, so a core dump shows the faulting instruction.
    kernel::call(SYS_tgkill, kernel::process_id(), kernel::thread_id(), signal);
  else if ((earlier.sa_flags & SA_SIGINFO) != 0)
    earlier.sa_sigaction(signal, info, context);
  else
    earlier.sa_handler(signal);
}

Action current_action(int signal) {
  Action action{};
  __sigaction(signal, nullptr, &action);
  return action;
}

} // namespace

void catch_faults() {
  static bool is_done;
  for (const int signal : faults) {
    Action action = current_action(signal);
    if (is_done || action.sa_sigaction == on_signal) // A fork may have interrupted this loop.
      continue;
    earlier_actions[signal] = action;
    // The program's handler runs on the stack that it asked for.
    const int kept = SA_NODEFER | SA_RESTART | SA_ONSTACK;
    action.sa_flags = SA_SIGINFO | (is_handler(action) ? action.sa_flags & kept : SA_ONSTACK);
    action.sa_sigaction = on_signal;
    __sigaction(signal, &action, nullptr);
  }
  is_done = true;
}

void release_faults() {
  for (const int signal : faults)
    if (current_action(signal).sa_sigaction == on_signal)
      __sigaction(signal, &earlier_actions[signal], nullptr);
}

kernel::Signals unblock_faults() {
  return kernel::change_blocked_signals(SIG_UNBLOCK, fault_set);
}

// An ignored signal interrupts no system call, and stays ignored across exec.
bool can_catch_faults(kernel::Signals blocked) {
  return (blocked & fault_set) == 0 && std::none_of(faults.begin(), faults.end(), [](int signal) {
           return current_action(signal).sa_handler == SIG_IGN;
         });
}

// A handler runs with its own signal blocked, unless it asked not to: then there is no telling.
// Handlers of faults are left out, since no fault interrupts a sound malloc.
bool may_be_in_signal_handler(kernel::Signals blocked) {
  for (int signal = 1; signal < NSIG; ++signal) {
    const kernel::Signals bit = kernel::signal_bit(signal);
    const Action action = (bit & fault_set) == 0 ? current_action(signal) : Action{};
    const bool handled = is_handler(action) || (action.sa_flags & SA_RESETHAND) != 0;
    if (handled && ((blocked & bit) != 0 || (action.sa_flags & SA_NODEFER) != 0))
      return true;
  }
  return false;
}

} // namespace sidecheck
