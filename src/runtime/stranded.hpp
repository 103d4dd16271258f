// Evaluates work that keeps alive more memory than its results would take.
#pragma once

namespace gpulab {

// Only if enough is stranded to make that worthwhile.
void release_stranded_memory();

// However little is stranded. Work that itself finds no memory is left pending.
void release_all_stranded_memory();

}  // namespace gpulab
