function print_route(subject)
    % PRINT_ROUTE  On the first rank, say which MPI carried SUBJECT, and whether NCCL did.
    facts = gpulab.ranks();
    route = 'NCCL';
    if ~facts.UsesNCCL
        route = ['pinned memory, because ', facts.Reason];
    end
    if facts.Index == 1
        fprintf('%s ran under %s. gpuArrays went through %s.\n', subject, facts.MPI, route);
    end
end
