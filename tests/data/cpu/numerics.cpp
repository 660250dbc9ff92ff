// Outputs of awkward sizes, each in the precision and with the fault that the knobs name.
#include <algorithm>
#include <bit>
#include <cmath>
#include <gpubench/variant.hpp>
#include <vector>

namespace {

constexpr long row_length = 512;

struct Problem {
  std::string op;
  std::string fault;
  const float* x;
  long n;
  double large;
  long large_in_a_million;
};

float as_tf32(float x) {
  return std::bit_cast<float>((std::bit_cast<unsigned>(x) + 0x1000) & ~0x1fffU);
}

template <class Real>
Real sum_of_products(const Problem& p, long i, long terms) {
  Real sum = 0;
  for (long k = 0; k < terms; ++k) {
    const float a = p.x[(i * 31 + k) % p.n];
    const float b = p.x[(i + 7 * k + 1) % p.n];
    sum += p.fault == "tf32" ? Real(as_tf32(a)) * as_tf32(b) : Real(a) * b;
  }
  return sum;
}

template <class Real>
Real softmax(const Problem& p, long i, std::vector<Real>& sums) {
  const auto term = [&](long at) { return std::exp(Real(p.x[at]) * Real(1.1F) - 20); };
  if (i % row_length == 0) {
    sums.push_back(0);
    for (long k = 0; k < row_length; ++k) sums.back() += term(i + k);
  }
  return term(i) / sums.back();
}

template <class Real>
Real element(const Problem& p, long i, std::vector<Real>& sums) {
  const Real v = p.x[i];
  if (p.op == "dot") return sum_of_products<Real>(p, i, 256);
  if (p.op == "scaled_dot")
    return sum_of_products<Real>(p, i, 256) * std::pow(Real(10), i % 13 - 6);
  if (p.op == "relu_dot") return std::max(Real(0), sum_of_products<Real>(p, i, 256));
  if (p.op == "softmax") return softmax(p, i, sums);
  if (p.op == "gelu")
    return v / 2 * (1 + std::tanh(Real(0.7978845608) * (v + Real(0.044715) * v * v * v)));
  if (p.op == "softplus") return std::log(1 + std::exp(v));
  if (p.op == "exp") return std::exp(v);
  if (p.op == "decay") return v * std::pow(Real(10), -(i % 24));
  if (p.op == "log") return std::log(v);
  return p.op == "zero" ? 0 : v / 8;
}

double spoiled(const Problem& p, double value) {
  if (p.fault == "42") return 42;
  if (p.fault == "one_percent") return value * 1.01;
  if (p.fault == "offset") return value + 1e-8;
  if (p.fault == "fixed_point") return std::ldexp(std::round(std::ldexp(value, 18)), -18);
  if (p.fault == "leak" && value == 0) return 1e-6;
  const bool is_small = std::abs(value) < 1e-10;
  if (p.fault == "zero_small" && is_small) return 0;
  return p.fault == "negate_small" && is_small ? -value : value;
}

template <class Real>
void compute(const Problem& p, float* y) {
  std::vector<Real> sums;
  for (long i = 0; i < p.n; ++i) {
    const double value = spoiled(p, element(p, i, sums));
    const bool is_large = i * 999'983 % 1'000'000 < p.large_in_a_million;
    if (p.fault != "unwritten_nan" || !std::isnan(value))
      y[i] = static_cast<float>(is_large ? p.large : value);
  }
}

}  // namespace

gpubench::Work prepare(const gpubench::Case& c) {
  const Problem p{c.text("op"), c.text("fault"), c.buffer<float>("x"),
                  c.count("x"), c.real("large"), c.integer("large_in_a_million")};
  return [p, y = c.buffer<float>("y")] {
    p.fault == "double" ? compute<double>(p, y) : compute<float>(p, y);
  };
}
GPUBENCH_CPU_VARIANT(prepare)
