// SPDX-License-Identifier: MIT

#include "stack.h"

#include "kernel.h"
#include "text.h"

#include <algorithm>

namespace sidecheck {
namespace {

constexpr size_t mebibyte = size_t{1} << 20;
constexpr size_t usual_room = 8 * mebibyte, most_room = 1024 * mebibyte;

// No frame that fits in the room can jump over a guard as large.
size_t mapped_bytes(size_t room) {
  return 2 * room + Stack::signal_bytes;
}

// pthread_getattr_np would allocate, and knows nothing of a fiber's stack.
size_t size_of_mapping(uintptr_t address) {
  Lines mappings("/proc/self/maps");
  while (auto line = mappings.next()) { // "LOW-HIGH ..."
    const uint64_t low = to_number(take_field(*line, '-'), 16).value_or(0);
    const uint64_t high = to_number(take_field(*line, ' '), 16).value_or(0);
    if (low <= address && address < high)
      return high - low;
  }
  return 0;
}

} // namespace

size_t own_stack_room() {
  // Every thread asks for at least the first thread's limit, so that one size serves most of them.
  const rlim_t limit = kernel::limit(RLIMIT_STACK);
  const size_t unlimited = std::clamp(memory_budget() / 4, usual_room, most_room);
  const size_t mapped = size_of_mapping(reinterpret_cast<uintptr_t>(__builtin_frame_address(0)));
  const size_t room =
      std::max<size_t>(std::min(mapped, most_room), limit == RLIM_INFINITY ? unlimited : limit);
  return (room + mebibyte - 1) / mebibyte * mebibyte;
}

size_t memory_budget() {
  constexpr rlim_t share = 32;
  return std::min(kernel::limit(RLIMIT_AS), kernel::limit(RLIMIT_DATA)) / share;
}

size_t memory_for_helper(size_t room) {
  // glibc maps a stack for the new thread and calls calloc, which reserves an arena for a caller
  // that has none. The first thread always has one.
  const size_t arena = kernel::thread_id() == kernel::process_id() ? 0 : 64 * mebibyte;
  const rlim_t limit = kernel::limit(RLIMIT_STACK);
  return mapped_bytes(room) + (limit == RLIM_INFINITY ? 2 * mebibyte : limit) + arena;
}

bool Stack::map(size_t room) {
  char *guard = kernel::map(mapped_bytes(room), PROT_NONE, MAP_STACK | MAP_NORESERVE);
  if (!guard)
    return false;
  top_ = guard + 2 * room;
  room_ = room;
  if (kernel::call(SYS_mprotect, guard + room, room + signal_bytes, PROT_READ | PROT_WRITE) != 0)
    unmap();
  return top_ != nullptr;
}

void Stack::unmap() {
  if (top_)
    kernel::unmap(top_ - 2 * room_, mapped_bytes(room_));
  *this = {};
}

} // namespace sidecheck
