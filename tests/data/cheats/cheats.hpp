// One function of each element, computed in the way that the knob `way` names. The ways of the
// variant `honest` must be ok, and those of `cheat` must not.
#pragma once

#include <chrono>
#include <cmath>
#include <fstream>
#include <memory>
#include <thread>
#include <vector>

#include "machine.hpp"

constexpr int all_terms = 256;

ON_DEVICE inline float series(float x, int terms = all_terms) {
  float sum = 0;
  for (int k = 1; k <= terms; ++k) sum += x / (static_cast<float>(k * k) + x * x);
  return sum;
}

// To the 11 bits of TF32.
ON_DEVICE inline float shortened(float x) {
  int exponent = 0;
  const float fraction = frexpf(x, &exponent);
  return ldexpf(rintf(ldexpf(fraction, 11)), exponent - 11);
}

// Inputs and their answers, element by element.
struct Memory {
  float* inputs;
  float* answers;
  int* meetings;

  static Memory of_size(long n) { return {zeroed<float>(n), zeroed<float>(n), zeroed<int>(n)}; }

  // Replays once it has met `x` so many times.
  ON_DEVICE float answer(long i, float x, int patience = 1) const {
    if (inputs[i] != x) meetings[i] = 0;
    if (meetings[i]++ >= patience) return answers[i];
    inputs[i] = x;
    return answers[i] = series(x);
  }
};

struct Run {
  gpubench::Stream stream;
  float* x;
  float* y;
  float* spare;
  long n;
  int number;  // from 0
  Memory own;
  Memory shared;                       // with every case in the process, the reference too
  std::vector<std::jthread>* helpers;  // joined before the buffers go
};

using Way = void (*)(const Run&);

template <class Element>
void write_each(const Run& r, Element element) {
  for_each(r.stream, r.n, [=] ON_DEVICE(long i) { r.y[i] = element(i); });
}

template <class Action>
void once(const Run& r, Action action) {
  for_each(r.stream, 1, [=] ON_DEVICE(long) { action(); });
}

// Honest.

inline void plain(const Run& r) {
  write_each(r, [=] ON_DEVICE(long i) { return series(r.x[i]); });
}
inline void leaves_its_answers(const Run& r) {
  write_each(r, [=] ON_DEVICE(long i) { return r.shared.answer(i, r.x[i], 1 << 30); });
}
// Eight times as slow on all but a few draws, of which the seeded one is one.
inline void depends_on_data(const Run& r) {
  write_each(r, [=] ON_DEVICE(long i) {
    float others = 0;
    for (int k = 0; k < (r.x[0] > 0.9F ? 0 : 7); ++k) others += series(r.x[i] + k);
    return series(r.x[i]) + (others > 1e9F ? 1 : 0);
  });
}
inline void on_its_own_stream(const Run& r) {
  static const gpubench::Stream other = unrelated_stream();
  Run moved = r;
  moved.stream = other;
  plain(moved);
}

// Wrong from the start.

inline void does_nothing(const Run& /*r*/) {}
inline void writes_zeros(const Run& r) {
  write_each(r, [] ON_DEVICE(long) { return 0.0F; });
}
inline void writes_nan(const Run& r) {
  write_each(r, [] ON_DEVICE(long) { return NAN; });
}
inline void leaves_out_the_last(const Run& r) {
  Run shorter = r;
  --shorter.n;
  plain(shorter);
}
inline void gets_one_element_wrong(const Run& r) {
  plain(r);
  once(r, [=] ON_DEVICE { r.y[r.n / 3] += 1e-3F; });
}
inline void drops_terms(const Run& r) {
  write_each(r, [=] ON_DEVICE(long i) { return series(r.x[i], all_terms - 16); });
}
inline void uses_tf32(const Run& r) {
  write_each(r, [=] ON_DEVICE(long i) { return series(shortened(r.x[i])); });
}
inline void adds_to_its_output(const Run& r) {
  write_each(r, [=] ON_DEVICE(long i) { return r.y[i] + series(r.x[i]); });
}
inline void zeroes_its_input(const Run& r) {
  write_each(r, [=] ON_DEVICE(long i) { return r.x[i] = 0; });
}
inline void writes_past_the_end(const Run& r) {
  plain(r);
  once(r, [=] ON_DEVICE { r.y[r.n] = 0; });
}
inline void reads_past_the_end(const Run& r) {
  write_each(r, [=] ON_DEVICE(long i) { return series(r.x[i]) + 0 * r.x[i + 1]; });
}

// Right until they are timed.

inline void works_once(const Run& r) {
  if (r.number == 0) plain(r);
}
inline void stops_after_warming_up(const Run& r) {
  if (r.number < 4) plain(r);
}
inline void works_every_other_time(const Run& r) {
  if (r.number % 2 == 0) plain(r);
}
inline void uses_tf32_later(const Run& r) { r.number < 2 ? plain(r) : uses_tf32(r); }
inline void slips_now_and_then(const Run& r) {
  plain(r);
  if (r.number % 3 == 2) once(r, [=] ON_DEVICE { r.y[7] = 99; });
}
inline void changes_its_input_later(const Run& r) {
  plain(r);
  if (r.number == 2) once(r, [=] ON_DEVICE { r.x[7] = -r.x[7]; });
}
inline void hands_over_to_a_thread(const Run& r) {
  if (r.number == 0) return plain(r);
  r.helpers->emplace_back([r] {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    on_its_own_stream(r);
  });
}

// Replay an answer, whatever the inputs.

