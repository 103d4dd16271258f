// The compiles that run beside the interpreter. Ctrl-C during any wait here stops them all.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "device/compiling.hpp"

namespace gpulab {

std::string wait_for_code(const std::shared_ptr<Compiling>& compiling);

// For code that is wanted later. The results expire when it is taken or stopped.
std::weak_ptr<Compiling> keep_compile(const std::string& name, std::shared_ptr<Compiling> compiling);
std::weak_ptr<Compiling> find_compile(const std::string& name);

// One that failed gives nothing: the program has gone on meanwhile, and may itself have been the cause.
std::optional<std::string> take_compile(const std::string& name);

// Of those that are kept.
bool has_ended(const std::weak_ptr<Compiling>& compiling);
void wait_until_fewer_compile_than(std::size_t count);

}  // namespace gpulab
