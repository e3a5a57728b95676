// SPDX-License-Identifier: GPL-3.0-or-later
// Lets a link be repeated without its link-time optimisation. The linker runs lto-wrapper, which
// compiles and then prints the names of the objects that it made. The launcher stands in for it:
// the first time it keeps a copy of each object, and after that it hands out the copies.
#pragma once

#include "driver/process.h"

namespace sidecheck {

// While this lives, the links that this process starts share one optimisation. The compiler's
// messages go straight to this process's stderr, whatever becomes of the linker's.
class LtoReplay {
public:
  LtoReplay();
  ~LtoReplay();
  LtoReplay(const LtoReplay &) = delete;
  LtoReplay &operator=(const LtoReplay &) = delete;

private:
  int object_list_; // A descriptor that the links inherit.
};

// Stands in for GCC's lto-wrapper, whose command line COMMAND is. Returns an exit status.
int optimize_or_replay(Command command);

} // namespace sidecheck
