// Evaluates work that keeps alive more memory than its results would take.
#pragma once

namespace gpulab {

// Only if enough is retained to make that worthwhile.
void release_retained_memory();

// However little is retained. Work that itself finds no memory is left pending.
void release_all_retained_memory();

}  // namespace gpulab
