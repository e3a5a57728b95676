// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/check.h"

namespace sidecheck {
namespace {

struct Handler {
  gcall *call = nullptr;
  Kind kind = Kind::other;
  Outcome outcome = Outcome::leaves;
};

struct KnownHandler {
  std::string_view prefix;
  Kind kind;
  Outcome outcome; // For a function that GCC knows not to return.
};

constexpr KnownHandler known_handlers[] = {
    {"__assert_fail", Kind::assertion, Outcome::ends_process},
    {"__assert_perror_fail", Kind::assertion, Outcome::ends_process},
    {"__glibcxx_assert_fail", Kind::library, Outcome::ends_process},
    {"_gfortran_runtime_error", Kind::bounds, Outcome::ends_process},
    {"_gfortran_os_error", Kind::other, Outcome::ends_process},
    {"_gfortran_error_stop", Kind::assertion, Outcome::ends_process},
    {"__builtin___ubsan_handle_divrem", Kind::divisor, Outcome::ends_process},
    {"__builtin___ubsan_handle_out_of_bounds", Kind::bounds, Outcome::ends_process},
    {"__builtin___ubsan_handle_type_mismatch", Kind::null, Outcome::ends_process},
    {"__builtin___ubsan_handle_", Kind::other, Outcome::ends_process},
    {"__throw_out_of_range", Kind::bounds, Outcome::leaves},
    {"__throw_", Kind::exception, Outcome::leaves},
    {"__cxa_throw", Kind::exception, Outcome::leaves},
    {"handle_contract_violation", Kind::contract, Outcome::leaves},
    {"__tu_has_violation", Kind::contract, Outcome::leaves},
    {"__tu_terminate_wrapper", Kind::contract, Outcome::ends_process},
};

bool starts_with(std::string_view text, std::string_view prefix) {
  return text.substr(0, prefix.size()) == prefix;
}

bool is_named_handler(const gcall *call, const Options &options) {
  tree callee = gimple_call_fndecl(call);
  if (!callee || options.handlers.empty())
    return false;
  if (options.handlers.count(std::string(callee_name(call))) != 0)
    return true;
  return DECL_ASSEMBLER_NAME_SET_P(callee) &&
         options.handlers.count(IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME_RAW(callee))) != 0;
}

// Calls that do not return, yet mark no failure.
bool is_ordinary_departure(const gcall *call) {
  if (gimple_call_builtin_p(call, BUILT_IN_UNREACHABLE) ||
      gimple_call_builtin_p(call, BUILT_IN_UNWIND_RESUME) ||
      starts_with(callee_name(call), "_gfortran_stop_string"))
    return true;
  return gimple_call_builtin_p(call, BUILT_IN_EXIT) && integer_zerop(gimple_call_arg(call, 0));
}

// Holds the kind and outcome of a function that does not return. No source can spell the name.
constexpr const char *handler_attribute = "sidecheck handler";

std::optional<Handler> as_labelled_handler(gcall *call) {
  tree callee = gimple_call_fndecl(call);
  tree label = callee ? lookup_attribute(handler_attribute, DECL_ATTRIBUTES(callee)) : NULL_TREE;
  if (!label)
    return std::nullopt;
  tree kind = TREE_VALUE(label), outcome = TREE_CHAIN(kind);
  return Handler{call, static_cast<Kind>(tree_to_shwi(TREE_VALUE(kind))),
                 static_cast<Outcome>(tree_to_shwi(TREE_VALUE(outcome)))};
}

// Whether STATEMENT, on the way to a handler, may throw or jump and so never get there. The
// system's libraries, with which a message is put together and printed, are taken not to.
bool may_divert(gimple *statement, const Options &options) {
  auto *call = dyn_cast<gcall *>(statement);
  if (!call || gimple_call_internal_p(call) || is_named_handler(call, options))
    return false;
  tree callee = gimple_call_fndecl(call);
  if (!callee)
    return !in_system_header_at(gimple_location(call));
  return !fndecl_built_in_p(callee) && !DECL_IN_SYSTEM_HEADER(callee) &&
         !starts_with(callee_name(call), "_gfortran_") &&
         !(gimple_call_nothrow_p(call) && !gimple_vdef(call));
}

std::optional<Handler> as_handler(gimple *statement, const Options &options) {
  auto *call = dyn_cast<gcall *>(statement);
  if (!call || gimple_call_internal_p(call) || is_ordinary_departure(call))
    return std::nullopt;
  bool returns = !gimple_call_noreturn_p(call);
  if (is_named_handler(call, options))
    return Handler{call, Kind::assertion, returns ? Outcome::returns : Outcome::ends_process};
  if (gimple_call_builtin_p(call, BUILT_IN_TRAP))
    return Handler{call, Kind::trap, Outcome::ends_process};
  if (gimple_call_builtin_p(call, BUILT_IN_ABORT) || gimple_call_builtin_p(call, BUILT_IN_EXIT) ||
      gimple_call_builtin_p(call, BUILT_IN__EXIT) || gimple_call_builtin_p(call, BUILT_IN__EXIT2))
    return Handler{call, Kind::assertion, Outcome::ends_process};
  std::string_view name = callee_name(call);
  for (const KnownHandler &known : known_handlers)
    if (starts_with(name, known.prefix))
      return Handler{call, known.kind, returns ? Outcome::returns : known.outcome};
  if (!returns)
    return as_labelled_handler(call).value_or(Handler{call, Kind::other, Outcome::leaves});
  tree callee = gimple_call_fndecl(call);
  if (callee && lookup_attribute("cold", DECL_ATTRIBUTES(callee)))
    return Handler{call, Kind::other, Outcome::returns};
  return std::nullopt;
}

// Tells which blocks lead nowhere but to a handler.
class FailurePaths {
public:
  FailurePaths(function *fun, const std::vector<int> &reverse_postorder, const Options &options)
      : handlers_(last_basic_block_for_fn(fun)) {
    for (auto index = reverse_postorder.rbegin(); index != reverse_postorder.rend(); ++index)
      handlers_[*index] = classify(BASIC_BLOCK_FOR_FN(fun, *index), options);
  }

