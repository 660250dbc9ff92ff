#include "measure/printed_text.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/error.hpp"
#include "support/streams.hpp"
#include "support/text.hpp"

namespace gpubench {

PrintedText::PrintedText() : file_(::memfd_create("printed", MFD_CLOEXEC)) {
  if (!file_) throw EnvironmentError("cannot start the worker: " + last_error());
}

void PrintedText::show_once(const Record& record) {
  constexpr std::size_t most_lines = 8;
  const off_t bytes = ::lseek(descriptor(), 0, SEEK_CUR);
  if (bytes <= 0) return;
  std::string opening(800, '\0');
  opening.resize(std::max<ssize_t>(0, ::pread(descriptor(), opening.data(), opening.size(), 0)));
  if (::ftruncate(descriptor(), 0) == 0) ::lseek(descriptor(), 0, SEEK_SET);
  const std::string variant = record.problem + ' ' + record.variant;
  if (record.status != Status::crashed && !shown_.insert(variant).second) return;

  std::vector<std::string> lines = split(opening, '\n');
  const bool is_cut = lines.size() > most_lines || bytes > std::ssize(opening);
  lines.resize(std::min(lines.size(), most_lines));
  if (is_cut) lines.push_back(fmt::format("... of {} bytes", bytes));
  print_note(fmt::format("{} prints, which counts in its time; in its first run:\n  {}", variant,
                         join(lines, "\n  ")));
}

void keep_what_is_printed(bool wanted) {
  static const Descriptor supervisors = [] {
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);  // or a crash would take it along
    return Descriptor(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
  }();
  static const Descriptor nowhere(::open("/dev/null", O_WRONLY | O_CLOEXEC));
  std::fflush(stdout);
  ::dup2((wanted ? supervisors : nowhere).get(), STDOUT_FILENO);
}

}  // namespace gpubench
