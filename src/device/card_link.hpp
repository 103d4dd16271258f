// The interface to NCCL, which joins this process's device to those of other processes.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <memory>
#include <span>
#include <string>

#include "core/element_type.hpp"

namespace gpulab {

struct CardTransfer {
  void* memory;
  std::size_t bytes;
  int peer;
};

// Pointers are device pointers. Each call only starts its work, in order with the device's other work.
class CardLink {
 public:
  using Ticket = std::array<char, 128>;

  virtual ~CardLink() = default;

  // One process makes a ticket, and all join with it. `join` waits for the others.
  virtual Ticket make_ticket() = 0;
  virtual void join(const Ticket& ticket, int rank, int count) = 0;

  // All of them run together, so none waits behind another.
  virtual void exchange(std::span<const CardTransfer> sends, std::span<const CardTransfer> receives) = 0;

  // Of float32 or float64.
  virtual void sum(ElementType type, const void* input, void* output, std::size_t count) = 0;
  virtual void broadcast(void* memory, std::size_t bytes, int root) = 0;

  virtual bool finishes_within(std::chrono::seconds patience) = 0;

  // Stops what has been started, and leaves the link.
  virtual void abandon() = 0;
};

// Loads NCCL from `file`, or from where NVIDIA's other libraries are if that is empty.
std::unique_ptr<CardLink> make_card_link(const std::string& file);

}  // namespace gpulab
