// The table's functions behind spmdSend and its family. The first argument of each is the name that the user
// called. Values come inside a parcel's struct, where the table never retries a call with their real parts.
#include "builtins/arguments.hpp"
#include "ranks/collectives.hpp"
#include "ranks/job.hpp"

namespace gpulab::ranks {
namespace {

constexpr std::int64_t highest_tag = std::numeric_limits<std::int32_t>::max();

// Where a process with no launcher keeps what it sends to itself.
Mailbox& lone_mailbox() {
  static Mailbox& mailbox = *new Mailbox;
  return mailbox;
}

int rank_count() { return job() != nullptr ? job()->mpi().count() : 1; }
int own_rank() { return job() != nullptr ? job()->mpi().rank() : 0; }

// The same call under the user's name for it, and without that argument.
Call as_called(const Call& call) {
  const auto* name = std::get_if<std::string>(&call[0]);
  if (name == nullptr) decline(describe(call[0]));
  return {*name, call.arguments.subspan(1), call.outputs, call.results};
}

int rank_in(const Call& call, const Value& value, std::string_view what) {
  const std::int64_t rank = whole_number(call, value, what);
  if (rank < 1 || rank > rank_count())
    fail("ranks:badRank", "{}: {} must be a rank from 1 to {}; got {}", call.name, what, rank_count(), rank);
  return static_cast<int>(rank - 1);
}

int tag_in(const Call& call, const Value& value) {
  if (is_option(value, "gpulab_reduction")) return tag_of_reductions;
  const std::int64_t tag = whole_number(call, value, "the tag");
  if (tag < 0 || tag > highest_tag)
    fail("call:badArgument", "{}: the tag must be from 0 to {}; got {}", call.name, highest_tag, tag);
  return static_cast<int>(tag);
}

MessageFilter wanted_in(const Call& call, const Value& source, const Value& tag) {
  MessageFilter wanted;
  if (!is_option(source, "any")) wanted.source = rank_in(call, source, "the source");
  if (!is_option(tag, "any")) wanted.tag = tag_in(call, tag);
  return wanted;
}

void send_to_each(const Call& call, const Value& fields, const Value& destinations, int tag) {
  std::vector<int> ranks;
  if (is_text(destinations) || !has_elements(destinations) || is_complex(type_of(destinations)))
    fail("call:badArgument", "{}: the destination cannot be {}", call.name, describe(destinations));
  for (const double each : numbers_of(destinations))
    ranks.push_back(rank_in(call, number(each), "the destination"));
  const Parcel parcel = parcel_in(fields);
  for (const int rank : ranks) {
    if (Messenger* messenger = job()) {
      messenger->send(call.name, parcel, rank, tag);
    } else {
      lone_mailbox().push_back({0, tag, Letter::State::whole, {}, owned_copy(parcel)});
    }
  }
}

Letter receive_wanted(const Call& call, const MessageFilter& wanted) {
  if (Messenger* messenger = job()) return messenger->receive(call.name, wanted);
  const auto letter = find_letter(lone_mailbox(), wanted);
  if (letter == lone_mailbox().end())
    fail("ranks:ended", "{}: this is the only rank, and it has sent itself no such message", call.name);
  return take_letter(lone_mailbox(), letter);
}

// (parcel, destinations, tag)
void spmd_send(Call& named) {
  const Call call = as_called(named);
  send_to_each(call, call[0], call[1], tag_in(call, call[2]));
}

// (source, tag) gives the parcel, its source and its tag.
void spmd_receive(Call& named) {
  Call call = as_called(named);
  Letter letter = receive_wanted(call, wanted_in(call, call[0], call[1]));
  call.give(as_struct(std::move(letter.parcel)));
  call.give(whole(letter.source + 1));
  call.give(whole(letter.tag));
}

// (parcel, destination, source, tag), where an empty rank leaves its half out. A bad source sends nothing.
void spmd_send_receive(Call& named) {
  Call call = as_called(named);
  const Value& tag = call[3];
  const auto wanted = is_placeholder(call[2]) ? std::nullopt : std::optional(wanted_in(call, call[2], tag));
  send_to_each(call, call[0], call[1], is_option(tag, "any") ? 0 : tag_in(call, tag));
  call.give(as_struct(wanted ? receive_wanted(call, *wanted).parcel
                             : Parcel{HostArray{ElementType::float64, {0, 0}, nullptr, nullptr}}));
}

// (source, tag) gives the source and tag of a message that has come, or nothing in a row.
void spmd_probe(Call& named) {
  Call call = as_called(named);
  const MessageFilter wanted = wanted_in(call, call[0], call[1]);
  const auto kept_here = find_letter(lone_mailbox(), wanted);
  const Letter* letter = kept_here != lone_mailbox().end() ? &*kept_here : nullptr;
  if (Messenger* messenger = job()) letter = messenger->probe(wanted);
  call.give(letter != nullptr ? row_of({letter->source + 1.0, 1.0 * letter->tag}) : row_of({}));
}

// `destination` is one rank, or empty for all.
CollectiveCall collective_call(const Call& call, std::string_view what, const Value& destination,
                               std::string value) {
  const std::string target =
      is_placeholder(destination)
          ? ""
          : fmt::format(" for rank {}", rank_in(call, destination, "the destination") + 1);
  return {call.name, fmt::format("{}{}", what, target), std::move(value)};
}

// (call, destination, value), where the first and the last are the texts that must match.
void spmd_agree(Call& named) {
  const Call call = as_called(named);
  if (!is_text(call[0]) || !is_text(call[2])) decline("anything but text");
  const CollectiveCall collective =
      collective_call(call, std::get<std::string>(call[0]), call[1], std::get<std::string>(call[2]));
  if (Messenger* messenger = job()) agree(*messenger, collective);
}

// (parcel, destination) gives the sum of the parcels' one floating-point array, or nothing in a row.
void spmd_sum(Call& named) {
  Call call = as_called(named);
  const Value array = parcel_in(call[0]).front();
  const ElementType type = real_of(type_of(array));
  if (!is_float(type)) decline(describe(array));
  const CollectiveCall collective =
      collective_call(call, "spmdPlus", call[1],
                      fmt::format("a {} {} {}", to_string(shape_of(array)), class_name(type),
                                  std::holds_alternative<Array>(array) ? "gpuArray" : "array"));
  const std::optional<Value> total = job() != nullptr ? sum_over_ranks(*job(), collective, array) : array;
  call.give(total ? as_struct({*total}) : row_of({}));
}

// (source) on the others gives the parcel; (source, parcel) on the source gives none.
void spmd_broadcast(Call& named) {
  Call call = as_called(named);
  const int root = rank_in(call, call[0], "the source");
  if (root == own_rank() && call.size() < 2)
    fail("call:argumentCount", "{}: rank {} is the source, so it must give a value", call.name, root + 1);
  const Parcel own = root == own_rank() ? parcel_in(call[1]) : Parcel();
  const CollectiveCall collective{call.name, fmt::format("spmdBroadcast from rank {}", root + 1), {}};
  call.give(as_struct(job() != nullptr ? broadcast(*job(), collective, root, own) : Parcel()));
}

void describe_job(Call& call) {
  Messenger* const messenger = job();
  const Route* route = messenger != nullptr ? &messenger->route() : nullptr;
  call.give(Record{{"Index", whole(own_rank() + 1)},
                   {"Size", whole(rank_count())},
                   {"MPI", messenger != nullptr ? messenger->mpi().version() : ""},
                   {"UsesNCCL", truth(route != nullptr && route->link)},
                   {"Reason", route != nullptr ? route->reason : "no launcher started this process"}});
}

const Family spmd_family{
    {"spmd_index", 0, 0, [](Call& call) { call.give(whole(own_rank() + 1)); }, Reach::internal},
    {"spmd_size", 0, 0, [](Call& call) { call.give(whole(rank_count())); }, Reach::internal},
    {"spmd_job", 0, 0, describe_job, Reach::internal},
    {"spmd_send", 4, 4, spmd_send, Reach::internal},
    {"spmd_receive", 3, 3, spmd_receive, Reach::internal, 3},
    {"spmd_send_receive", 5, 5, spmd_send_receive, Reach::internal},
    {"spmd_probe", 3, 3, spmd_probe, Reach::internal},
    {"spmd_agree", 4, 4, spmd_agree, Reach::internal},
    {"spmd_sum", 3, 3, spmd_sum, Reach::internal},
    {"spmd_broadcast", 2, 3, spmd_broadcast, Reach::internal},
};

}  // namespace
}  // namespace gpulab::ranks
