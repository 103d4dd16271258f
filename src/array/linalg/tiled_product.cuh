// A product whose tiles are too few for a library's kernels to fill the device. A block makes one small tile
// of the result, and its warps share the inner dimension among them.

constexpr int tile_warps = 8;
constexpr int tile_rows = 32;
constexpr int warp_depth = 16;  // of the inner dimension, at each turn
constexpr int pitch_padding = 4;

struct alignas(16) Four {
  float at[4];
};

// A warp's part of a factor: `lines` rows of the left one or columns of the right, `warp_depth` long.
template <int lines, bool runs_inwards>
struct Panel {
  static constexpr int each = lines * warp_depth / 32;
  static constexpr int pitch = lines + pitch_padding;

  float own[each];

  // Neighbouring lanes read neighbours in memory.
  __device__ static int line_of(int lane, int turn) {
    return runs_inwards ? lane / warp_depth + turn * (32 / warp_depth) : lane % lines;
  }
  __device__ static int depth_of(int lane, int turn) {
    return runs_inwards ? lane % warp_depth : lane / lines + turn * (32 / lines);
  }

  __device__ void fetch(const float* factor, int leading, int lines_left, int first, int inner, int lane) {
    const auto position = [&](int line, int depth) {
      return runs_inwards ? line * leading + depth : depth * leading + line;
    };
    const float* const start = factor + position(line_of(lane, 0), first + depth_of(lane, 0));
    const int step = position(line_of(0, 1), depth_of(0, 1));
    if (lines_left >= lines && first + warp_depth <= inner) {
#pragma unroll
      for (int turn = 0; turn < each; ++turn) own[turn] = start[turn * step];
      return;
    }
#pragma unroll
    for (int turn = 0; turn < each; ++turn)
      own[turn] =
          line_of(lane, turn) < lines_left && first + depth_of(lane, turn) < inner ? start[turn * step] : 0;
  }

  __device__ void post(float* board, int lane) const {
#pragma unroll
    for (int turn = 0; turn < each; ++turn)
      board[depth_of(lane, turn) * pitch + line_of(lane, turn)] = own[turn];
  }
};

// `sizes` are rows, columns, inner, and the leading dimensions of the factors.
template <int tile_columns, bool is_left_turned, bool is_right_turned>
__device__ void multiply_in_tiles(const float* left, const float* right, Numbers<5> sizes, float* result) {
  using Left = Panel<tile_rows, is_left_turned>;
  using Right = Panel<tile_columns, !is_right_turned>;
  constexpr int share = warp_depth * (Left::pitch + Right::pitch);
  constexpr int groups = tile_columns / 16;  // of four columns, for each thread
  static_assert(share >= tile_rows * tile_columns);
  __shared__ Four shared[tile_warps * share / 4];

  wait_for_earlier_kernel();
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  const int rows = sizes[0], columns = sizes[1], inner = sizes[2];
  const int first_row = blockIdx.x * tile_rows, first_column = blockIdx.y * tile_columns;
  left += first_row * (is_left_turned ? sizes[3] : 1);
  right += first_column * (is_right_turned ? 1 : sizes[4]);
  float* const all = shared->at;
  float* const left_board = all + warp * share;
  float* const right_board = left_board + warp_depth * Left::pitch;
  const auto four_at = [](float* memory) -> Four& { return *reinterpret_cast<Four*>(memory); };

  Left of_left;
  Right of_right;
  Four totals[4 * groups] = {};
  for (int first = (warp - tile_warps) * warp_depth; first < inner;) {
    const bool has_panels = first >= 0;
    if (has_panels) {
      __syncwarp();
      of_left.post(left_board, lane);
      of_right.post(right_board, lane);
      __syncwarp();
    }
    // The next panels are on their way while these are multiplied.
    if ((first += tile_warps * warp_depth) < inner) {
      of_left.fetch(left, sizes[3], rows - first_row, first, inner, lane);
      of_right.fetch(right, sizes[4], columns - first_column, first, inner, lane);
    }
    if (!has_panels) continue;
#pragma unroll 4
    for (int depth = 0; depth < warp_depth; ++depth) {
      const Four a = four_at(left_board + depth * Left::pitch + lane % 8 * 4);
#pragma unroll
      for (int group = 0; group < groups; ++group) {
        const Four b = four_at(right_board + depth * Right::pitch + group * 16 + lane / 8 * 4);
#pragma unroll
        for (int at = 0; at < 16; ++at) {
          float& total = totals[4 * group + at / 4].at[at % 4];
          total = fmaf(a.at[at % 4], b.at[at / 4], total);
        }
      }
    }
  }
  __syncwarp();
#pragma unroll
  for (int column = 0; column < 4 * groups; ++column)
    four_at(left_board + (column / 4 * 16 + lane / 8 * 4 + column % 4) * tile_rows + lane % 8 * 4) =
        totals[column];
  __syncthreads();
#pragma unroll
  for (int turn = 0; turn < tile_columns / tile_warps; ++turn) {
    const int column = turn * tile_warps + warp;
    float total = all[column * tile_rows + lane];
#pragma unroll
    for (int other = 1; other < tile_warps; ++other) total += all[other * share + column * tile_rows + lane];
    if (first_row + lane < rows && first_column + column < columns)
      result[(first_column + column) * rows + first_row + lane] = total;
  }
}
