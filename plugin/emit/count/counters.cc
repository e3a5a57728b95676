// SPDX-License-Identifier: GPL-3.0-or-later
// The function finds its thread's counters once, on entry. A loop that makes no call counts in
// registers, so that it has no new store and GCC can still vectorise it:
//
//     runs = 0;
//     for (...) { runs++; ... }
//     counters[3] += runs;          on every way out
#include "emit/count/counters.h"

#include "emit/code.h"
#include "emit/removal.h"
#include "emit/runtime.h"
#include "model/cfg/blocks.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

// A loop needs one for each counter and exit. Past this many, it counts in memory.
constexpr size_t most_additions_on_exits = 256;

// Whether control is sure to pass STATEMENT once, in this process.
bool is_passed_once(gimple *statement) {
  auto *call = dyn_cast<gcall *>(statement);
  if (!call || gimple_call_internal_p(call))
    return !stmt_could_throw_p(cfun, statement);
  int flags = gimple_call_flags(call);
  return (flags & ECF_NOTHROW) && (flags & (ECF_CONST | ECF_PURE | ECF_LEAF)) &&
         !(flags & (ECF_NORETURN | ECF_RETURNS_TWICE));
}

bool can_count_in_registers(Loop *nest, size_t counters) {
  if (!loop_outer(nest) || cfun->calls_setjmp || cfun->has_nonlocal_label)
    return false;
  auto_vec<edge> exits = get_loop_exit_edges(nest);
  bool can = !exits.is_empty() && exits.length() * counters <= most_additions_on_exits;
  for (edge exit : exits)
    can &= !(exit->flags & EDGE_COMPLEX);
  for (edge entry : nest->header->preds)
    can &= !(entry->flags & EDGE_COMPLEX);
  for (basic_block block : blocks_in(nest))
    for_each_statement(block, [&](gimple *statement) { can &= is_passed_once(statement); });
  return can;
}

// One function's counters in memory.
class CounterArray {
public:
  CounterArray(unsigned size, const std::string &path);

  gimple_seq add(unsigned number, tree amount) const;

private:
  tree base_, type_;
};

CounterArray::CounterArray(unsigned size, const std::string &path) {
  // A type of their own keeps the counters apart from the program's memory.
  type_ = make_unsigned_type(64);
  TYPE_ALIAS_SET(type_) = new_alias_set();

  tree offset = build_decl(UNKNOWN_LOCATION, VAR_DECL, create_tmp_var_name("counters"), sizetype);
  TREE_STATIC(offset) = TREE_ADDRESSABLE(offset) = DECL_ARTIFICIAL(offset) = 1;
  DECL_IGNORED_P(offset) = TREE_THIS_VOLATILE(offset) = TREE_SIDE_EFFECTS(offset) = 1;
  varpool_node::add(offset);

  basic_block body;
  Code code = Code::on_edge(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)), body);
  basic_block first_time = code.new_label(), found = code.new_label();
  tree base = create_tmp_reg(ptr_type_node, "counters");
  tree array = code.read(thread_counters()), start = code.read(offset);
  code.jump_if(EQ_EXPR, array, null_pointer_node, first_time, 1);
  code.jump_if(EQ_EXPR, start, size_zero_node, first_time, 1);
  code.write(base, fold_build_pointer_plus(array, start));
  code.jump(found);
  code.resume(first_time);
  code.write(base, code.call(find_counters_function(),
                             {build_fold_addr_expr(offset), build_int_cst(uint64_type_node, size),
                              build_string_literal(path.size() + 1, path.c_str())}));
  code.jump(found);
  code.resume(found);
  base_ = code.read(base);
  code.jump(body);
}

gimple_seq CounterArray::add(unsigned number, tree amount) const {
  auto counter = [&] {
    tree place = build2(MEM_REF, type_, base_,
                        build_int_cst(build_pointer_type(type_), number * word_bytes));
    TREE_THIS_NOTRAP(place) = 1;
    // GCC may hold a recursive call to be pure, though it now counts. Under AddressSanitizer more
    // checks are placed later, and a volatile access would hold them back.
    TREE_THIS_VOLATILE(place) = !(flag_sanitize & SANITIZE_ADDRESS);
    return place;
  };
  tree before = make_ssa_name(uint64_type_node), after = make_ssa_name(uint64_type_node);
  gimple_seq statements = nullptr;
  gimple_seq_add_stmt(&statements, gimple_build_assign(before, counter()));
  gimple_seq_add_stmt(&statements, gimple_build_assign(after, PLUS_EXPR, before, amount));
  gimple_seq_add_stmt(&statements, gimple_build_assign(counter(), after));
  return statements;
}

