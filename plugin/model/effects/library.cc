// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/effects/library.h"

namespace sidecheck {
namespace {

using Argument = LibraryFunction::Argument;
using Role = LibraryFunction::Role;
using LibraryTable = std::unordered_map<std::string_view, LibraryFunction>;

const LibraryTable &library_table() {
  static const LibraryTable table = {
      // The C library.
      {"abort", {Role::aborts, Kind::assertion}},
      {"_exit", {Role::aborts, Kind::assertion, Argument::exit_status}},
      {"_Exit", {Role::aborts, Kind::assertion, Argument::exit_status}},
      {"__assert_fail", {Role::aborts, Kind::assertion}},
      {"__assert_perror_fail", {Role::aborts, Kind::assertion}},
      {"exit", {Role::exits, Kind::assertion, Argument::exit_status}},
      {"longjmp", {Role::jumps}},
      {"_longjmp", {Role::jumps}},
      {"siglongjmp", {Role::jumps}},
      {"__longjmp_chk", {Role::jumps}},
      {"pthread_exit", {Role::jumps}},
      {"thrd_exit", {Role::jumps}},
      {"fflush", {Role::prints}},
      {"fputc", {Role::prints}},
      {"fputs", {Role::prints}},
      {"fwrite", {Role::prints}},
      {"putc", {Role::prints}},
      {"putchar", {Role::prints}},
      {"puts", {Role::prints}},
      {"write", {Role::prints}},
      {"printf", {Role::prints, Kind::other, Argument::format, 0}},
      {"fprintf", {Role::prints, Kind::other, Argument::format, 1}},
      {"__printf_chk", {Role::prints, Kind::other, Argument::format, 1}},
      {"__fprintf_chk", {Role::prints, Kind::other, Argument::format, 2}},
      {"sprintf", {Role::prints, Kind::other, Argument::format, 1}},
      {"__sprintf_chk", {Role::prints, Kind::other, Argument::format, 3}},
      {"snprintf", {Role::prints, Kind::other, Argument::format, 2}},
      {"__snprintf_chk", {Role::prints, Kind::other, Argument::format, 4}},
      {"fegetround", {Role::describes}},
      {"fetestexcept", {Role::describes}},
      {"perror", {Role::describes}},
      {"strerror", {Role::describes}},
      {"vprintf", {Role::describes}},
      {"vfprintf", {Role::describes}},
      {"vsnprintf", {Role::describes}},
      {"__vprintf_chk", {Role::describes}},
      {"__vfprintf_chk", {Role::describes}},
      {"__vsnprintf_chk", {Role::describes}},
      {"__errno_location", {Role::locates_errno}},

      // The C++ library.
      {"_ZSt21__glibcxx_assert_failPKciS0_S0_", {Role::aborts, Kind::library}},
      {"_ZSt9terminatev", {Role::exits}},
      {"__cxa_throw", {Role::throws, Kind::exception}},
      {"_ZSt20__throw_out_of_rangePKc", {Role::throws, Kind::bounds}},
      {"_ZSt24__throw_out_of_range_fmtPKcz", {Role::throws, Kind::bounds}},
      {"_ZSt16__throw_bad_castv", {Role::throws, Kind::exception}},
      {"_ZSt17__throw_bad_allocv", {Role::throws, Kind::exception}},
      {"_ZSt18__throw_bad_typeidv", {Role::throws, Kind::exception}},
      {"_ZSt19__throw_ios_failurePKc", {Role::throws, Kind::exception}},
      {"_ZSt19__throw_ios_failurePKci", {Role::throws, Kind::exception}},
      {"_ZSt19__throw_logic_errorPKc", {Role::throws, Kind::exception}},
      {"_ZSt19__throw_range_errorPKc", {Role::throws, Kind::exception}},
      {"_ZSt19__throw_regex_errorNSt15regex_constants10error_typeE",
       {Role::throws, Kind::exception}},
      {"_ZSt20__throw_domain_errorPKc", {Role::throws, Kind::exception}},
      {"_ZSt20__throw_future_errori", {Role::throws, Kind::exception}},
      {"_ZSt20__throw_length_errorPKc", {Role::throws, Kind::exception}},
      {"_ZSt20__throw_system_errori", {Role::throws, Kind::exception}},
      {"_ZSt21__throw_bad_exceptionv", {Role::throws, Kind::exception}},
      {"_ZSt21__throw_runtime_errorPKc", {Role::throws, Kind::exception}},
      {"_ZSt22__throw_overflow_errorPKc", {Role::throws, Kind::exception}},
      {"_ZSt23__throw_underflow_errorPKc", {Role::throws, Kind::exception}},
      {"_ZSt24__throw_invalid_argumentPKc", {Role::throws, Kind::exception}},
      {"_ZSt25__throw_bad_function_callv", {Role::throws, Kind::exception}},
      {"_ZSt28__throw_bad_array_new_lengthv", {Role::throws, Kind::exception}},
      {"_ZSt18_Rb_tree_incrementPSt18_Rb_tree_node_base", {Role::traverses}},
      {"_ZSt18_Rb_tree_incrementPKSt18_Rb_tree_node_base", {Role::traverses}},
      {"_ZSt18_Rb_tree_decrementPSt18_Rb_tree_node_base", {Role::traverses}},
      {"_ZSt18_Rb_tree_decrementPKSt18_Rb_tree_node_base", {Role::traverses}},

      // The Fortran library, whose errors end in exit().
      {"_gfortran_abort", {Role::aborts, Kind::assertion}},
      {"_gfortran_runtime_error", {Role::exits, Kind::bounds, Argument::fortran_message}},
      {"_gfortran_runtime_error_at", {Role::exits, Kind::bounds, Argument::fortran_message}},
      {"_gfortran_runtime_warning_at", {Role::warns, Kind::bounds, Argument::fortran_message}},
      {"_gfortran_os_error", {Role::exits, Kind::allocation}},
      {"_gfortran_os_error_at", {Role::exits, Kind::allocation}},
      {"_gfortran_error_stop_numeric", {Role::exits, Kind::assertion}},
      {"_gfortran_error_stop_string", {Role::exits, Kind::assertion}},
      {"_gfortran_stop_string", {Role::stops}},
  };
  return table;
}

// A name that was given with `asm` starts with a star.
std::string_view symbol_of(tree decl) {
  const char *name = IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(decl));
  return name + (*name == '*' ? 1 : 0);
}

// GCC writes the functions that contracts call into each file, so the program does define these.
const LibraryFunction *contract_function(std::string_view name) {
  static const LibraryFunction termination = {Role::exits, Kind::contract};
  static const LibraryFunction violation = {Role::throws, Kind::contract};
  if (name == "__tu_terminate_wrapper")
    return &termination;
  return name == "__tu_has_violation" || name == "handle_contract_violation" ? &violation : nullptr;
}

} // namespace

