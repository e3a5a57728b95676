// SPDX-License-Identifier: GPL-3.0-or-later
#include "report/source-text.h"

#include "model/cfg/blocks.h"

namespace sidecheck {
namespace {

constexpr unsigned most_operands = 40;

// How tightly an expression binds, on GCC's scale, which goes up to that of a plain name.
constexpr int tightest = 16;

struct Phrase {
  std::string text;
  int priority = tightest;

  std::string within(int outer) const { return priority < outer ? "(" + text + ")" : text; }
};

std::string name_of_declaration(tree decl) {
  return decl && DECL_NAME(decl) ? IDENTIFIER_POINTER(DECL_NAME(decl)) : "";
}

// Not one that GCC made up, nor one of the standard library's own.
bool is_users_name(const std::string &name) {
  return !name.empty() && name.rfind("__", 0) != 0 && name.find('.') == std::string::npos;
}

// What the user would write for a field of libstdc++'s containers. Empty for one that only wraps.
std::string public_name(const std::string &field) {
  static const std::map<std::string, std::string> names = {
      {"_M_start", "begin()"}, {"_M_finish", "end()"},         {"_M_p", "data()"},
      {"_M_len", "size()"},    {"_M_string_length", "size()"}, {"_M_extent_value", "size()"},
      {"_M_size", "size()"},   {"_M_ptr", "data()"},           {"_M_str", "data()"}};
  auto found = names.find(field);
  return found != names.end() ? found->second : field.rfind("_M_", 0) == 0 ? "" : field;
}

bool strip_suffix(std::string &text, std::string_view suffix) {
  bool is_there = text.size() >= suffix.size() &&
                  text.compare(text.size() - suffix.size(), suffix.size(), suffix) == 0;
  text.resize(text.size() - (is_there ? suffix.size() : 0));
  return is_there;
}

class Phraser {
public:
  Phrase binary(tree_code code, tree first, tree second);
  const std::vector<const gimple *> &statements_seen() const { return seen_; }

private:
  Phrase value(tree operand);
  Phrase variable(tree decl);
  Phrase definition(gimple *statement);
  Phrase member(tree reference);
  std::optional<Phrase> fortran_bound(tree reference);

