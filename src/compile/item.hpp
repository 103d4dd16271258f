// What a variable of a compiled function holds.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "builtins/value.hpp"

namespace gpulab::compile {

// Ends the attempt to run a function without the host's interpreter. It is no Error, so that nothing on the
// way takes it for one. `reason` completes "because of ...".
struct Refusal {
  std::string reason;
  std::string remedy{};  // if there is a better one than moving the line out
};

[[noreturn]] void refuse(std::string reason, std::string remedy = {});

// Each host derives its own value from this too, and keeps it with any Item that it cannot make again from
// the Value alone.
struct Payload {
  virtual ~Payload() = default;
};

struct Item {
  enum class Kind : std::uint8_t {
    unset,
    value,      // of the function table's, or a kernel
    paged,      // for pagefun: an Array with one page for each call
    structure,  // one struct
    cells,
    function,
    data,    // of the host's alone, such as a struct array
    object,  // whose methods may do anything, so it can only be passed on
  };

  Item() = default;
  Item(Value held, std::shared_ptr<Payload> original = nullptr)
      : kind(Kind::value), value(std::move(held)), payload(std::move(original)) {}
  Item(Kind its_kind, std::shared_ptr<Payload> its_payload)
      : kind(its_kind), payload(std::move(its_payload)) {}

  template <class T>
  const T* as() const {
    return kind == Kind::value ? std::get_if<T>(&value) : nullptr;
  }
  bool is_on_device() const {
    return as<Array>() != nullptr || as<Sparse>() != nullptr || kind == Kind::paged;
  }

  // Nothing unless it is one real double on the host.
  std::optional<double> number() const;

  Kind kind = Kind::unset;
  Value value;
  std::shared_ptr<Payload> payload;
};

using Items = SmallVector<Item, 4>;

inline std::span<const Item> all(const Items& items) { return {items.data(), items.size()}; }

// Structs and cells that lie deeper within others count as objects.
constexpr int deepest_container = 64;

struct Structure final : Payload {
  const Item* find(std::string_view name) const;

  std::vector<std::pair<std::string, Item>> fields;
};

struct CellArray final : Payload {
  CellArray(Shape size, std::vector<Item> contents) : shape(std::move(size)), items(std::move(contents)) {}

  Shape shape;
  std::vector<Item> items;
};

struct Instance;

// A function of the host's that has not been looked into, one written in the language, or a pure one.
struct Closure final : Payload {
  Handle handle;
  std::shared_ptr<Payload> original;
  Instance* instance = nullptr;
  std::string name;
  std::string_view text;  // of an anonymous function that a compiled one made
  Structure captured;
};

template <class T>
const T& payload_of(const Item& item) {
  return static_cast<const T&>(*item.payload);
}

// Copies it first if another Item shares it.
template <class T>
T& own_payload_of(Item& item) {
  if (item.payload.use_count() > 1) item.payload = std::make_shared<T>(payload_of<T>(item));
  return static_cast<T&>(*item.payload);
}

// []
Item empty_matrix();

Item cells_of(Shape shape, std::vector<Item> items);
Item function_of(Handle handle, std::shared_ptr<Payload> original = nullptr);

// A number needs no `original`, unless it is complex in name alone.
Item from_host(Value value, std::shared_ptr<Payload> original);

// Of anything but a struct or cells. Null if the Value is all there is to it; it refuses if that is not so.
const Payload* original_of(const Item& item);

// Nothing where only the host knows.
std::optional<Shape> known_shape(const Item& item);

// As the function table sees it. A function is lost unless it came from the host.
Value as_value(const Item& item);
std::vector<Value> as_values(std::span<const Item> items);

}  // namespace gpulab::compile
