// GitHub's Markdown, in which a user's text stays text: no markup, link or mention.
#pragma once

#include "render/text_table.hpp"

namespace gpubench {

std::string markdown_code(std::string_view text);

// Plain words as they are, and anything else as code.
std::string markdown_text(std::string_view text);

// The cells are Markdown already. Leaves out columns that are empty in every row.
std::string markdown_table(const std::vector<Column>& columns, const std::vector<Row>& rows);

}  // namespace gpubench