  unsigned operands_ = 0;
  std::vector<const gimple *> seen_;
};

Phrase Phraser::value(tree operand) {
  if (++operands_ > most_operands)
    return {"..."};
  switch (TREE_CODE(operand)) {
  case INTEGER_CST: // A guard computes in unsigned words, where adding -1 is how it subtracts.
    return {TYPE_PRECISION(TREE_TYPE(operand)) == 64 || !tree_fits_shwi_p(operand)
                ? std::to_string(static_cast<HOST_WIDE_INT>(TREE_INT_CST_LOW(operand)))
                : std::to_string(tree_to_shwi(operand))};
  case REAL_CST: {
    std::array<char, 32> digits{};
    real_to_decimal(digits.data(), TREE_REAL_CST_PTR(operand), digits.size(), 6, 1);
    return {digits.data()};
  }
  case SSA_NAME: {
    tree decl = SSA_NAME_VAR(operand);
    if (SSA_NAME_IS_DEFAULT_DEF(operand) || (decl && DECL_CONTEXT(decl) == current_function_decl &&
                                             DECL_ORIGIN(decl) == decl && !DECL_ARTIFICIAL(decl)))
      return variable(decl);
    // The locals of an inlined accessor mean less to the user than what they were computed from.
    Phrase computed = definition(SSA_NAME_DEF_STMT(operand));
    tree name = SSA_NAME_IDENTIFIER(operand);
    return computed.text == "..." && name && is_users_name(IDENTIFIER_POINTER(name))
               ? Phrase{IDENTIFIER_POINTER(name)}
               : computed;
  }
  case ADDR_EXPR:
    return {"&" + value(TREE_OPERAND(operand, 0)).within(tightest), op_code_prio(ADDR_EXPR)};
  case MEM_REF: {
    tree pointer = TREE_OPERAND(operand, 0);
    Phrase base = value(pointer);
    if (!integer_zerop(TREE_OPERAND(operand, 1)))
      return {"a field of " + base.text, 0};
    if (base.text[0] == '&')
      return {base.text.substr(1)};
    return TREE_CODE(TREE_TYPE(pointer)) == REFERENCE_TYPE || lang_GNU_Fortran()
               ? base
               : Phrase{"*" + base.within(tightest), op_code_prio(INDIRECT_REF)};
  }
  case COMPONENT_REF:
    return fortran_bound(operand).value_or(member(operand));
  case ARRAY_REF: {
    std::string array = value(TREE_OPERAND(operand, 0)).within(tightest);
    return {array + "[" + value(TREE_OPERAND(operand, 1)).text + "]"};
  }
  default:
    return DECL_P(operand) ? variable(operand) : Phrase{"..."};
  }
}

Phrase Phraser::variable(tree decl) {
  if (decl && VAR_P(decl) && DECL_HAS_DEBUG_EXPR_P(decl))
    return value(DECL_DEBUG_EXPR(decl));
  // GCC calls a field that it has taken out of a structure `v$size`.
  std::string name = name_of_declaration(decl);
  name = name.substr(0, name.find('.'));
  std::replace(name.begin(), name.end(), '$', '.');
  return {name.empty() || name == "ISRA" ? "..." : name};
}

Phrase Phraser::definition(gimple *statement) {
  seen_.push_back(statement);
  if (auto *phi = dyn_cast<gphi *>(statement))
    return gimple_phi_num_args(phi) == 1 ? value(gimple_phi_arg_def(phi, 0)) : Phrase{"..."};
  if (is_gimple_call(statement)) {
    std::string callee = name_of_declaration(gimple_call_fndecl(statement));
    return {callee.empty() ? "..." : callee.substr(0, callee.find('.')) + "(...)"};
  }
  if (!is_gimple_assign(statement))
    return {"..."};
  tree_code code = gimple_assign_rhs_code(statement);
  tree first = gimple_assign_rhs1(statement);
  if (gimple_assign_single_p(statement) || CONVERT_EXPR_CODE_P(code))
    return value(first);
  if (code == NEGATE_EXPR || code == BIT_NOT_EXPR)
    return {op_symbol_code(code) + value(first).within(tightest), op_code_prio(code)};
  if (code == ABS_EXPR || code == ABSU_EXPR)
    return {"abs(" + value(first).text + ")"};
  if (get_gimple_rhs_class(code) == GIMPLE_BINARY_RHS)
    return binary(code, first, gimple_assign_rhs2(statement));
  return {"..."};
}

Phrase Phraser::member(tree reference) {
  Phrase object = value(TREE_OPERAND(reference, 0));
  std::string field = public_name(name_of_declaration(TREE_OPERAND(reference, 1)));
  if (field.empty())
    return object;
  if (object.text == "*this")
    return {field == "begin()" || field == "end()" ? "this->" + field : field};
  if (object.priority == op_code_prio(INDIRECT_REF) && object.text[0] == '*')
    return {object.text.substr(1) + "->" + field};
  return {object.within(tightest) + (lang_GNU_Fortran() ? "%" : ".") + field};
}

// An array's descriptor holds `a.dim[0].ubound`.
std::optional<Phrase> Phraser::fortran_bound(tree reference) {
  std::string field = name_of_declaration(TREE_OPERAND(reference, 1));
  tree dimension = TREE_OPERAND(reference, 0);
  if ((field != "ubound" && field != "lbound" && field != "stride") ||
      TREE_CODE(dimension) != ARRAY_REF || !tree_fits_shwi_p(TREE_OPERAND(dimension, 1)) ||
      TREE_CODE(TREE_OPERAND(dimension, 0)) != COMPONENT_REF)
    return std::nullopt;
  return Phrase{field + "(" + value(TREE_OPERAND(TREE_OPERAND(dimension, 0), 0)).text + ", " +
                std::to_string(tree_to_shwi(TREE_OPERAND(dimension, 1)) + 1) + ")"};
}

Phrase Phraser::binary(tree_code code, tree first, tree second) {
  Phrase left = value(first), right = value(second);
  if (code == MIN_EXPR || code == MAX_EXPR)
    return {(code == MIN_EXPR ? "min(" : "max(") + left.text + ", " + right.text + ")"};
  if (code == POINTER_PLUS_EXPR)
    code = PLUS_EXPR;
  else if (code == POINTER_DIFF_EXPR)
    code = MINUS_EXPR;
  if (code == PLUS_EXPR && TREE_CODE(second) == INTEGER_CST && right.text[0] == '-') {
    code = MINUS_EXPR;
    right.text.erase(0, 1);
  }
  // A vector's size is the distance between its ends in bytes, over the size of an element.
  if (std::string end = left.text, begin = right.text;
      code == MINUS_EXPR && strip_suffix(end, "end()") && strip_suffix(begin, "begin()") &&
      end == begin)
    return {end + "size_bytes()"};
  if ((code == EXACT_DIV_EXPR || code == RSHIFT_EXPR) && strip_suffix(left.text, "size_bytes()"))
    return {left.text + "size()"};
  if (code == EXACT_DIV_EXPR || code == FLOOR_DIV_EXPR)
    code = TRUNC_DIV_EXPR;
  int priority = op_code_prio(code);
  return {left.within(priority) + " " + op_symbol_code(code) + " " + right.within(priority + 1),
          priority};
}

} // namespace

std::string source_text(const gcond *branch, bool outcome,
                        const std::unordered_map<const gimple *, const char *> &words) {
  if (words.count(branch) != 0)
    return words.at(branch);
  tree_code code = gimple_cond_code(branch);
  code = outcome ? code : invert_tree_comparison(code, false);
  tree left = gimple_cond_lhs(branch), right = gimple_cond_rhs(branch);
  Phraser phraser;
  Phrase phrase = CONSTANT_CLASS_P(left) ? phraser.binary(swap_tree_comparison(code), right, left)
                                         : phraser.binary(code, left, right);
  for (const gimple *statement : phraser.statements_seen())
    if (words.count(statement) != 0)
      return words.at(statement);
  return phrase.text;
}

} // namespace sidecheck
