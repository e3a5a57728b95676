// SPDX-License-Identifier: GPL-3.0-or-later
#include "driver/symbols.h"

#include <cstring>
#include <fstream>
#include <vector>

#include <elf.h>

namespace sidecheck {
namespace {

// The items in BYTES bytes at OFFSET, or none if the file is too short for them.
template <typename Item>
std::vector<Item> read_table(std::ifstream &file, std::uint64_t offset, std::uint64_t bytes) {
  const auto size = static_cast<std::uint64_t>(file.seekg(0, std::ios::end).tellg());
  if (!file || offset > size || bytes > size - offset)
    return {};
  std::vector<Item> items(bytes / sizeof(Item));
  file.seekg(static_cast<std::streamoff>(offset));
  file.read(reinterpret_cast<char *>(items.data()),
            static_cast<std::streamsize>(items.size() * sizeof(Item)));
  return items;
}

} // namespace

bool leaves_undefined(const std::filesystem::path &file, std::string_view prefix) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored))
    return false;
  std::ifstream stream(file, std::ios::binary);
  const auto header = read_table<Elf64_Ehdr>(stream, 0, sizeof(Elf64_Ehdr));
  if (header.empty() || std::memcmp(header[0].e_ident, ELFMAG, SELFMAG) != 0 ||
      header[0].e_ident[EI_CLASS] != ELFCLASS64)
    return false;
  const auto sections =
      read_table<Elf64_Shdr>(stream, header[0].e_shoff, header[0].e_shnum * sizeof(Elf64_Shdr));
  for (const Elf64_Shdr &table : sections) {
    if (table.sh_type != SHT_DYNSYM || table.sh_link >= sections.size())
      continue;
    const Elf64_Shdr &strings = sections[table.sh_link];
    const auto letters = read_table<char>(stream, strings.sh_offset, strings.sh_size);
    const std::string_view names(letters.data(), letters.size());
    for (const Elf64_Sym &symbol : read_table<Elf64_Sym>(stream, table.sh_offset, table.sh_size))
      if (symbol.st_shndx == SHN_UNDEF && ELF64_ST_BIND(symbol.st_info) != STB_WEAK &&
          symbol.st_name < names.size() && names.substr(symbol.st_name, prefix.size()) == prefix)
        return true;
  }
  return false;
}

} // namespace sidecheck
