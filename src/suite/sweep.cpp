#include "suite/sweep.hpp"

#include <fmt/format.h>

#include <unordered_set>

#include "model/facts.hpp"
#include "support/error.hpp"

namespace gpubench {
namespace {

using Item = std::variant<Value, Expression>;

[[noreturn]] void too_many(std::string_view place) {
  throw InputError(
      fmt::format("{}: more than {} combinations; sweep fewer values", place, max_cases));
}

// 16, 16.0 and 1.6e1 are the same knob, and so the same case.
Value knob_number(const Expression& number) {
  const Value value = number.evaluate({});
  const auto whole = as_integer(value);
  return whole ? Value(*whole) : value;
}

// Text that reads as a number is that number; anything else is a word.
Value knob_value(const std::string& text, const std::string& place) {
  try {
    return knob_number(Expression(text, place));
  } catch (const InputError&) {
    return text;
  }
}

// Among fractions, 2 is 2.0: "1 / D" must not turn into a division of integers.
void make_all_real_if_any_is(std::vector<Item>& values) {
  const auto is_real = [](const Item& item) {
    return std::holds_alternative<double>(std::get<Value>(item));
  };
  if (std::ranges::none_of(values, is_real)) return;
  for (Item& item : values) {
    if (const auto real = as_real(std::get<Value>(item))) item = Value(*real);
  }
}

void append_range(const Node& range, std::vector<Item>& values) {
  range.allow_keys({"from", "to", "step", "times"});
  const auto whole = [](const Node& node, std::int64_t at_least) {
    return node.expression().size({}, at_least);
  };
  const auto times = range.find("times");
  if (times && range.find("step")) range.fail(R"(give "step" or "times", not both)");
  const std::int64_t first = whole(range.at("from", "1024"), times ? 1 : 0);
  const std::int64_t last = whole(range.at("to", "8192"), first);
  const std::int64_t by =
      times ? whole(*times, 2) : whole(range.at("step", R"(1024, or "times": 2)"), 1);
  if (!times && (last - first) / by >= std::int64_t{max_cases} - std::ssize(values)) {
    too_many(range.place());
  }
  for (std::int64_t value = first;; value = times ? value * by : value + by) {
    values.emplace_back(Value(value));
    if (value > (times ? last / by : last - by)) return;
  }
}

SweepAxis parse_axis(SweepKind kind, const std::string& name, const Node& node) {
  if (!is_identifier(name) || contains(with_fact_names({}), name)) {
    node.fail("choose another name: letters, digits and _, and not that of a device fact");
  }
  SweepAxis axis{name, {}};
  for (const Node& item : node.items()) {
    if (item.is_object()) {
      append_range(item, axis.values);
    } else if (kind == SweepKind::shapes) {
      axis.values.emplace_back(item.expression());
    } else {
      axis.values.emplace_back(item.is_text() ? knob_value(item.text(), item.place())
                                              : knob_number(item.expression()));
    }
  }
  if (axis.values.empty()) node.fail("the list is empty; give at least one value");
  if (kind == SweepKind::knobs) make_all_real_if_any_is(axis.values);
  return axis;
}

std::vector<std::string> names_of(const Product& product) {
  std::vector<std::string> names;
  for (const SweepAxis& axis : product.axes) names.push_back(axis.name);
  return names;
}

// Appends `axis` to `order`, after the axes that it is derived from.
void order_after_dependencies(const Product& product, const SweepAxis& axis,
                              std::vector<std::string> chain,
                              std::vector<const SweepAxis*>& order) {
  if (contains(order, &axis)) return;
  const bool is_cycle = contains(chain, axis.name);
  chain.push_back(axis.name);
  if (is_cycle) {
    throw InputError(fmt::format("{}: the sizes form a cycle, {}; give one of them a number",
                                 product.place, join(chain, " -> ")));
  }
  for (const Item& item : axis.values) {
    const auto* expression = std::get_if<Expression>(&item);
    if (expression == nullptr || expression->names().empty()) continue;
    expression->require_names_in(with_fact_names(names_of(product)));
    for (const SweepAxis& other : product.axes) {
      if (!contains(expression->names(), other.name)) continue;
      order_after_dependencies(product, other, chain, order);
    }
  }
  order.push_back(&axis);
}

std::vector<const SweepAxis*> evaluation_order(const Product& product) {
  std::vector<const SweepAxis*> order;
  for (const SweepAxis& axis : product.axes) order_after_dependencies(product, axis, {}, order);
  return order;
}

template <class Visit>
void add_combinations(std::span<const SweepAxis* const> axes, const Bindings& facts,
                      Bindings& point, Visit visit) {
  if (axes.empty()) return visit();
  Value& value = std::ranges::find(point, axes.front()->name, &Binding::name)->value;
  for (const Item& item : axes.front()->values) {
    const auto* expression = std::get_if<Expression>(&item);
    value = expression == nullptr ? std::get<Value>(item) : expression->size({&facts, &point}, 0);
    add_combinations(axes.subspan(1), facts, point, visit);
  }
}

// Commas inside parentheses belong to a function call.
std::vector<std::string> split_values(std::string_view text) {
  std::vector<std::string> parts(1);
  int depth = 0;
  for (const char c : text) {
    depth += int{c == '('} - int{c == ')'};
    if (c == ',' && depth == 0) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  return parts;
}

}  // namespace

std::vector<Condition> parse_conditions(const Node& node, std::span<const std::string> names) {
  std::vector<Condition> conditions;
  for (const Node& item : node.items()) {
    if (item.is_object()) {
      item.allow_keys({"needs", "because"});
      conditions.push_back({item.at("needs", R"("n % 4 == 0")").formula(names),
                            item.at("because", R"("it loads four at a time")").text()});
    } else {
      conditions.push_back({item.formula(names), ""});
    }
  }
  return conditions;
}

Sweep::Sweep(SweepKind kind, const Node& node) : kind_(kind) {
  for (const Node& entry : node.items()) {
    Product& product = products_.emplace_back(Product{{}, {}, entry.place()});
    for (const auto& [name, values] : entry.members()) {
      if (name == "where" && kind == SweepKind::knobs) values.fail(R"(move it beside "knobs")");
      if (name != "where") product.axes.push_back(parse_axis(kind, name, values));
    }
    const std::vector<std::string> own = names_of(product);
    if (const auto where = entry.find("where")) {
      product.where = parse_conditions(*where, with_fact_names(own));
    }
    const std::vector<std::string> first = names();
    for (const std::string& name : own) {
      if (!contains(first, name)) entry.fail(unknown_name("key", name, first));
    }
    for (const std::string& name : first) entry.at(name, "1024");
    evaluation_order(product);
  }
  if (products_.empty()) node.fail("the list is empty; give at least one entry");
}

std::vector<std::string> Sweep::names() const { return names_of(products_.front()); }

bool Sweep::derives_from(const std::string& name) const {
  for (const Product& product : products_) {
    for (const SweepAxis& axis : product.axes) {
      for (const Item& item : axis.values) {
        const auto* expression = std::get_if<Expression>(&item);
        if (expression != nullptr && contains(expression->names(), name)) return true;
      }
    }
  }
  return false;
}

void Sweep::replace_axis(const SweepAxis& axis) {
  for (Product& product : products_) {
    *std::ranges::find(product.axes, axis.name, &SweepAxis::name) = axis;
  }
}

void Sweep::replace_values(const std::string& name, const Node& values) {
  if (!contains(names(), name)) values.fail(unknown_name("knob", name, names()));
  replace_axis(parse_axis(kind_, name, values));
}

void Sweep::replace_values(const std::string& name, std::string_view comma_separated) {
  const std::string place = "--set " + name;
  const SweepAxis& old = *std::ranges::find(products_.front().axes, name, &SweepAxis::name);
  SweepAxis axis{name, {}};
  for (const std::string& text : split_values(comma_separated)) {
    if (text.size() == 3 && text.starts_with('0') &&
        text.find_first_not_of("0123456789") == std::string::npos) {
      throw InputError(place + ": a comma parts two values; write 4096, not 4,096");
    }
    if (kind_ == SweepKind::shapes) {
      axis.values.emplace_back(Expression(text, place));
    } else if (std::holds_alternative<double>(std::get<Value>(old.values.front()))) {
      axis.values.emplace_back(Value(Expression(text, place).real({})));
    } else if (as_real(std::get<Value>(old.values.front()))) {
      axis.values.emplace_back(knob_number(Expression(text, place)));
    } else {
      axis.values.emplace_back(knob_value(text, place));
    }
  }
  if (kind_ == SweepKind::knobs) make_all_real_if_any_is(axis.values);
  replace_axis(axis);
}

std::vector<Bindings> Sweep::points(const Bindings& facts) const {
  double combinations = 0;
  for (const Product& product : products_) {
    double size = 1;
    for (const SweepAxis& axis : product.axes) size *= static_cast<double>(axis.values.size());
    combinations += size;
    if (combinations > max_cases) too_many(product.place);
  }

  Bindings point;
  for (const std::string& name : names()) point.push_back({name, {}});
  std::vector<Bindings> points;
  std::unordered_set<std::string> seen;
  for (const Product& product : products_) {
    add_combinations(evaluation_order(product), facts, point, [&] {
      const bool applies = std::ranges::all_of(product.where, [&](const Condition& condition) {
        return condition.test.holds({&facts, &point});
      });
      if (applies && seen.insert(to_text(point)).second) points.push_back(point);
    });
  }
  return points;
}

}  // namespace gpubench
