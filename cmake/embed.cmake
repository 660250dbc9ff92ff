# Writes OUTPUT, a C++ file that holds each of FILES (relative to ROOT) as a string.
set(entries "")
foreach(file IN LISTS FILES)
  file(READ "${ROOT}/${file}" contents)
  string(APPEND entries "{\"${file}\", R\"embedded(${contents})embedded\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"support/embedded.hpp\"
std::span<const gpubench::EmbeddedFile> gpubench::embedded_files() {
static constexpr EmbeddedFile files[] = {
${entries}};
return files;
}
")
