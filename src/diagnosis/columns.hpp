// A table as a value of the function table, which has no arrays of structs. gpulab_struct_array.m makes one
// of it.
#pragma once

#include <algorithm>

#include "builtins/value.hpp"

namespace gpulab {

class Columns {
 public:
  struct Cell {
    template <class Number>
    requires std::is_arithmetic_v<Number> Cell(const char* column, Number amount)
        : name(column), value(static_cast<double>(amount)) {}
    Cell(const char* column, std::string_view text) : name(column), value(text) {}

    const char* name;
    std::variant<double, std::string_view> value;
  };

  // Every row has the same columns.
  void add(std::initializer_list<Cell> row) {
    columns_.resize(row.size());
    auto column = columns_.begin();
    for (const Cell& cell : row) {
      column->name = cell.name;
      if (const auto* amount = std::get_if<double>(&cell.value)) {
        column->numbers.push_back(*amount);
      } else {
        column->text.append(std::get<std::string_view>(cell.value)) += end_of_text;
      }
      ++column;
    }
  }

  Record record() && {
    Record fields;
    for (Column& column : columns_) {
      fields.push_back({column.name, column.numbers.empty() ? Value(std::move(column.text))
                                                            : row_of(std::move(column.numbers))});
    }
    return fields;
  }

 private:
  static constexpr char end_of_text = '\x1f';

  struct Column {
    std::string name;
    std::vector<double> numbers;
    std::string text;
  };

  std::vector<Column> columns_;
};

}  // namespace gpulab
