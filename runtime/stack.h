// SPDX-License-Identifier: MIT
// The stack on which a helper runs slices. It is a mapping of its own, since glibc takes a thread's
// thread-local data out of the stack that it makes, and guards that with a single page.
//
//     guard | room for slices | signal stack
#pragma once

#include <cstddef>

namespace sidecheck {

// The room that a helper needs to run whatever the calling thread could.
size_t own_stack_room();

// The memory that helpers may take from a program whose address space or data is limited.
size_t memory_budget();

// The most that a helper with ROOM takes, if the calling thread starts it.
size_t memory_for_helper(size_t room);

class Stack {
public:
  static constexpr size_t signal_bytes = size_t{64} * 1024;

  // Says whether the system agreed.
  bool map(size_t room);
  void unmap();

  size_t room() const { return room_; }
  // Where the room ends, and the signal stack begins.
  char *top() const { return top_; }

private:
  char *top_ = nullptr;
  size_t room_ = 0;
};

} // namespace sidecheck
