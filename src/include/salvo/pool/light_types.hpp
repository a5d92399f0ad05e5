// Stand-ins for std::unique_ptr and std::function. Including <memory> and <functional> would double
// the time that Salvo's headers take to compile, in every file of a game that uses them.
#pragma once

#include <type_traits>
#include <utility>

namespace salvo {

struct Delete {
  template <class T>
  void operator()(T* object) const {
    delete object;
  }
};

/// Owns one object, or none.
template <class T, class Deleter = Delete>
class Unique {
 public:
  Unique() = default;
  explicit Unique(T* object) : object_(object) {}
  Unique(Unique&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  Unique& operator=(Unique other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Unique() {
    if (object_ != nullptr) Deleter()(object_);
  }

  explicit operator bool() const { return object_ != nullptr; }
  [[nodiscard]] T* get() const { return object_; }
  T* operator->() const { return object_; }
  T& operator*() const { return *object_; }

 private:
  T* object_ = nullptr;
};

// NOLINTBEGIN(google-explicit-constructor): a lambda converts to these, as it does to
// std::function.

template <class Signature>
class CallbackRef;

/// Refers to a lambda or other function object, which must outlive it. It never allocates.
template <class Result, class... Args>
class CallbackRef<Result(Args...)> {
 public:
  template <class F>
  requires(!std::is_same_v<std::decay_t<F>, CallbackRef> && std::is_invocable_v<F&, Args...>)
      // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): it is constrained.
      CallbackRef(F&& function)
      : function_(const_cast<void*>(reinterpret_cast<const void*>(&function))),
        call_([](void* address, Args... args) -> Result {
          auto& called = *reinterpret_cast<std::remove_reference_t<F>*>(address);
          return static_cast<Result>(called(std::forward<Args>(args)...));
        }) {}

  Result operator()(Args... args) const { return call_(function_, std::forward<Args>(args)...); }

 private:
  void* function_;
  Result (*call_)(void*, Args...);
};

template <class Signature>
class Callback;

/// Keeps a copy of a function, or is empty.
template <class Result, class... Args>
class Callback<Result(Args...)> {
 public:
  Callback() = default;
  Callback(decltype(nullptr)) {}
  template <class F>
  requires(!std::is_same_v<F, Callback> && std::is_invocable_v<F&, Args...>) Callback(F function) {
    // A null pointer or an empty std::function stays empty.
    if constexpr (std::is_constructible_v<F, decltype(nullptr)>) {
      if (!function) return;
    }
    stored_ = Unique<Base>(new Stored<F>(std::move(function)));
  }
  Callback(const Callback& other) : stored_(other ? other.stored_->copy() : nullptr) {}
  Callback(Callback&&) noexcept = default;
  Callback& operator=(Callback other) noexcept {
    stored_ = std::move(other.stored_);
    return *this;
  }

  explicit operator bool() const { return static_cast<bool>(stored_); }
  Result operator()(Args... args) const { return stored_->call(std::forward<Args>(args)...); }

 private:
  struct Base {
    virtual ~Base() = default;
    [[nodiscard]] virtual Base* copy() const = 0;
    virtual Result call(Args... args) = 0;
  };
  template <class F>
  struct Stored final : Base {
    explicit Stored(F given) : function(std::move(given)) {}
    [[nodiscard]] Base* copy() const override { return new Stored(function); }
    Result call(Args... args) override {
      return static_cast<Result>(function(std::forward<Args>(args)...));
    }
    F function;
  };

  Unique<Base> stored_;
};

// NOLINTEND(google-explicit-constructor)

}  // namespace salvo
