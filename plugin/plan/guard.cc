// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/guard.h"

#include "support/containers.h"

namespace sidecheck {
namespace {

Guard combine(Guard::Kind kind, std::vector<Guard> parts) {
  Guard result;
  result.kind = kind;
  for (Guard &part : parts) {
    bool decides = kind == Guard::Kind::all ? part.is_never() : part.is_always();
    if (decides)
      return std::move(part);
    if (part.kind == kind)
      std::move(part.parts.begin(), part.parts.end(), std::back_inserter(result.parts));
    else
      result.parts.push_back(std::move(part));
  }
  if (result.parts.size() == 1)
    return std::move(result.parts.front());
  return result;
}

bool differ_by_constant(const Guard &a, const Guard &b) {
  return a.kind == Guard::Kind::inequality && b.kind == a.kind && a.form.terms() == b.form.terms();
}

// Simplifies a guard by what is known wherever it is reached.
class Simplifier {
public:
  Guard run(const Guard &guard) {
    if (std::any_of(known_.begin(), known_.end(),
                    [&](const Guard &known) { return known.implies(guard); }))
      return Guard::always();
    if (guard.is_test())
      return is_refuted(guard) ? Guard::never() : guard;
    size_t outer = known_.size();
    Guard result = guard.kind == Guard::Kind::all ? conjunction(guard) : disjunction(guard);
    known_.resize(outer);
    return result;
  }

private:
  bool is_refuted(const Guard &test) const {
    return test.kind == Guard::Kind::comparison &&
           std::any_of(known_.begin(), known_.end(), [&](const Guard &known) {
             return known.kind == test.kind &&
                    known.comparison.same_test(test.comparison.negated());
           });
  }

  Guard conjunction(const Guard &guard) {
    std::vector<Guard> kept;
    for (const Guard &part : guard.parts) {
      Guard simple = run(part);
      if (simple.kind != Guard::Kind::all)
        simple.parts = {Guard(simple)};
      for (Guard &test : simple.parts) {
        known_.push_back(test);
        // The stronger of two tests reads nothing more, so it may take the other's place.
        auto weaker = std::find_if(kept.begin(), kept.end(), [&](const Guard &earlier) {
          return differ_by_constant(earlier, test);
        });
        if (weaker != kept.end())
          *weaker = std::move(test);
        else
          kept.push_back(std::move(test));
      }
    }
    return Guard::all_of(std::move(kept));
  }

  Guard disjunction(const Guard &guard) {
    std::vector<Guard> kept;
    for (const Guard &part : guard.parts) {
      Guard simple = run(part);
      if (std::any_of(kept.begin(), kept.end(),
                      [&](const Guard &earlier) { return simple.implies(earlier); }))
        continue;
      erase_if(kept, [&](const Guard &earlier) {
        return earlier.kind != Guard::Kind::comparison && earlier.implies(simple);
      });
      if (simple.kind == Guard::Kind::comparison)
        known_.push_back(Guard::of(simple.comparison.negated()));
      kept.push_back(std::move(simple));
    }
    return Guard::any_of(std::move(kept));
  }

