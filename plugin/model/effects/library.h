// SPDX-License-Identifier: GPL-3.0-or-later
// The table of handlers and other functions that are known by name. A call matches only if it has
// exactly that assembler name, and the program does not define the symbol itself.
#pragma once

#include "model/checks/kind.h"
#include "support/gcc.h"

namespace sidecheck {

struct LibraryFunction {
  enum class Role {
    aborts,        // It may print its arguments, and then ends the process at once.
    exits,         // It runs the program's atexit functions or terminate handler first.
    throws,        // It throws, or is a handler that the program may replace with one that does.
    warns,         // It reports a failed check, and the program goes on.
    jumps,         // It abandons frames without a failure, as longjmp does.
    stops,         // It ends the program without a failure.
    prints,        // It writes out its arguments, or the objects that they point to.
    describes,     // It puts a message together, and may read anything to do so.
    locates_errno, // It returns the address of errno.
    traverses,     // It follows pointers, and does nothing else.
  };

  // What is special about its arguments.
  enum class Argument { none, exit_status, fortran_message, format };

  Role role;
  Kind kind = Kind::other; // For a handler, this says what wrote the check.
  Argument argument = Argument::none;
  unsigned position = 0; // Of that argument.
};

// The entry for what STATEMENT calls, or null.
const LibraryFunction *library_function(const gimple *statement);

inline bool has_role(const gimple *statement, LibraryFunction::Role role) {
  const LibraryFunction *known = library_function(statement);
  return known && known->role == role;
}

// Whether the symbol of DECL has a definition in this compilation, or under -flto in this link.
bool is_defined_by_program(tree decl);

// Whether DECL is declared by the compiler or the system, and defined in one of their libraries.
bool belongs_to_system(tree decl);

// Whether OBJECT is the C library's `stdout` or `stderr`.
bool is_standard_stream(tree object);

// Whether STATEMENT calls the function that GCC writes to end the process when a C++26 contract is
// violated.
bool is_contract_termination(const gimple *statement);

// The name that the user knows the callee by. It is empty for an indirect call.
std::string_view callee_name(const gimple *call);

} // namespace sidecheck
