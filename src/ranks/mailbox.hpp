// The messages that have come to this rank and that its program has not yet received.
#pragma once

#include <algorithm>
#include <list>
#include <optional>
#include <string>

#include "ranks/parcel.hpp"

namespace gpulab::ranks {

// Programs' tags are not negative, and "any tag" passes over this one.
constexpr int tag_of_reductions = -1;

// Each that is left out stands for any.
struct MessageFilter {
  std::optional<int> source;
  std::optional<int> tag;
};

struct Letter {
  enum class State : std::uint8_t { offered, arriving, whole };

  int source;
  int tag;
  State state;
  std::string label;  // until it is unpacked
  Parcel parcel;
};

// In the order of arrival.
using Mailbox = std::list<Letter>;

inline Mailbox::iterator find_letter(Mailbox& mailbox, const MessageFilter& wanted) {
  return std::ranges::find_if(mailbox, [&](const Letter& letter) {
    return wanted.source.value_or(letter.source) == letter.source &&
           (wanted.tag ? letter.tag == *wanted.tag : letter.tag >= 0);
  });
}

// It is whole. After an error it is still there.
inline Letter take_letter(Mailbox& mailbox, Mailbox::iterator letter) {
  if (letter->parcel.empty()) letter->parcel = unpack(letter->label).parcel;
  Letter taken = std::move(*letter);
  mailbox.erase(letter);
  return taken;
}

}  // namespace gpulab::ranks