const LibraryFunction *library_function(const gimple *statement) {
  tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE;
  if (!callee)
    return nullptr;
  if (const LibraryFunction *own =
          gcc_has_contracts ? contract_function(callee_name(statement)) : nullptr)
    return own;
  if (!TREE_PUBLIC(callee))
    return nullptr;
  auto found = library_table().find(symbol_of(callee));
  if (found == library_table().end())
    return nullptr;
  // To say that a function may throw promises nothing, whoever defines it.
  return found->second.role == Role::throws || belongs_to_system(callee) ? &found->second : nullptr;
}

// A built-in has a declaration of its own, which may share its symbol with the program's.
bool is_defined_by_program(tree decl) {
  if (!DECL_EXTERNAL(decl) || !TREE_PUBLIC(decl))
    return true;
  for (symtab_node *node = symtab_node::get_for_asmname(DECL_ASSEMBLER_NAME(decl)); node;
       node = node->next_sharing_asm_name)
    if (!DECL_EXTERNAL(node->decl) || node->in_other_partition ||
        node->resolution == LDPR_RESOLVED_IR)
      return true;
  return false;
}

// A program may use a name such as `write` for a function of its own, but not a reserved one.
bool belongs_to_system(tree decl) {
  if (is_defined_by_program(decl))
    return false;
  bool is_reserved = symbol_of(decl).substr(0, 2) == "__";
  return is_reserved || DECL_IN_SYSTEM_HEADER(decl) || DECL_ARTIFICIAL(decl) ||
         DECL_SOURCE_LOCATION(decl) <= BUILTINS_LOCATION ||
         (TREE_CODE(decl) == FUNCTION_DECL && fndecl_built_in_p(decl));
}

bool is_standard_stream(tree object) {
  return VAR_P(object) && DECL_EXTERNAL(object) && TREE_PUBLIC(object) &&
         (symbol_of(object) == "stdout" || symbol_of(object) == "stderr") &&
         belongs_to_system(object);
}

bool is_contract_termination(const gimple *statement) {
  const LibraryFunction *known = library_function(statement);
  return known && known->role == Role::exits && known->kind == Kind::contract;
}

std::string_view callee_name(const gimple *call) {
  tree callee = gimple_call_fndecl(call);
  std::string_view name = callee && DECL_NAME(callee) ? IDENTIFIER_POINTER(DECL_NAME(callee)) : "";
  return name.substr(0, name.find('.'));
}

} // namespace sidecheck
