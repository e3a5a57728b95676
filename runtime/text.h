// SPDX-License-Identifier: MIT
// Reading and writing text without libc's stdio, and without allocating. Buffers are small, since
// they live on a program thread's stack.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace sidecheck {

// A path or a message. What does not fit is cut off.
class Text {
public:
  Text &operator<<(std::string_view part);
  Text &operator<<(uint64_t number);

  const char *c_str() const { return characters_.data(); }
  std::string_view view() const { return {characters_.data(), length_}; }
  void shorten(size_t length) { characters_[length_ = length] = '\0'; }

  // Writes it to stderr as one line.
  void print();

private:
  std::array<char, 512> characters_{};
  size_t length_ = 0;
};

// The lines of a file: none if it cannot be read. A long line is cut off.
class Lines {
public:
  explicit Lines(const char *path);
  ~Lines();
  Lines(const Lines &) = delete;
  Lines &operator=(const Lines &) = delete;

  // The line lasts until the next call.
  std::optional<std::string_view> next();
  std::string_view first() { return next().value_or(""); }

private:
  std::array<char, 1024> buffer_;
  std::string_view unread_;
  long file_;
  bool is_in_long_line_ = false;
};

// Removes from TEXT all up to and including its first SEPARATOR, and returns what came before that.
std::string_view take_field(std::string_view &text, char separator);

// Removes PREFIX from TEXT, if it is there.
bool take_prefix(std::string_view &text, std::string_view prefix);

// The number that is the whole of TEXT.
std::optional<uint64_t> to_number(std::string_view text, int base = 10);

} // namespace sidecheck
