#pragma once

#include <cstring>
#include <type_traits>

namespace salvo {

/// Whether two objects have the same most derived class. `typeid` and `dynamic_cast` would crash on
/// an object from code built with -fno-rtti, so this compares the pointers to their virtual tables,
/// which GCC and Clang put first.
template <class Base>
bool have_same_class(const Base& a, const Base& b) {
  static_assert(std::is_polymorphic_v<Base>);
  const void* first = &a;
  const void* second = &b;
  return std::memcmp(first, second, sizeof(void*)) == 0;
}

}  // namespace salvo