  const Handler *at(basic_block block) const {
    return handlers_[block->index].call ? &handlers_[block->index] : nullptr;
  }

  // The handler that does not return, if every path from BLOCK ends in one.
  const Handler *fatal_at(basic_block block) const {
    const Handler *handler = at(block);
    return handler && handler->outcome != Outcome::returns ? handler : nullptr;
  }

private:
  Handler classify(basic_block block, const Options &options) const {
    Handler own;
    bool diverts = false;
    for (auto it = gsi_start_bb(block); !gsi_end_p(it); gsi_next(&it)) {
      auto handler = as_handler(gsi_stmt(it), options);
      if (handler)
        own = *handler;
      if (!handler || handler->outcome == Outcome::returns)
        diverts |= may_divert(gsi_stmt(it), options);
    }
    Handler fatal =
        own.call && own.outcome != Outcome::returns ? own : common_fatal_successor(block);
    if (diverts)
      fatal.outcome = Outcome::leaves;
    return fatal.call ? fatal : own;
  }

  Handler common_fatal_successor(basic_block block) const {
    Handler common;
    edge successor;
    edge_iterator it;
    FOR_EACH_EDGE (successor, it, block->succs) {
      if (successor->flags & EDGE_EH)
        continue;
      const Handler *next = fatal_at(successor->dest);
      if (!next)
        return {};
      if (!common.call || next->outcome == Outcome::leaves)
        common = *next;
    }
    return common;
  }

