// Converts between a command's words and the text that a shell or Windows reads.
#pragma once

#include <string>
#include <string_view>

#include "toolchain/process.hpp"
#include "toolchain/words.hpp"

namespace gpulab {

// Splits at white space outside quotes, and removes the quotes. Nothing is expanded. A backslash
// escapes only a quote, a space or a dollar sign, so Windows paths keep theirs.
Words split_words(std::string_view text);

// Text that a POSIX shell reads back as the same words.
std::string shell_text(const Words& words);
std::string shell_text(const Command& command);

// The line from which a Windows program recovers the same words.
std::string windows_command_line(const Words& words);

// That line as a batch file must spell it.
std::string batch_text(const Words& words);

}  // namespace gpulab
