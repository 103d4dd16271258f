// Runs a generated body once on every tile: x goes along the first axis, and y over all the others.

template <class Body>
__device__ __forceinline__ void run_skeleton(const Body& body) {
  const unsigned block_columns = body.block_columns;
  const Index block_row = rank > 1 ? block_of(body) / block_columns : 0;
  const Index block_column = block_of(body) - block_row * block_columns;
  const Index column = block_row * blockDim.y + threadIdx.y;
  if (rank > 1 && column >= body.columns) return;
  typename Body::ThreadState state{};
  Tile tile;
  tile.locate<1, rank>(body.extents, column);
  const Index turns = repeats ? body.turns : 1;
#pragma unroll 1
  for (Index turn = 0; turn < turns; ++turn) {
    // A tile's lanes lie `spread` apart, interleaved with its neighbours'.
    const Index number = (block_column * turns + turn) * blockDim.x + threadIdx.x;
    const Index first = (number & -spread) * lanes + (number & (spread - 1));
    if (first >= body.extents[0]) break;
    const bool is_whole = !is_ragged || (moves_packs && first + lanes <= body.extents[0]);
    tile.lay_out<1>(body.extents, first, body.extents[0], is_whole);
    body.template run<0>(tile, state, static_cast<typename Body::Kept*>(nullptr), state);
  }
  body.report(state);
}