  std::vector<Handler> handlers_;
};

std::optional<Check> as_branch_check(gcond *branch, const FailurePaths &paths) {
  basic_block block = gimple_bb(branch);
  edge first = EDGE_SUCC(block, 0), second = EDGE_SUCC(block, 1);
  auto make = [&](edge failure, const Handler &handler) {
    return Check{branch,       failure,      failure == first ? second : first,
                 handler.call, handler.kind, handler.outcome};
  };
  const Handler *first_fatal = paths.fatal_at(first->dest);
  const Handler *second_fatal = paths.fatal_at(second->dest);
  if (first_fatal && second_fatal)
    return std::nullopt;
  if (first_fatal || second_fatal)
    return first_fatal ? make(first, *first_fatal) : make(second, *second_fatal);
  for (edge failure : {first, second})
    if (const Handler *handler = paths.at(failure->dest)) {
      // The block in which both paths meet again may well hold a cold call.
      edge success = failure == first ? second : first;
      bool is_join = single_succ_p(success->dest) && single_succ(success->dest) == failure->dest;
      if (!is_join)
        return make(failure, *handler);
    }
  return std::nullopt;
}

// A failure path that goes round a loop on its way, as one that prints an array does.
struct LoopingPath {
  std::vector<basic_block> blocks; // Up to those that lead straight to the handler.
  const Handler *handler = nullptr;
};

std::optional<LoopingPath> as_looping_path(edge way, const FailurePaths &paths) {
  constexpr size_t max_blocks = 12;
  LoopingPath path{{way->dest}};
  for (size_t next = 0; next < path.blocks.size(); next++) {
    basic_block block = path.blocks[next];
    if (block == way->src || EDGE_COUNT(block->succs) == 0 || path.blocks.size() > max_blocks)
      return std::nullopt;
    for (edge out : block->succs) {
      const Handler *handler = paths.fatal_at(out->dest);
      if (handler && path.handler && handler->call != path.handler->call)
        return std::nullopt;
      if (handler)
        path.handler = handler;
      else if (!(out->flags & EDGE_EH) &&
               std::find(path.blocks.begin(), path.blocks.end(), out->dest) == path.blocks.end())
        path.blocks.push_back(out->dest);
    }
  }
  return path.handler ? std::optional(path) : std::nullopt;
}

// Adds the blocks of the failure path to SKIPPED. Its loop may never end, so the handler is not
// sure to end the process.
std::optional<Check> as_looping_check(gcond *branch, const FailurePaths &paths,
                                      auto_bitmap &skipped) {
  edge first = EDGE_SUCC(gimple_bb(branch), 0), second = EDGE_SUCC(gimple_bb(branch), 1);
  if (paths.at(gimple_bb(branch)))
    return std::nullopt;
  auto on_first = as_looping_path(first, paths), on_second = as_looping_path(second, paths);
  if (on_first.has_value() == on_second.has_value())
    return std::nullopt;
  const LoopingPath &path = on_first ? *on_first : *on_second;
  for (basic_block block : path.blocks)
    bitmap_set_bit(skipped, block->index);
  return Check{branch,
               on_first ? first : second,
               on_first ? second : first,
               path.handler->call,
               path.handler->kind,
               Outcome::leaves};
}

std::optional<Check> as_sanitizer_check(gimple *statement) {
  Kind kind;
  if (gimple_call_internal_p(statement, IFN_UBSAN_BOUNDS))
    kind = Kind::bounds;
  else if (gimple_call_internal_p(statement, IFN_UBSAN_NULL))
    kind = Kind::null;
  else
    return std::nullopt;
  auto sanitizer = kind == Kind::bounds ? SANITIZE_BOUNDS : SANITIZE_NULL | SANITIZE_ALIGNMENT;
  Outcome outcome = sanitizer_recovers(sanitizer) ? Outcome::returns : Outcome::ends_process;
  return Check{statement, nullptr, nullptr, as_a<gcall *>(statement), kind, outcome};
}

std::vector<int> reverse_postorder_of(function *fun) {
  std::vector<int> order(n_basic_blocks_for_fn(fun));
  order.resize(pre_and_rev_post_order_compute_fn(fun, nullptr, order.data(), false));
  return order;
}

} // namespace

location_t Check::location() const {
  location_t own = gimple_location(statement);
  return LOCATION_LOCUS(own) > BUILTINS_LOCATION ? own : gimple_location(handler);
}

std::vector<Check> find_checks(function *fun, const Options &options) {
  std::vector<int> order = reverse_postorder_of(fun);
  FailurePaths paths(fun, order, options);
  std::vector<Check> checks;
  auto_bitmap in_looping_path;
  for (int index : order) {
    basic_block block = BASIC_BLOCK_FOR_FN(fun, index);
    for (auto it = gsi_start_bb(block); !gsi_end_p(it); gsi_next(&it)) {
      std::optional<Check> check = as_sanitizer_check(gsi_stmt(it));
      if (auto *branch = dyn_cast<gcond *>(gsi_stmt(it));
          branch && !bitmap_bit_p(in_looping_path, index)) {
        check = as_branch_check(branch, paths);
        if (!check)
          check = as_looping_check(branch, paths, in_looping_path);
      }
      if (check)
        checks.push_back(*check);
    }
  }
  return checks;
}

tree handler_label_for(function *fun, const Options &options) {
  FailurePaths paths(fun, reverse_postorder_of(fun), options);
  const Handler *handler = paths.fatal_at(single_succ(ENTRY_BLOCK_PTR_FOR_FN(fun)));
  if (!handler)
    return NULL_TREE;
  auto cons = [](auto value, tree rest) {
    return tree_cons(NULL_TREE, build_int_cst(integer_type_node, static_cast<int>(value)), rest);
  };
  return build_tree_list(get_identifier(handler_attribute),
                         cons(handler->kind, cons(handler->outcome, NULL_TREE)));
}

std::string_view callee_name(const gimple *call) {
  tree callee = gimple_call_fndecl(call);
  std::string_view name = callee && DECL_NAME(callee) ? IDENTIFIER_POINTER(DECL_NAME(callee)) : "";
  return name.substr(0, name.find('.'));
}

bool is_sanitizer_report(const gimple *call) {
  return is_gimple_call(call) && (gimple_call_internal_p(call, IFN_UBSAN_BOUNDS) ||
                                  gimple_call_internal_p(call, IFN_UBSAN_NULL) ||
                                  starts_with(callee_name(call), "__builtin___ubsan_handle_"));
}

bool is_contract_termination(const gimple *call) {
  return is_gimple_call(call) && callee_name(call) == "__tu_terminate_wrapper";
}

const char *name_of(Kind kind) {
  constexpr const char *names[] = {"assert", "library", "bounds",   "null", "divisor",
                                   "trap",   "throw",   "contract", "other"};
  return names[static_cast<int>(kind)];
}

} // namespace sidecheck