void insert_before(gimple *place, gimple_seq statements) {
  gimple_stmt_iterator it = gsi_for_stmt(place);
  gsi_insert_seq_before(&it, statements, GSI_SAME_STMT);
}

// Leaves what belongs on edges to be committed.
void count_in_register(gimple *place, unsigned number, const CounterArray &array) {
  Loop *nest = gimple_bb(place)->loop_father;
  tree runs = create_tmp_reg(uint64_type_node, "runs");
  insert_before(place, gimple_build_assign(runs, PLUS_EXPR, runs, build_one_cst(uint64_type_node)));
  for (edge entry : nest->header->preds)
    if (!flow_bb_inside_loop_p(nest, entry->src))
      gsi_insert_on_edge(entry, gimple_build_assign(runs, build_zero_cst(uint64_type_node)));
  for (edge exit : get_loop_exit_edges(nest))
    gsi_insert_seq_on_edge(exit, array.add(number, runs));
}

bool is_sudden_exit(const gimple *statement) {
  tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE;
  if (!callee || !DECL_EXTERNAL(callee))
    return false;
  static const std::set<std::string_view> names = {"_exit",  "_Exit",   "quick_exit", "execl",
                                                   "execle", "execlp",  "execv",      "execve",
                                                   "execvp", "execvpe", "fexecve",    "execveat"};
  return names.count(IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(callee))) != 0;
}

} // namespace

Counters::Counters(const std::unordered_set<gimple *> &statements,
                   const std::vector<Check> &checks) {
  std::unordered_set<edge> always_taken;
  for (const Check &check : checks)
    if (check.is_branch() && check.outcome == Outcome::ends_process)
      always_taken.insert(check.success);
  std::unordered_map<basic_block, std::optional<unsigned>> at_end;
  for (basic_block block : reverse_postorder_of(cfun)) {
    std::optional<unsigned> current;
    if (single_pred_p(block) &&
        (single_succ_p(single_pred(block)) || always_taken.count(single_pred_edge(block)) != 0))
      current = at_end[single_pred(block)];
    for_each_statement(block, [&](gimple *statement) {
      if (statements.count(statement) != 0) {
        if (!current) {
          current = size();
          places_.push_back(statement);
        }
        numbers_[statement] = *current;
      }
      if (!is_passed_once(statement))
        current.reset();
    });
    at_end[block] = current;
  }
}

std::optional<unsigned> Counters::number_of(gimple *statement) const {
  auto found = numbers_.find(statement);
  return found == numbers_.end() ? std::nullopt : std::optional(found->second);
}

void Counters::emit(const std::string &path) const {
  calculate_dominance_info(CDI_DOMINATORS);
  std::map<Loop *, size_t> counters_in;
  for (gimple *place : places_)
    counters_in[gimple_bb(place)->loop_father]++;
  std::set<Loop *> in_registers;
  for (auto [nest, counters] : counters_in)
    if (can_count_in_registers(nest, counters))
      in_registers.insert(nest);

  free_dominance_info(CDI_DOMINATORS);
  CounterArray array(size(), path);
  calculate_dominance_info(CDI_DOMINATORS);
  for (unsigned number = 0; number < size(); number++)
    if (gimple *place = places_[number]; in_registers.count(gimple_bb(place)->loop_father) != 0)
      count_in_register(place, number, array);
    else
      insert_before(place, array.add(number, build_one_cst(uint64_type_node)));
  gsi_commit_edge_inserts();
  mark_virtual_operands_for_renaming(cfun);
  update_ssa(TODO_update_ssa);
}

bool write_counts_before_sudden_exits() {
  std::vector<gimple *> exits;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for_each_statement(block, [&](gimple *statement) {
      if (is_sudden_exit(statement))
        exits.push_back(statement);
    });
  if (exits.empty())
    return false;
  for (gimple *exit : exits)
    insert_before(exit, gimple_build_call(write_counts_function(), 0));
  mark_virtual_operands_for_renaming(cfun);
  update_ssa(TODO_update_ssa_only_virtuals);
  return true;
}

} // namespace sidecheck
