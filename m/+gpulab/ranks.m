function facts = ranks()
    % RANKS  Describe the job that this process is a rank of.
    %   S = GPULAB.RANKS has the fields Index and Size; MPI, the library's name and version; UsesNCCL, which
    %   says whether gpuArrays go from card to card; and Reason, which says why they do not.
    %   If no gpuArray has been sent yet, it waits until every rank is in an spmd function.
    %
    %   NCCL is used where every rank has its own card, once a small exchange between every pair of ranks has
    %   given the same numbers as MPI within a minute. Three environment variables bear on the job:
    %     GPULAB_NCCL          0 turns NCCL off. A library's file is tried even where ranks share a card.
    %     GPULAB_MPI           MPI's library. By default it is the one that suits the launcher, from beside
    %                          mpirun or from where the loader looks. One that does not suit it raises
    %                          gpulab:ranks:otherMpi, since each rank would think that it was alone.
    %     GPULAB_JOIN_SECONDS  How long the first spmd call waits for the other ranks to make theirs, before
    %                          it ends the job. The default is 300.
    %
    %   Large messages within a machine pass through 16 MiB of shared memory for each rank. Where /dev/shm has
    %   less than twice that free, they are sent as between machines, which is slower.
    %
    %   See also spmdIndex, spmdSend.
    facts = gpulab_call('spmd_job');
end
