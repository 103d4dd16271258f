function index = spmdIndex()
    % SPMDINDEX  Which rank this process is, from 1.
    %   Under mpirun or srun every rank runs the whole script. With no launcher there is one rank.
    %   The first call of any spmd function waits until every rank has made one.
    %   Every rank's device starts from the same seed, so call gpurng(spmdIndex()) for different numbers.
    %
    %   Example:
    %     columns = spmdIndex():spmdSize():1000;        % this rank's share
    %
    %   See also spmdSize, spmdSend, spmdProbe, spmdPlus, labindex, gpulab.ranks.
    index = gpulab_call('spmd_index');
end