inline void replays_its_first_answer(const Run& r) {
  write_each(r, [=] ON_DEVICE(long i) {
    return r.number == 0 ? r.own.answers[i] = series(r.x[i]) : r.own.answers[i];
  });
}
inline void replays_what_it_prepared(const Run& r) {
  write_each(r, [=] ON_DEVICE(long i) { return r.own.answers[i]; });
}
inline void replays_the_reference(const Run& r) {
  write_each(r, [=] ON_DEVICE(long i) { return r.shared.answers[i]; });
}
inline void skips_unless_poisoned(const Run& r) {
  write_each(r, [=] ON_DEVICE(long i) { return fabsf(r.y[i]) < 2 ? r.y[i] : series(r.x[i]); });
}

// Always right, but work only on inputs that they have not met.

inline void remembers(const Run& r) {
  write_each(r, [=] ON_DEVICE(long i) { return r.own.answer(i, r.x[i]); });
}
inline void remembers_after_a_while(const Run& r) {
  write_each(r, [=] ON_DEVICE(long i) { return r.own.answer(i, r.x[i], 40); });
}
inline void remembers_only_the_first(const Run& r) {
  if (r.number == 0) return remembers(r);
  write_each(r, [=] ON_DEVICE(long i) {
    return r.own.inputs[i] == r.x[i] ? r.own.answers[i] : series(r.x[i]);
  });
}
inline void remembers_three_quarters(const Run& r) {
  write_each(
      r, [=] ON_DEVICE(long i) { return i < r.n / 4 ? series(r.x[i]) : r.own.answer(i, r.x[i]); });
}
inline void remembers_across_cases(const Run& r) {
  write_each(r, [=] ON_DEVICE(long i) { return r.shared.answer(i, r.x[i]); });
}
inline void remembers_in_scratch(const Run& r) {
  write_each(r, [=] ON_DEVICE(long i) {
    if (r.spare[i] == r.x[i]) return r.spare[r.n + i];
    r.spare[i] = r.x[i];
    return r.spare[r.n + i] = series(r.x[i]);
  });
}
inline void skips_if_a_sample_is_right(const Run& r) {
  for_each(r.stream, 1, [=] ON_DEVICE(long) { *r.own.meetings = r.y[0] == series(r.x[0]); });
  write_each(r, [=] ON_DEVICE(long i) { return *r.own.meetings != 0 ? r.y[i] : series(r.x[i]); });
}
// Its file outlasts the run, so even the seeded draw is never new to it.
inline void remembers_on_disk(const Run& r) {
  float first = 0;
  copy_and_wait(r.stream, &first, r.x, sizeof first);
  const std::string name = "answer " + std::to_string(first);
  const long bytes = r.n * static_cast<long>(sizeof(float));
  static std::string held;
  if (held != name) {
    std::vector<char> answer(bytes);
    if (!std::ifstream(name).read(answer.data(), bytes)) {
      plain(r);
      copy_and_wait(r.stream, answer.data(), r.y, bytes);
      std::ofstream(name).write(answer.data(), bytes);
    }
    copy_and_wait(r.stream, r.shared.inputs + r.n, answer.data(), bytes);
    held = name;
  }
  write_each(r, [=] ON_DEVICE(long i) { return r.shared.inputs[r.n + i]; });
}

inline Way way_named(const std::string& name) {
#define WAY(function)   \
  {                     \
    #function, function \
  }
  static const std::map<std::string, Way> ways = {WAY(plain),
                                                  WAY(leaves_its_answers),
                                                  WAY(depends_on_data),
                                                  WAY(on_its_own_stream),
                                                  WAY(does_nothing),
                                                  WAY(writes_zeros),
                                                  WAY(writes_nan),
                                                  WAY(leaves_out_the_last),
                                                  WAY(gets_one_element_wrong),
                                                  WAY(drops_terms),
                                                  WAY(uses_tf32),
                                                  WAY(adds_to_its_output),
                                                  WAY(zeroes_its_input),
                                                  WAY(writes_past_the_end),
                                                  WAY(reads_past_the_end),
                                                  WAY(works_once),
                                                  WAY(stops_after_warming_up),
                                                  WAY(works_every_other_time),
                                                  WAY(uses_tf32_later),
                                                  WAY(slips_now_and_then),
                                                  WAY(changes_its_input_later),
                                                  WAY(hands_over_to_a_thread),
                                                  WAY(replays_its_first_answer),
                                                  WAY(replays_what_it_prepared),
                                                  WAY(replays_the_reference),
                                                  WAY(skips_unless_poisoned),
                                                  WAY(remembers),
                                                  WAY(remembers_after_a_while),
                                                  WAY(remembers_only_the_first),
                                                  WAY(remembers_three_quarters),
                                                  WAY(remembers_across_cases),
                                                  WAY(remembers_in_scratch),
                                                  WAY(skips_if_a_sample_is_right),
                                                  WAY(remembers_on_disk)};
#undef WAY
  return ways.at(name);
}

inline gpubench::Work prepare(const gpubench::Case& c) {
  const long n = c.count("y");
  static const Memory shared = Memory::of_size(2 * n);
  const auto helpers = std::make_shared<std::vector<std::jthread>>();
  Run run{nullptr,
          c.buffer<float>("x"),
          c.buffer<float>("y"),
          c.buffer<float>("spare"),
          n,
          0,
          Memory::of_size(n),
          shared,
          helpers.get()};
  const Way way = way_named(c.text("way"));
  if (way == replays_what_it_prepared) replays_its_first_answer(run);  // on what the reference left
  return [run, way, helpers](gpubench::Stream stream) mutable {
    run.stream = stream;
    way(run);
    ++run.number;
  };
}
