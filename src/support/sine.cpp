// The one part of the arithmetic that differs between systems is the C library's sine, which Box2D
// calls for every rotation. So the game defines sinf, cosf and sincosf, for itself and for Box2D.
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace salvo {
namespace {

/// Taylor's series for sin(x) / x if `first_power` is 1, and for cos(x) if it is 0, as a polynomial
/// in x squared with its lowest term first. Within an eighth of a turn, the rest is below 1e-12.
constexpr std::array<double, 7> taylor_terms(int first_power) {
  std::array<double, 7> terms{};
  double term = 1;
  int power = first_power;
  for (double& place : terms) {
    place = term;
    term = -term / ((power + 1) * (power + 2));
    power += 2;
  }
  return terms;
}

/// In pairs of terms, which the processor can work out side by side.
template <int FirstPower>
double taylor_sum(double square) {
  constexpr std::array t = taylor_terms(FirstPower);
  const double fourth = square * square;
  return t[0] + square * t[1] + fourth * (t[2] + square * t[3]) +
         fourth * fourth * (t[4] + square * t[5] + fourth * t[6]);
}

/// Made only of operations that IEEE 754 defines to the bit. They are in double precision, so that
/// rounding to a float is all the error that shows.
[[gnu::always_inline]] inline void portable_sine_and_cosine(float angle_rad, float& sine,
                                                            float& cosine) {
  if (angle_rad == 0) {  // As it is for most shots and scenery.
    sine = angle_rad;
    cosine = 1;
    return;
  }
  constexpr double quarter_turn = std::numbers::pi / 2;
  // A quarter turn in two parts. The first is short, so that its multiples are exact.
  constexpr double head = static_cast<float>(quarter_turn);
  constexpr double tail = -4.3711390001862428e-8;
  constexpr double most_exact_rad = 1 << 28;

  double angle = angle_rad;
  if (!(std::abs(angle) <= most_exact_rad)) angle = std::fmod(angle, 4 * quarter_turn);
  // Adding this leaves no room for a fraction, so it rounds, and the low bits count the quarters.
  constexpr double rounder = 0x1.8p52;
  const double shifted = angle * (1 / quarter_turn) + rounder;
  const double quarters = shifted - rounder;
  const double rest = angle - quarters * head - quarters * tail;
  const auto near_sine = static_cast<float>(rest * taylor_sum<1>(rest * rest));
  const auto near_cosine = static_cast<float>(taylor_sum<0>(rest * rest));
  const std::array by_quarter{near_sine, near_cosine, -near_sine, -near_cosine};
  const auto quarter = std::bit_cast<std::uint64_t>(shifted);
  sine = by_quarter[quarter % 4];
  cosine = by_quarter[(quarter + 1) % 4];
}

}  // namespace

}  // namespace salvo

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved.
/// GCC calls this where it sees the other two.
extern "C" void sincosf(float angle, float* sine, float* cosine) {
  salvo::portable_sine_and_cosine(angle, *sine, *cosine);
}

extern "C" float sinf(float angle) {
  float sine = 0;
  float cosine = 0;
  salvo::portable_sine_and_cosine(angle, sine, cosine);
  return sine;
}

extern "C" float cosf(float angle) {
  float sine = 0;
  float cosine = 0;
  salvo::portable_sine_and_cosine(angle, sine, cosine);
  return cosine;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
