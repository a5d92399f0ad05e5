#include "support/sine.hpp"

#include <array>
#include <cmath>
#include <numbers>
#include <tuple>
#include <utility>

#include "platform/glibc_sine.hpp"

namespace salvo {
namespace {

thread_local Sine sine_of_thread = Sine::portable;
/// Null until the program has started, when nobody has asked for it yet.
const platform::SineFunctions* const glibc_functions = platform::glibc_sine();

bool uses_glibc() {
  return glibc_functions != nullptr && sine_of_thread == Sine::glibc;
}

/// Taylor's series for sin(x) / x if `first_power` is 1, and for cos(x) if it is 0, as a polynomial
/// in x squared with its highest term first. Within an eighth of a turn, the rest is below 1e-12.
consteval std::array<double, 7> taylor_terms(int first_power) {
  std::array<double, 7> terms{};
  double term = 1;
  int power = first_power;
  for (auto place = terms.rbegin(); place != terms.rend(); ++place, power += 2)
    *place = std::exchange(term, -term / ((power + 1) * (power + 2)));
  return terms;
}

template <int FirstPower>
double taylor_sum(double square) {
  constexpr std::array terms = taylor_terms(FirstPower);
  double sum = 0;
  for (const double term : terms) sum = sum * square + term;
  return sum;
}

/// Made only of operations that IEEE 754 defines to the bit. They are in double precision, so that
/// rounding to a float is all the error that shows.
std::pair<float, float> portable_sine_and_cosine(float angle_rad) {
  if (!std::isfinite(angle_rad)) return {NAN, NAN};
  constexpr double quarter_turn = std::numbers::pi / 2;
  // A quarter turn in two parts. The first is short, so that its multiples are exact.
  constexpr double head = static_cast<float>(quarter_turn);
  constexpr double tail = -4.3711390001862428e-8;
  constexpr double most_exact_rad = 1 << 28;

  double angle = angle_rad;
  if (std::abs(angle) > most_exact_rad) angle = std::fmod(angle, 4 * quarter_turn);
  const auto quarters = static_cast<int>(angle * (1 / quarter_turn) + std::copysign(0.5, angle));
  const double rest = quarters == 0 ? angle : angle - quarters * head - quarters * tail;
  const auto sine = static_cast<float>(rest * taylor_sum<1>(rest * rest));
  const auto cosine = static_cast<float>(taylor_sum<0>(rest * rest));
  const std::array by_quarter{sine, cosine, -sine, -cosine};
  const auto quarter = static_cast<unsigned>(quarters);
  return {by_quarter[quarter % 4], by_quarter[(quarter + 1) % 4]};
}

}  // namespace

bool is_available(Sine sine) {
  return sine == Sine::portable || glibc_functions != nullptr;
}

SineScope::SineScope(Sine sine) : outer_(std::exchange(sine_of_thread, sine)) {}

SineScope::~SineScope() {
  sine_of_thread = outer_;
}

Sine SineScope::current() {
  return sine_of_thread;
}

}  // namespace salvo

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved.
extern "C" float sinf(float angle) {
  return salvo::uses_glibc() ? salvo::glibc_functions->sine(angle)
                             : salvo::portable_sine_and_cosine(angle).first;
}

extern "C" float cosf(float angle) {
  return salvo::uses_glibc() ? salvo::glibc_functions->cosine(angle)
                             : salvo::portable_sine_and_cosine(angle).second;
}

/// GCC calls this where it sees the other two.
extern "C" void sincosf(float angle, float* sine, float* cosine) {
  if (salvo::uses_glibc()) return salvo::glibc_functions->both(angle, sine, cosine);
  std::tie(*sine, *cosine) = salvo::portable_sine_and_cosine(angle);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
