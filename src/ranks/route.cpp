#include "ranks/route.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "core/error.hpp"
#include "device/buffer.hpp"
#include "device/card_facts.hpp"
#include "device/selection.hpp"
#include "ranks/backoff.hpp"
#include "toolchain/locations.hpp"

namespace gpulab::ranks {
namespace {

constexpr auto set_up = Mpi::Channel::set_up;

// A bus that cannot carry data between cards makes NCCL wait for ever.
constexpr std::chrono::seconds time_for_trial{60};

template <class T>
std::vector<T> from_every_rank(const Mpi& mpi, const T& own) {
  std::vector<T> all(mpi.count());
  Mpi::Handle request = mpi.start_gather(&own, all.data(), sizeof own, set_up);
  for (const Backoff backoff; !mpi.has_finished(request);) backoff.pause();
  return all;
}

std::vector<std::string> texts_of_every_rank(const Mpi& mpi, std::string_view own) {
  std::array<char, 512> room = {};
  own.copy(room.data(), room.size() - 1);
  std::vector<std::string> texts;
  for (const auto& text : from_every_rank(mpi, room)) texts.emplace_back(text.data());
  return texts;
}

// Throws on every rank if `step` does on any.
template <class Step>
void on_every_rank(const Mpi& mpi, const Step& step) {
  std::string problem;
  try {
    step();
  } catch (const Error& error) {
    problem = fmt::format("on rank {}, {}", mpi.rank() + 1, error.what());
  }
  for (const std::string& text : texts_of_every_rank(mpi, problem)) {
    if (!text.empty()) throw Error("ranks:nccl", text);
  }
}

// Every pair exchanges numbers, all add theirs and one broadcasts, first by MPI and then by NCCL. That also
// makes all of NCCL's connections, so that no later call of it waits for another rank.
void try_against_mpi(const Mpi& mpi, CardLink& link) {
  using Sample = std::array<double, 256>;
  Sample own = {};
  for (std::size_t index = 0; index < own.size(); ++index)
    own[index] = static_cast<double>((mpi.rank() + 1) * own.size() + index);
  std::vector<Sample> expected = from_every_rank(mpi, own);
  const std::size_t count = expected.size();
  expected.resize(count + 2, expected.front());
  mpi.sum(ElementType::float64, own.data(), expected[count].data(), own.size(), set_up);

  std::vector<Sample> found(count + 2);
  found.back() = own;
  Buffer memory;
  on_every_rank(mpi, [&] {
    memory = Buffer(found.size() * sizeof own);
    device().upload(memory.data(), found.data(), memory.bytes());
  });
  on_every_rank(mpi, [&] {
    auto* const samples = static_cast<Sample*>(memory.data());
    Sample* const source = samples + count + 1;
    std::vector<CardTransfer> sends;
    std::vector<CardTransfer> receives;
    for (int peer = 0; peer < mpi.count(); ++peer) {
      sends.push_back({source, sizeof own, peer});
      receives.push_back({samples + peer, sizeof own, peer});
    }
    link.exchange(sends, receives);
    link.sum(ElementType::float64, source, samples + count, own.size());
    link.broadcast(source, sizeof own, 0);
    if (!link.finishes_within(time_for_trial))
      fail("ranks:nccl", "NCCL's trial did not finish in {} s", time_for_trial.count());
    device().download(found.data(), memory.data(), memory.bytes());
    if (found != expected) fail("ranks:nccl", "NCCL's trial gave other numbers than MPI's");
  });
}

// Empty if NCCL may be tried. A library that the user names is tried whatever the devices are.
std::string why_not_nccl(const Mpi& mpi, const std::string& setting) {
  const std::string card = setting == "0"     ? "off"
                           : !setting.empty() ? fmt::format("named {}", mpi.rank())
                                              : facts_of_card(selected_card()).uuid;
  const std::vector<std::string> cards = texts_of_every_rank(mpi, card);
  const std::set<std::string> distinct(cards.begin(), cards.end());
  if (distinct.contains("off")) return "GPULAB_NCCL is 0";
  if (distinct.contains("")) return "a rank uses the CPU device";
  return distinct.size() < cards.size() ? "ranks share a card" : "";
}

}  // namespace

Route choose_route(const Mpi& mpi) {
  const std::string setting = environment_variable("GPULAB_NCCL");
  if (std::string reason = why_not_nccl(mpi, setting); !reason.empty()) return {nullptr, std::move(reason)};
  std::unique_ptr<CardLink> link;
  try {
    CardLink::Ticket ticket = {};
    on_every_rank(mpi, [&] {
      link = make_card_link(setting);
      if (mpi.rank() == 0) ticket = link->make_ticket();
    });
    mpi.broadcast(ticket.data(), ticket.size(), 0, set_up);
    on_every_rank(mpi, [&] { link->join(ticket, mpi.rank(), mpi.count()); });
    try_against_mpi(mpi, *link);
    return {std::move(link), {}};
  } catch (const Error& problem) {
    if (link) link->abandon();
    return {nullptr, problem.what(), true};
  }
}

}  // namespace gpulab::ranks
