// SPDX-License-Identifier: MIT

#include "text.h"

#include "kernel.h"

#include <algorithm>
#include <charconv>
#include <cstring>

#include <fcntl.h>
#include <unistd.h>

namespace sidecheck {

Text &Text::operator<<(std::string_view part) {
  const size_t length = std::min(part.size(), characters_.size() - 1 - length_);
  std::copy_n(part.begin(), length, characters_.begin() + length_);
  shorten(length_ + length);
  return *this;
}

Text &Text::operator<<(uint64_t number) {
  std::array<char, 20> digits{};
  const char *end = std::to_chars(digits.begin(), digits.end(), number).ptr;
  return *this << std::string_view(digits.data(), end - digits.data());
}

void Text::print() {
  *this << "\n";
  kernel::call(SYS_write, STDERR_FILENO, c_str(), length_);
}

Lines::Lines(const char *path)
    : file_(kernel::call(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC)) {}

Lines::~Lines() {
  if (file_ >= 0)
    kernel::call(SYS_close, file_);
}

std::optional<std::string_view> Lines::next() {
  for (;;) {
    const bool is_whole = unread_.find('\n') != std::string_view::npos;
    if (!is_whole && unread_.size() < buffer_.size() && file_ >= 0) {
      const size_t kept = unread_.size();
      std::copy(unread_.begin(), unread_.end(), buffer_.begin());
      const long added = kernel::call(SYS_read, file_, &buffer_[kept], buffer_.size() - kept);
      unread_ = {buffer_.data(), kept + std::max(added, 0L)};
      if (added > 0)
        continue;
    }
    if (unread_.empty())
      return std::nullopt;
    const std::string_view line = take_field(unread_, '\n');
    const bool is_rest_of_line = is_in_long_line_;
    is_in_long_line_ = !is_whole;
    if (!is_rest_of_line)
      return line;
  }
}

std::string_view take_field(std::string_view &text, char separator) {
  const std::string_view field(text.data(), std::min(text.find(separator), text.size()));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

bool take_prefix(std::string_view &text, std::string_view prefix) {
  const bool is_there = text.rfind(prefix, 0) == 0;
  text.remove_prefix(is_there ? prefix.size() : 0);
  return is_there;
}

std::optional<uint64_t> to_number(std::string_view text, int base) {
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number, base);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

} // namespace sidecheck
