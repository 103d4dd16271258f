#include "view/drawing/envelopes.hpp"

namespace gpulab::viewing {
namespace {

constexpr int long_run = 1024;
constexpr int short_run = 32;
constexpr int least_segments = 2 * long_run;
constexpr std::size_t box_bytes = 4 * sizeof(float);

}  // namespace

Envelopes::Envelopes(const OpenGl& gl, int values_unit, int unit)
    : gl_(gl), values_unit_(values_unit), unit_(unit), boxes_(gl, unit) {}

bool Envelopes::measure(const Picture& picture, const StillWanted& still_wanted) {
  if (measured_) return true;
  const auto [rows, lines, pages] = picture.extents;
  const int segments = rows - 1;
  runs_ = {};
  if (segments < least_segments) return true;
  runs_ = {long_run, short_run, (segments + long_run - 1) / long_run, (segments + short_run - 1) / short_run};
  const int count = lines * (runs_[2] + runs_[3]);
  boxes_.reserve(count * box_bytes);

  if (!program_) program_.emplace(gl_, "ENVELOPES", "box");
  program_->use();
  program_->set("values", values_unit_);
  program_->set("offsets", picture.offsets);
  program_->set("grid", std::array{rows, lines, 0, 0});
  program_->set("runs", runs_);
  gl_.glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, boxes_.name());
  gl_.glEnable(GL_RASTERIZER_DISCARD);
  gl_.glBeginTransformFeedback(GL_POINTS);
  measured_ = draw_in_batches(gl_, {GL_POINTS, count, 2 * short_run}, still_wanted);
  gl_.glEndTransformFeedback();
  gl_.glDisable(GL_RASTERIZER_DISCARD);
  gl_.glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
  return measured_;
}

void Envelopes::offer_to(const ShaderProgram& program) const {
  program.set("envelopes", unit_);
  program.set("runs", runs_);
}

}  // namespace gpulab::viewing
