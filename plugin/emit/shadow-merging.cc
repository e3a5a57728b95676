// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/shadow-merging.h"

#include "emit/code.h"
#include "emit/routines.h"

namespace sidecheck {
namespace {

// Zero if all the group's bytes may be touched.
tree read_group_shadow(const ShadowGroup &group, Code &code) {
  const Check &first = group.members[0];
  tree word = uint64_type_node;
  auto byte_at = [&](long offset) {
    tree address = fold_convert(word, first.rule->passes_if_clean(first.statement).address);
    return fold_build2(PLUS_EXPR, word, address, build_int_cst(word, offset));
  };
  unsigned granules = CEIL(group.end - group.start, 8), width = 1U << ceil_log2(granules);
  tree shadow = fold_convert(word, read_shadow(code, byte_at(group.start), width));
  if (granules < width)
    shadow = fold_build2(BIT_AND_EXPR, word, shadow,
                         build_int_cstu(word, (HOST_WIDE_INT_1U << 8 * granules) - 1));
  // Bytes that start within a granule may reach into one more.
  if (!group.is_of_granules)
    shadow = fold_build2(BIT_IOR_EXPR, word, shadow,
                         fold_convert(word, read_shadow(code, byte_at(group.end - 1), 1)));
  return code.value(shadow);
}

} // namespace

void emit_shadow_group(const ShadowGroup &group) {
  free_dominance_info(CDI_DOMINATORS);
  tree shadow = NULL_TREE;
  for (const Check &member : group.members) {
    basic_block tested = split_block(member.block(), member.statement)->dest, test;
    Code code = Code::before(member.statement, test);
    if (!shadow) {
      basic_block own = code.new_label();
      code.jump(own);
      code.resume(own);
      shadow = read_group_shadow(group, code);
      // A wild pointer faults here, and is reported for the same line as in the plain build.
      for (auto it = gsi_start_bb(own); !gsi_end_p(it); gsi_next(&it))
        gimple_set_location(gsi_stmt(it), gimple_location(member.statement));
    }
    profile_count count = tested->count;
    code.jump_if(EQ_EXPR, shadow, integer_zero_node, tested, 99);
    code.jump(test);
    tested->count = count;
  }
}

} // namespace sidecheck
