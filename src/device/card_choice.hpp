// Spreads the processes of one machine over its cards.
#pragma once

namespace gpulab {

// The card for a process that has selected none: by its local rank under mpirun or Slurm, the least used
// for a worker of parcellfun, and otherwise the first.
int choose_card(int cards);

// Lets other processes count this one as a user of that card, until it ends or claims another.
void claim_card(int index);

}  // namespace gpulab