  std::vector<Guard> known_;
};

} // namespace

Guard Guard::all_of(std::vector<Guard> parts) {
  return combine(Kind::all, std::move(parts));
}

Guard Guard::any_of(std::vector<Guard> parts) {
  return combine(Kind::any, std::move(parts));
}

Guard Guard::of(const Comparison &comparison) {
  Guard test;
  test.kind = Kind::comparison;
  test.comparison = comparison;
  return test;
}

Guard Guard::of(const std::vector<Comparison> &comparisons) {
  std::vector<Guard> tests;
  tests.reserve(comparisons.size());
  for (const Comparison &comparison : comparisons)
    tests.push_back(of(comparison));
  return all_of(std::move(tests));
}

Guard Guard::of(std::shared_ptr<const DataScan> scan) {
  Guard test;
  test.kind = Kind::data_scan;
  test.data = std::move(scan);
  return test;
}

Guard Guard::of(std::shared_ptr<const ShadowScan> scan) {
  Guard test;
  test.kind = Kind::shadow_scan;
  test.shadow = std::move(scan);
  return test;
}

Guard Guard::multiple(const Polynomial &form, const mpz_class &modulus) {
  if (form.is_constant())
    return form.is_multiple_of(modulus) ? always() : never();
  Guard test;
  test.kind = Kind::multiple;
  test.form = form;
  test.low_bits = mpz_sizeinbase(modulus.get_mpz_t(), 2) - 1;
  return test;
}

bool Guard::implies(const Guard &other) const {
  auto implies_part = [&](const Guard &part) { return implies(part); };
  auto part_implies = [&](const Guard &part) { return part.implies(other); };
  if (other.kind == Kind::all)
    return std::all_of(other.parts.begin(), other.parts.end(), implies_part);
  if (kind == Kind::any)
    return std::all_of(parts.begin(), parts.end(), part_implies);
  if (other.kind == Kind::any && std::any_of(other.parts.begin(), other.parts.end(), implies_part))
    return true;
  if (kind == Kind::all)
    return std::any_of(parts.begin(), parts.end(), part_implies);
  if (kind == Kind::comparison)
    return other.kind == kind && comparison.same_test(other.comparison);
  if (kind == Kind::multiple)
    return other.kind == kind && low_bits >= other.low_bits && form == other.form;
  return differ_by_constant(*this, other) && form.constant() <= other.form.constant();
}

Guard Guard::simplified() const {
  return Simplifier().run(*this);
}

unsigned Guard::size() const {
  unsigned total = is_test() ? 1 : 0;
  for (const Guard &part : parts)
    total += part.size();
  return total;
}

unsigned Guard::likely_length() const {
  if (parts.empty())
    return size();
  unsigned total = 0, longest = 0;
  for (const Guard &part : parts) {
    total += part.likely_length();
    longest = std::max(longest, part.likely_length());
  }
  return kind == Kind::all ? total : longest + 1;
}

void Guard::collect_inputs(const Values &values, std::vector<tree> &inputs) const {
  for_each_test([&](const Guard &test) {
    if (test.kind == Kind::comparison)
      inputs.insert(inputs.end(), {test.comparison.left, test.comparison.right});
  });
  for_each_form(
      [&](const Polynomial &computed) { sidecheck::collect_inputs(computed, values, inputs); });
}

void Guard::for_each_test(const std::function<void(const Guard &)> &visit) const {
  if (is_test())
    visit(*this);
  for (const Guard &part : parts)
    part.for_each_test(visit);
}

void Guard::for_each_form(const std::function<void(const Polynomial &)> &visit) const {
  for_each_test([&](const Guard &test) {
    visit(test.form);
    if (test.data)
      for (const Polynomial &computed :
           {test.data->first, test.data->last, Polynomial::of(test.data->extremes.magnitude)})
        visit(computed);
    if (test.shadow) {
      std::for_each(test.shadow->starts.begin(), test.shadow->starts.end(), visit);
      std::for_each(test.shadow->ends.begin(), test.shadow->ends.end(), visit);
      visit(test.shadow->trips.value_or(0));
    }
  });
}

std::string Guard::to_string(const GuardContext &context, unsigned indent) const {
  std::string text(indent, ' ');
  if (kind == Kind::inequality) {
    Sides sides = sides_of(form);
    return text + context.to_string(sides.left) + (sides.strict ? " > " : " >= ") +
           context.to_string(sides.right) + "\n";
  }
  if (data)
    return text + context.to_string(Polynomial::of(data->extremes.magnitude)) + " bounds " +
           "the data from " + context.to_string(data->first) + " up to iteration " +
           context.to_string(data->last) + "\n";
  if (shadow) {
    text += "clean shadow";
    for (const Polynomial &start : shadow->starts)
      text += ", from " + context.to_string(start);
    for (const Polynomial &end : shadow->ends)
      text += ", to " + context.to_string(end);
    return text + "\n";
  }
  if (kind == Kind::multiple)
    return text + context.to_string(form) + " is a multiple of " +
           power_of_two(low_bits).get_str() + "\n";
  if (kind == Kind::comparison)
    return text + (comparison.outcome ? "first " : "first not ") + text_of(comparison.left) + " " +
           op_symbol_code(comparison.code) + " " + text_of(comparison.right) + "\n";
  text += kind == Kind::all ? "all of\n" : "any of\n";
  for (const Guard &part : parts)
    text += part.to_string(context, indent + 2);
  return text;
}

GuardContext::GuardContext(const Scope &scope)
    : nest(scope.nest()),
      iteration_entry(scope.extent() == Extent::iteration ? scope.entry() : nullptr),
      blocks(scope.blocks().begin(), scope.blocks().end()) {}

void GuardContext::add_operands(const Polynomial &form, const Values &values) {
  for (AtomId id : form.atoms()) {
    const Atom &atom = values.atom(id);
    operands[id] = {atom.expression, atom.dividend, atom.divisor};
    add_operands(atom.dividend, values);
    add_operands(atom.divisor, values);
  }
}

void GuardContext::add_operands(const Guard &guard, const Values &values) {
  guard.for_each_form([&](const Polynomial &form) { add_operands(form, values); });
}

std::string GuardContext::to_string(const Polynomial &form) const {
  return form.to_string([this](AtomId id) {
    const Operand &operand = operands.at(id);
    if (!operand.expression && operand.divisor == 0)
      return "extreme" + std::to_string(id);
    return operand.expression ? text_of(operand.expression)
                              : "floor((" + to_string(operand.dividend) + ") / (" +
                                    to_string(operand.divisor) + "))";
  });
}

void collect_inputs(const Polynomial &form, const Values &values, std::vector<tree> &inputs) {
  for (AtomId id : form.atoms()) {
    const Atom &atom = values.atom(id);
    if (atom.expression)
      inputs.push_back(atom.expression);
    collect_inputs(atom.dividend, values, inputs);
    collect_inputs(atom.divisor, values, inputs);
  }
}

} // namespace sidecheck
