// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/alignment.h"

#include "support/function-settings.h"

// clang-format off
#include "rtl.h"
#include "memmodel.h"
#include "emit-rtl.h"
#include "output.h"
// clang-format on

namespace sidecheck {
namespace {

constexpr int line_bytes = 64;

// GCC's lengths are estimates.
constexpr int margin = 4;

// Elsewhere GCC must know the exact distance of each branch, which padding would change.
#ifdef TARGET_80387
constexpr bool is_x86 = true;
#else
constexpr bool is_x86 = false;
#endif

bool is_alignment_wanted = false;

// The bytes from LABEL to the end of the last jump back to it, if that is near and calls nothing.
int size_of_loop_at(rtx_insn *label) {
  int bytes = 0, size = 0;
  for (rtx_insn *insn = label; insn && !CALL_P(insn) && bytes < line_bytes;
       insn = NEXT_INSN(insn)) {
    if (!NONDEBUG_INSN_P(insn))
      continue;
    bytes += get_attr_min_length(insn);
    if (JUMP_P(insn) && JUMP_LABEL(insn) == label)
      size = bytes;
  }
  return size;
}

} // namespace

void ask_for_loop_alignment() {
  set_for_function(is_alignment_wanted, is_x86);
}

// Only the loops that GCC has found hot enough to align a little, and only if they would cross.
unsigned align_small_loops(function * /*fun*/) {
  if (!is_alignment_wanted)
    return 0;
  int covered = 0; // Padding inside an aligned loop would run in each iteration.
  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn)) {
    if (covered > 0 && NONDEBUG_INSN_P(insn))
      covered -= get_attr_min_length(insn);
    if (covered > 0 || !LABEL_P(insn) || label_to_alignment(insn).levels[0].log == 0)
      continue;
    covered = size_of_loop_at(insn);
    if (covered == 0)
      continue;
    // GCC's own padding follows, which moves the loop to the next multiple of 16 or less.
    int most = std::min(ROUND_UP(covered + margin, 16) - 1, line_bytes - 1);
    // Intel's cores cache decoded instructions by half lines, but no jump that straddles two.
    std::string directive =
        (most < line_bytes / 2 ? ".p2align 5,," : ".p2align 6,,") + std::to_string(most);
    emit_insn_before(
        gen_rtx_ASM_INPUT_loc(VOIDmode, ggc_strdup(directive.c_str()), BUILTINS_LOCATION), insn);
  }
  return 0;
}

} // namespace sidecheck
