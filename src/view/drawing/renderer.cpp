#include "view/drawing/renderer.hpp"

#include <algorithm>
#include <cmath>

#include "view/drawing/axes.hpp"
#include "view/drawing/gl_errors.hpp"

namespace gpulab::viewing {
namespace {

enum TextureUnit : std::uint8_t { values_unit, colour_map_unit, marks_unit, envelopes_unit };

// A finer mesh would have cells smaller than pixels, and take the card from the user's work.
constexpr int most_mesh_knots = 1024;

// An image is drawn in bands of this many pixels' height.
constexpr int band_height = 64;

// Room for that many floats and a stamp.
constexpr std::size_t stamped_bytes(std::size_t values) { return (values + 1) * sizeof(float); }

std::string_view variant_for(Kind kind) {
  switch (kind) {
    case Kind::line: return "LINE";
    case Kind::points: return "POINTS";
    case Kind::surface: return "SURFACE";
    default: return "RASTER";
  }
}

void use(const ShaderProgram& program, const Settings& settings) {
  program.use();
  program.set("values", values_unit);
  program.set("colour_map", colour_map_unit);
  program.set("marks", marks_unit);
  program.set("canvas", std::array<double, 4>{1.0 * settings.size[0], 1.0 * settings.size[1],
                                              settings.point_size, band_height});
}

// The row and column at OpenGL's origin, the bottom left corner, and their steps for each pixel from it.
std::array<double, 4> cells_of(const PlotLayout& layout, int height) {
  const auto cell = [&](Channel axis, double pixel) {
    const double coordinate = layout.shown[axis].at(layout.fraction_at(axis, pixel));
    return layout.stored[axis].fraction_of(coordinate) * (axis == along_x ? layout.columns : layout.rows);
  };
  const double row = cell(along_y, height);
  const double column = cell(along_x, 0);
  return {row, column, cell(along_y, height - 1) - row, cell(along_x, 1) - column};
}

// The row of a line that lies nearest the middle of the plot.
int middle_row(const PlotLayout& layout) {
  const double middle = layout.fraction_at(along_x, layout.plot.left + layout.plot.width / 2.0);
  const double fraction = layout.stored[along_x].fraction_of(layout.shown[along_x].at(middle));
  return static_cast<int>(std::fmax(0, std::fmin(fraction, 1)) * (layout.rows - 1));
}

std::array<int, 2> mesh_of(const PlotLayout& layout) {
  return {std::min(layout.rows, most_mesh_knots), std::min(layout.columns, most_mesh_knots)};
}

Shapes shapes_of(const Picture& picture, const Settings& settings, const PlotLayout& layout,
                 const std::array<double, channel_count>& gain) {
  const Rect& plot = layout.plot;
  switch (picture.kind) {
    case Kind::line:
      return {GL_TRIANGLES, (layout.rows - 1) * layout.columns,
              2.0 * settings.scale * (plot.width + plot.height)};
    case Kind::points: return {GL_POINTS, layout.rows, std::pow(settings.point_size + 1, 2)};
    case Kind::surface: {
      const auto [rows, columns] = mesh_of(layout);
      const double cell_width = std::abs(layout.projection[0][along_x] * gain[along_x]) / (columns - 1) +
                                std::abs(layout.projection[0][along_y] * gain[along_y]) / (rows - 1);
      const bool is_even = !picture.has(along_x) && !picture.has(along_y);
      return {GL_TRIANGLES, (rows - 1) * (columns - 1),
              2 * std::fmin(is_even ? cell_width + 2 : plot.width, plot.width) * plot.height};
    }
    default: {
      constexpr double most_cells_in_a_pixel = 16;
      return {GL_TRIANGLES, (settings.size[1] + band_height - 1) / band_height,
              most_cells_in_a_pixel * band_height * plot.width};
    }
  }
}

}  // namespace

Renderer::Renderer(OpenGlLoader loader, Kind kind, std::unique_ptr<GraphicsLink> link)
    : gl_{loader},
      values_(gl_, values_unit),
      colour_map_(gl_, colour_map_unit),
      marks_(gl_, marks_unit),
      stamp_reader_(gl_),
      values_program_(gl_, variant_for(kind)),
      marks_program_(gl_, "MARKS"),
      link_(std::move(link)),
      interop_(open_staging_buffer()) {
  if (kind == Kind::line) envelopes_.emplace(gl_, values_unit, envelopes_unit);
  GLuint no_vertex_arrays = 0;
  gl_.glGenVertexArrays(1, &no_vertex_arrays);
  gl_.glBindVertexArray(no_vertex_arrays);
  gl_.glEnable(GL_PROGRAM_POINT_SIZE);
  gl_.glDisable(GL_DITHER);
}

// CUDA writes a buffer of its own, which is registered once, and OpenGL copies from there within the card.
bool Renderer::open_staging_buffer() {
  if (!link_ || !describe(GL_VENDOR).starts_with("NVIDIA")) return false;
  gl_.glGenBuffers(1, &staging_buffer_);
  gl_.glBindBuffer(GL_COPY_READ_BUFFER, staging_buffer_);
  gl_.glBufferData(GL_COPY_READ_BUFFER, stamped_bytes(Pieces::most_values), nullptr, GL_DYNAMIC_COPY);
  gl_.glFinish();
  check_errors(gl_, "making room for a picture");
  return link_->attach(staging_buffer_);
}

// False if the piece's stamp did not reach the buffer that the shaders read, where the next piece will cover
// it. A driver that stalls can drop a copy with no error.
bool Renderer::transfer(const Frame& frame, std::size_t piece) {
  const std::size_t first = Pieces::first_value(piece);
  const float* source = frame.words + Pieces::word_of(first);
  const std::size_t offset = first * sizeof(float);
  const std::size_t bytes = stamped_bytes(frame.pieces.length(piece));
  if (interop_) {
    link_->copy_to_buffer(source, bytes);
    values_.copy(offset, staging_buffer_, bytes);
  } else if (link_) {
    std::vector<std::byte> on_host(bytes);
    link_->copy_to_host(on_host.data(), source, bytes);
    values_.write(offset, on_host.data(), bytes);
  } else {
    values_.write(offset, source, bytes);
  }
  return stamp_reader_.fetch_word(values_.name(), offset + bytes - sizeof(unsigned)) ==
         frame.pieces.stamp(piece);
}

void Renderer::load(const Frame& frame) {
  picture_ = {};  // in case of failure
  if (envelopes_) envelopes_->forget();
  values_.reserve(stamped_bytes(frame.pieces.values));
  int failures = 0;
  for (std::size_t piece = 0; piece < frame.pieces.count(); ++piece) {
    while (!transfer(frame, piece)) {
      check_errors(gl_, "copying a picture's values");
      if (++failures == 2) interop_ = false;
      if (failures == 3) fail_dropped("the picture's values did not arrive");
    }
  }
  picture_ = frame.picture;
}

bool Renderer::draw(const Settings& settings, const StillWanted& still_wanted) {
  const PlotLayout layout(picture_, settings);
  target_.begin(settings.size);
  if (settings.axes) draw_axes(settings, layout);
  if (layout.rows > 0 && layout.columns > 0 && !draw_values(settings, layout, still_wanted)) return false;
  target_.end();
  gl_.glFinish();
  check_errors(gl_, "drawing");
  return true;
}

void Renderer::draw_axes(const Settings& settings, const PlotLayout& layout) {
  const Marks marks = axes_of(picture_, settings, layout);
  const std::vector<float>& vertices = marks.vertices();
  marks_.assign(vertices);
  use(marks_program_, settings);
  gl_.glDrawArrays(GL_TRIANGLES, 0, static_cast<int>(vertices.size()) / Marks::floats_per_vertex);
}

bool Renderer::draw_values(const Settings& settings, const PlotLayout& layout,
                           const StillWanted& still_wanted) {
  if (envelopes_ && !envelopes_->measure(picture_, still_wanted)) return false;
  colour_map_.assign(settings.colour_map);
  std::array<double, channel_count> gain;
  std::array<double, channel_count> bias;
  for (int channel = 0; channel < channel_count; ++channel) {
    gain[channel] = layout.stored[channel].half_span() / layout.shown[channel].half_span();
    bias[channel] = layout.shown[channel].fraction_of(layout.stored[channel].low);
  }
  // Rows count from the middle of the plot, since a float could not tell neighbours apart far along a line.
  int origin = 0;
  if (picture_.kind == Kind::line && !picture_.has(along_x)) {
    origin = middle_row(layout);
    const double steps = std::max(layout.rows - 1, 1);
    gain[along_x] /= steps;
    bias[along_x] = layout.shown[along_x].fraction_of(layout.stored[along_x].at(origin / steps));
  }
  const int rows = layout.rows;
  const int columns = layout.columns;
  const std::array mesh = mesh_of(layout);

  const ShaderProgram& program = values_program_;
  use(program, settings);
  program.set("colour_count", static_cast<int>(settings.colour_map.size() / 3));
  program.set("offsets", picture_.offsets);
  program.set("gain", gain);
  program.set("bias", bias);
  program.set("grid", std::array{rows, columns, mesh[0], mesh[1]});
  for (std::size_t row = 0; row < 3; ++row)
    program.set(fmt::format("projection[{}]", row).c_str(), layout.projection[row]);
  if (layout.is_raster) {
    const int plane = picture_.true_colour ? rows * columns : 0;
    program.set("storage", std::array{layout.first, layout.strides[0], layout.strides[1], plane});
    program.set("cells", cells_of(layout, settings.size[1]));
  } else if (envelopes_) {
    program.set("origin", origin);
    program.set("line_scale", settings.scale);
    envelopes_->offer_to(program);
  }

  const Rect& plot = layout.plot;
  gl_.glScissor(plot.left, settings.size[1] - plot.bottom(), plot.width, plot.height);
  gl_.glEnable(GL_SCISSOR_TEST);
  if (layout.is_3d) gl_.glEnable(GL_DEPTH_TEST);
  const bool finished = draw_in_batches(gl_, shapes_of(picture_, settings, layout, gain), still_wanted);
  gl_.glDisable(GL_DEPTH_TEST);
  gl_.glDisable(GL_SCISSOR_TEST);
  return finished;
}

}  // namespace gpulab::viewing
